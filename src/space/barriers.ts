// What bars the way in a piece besides its walls: hazards, drawn actors that block, and what its parts bring.
import { nestPose, type Point, type Pose } from '../core/geometry.ts';
import { memo } from '../core/memo.ts';
import type { Plan } from '../model/plan.ts';
import { doorCells, glyphIn, GLYPHS, type Shape } from '../model/shape.ts';
import { bars, cellsOfActor } from './blockers.ts';
import type { Variant } from './variants.ts';

/** A variant may have cells that its parts bar, and that are not solid. */
export type BarredVariant = Variant & { barred?: Point[] };

/** The cells that the drawn blockers of a placed shape fill. Gates fill none. */
export const drawnBarriers = (plan: Plan, { objects }: Shape, pose: Pose): Point[] =>
  objects
    .filter(({ actor }) => bars(plan, actor))
    .flatMap((object) => {
      const { at, turn } = nestPose(pose, { ...object, mirror: false });
      return cellsOfActor(plan, { ...object, at, turn, id: '', source: 'drawn' });
    });

export const barriersOf = (plan: Plan, { shape, pose, barred = [] }: BarredVariant): Point[] => [
  ...drawnBarriers(plan, shape, pose),
  ...barred,
];

/**
 * The rows with these cells barred. They become hazards, which no door in use opens as it does a wall. Only for a
 * player who can stand on them or would dash over them, and away from the doors, do they become solid.
 */
export function paintBarriers(
  { player, view }: Plan,
  { cells, doors, thin }: Pick<Shape, 'cells' | 'doors' | 'thin'>,
  barriers: Point[],
): string[] {
  const rows = cells!.map((row) => [...row]);
  const inDoors = new Set(thin ? [] : doors.flatMap(doorCells).map(String));
  for (const [x, y] of barriers) {
    const glyph = glyphIn(rows, x, y);
    if (glyph === GLYPHS.outside) continue;
    const isSolid =
      !inDoors.has(`${x},${y}`) && (glyph === GLYPHS.solid || (player && (view === 'side' || player.dash)));
    rows[y][x] = isSolid ? GLYPHS.solid : GLYPHS.hazard;
  }
  return rows.map((row) => row.join(''));
}

/** Plans with the same actors share these, and so all that is worked out for them. */
const barredFor = memo((_: Plan['actors']) => new WeakMap<Variant, Variant>());

/** The variant as the player meets it: itself, unless something bars cells that are drawn open. */
export function withBarriers(plan: Plan, variant: BarredVariant): Variant {
  if (!variant.cells || !(variant.shape.objects.length || variant.barred)) return variant;
  const known = barredFor(plan.actors);
  if (!known.has(variant)) {
    const barriers = barriersOf(plan, variant);
    const barred = barriers.length ? { ...variant, cells: paintBarriers(plan, variant, barriers) } : variant;
    known.set(variant, barred).set(barred, barred);
  }
  return known.get(variant)!;
}
