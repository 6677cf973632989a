// Which doors of a recipe's pieces can meet which, whatever its rules then make of that.
import { type Point, TOLERANCE } from '../../core/geometry.ts';
import { modulo, tidy } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import { type Port, portOf, sameHeading } from '../../layouts/assemble/template.ts';
import type { Bundle } from '../../model/bundle.ts';
import { sideNames } from '../../model/directions.ts';
import { typesJoin } from '../../model/door-types.ts';
import type { Piece } from '../../model/piece.ts';
import { type Plan, planOf } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import type { Door } from '../../model/shape.ts';
import { variantOf } from '../../space/variants.ts';

export interface PieceDoors {
  id: string;
  /** As drawn. `side` is a direction's name, or degrees. `meets` holds the ids of the pieces that can join there. */
  doors: (Door & { side: string; meets: string[] })[];
}

/** Doors that are alike in all that decides what they join. */
interface DoorKind {
  port: Port;
  /** Whether it joins doors of any heading. */
  isFree: boolean;
  /** Where it lies along a base square. */
  place: string;
  owners: Set<Piece>;
}

/** For each piece and each of its doors, the kinds that it is of under the piece's turns and mirrors. */
function sortDoors(plan: Plan): DoorKind[][][] {
  const { grid = [1, 1] as Point, overlap = 0, corridors, links } = regionOf(plan);
  // On a graph, a carved corridor bends to whatever door it is dug to.
  const isCarved = Boolean(links && corridors?.carve);
  const kinds = new Map<string, DoorKind>();
  return plan.pieces.map((piece) => {
    const { shape, turn, mirror } = piece;
    const variants = (mirror ? [false, true] : [false]).flatMap((isMirrored) =>
      (turn ? [0, 90, 180, 270] : [0]).map((angle) => variantOf(shape, angle, isMirrored)),
    );
    const isFree = isCarved || turn === 'free';
    return shape.doors.map((_, index) =>
      variants.map(({ doors }) => {
        const port = portOf(doors[index], index, overlap);
        const { width, facing, type } = port.door;
        const place = shape.cells && !isCarved ? String([modulo(port.x, grid[0]), modulo(port.y, grid[1])]) : '';
        const key = JSON.stringify([tidy(width), facing[2], isFree || port.heading, place, type]);
        const kind = entryOf(kinds, key, () => ({ port, isFree, place, owners: new Set<Piece>() }));
        kind.owners.add(piece);
        return kind;
      }),
    );
  });
}

function meet(plan: Plan, a: DoorKind, b: DoorKind): boolean {
  const [one, other] = [a.port.door, b.port.door];
  return (
    Math.abs(one.width - other.width) <= TOLERANCE &&
    Math.abs(one.facing[2] + other.facing[2]) <= TOLERANCE &&
    (a.isFree || b.isFree || !a.port.upright || sameHeading(a.port.heading + 180, b.port.heading)) &&
    a.place === b.place &&
    typesJoin(plan, one.type, other.type)
  );
}

function sideOf({ view }: Plan, door: Door): string {
  const { heading, upright } = portOf(door, 0, 0);
  if (upright) return sideNames(view)[heading / 90] ?? `${heading}°`;
  return (view === 'top' ? ['down', 'up'] : ['back', 'front'])[Number(door.facing[2] > 0)];
}

/** Each piece with its doors, and the pieces that each door can meet, as one seed and set of options see them. */
export function doorsOfPieces(
  bundle: Bundle,
  { seed = 1, options }: { seed?: string | number; options?: Record<string, unknown> } = {},
): PieceDoors[] {
  const plan = planOf(bundle, String(seed), options);
  const sorted = sortDoors(plan);
  const kinds = [...new Set(sorted.flat(2))];
  const mates = new Map(
    kinds.map((kind) => [kind, kinds.flatMap((other) => (meet(plan, kind, other) ? [...other.owners] : []))]),
  );
  return plan.pieces.map((piece, index) => ({
    id: piece.id,
    doors: piece.shape.doors.map((door, at) => {
      const others = [...new Set(sorted[index][at].flatMap((kind) => mates.get(kind)!))];
      const placed = others.filter((other) => (other.max ?? Infinity) > Number(other === piece));
      return { ...door, side: sideOf(plan, door), meets: placed.map(({ id }) => id).sort(byText) };
    }),
  }));
}
