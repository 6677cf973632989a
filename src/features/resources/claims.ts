import { distance, type Point, unplacePoint } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { doorCells } from '../../model/shape.ts';
import { spreadAmount } from './amounts.ts';
import { type Country, isWalkableGlyph } from './country.ts';
import type { Deposit } from './rules.ts';
import type { Resource } from './schema.ts';
import { type DepositSpot, isCovered } from './spots.ts';

export interface Claim extends DepositSpot {
  resource: string;
  rule: Resource;
  amount: number;
  /** The cells that it has won. */
  won: Set<Stake>;
}

/** One claim on one cell. */
interface Stake {
  claim: Claim;
  cell: Point;
  far: number;
}

/** The `far` of a deposit's centre, which no other can take from it. */
const CENTRE = -1;

/** The deposits of a level while they are being placed. A cell belongs to the nearest that reaches it. */
export class Claims {
  private readonly byResource = new Map<string, Claim[]>();
  private readonly plan: Plan;
  private readonly level: Level;
  private readonly country?: Country;
  private readonly winners = new Map<number, Stake>();

  constructor(plan: Plan, level: Level, country?: Country) {
    this.plan = plan;
    this.level = level;
    this.country = country;
  }

  of(resource: string): Claim[] {
    return entryOf(this.byResource, resource, () => []);
  }

  isTaken({ cell }: DepositSpot): boolean {
    return this.winnerAt(cell)?.far === CENTRE;
  }

  /** Whether another deposit already reaches it. */
  isCrowded({ cell }: DepositSpot): boolean {
    return this.winnerAt(cell) !== undefined;
  }

  add(spot: DepositSpot, resource: string, rule: Resource): void {
    const claim: Claim = { ...spot, resource, rule, amount: 0, won: new Set() };
    this.of(resource).push(claim);
    for (const stake of this.stakesOf(claim))
      if (stake.far < (this.winnerAt(stake.cell)?.far ?? Infinity)) this.award(stake);
  }

  deposits(): Deposit[] {
    const claims = [...this.byResource.keys()].sort(byText).flatMap((resource) => this.of(resource));
    for (const claim of claims) if (claim.won.size === 1) this.relieve(claim);
    return claims.map((claim) => {
      const { resource, at, amount, rule } = claim;
      const won = [...claim.won].sort((a, b) => a.far - b.far);
      const distances = won.map(({ far }) => Math.max(0, far));
      const shares = spreadAmount(amount, distances, rule.radius);
      return {
        resource,
        at,
        amount,
        cells: shares.map((share, i) => [...won[i].cell, share]),
        tiers: shares.map((share) => Math.ceil((share * rule.tiers) / shares[0])),
      };
    });
  }

  private keyOf([x, y]: Point): number {
    return y * Math.ceil(this.level.size[0]) + x;
  }

  private winnerAt(cell: Point): Stake | undefined {
    return this.winners.get(this.keyOf(cell));
  }

  private award(stake: Stake): void {
    const loser = this.winnerAt(stake.cell);
    loser?.claim.won.delete(loser);
    stake.claim.won.add(stake);
    this.winners.set(this.keyOf(stake.cell), stake);
  }

  /** One that others have hemmed in to its centre gets a second cell from a neighbour that can spare it. */
  private relieve(claim: Claim): void {
    const spare = this.stakesOf(claim).find(({ cell }) => {
      const winner = this.winnerAt(cell)!;
      return winner.far !== CENTRE && winner.claim.won.size > 2;
    });
    if (spare) this.award(spare);
  }

  /** Among tiles a deposit spreads over open ground, and elsewhere within its own piece, out of the doorways. */
  private reaches({ cell: centre, piece, within }: DepositSpot, x: number, y: number): boolean {
    const { country, level } = this;
    if (isCovered(this.plan, level, piece, [x, y])) return false;
    if (country && !within) return country.regionAt(x, y) === country.regionAt(...centre);
    const { cells, size, doors } = pieceOf(this.plan, level.pieces[piece]).shape;
    if (!cells) return x >= 0 && y >= 0 && x < level.size[0] && y < level.size[1];
    const [column, row] = unplacePoint(level.pieces[piece], [x + 0.5, y + 0.5]).map(Math.floor);
    if (!country && doors.flatMap(doorCells).some((cell) => cell[0] === column && cell[1] === row)) return false;
    if (country && !country.regionAt(x, y)) return false;
    return isWalkableGlyph(cells[row]?.[column]) && (!within || within[row * size[0] + column] > 0);
  }

  /** The cells that a deposit would cover if it were alone. */
  private stakesOf(claim: Claim): Stake[] {
    const { at, cell: centre, rule } = claim;
    const reach = Math.ceil(rule.radius) + 1;
    const stakes = [{ claim, cell: centre, far: CENTRE }];
    for (let y = centre[1] - reach; y <= centre[1] + reach; y++) {
      for (let x = centre[0] - reach; x <= centre[0] + reach; x++) {
        const far = distance([x + 0.5, y + 0.5, at[2]], at);
        if (far <= rule.radius && (x !== centre[0] || y !== centre[1]) && this.reaches(claim, x, y))
          stakes.push({ claim, cell: [x, y], far });
      }
    }
    return stakes;
  }
}
