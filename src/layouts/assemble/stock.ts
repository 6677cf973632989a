import { sum } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import type { Plan } from '../../model/plan.ts';
import type { Demand } from '../shared/demands.ts';
import { leastOf } from '../shared/supply.ts';
import type { Board, Cell } from './board.ts';
import type { Mould } from './mould.ts';
import type { Pool } from './pool.ts';

/** One pool's books. */
export interface Account {
  pool: Pool;
  /** Pieces still to be placed. */
  least: Cell<number>;
  most: Cell<number>;
  /** For each piece, how many uses it is behind its weight. */
  behind: Cell<number>[];
  /** How many pieces are behind. */
  lagging: Cell<number>;
}

/** How far a piece may fall behind its weight, or run ahead, before the rest is written off. */
const MOST_BEHIND = 6;

const supplyOf = (pool: Pool) => sum(pool.pieces.map((piece) => piece.max ?? Infinity));
const isWithin = (inner: Pool, outer: Pool) => inner.stocks.every((stock) => outer.stocks.includes(stock));

/** Keeps the use of pieces within `min` and `max`, and near their weights. */
export class Stock {
  private readonly board: Board;
  private readonly accounts = new Map<Pool, Account>();
  /** The kit's pieces that have a `min`, each with the accounts that can place it. */
  private readonly wanted: { stock: number; min: number; accounts: Account[] }[] = [];
  /** Those whose `min` the layout must meet. The others can be parts too, so it only tries to. */
  private readonly required: Stock['wanted'];
  /** Pools that can run out, each with the accounts that draw on nothing else. */
  private readonly scarce: { pool: Pool; supply: number; accounts: Account[] }[] = [];
  private readonly counts: boolean;

  constructor(plan: Plan, board: Board, demands: Demand<Pool>[]) {
    this.board = board;
    for (const { pool, least, most } of demands) {
      const account = this.accountOf(pool);
      account.least.value += least;
      account.most.value += most;
    }
    const all = [...this.accounts.values()];
    board.kit.pieces.forEach(({ min }, stock) => {
      if (min) this.wanted.push({ stock, min, accounts: all.filter(({ pool }) => pool.stocks.includes(stock)) });
    });
    this.required = this.wanted.filter(({ stock }) => leastOf(plan, board.kit.pieces[stock]));
    for (const { pool } of all) {
      const supply = supplyOf(pool);
      if (supply < Infinity)
        this.scarce.push({ pool, supply, accounts: all.filter((each) => isWithin(each.pool, pool)) });
    }
    this.counts = this.wanted.length + this.scarce.length > 0;
  }

  accountOf(pool: Pool): Account {
    return entryOf(this.accounts, pool, () => {
      const behind = pool.pieces.map(() => ({ value: 0 }));
      return { pool, least: { value: 0 }, most: { value: 0 }, behind, lagging: { value: 0 } };
    });
  }

  has({ limits, stocks }: Pool, choice: number): boolean {
    return this.board.uses[stocks[choice]] < limits[choice];
  }

  /** How many uses a piece is behind its weight. */
  lagOf(pool: Pool, { stock }: Mould): number {
    return this.accountOf(pool).behind[pool.stocks.indexOf(stock)].value;
  }

  /** Books a piece that was placed when the weights asked for `due`. False if some `min` or `max` is now out of reach. */
  take(account: Account, choice: number, due: number): boolean {
    const { board } = this;
    const { behind, lagging } = account;
    if (choice !== due && behind[due].value < MOST_BEHIND && this.has(account.pool, due)) {
      const change = Number(behind[due].value === 0) - Number(behind[choice].value === 1);
      if (change) board.set(lagging, lagging.value + change);
      board.set(behind[due], behind[due].value + 1);
      board.set(behind[choice], Math.max(-MOST_BEHIND, behind[choice].value - 1));
    }
    if (!this.counts) return true;
    board.set(account.least, account.least.value - 1);
    board.set(account.most, account.most.value - 1);
    return this.canLast();
  }

  /** Says that a rule will place `count` fewer pieces than it might have. */
  forgo(pool: Pool, count: number): void {
    if (!this.counts || !count) return;
    const { most } = this.accountOf(pool);
    this.board.set(most, most.value - count);
  }

  private canLast(): boolean {
    const { uses } = this.board;
    const hosts = new Set<Account>();
    let owed = 0;
    for (const { stock, min, accounts } of this.required) {
      if (uses[stock] >= min) continue;
      if (min - uses[stock] > roomIn(accounts)) return false;
      owed += min - uses[stock];
      for (const account of accounts) hosts.add(account);
    }
    const lasts = ({ pool, supply, accounts }: Stock['scarce'][number]) =>
      sum(pool.stocks.map((stock) => uses[stock])) + sum(accounts.map(({ least }) => Math.max(0, least.value))) <=
      supply;
    return owed <= roomIn([...hosts]) && this.scarce.every(lasts);
  }

  get isMet(): boolean {
    return this.required.every(({ stock, min }) => this.board.uses[stock] >= min);
  }

  /** A piece that its `min` calls for, more often as the places for it run out. */
  called(account: Account, random: Random): number | undefined {
    for (const { stock, min, accounts } of this.wanted) {
      const owed = min - this.board.uses[stock];
      if (owed <= 0 || !accounts.includes(account)) continue;
      const room = roomIn(accounts);
      if (random.chance(room < Infinity ? owed / room : 0.3)) return account.pool.stocks.indexOf(stock);
    }
  }

  /** `due`, or a piece that is behind its weight. */
  favourite({ behind, lagging }: Account, due: number, random: Random): number {
    if (!lagging.value || (behind[due].value >= 0 && random.chance(0.5))) return due;
    let skip = random.below(lagging.value);
    return behind.findIndex(({ value }) => value > 0 && skip-- === 0);
  }
}

const roomIn = (accounts: Account[]) => sum(accounts.map(({ most }) => most.value));
