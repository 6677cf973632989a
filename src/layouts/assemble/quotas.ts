import { sum } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import type { Plan } from '../../model/plan.ts';
import type { Demand } from '../shared/demands.ts';
import { leastOf } from '../shared/supply.ts';
import type { Board, Trailed } from './board.ts';
import type { Template } from './template.ts';
import type { Pool } from './pool.ts';

/** Where places are endless, a `min` gets this chance at each: soon met, yet not all in a row. */
const OWED_CHANCE = 0.3;

/** What the rules still ask of one pool. */
export interface Quota {
  pool: Pool;
  /** Pieces still to be placed. */
  least: Trailed<number>;
  most: Trailed<number>;
  /** For each piece, how many uses it is behind its weight. */
  behind: Trailed<number>[];
  /** How many pieces are behind. */
  lagging: Trailed<number>;
}

/** How far a piece may fall behind its weight, or run ahead, so that it never makes up for it in one long run. */
const MOST_BEHIND = 6;

const supplyOf = (pool: Pool) => sum(pool.pieces.map((piece) => piece.max ?? Infinity));
const isWithin = (inner: Pool, outer: Pool) =>
  inner.kitIndexes.every((kitIndex) => outer.kitIndexes.includes(kitIndex));

/** Keeps the use of pieces within `min` and `max`, and near their weights. */
export class Quotas {
  private readonly board: Board;
  private readonly byPool = new Map<Pool, Quota>();
  /** The kit's pieces that have a `min`, each with the quotas that can place it. */
  private readonly wanted: { kitIndex: number; min: number; quotas: Quota[] }[] = [];
  /** Those whose `min` the layout must meet. The others can be parts too, so it only tries to. */
  private readonly required: Quotas['wanted'];
  /** Pools that can run out, each with the quotas that draw on nothing else. */
  private readonly scarce: { pool: Pool; supply: number; quotas: Quota[] }[] = [];
  private readonly counts: boolean;

  constructor(plan: Plan, board: Board, demands: Demand<Pool>[]) {
    this.board = board;
    for (const { pool, least, most } of demands) {
      const quota = this.quotaOf(pool);
      quota.least.value += least;
      quota.most.value += most;
    }
    const all = [...this.byPool.values()];
    board.kit.pieces.forEach(({ min }, kitIndex) => {
      if (min)
        this.wanted.push({ kitIndex, min, quotas: all.filter(({ pool }) => pool.kitIndexes.includes(kitIndex)) });
    });
    this.required = this.wanted.filter(({ kitIndex }) => leastOf(plan, board.kit.pieces[kitIndex]));
    for (const { pool } of all) {
      const supply = supplyOf(pool);
      if (supply < Infinity)
        this.scarce.push({ pool, supply, quotas: all.filter((each) => isWithin(each.pool, pool)) });
    }
    this.counts = this.wanted.length + this.scarce.length > 0;
  }

  quotaOf(pool: Pool): Quota {
    return entryOf(this.byPool, pool, () => {
      const behind = pool.pieces.map(() => ({ value: 0 }));
      return { pool, least: { value: 0 }, most: { value: 0 }, behind, lagging: { value: 0 } };
    });
  }

  has({ limits, kitIndexes }: Pool, choice: number): boolean {
    return this.board.uses[kitIndexes[choice]] < limits[choice];
  }

  /** How many uses a piece is behind its weight. */
  lagOf(pool: Pool, { kitIndex }: Template): number {
    return this.quotaOf(pool).behind[pool.kitIndexes.indexOf(kitIndex)].value;
  }

  /** Books a piece that was placed when the weights asked for `due`. False if some `min` or `max` is now out of reach. */
  take(quota: Quota, choice: number, due: number): boolean {
    const { board } = this;
    const { behind, lagging } = quota;
    if (choice !== due && behind[due].value < MOST_BEHIND && this.has(quota.pool, due)) {
      const change = Number(behind[due].value === 0) - Number(behind[choice].value === 1);
      if (change) board.set(lagging, lagging.value + change);
      board.set(behind[due], behind[due].value + 1);
      board.set(behind[choice], Math.max(-MOST_BEHIND, behind[choice].value - 1));
    }
    if (!this.counts) return true;
    board.set(quota.least, quota.least.value - 1);
    board.set(quota.most, quota.most.value - 1);
    return this.canBeMet();
  }

  /** Says that a rule will place `count` fewer pieces than it might have. */
  release(pool: Pool, count: number): void {
    if (!this.counts || !count) return;
    const { most } = this.quotaOf(pool);
    this.board.set(most, most.value - count);
  }

  private canBeMet(): boolean {
    const { uses } = this.board;
    const hosts = new Set<Quota>();
    let owed = 0;
    for (const { kitIndex, min, quotas } of this.required) {
      if (uses[kitIndex] >= min) continue;
      if (min - uses[kitIndex] > roomIn(quotas)) return false;
      owed += min - uses[kitIndex];
      for (const quota of quotas) hosts.add(quota);
    }
    const lasts = ({ pool, supply, quotas }: Quotas['scarce'][number]) =>
      sum(pool.kitIndexes.map((kitIndex) => uses[kitIndex])) +
        sum(quotas.map(({ least }) => Math.max(0, least.value))) <=
      supply;
    return owed <= roomIn([...hosts]) && this.scarce.every(lasts);
  }

  get isMet(): boolean {
    return this.required.every(({ kitIndex, min }) => this.board.uses[kitIndex] >= min);
  }

  /** A piece that its `min` calls for, more often as the places for it run out, and at the depths that it favours. */
  owedPiece(quota: Quota, weights: number[], random: Random): number | undefined {
    for (const { kitIndex, min, quotas } of this.wanted) {
      const owed = min - this.board.uses[kitIndex];
      if (owed <= 0 || !quotas.includes(quota)) continue;
      const room = roomIn(quotas);
      const choice = quota.pool.kitIndexes.indexOf(kitIndex);
      const favour = weights[choice] / quota.pool.weights[choice];
      if (random.chance(favour * (room < Infinity ? owed / room : OWED_CHANCE))) return choice;
    }
  }

  /** `due`, or a piece that is behind its weight. */
  favourite({ behind, lagging }: Quota, due: number, random: Random): number {
    if (!lagging.value || (behind[due].value >= 0 && random.chance(0.5))) return due;
    let skip = random.below(lagging.value);
    return behind.findIndex(({ value }) => value > 0 && skip-- === 0);
  }
}

const roomIn = (quotas: Quota[]) => sum(quotas.map(({ most }) => most.value));
