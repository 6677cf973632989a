import { distance, type Point, unplacePoint } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import type { Deposit, Resource } from '../../model/rules/resources.ts';
import { doorCells } from '../../model/shape.ts';
import { type Country, isWalkable } from './country.ts';
import type { Spot } from './spots.ts';

export interface Claim extends Spot {
  resource: string;
  rule: Resource;
  amount: number;
}

/** Shares a whole amount among cells that run from the centre outward. The centre has more than any other. */
function shareOut(amount: number, distances: number[], radius: number): number[] {
  const weights = distances.map((far) => 1 - (far - distances[0]) / (radius + 1)).map((near) => near * near);
  const total = sum(weights);
  const shares = weights.map((weight) => Math.floor(((amount - 1) * weight) / total));
  for (let cell = 0, left = amount - 1 - sum(shares); left > 0; left--) shares[cell++ % shares.length]++;
  shares[0]++;
  return shares;
}

/** The deposits of a level while they are being placed. A cell belongs to the nearest that reaches it. */
export class Claims {
  private readonly byResource = new Map<string, Claim[]>();
  private readonly plan: Plan;
  private readonly level: Level;
  private readonly country?: Country;
  private readonly owners = new Map<number, { claim: Claim; far: number }>();

  constructor(plan: Plan, level: Level, country?: Country) {
    this.plan = plan;
    this.level = level;
    this.country = country;
  }

  /** In side view a socket lies on a floor, and its cell is the one above. */
  private centreOf({ at }: Spot): Point {
    return [Math.floor(at[0]), Math.floor(at[1] - (this.plan.view === 'side' && !this.country ? 0.01 : 0))];
  }

  private keyOf([x, y]: Point): number {
    return y * Math.ceil(this.level.size[0] + 1) + x;
  }

  of(resource: string): Claim[] {
    return entryOf(this.byResource, resource, () => []);
  }

  isTaken(spot: Spot): boolean {
    return this.owners.get(this.keyOf(this.centreOf(spot)))?.far === -1;
  }

  /** Whether another deposit already reaches it. */
  isCrowded(spot: Spot): boolean {
    return this.owners.has(this.keyOf(this.centreOf(spot)));
  }

  /** Among tiles a deposit spreads over open ground, and elsewhere within its own piece, out of the doorways. */
  private reaches({ at, piece, within }: Spot, x: number, y: number): boolean {
    const { country, level } = this;
    if (country && !within) return country.regionAt(x, y) === country.regionAt(at[0], at[1]);
    const { cells, size, doors } = pieceOf(this.plan, level.pieces[piece].piece).shape;
    if (!cells) return x >= 0 && y >= 0 && x < level.size[0] && y < level.size[1];
    const [column, row] = unplacePoint(level.pieces[piece], [x + 0.5, y + 0.5]).map(Math.floor);
    if (!country && doors.flatMap(doorCells).some((cell) => cell[0] === column && cell[1] === row)) return false;
    return isWalkable(cells[row]?.[column]) && (!within || within[row * size[0] + column] > 0);
  }

  private disc(claim: Claim): { cell: Point; far: number }[] {
    const centre = this.centreOf(claim);
    const reach = Math.ceil(claim.rule.radius) + 1;
    const cells = [];
    for (let y = centre[1] - reach; y <= centre[1] + reach; y++) {
      for (let x = centre[0] - reach; x <= centre[0] + reach; x++) {
        const far = distance([x + 0.5, y + 0.5, claim.at[2]], claim.at);
        const isCentre = x === centre[0] && y === centre[1];
        if (isCentre || (far <= claim.rule.radius && this.reaches(claim, x, y)))
          cells.push({ cell: [x, y] as Point, far: isCentre ? -1 : far });
      }
    }
    return cells;
  }

  add(claim: Claim): void {
    this.of(claim.resource).push(claim);
    for (const { cell, far } of this.disc(claim))
      if (far < (this.owners.get(this.keyOf(cell))?.far ?? Infinity)) this.owners.set(this.keyOf(cell), { claim, far });
  }

  deposits(): Deposit[] {
    return [...this.byResource.keys()]
      .sort(byText)
      .flatMap((resource) => this.of(resource))
      .map((claim) => {
        const { resource, at, amount, rule } = claim;
        const own = this.disc(claim)
          .filter(({ cell }) => this.owners.get(this.keyOf(cell))!.claim === claim)
          .sort((a, b) => a.far - b.far);
        const shares = shareOut(
          amount,
          own.map(({ far }) => Math.max(0, far)),
          rule.radius,
        ).filter((share) => share > 0);
        return {
          resource,
          at,
          amount,
          cells: shares.map((share, i) => [...own[i].cell, share]),
          tiers: shares.map((share) => Math.ceil((share * rule.tiers) / shares[0])),
        };
      });
  }
}
