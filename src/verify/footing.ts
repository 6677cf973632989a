// Whether something can stand where it does.
import { inPolygon, SIDES, type Vec } from '../core/geometry.ts';
import { hypot } from '../core/maths.ts';
import type { Needs } from '../features/spawn/schema.ts';
import { groundHeight } from '../model/land.ts';
import type { Actor } from '../model/level.ts';
import { GLYPHS } from '../model/shape.ts';
import { type SolidCells, floorOf, indexAt, isPassable, OPEN, OUTSIDE } from './floor.ts';
import { apart, drawnPoint, inBoxes, type Placed, placedGlyphAt, type Scene, SLACK } from './scene.ts';

/** A point a little way out of the surface that an actor touches. */
export function outFrom(
  { plan }: Scene,
  { at, normal }: Pick<Actor, 'at' | 'normal'>,
  length: number,
): [number, number] {
  const [x, y] = normal ?? [0, plan.view === 'side' ? -1 : 0];
  return [at[0] + x * length, at[1] + y * length];
}

export function isWithinPiece(home: Placed, at: readonly number[]): boolean {
  const glyphBeside = ([dx, dy]: readonly number[]) =>
    placedGlyphAt(home, Math.floor(at[0] + dx / 20), Math.floor(at[1] + dy / 20));
  return home.source.shape.boxes ? inBoxes(home, at) : SIDES.some((side) => glyphBeside(side) !== GLYPHS.outside);
}

/** What is wrong with where an actor stands among cells and rock. */
export function footingFault(
  scene: Scene,
  home: Placed,
  floor: SolidCells,
  actor: Actor,
  needs: Needs,
): string | undefined {
  const rocks = [home, ...home.parts].filter(({ source }) => source.shape.rock);
  const kindAt = (length: number) => {
    const point = outFrom(scene, actor, length);
    return floor.kinds[indexAt(floor, point[0], point[1])];
  };
  const isSolid = (length: number) => {
    const [x, y] = outFrom(scene, actor, length);
    const kind = kindAt(length);
    if (!rocks.length) return kind !== OUTSIDE && kind !== OPEN;
    const inRock = rocks.some((placed) => {
      const drawn = drawnPoint(placed, x, y);
      return placed.source.shape.rock!.some((rock) => inPolygon(drawn[0], drawn[1], rock));
    });
    // The floor knows rock only roughly.
    if (kind === OUTSIDE) return inRock;
    return inRock || placedGlyphAt(home, Math.floor(x), Math.floor(y)) === GLYPHS.solid;
  };
  if (isSolid(0.02)) return 'is in a wall';
  const side = scene.plan.view === 'side';
  const { surface = 'floor', clearance = 0 } = needs;
  if (!side && surface === 'floor')
    return actor.at.slice(0, 2).every((value) => Math.abs((value % 1) - 0.5) < SLACK)
      ? undefined
      : 'is not at the centre of its cell';
  if (!actor.normal || Math.abs(hypot(...actor.normal) - 1) > 0.01) return 'has no unit normal';
  const up = side ? -actor.normal[1] : 0;
  const faces = { floor: up > 0.7, ceiling: up < -0.7, wall: Math.abs(up) < 0.72 }[surface];
  if (!faces || !(isSolid(-0.02) || kindAt(-0.02) === OUTSIDE || (rocks.length && kindAt(-0.2) !== OPEN)))
    return `is not on a ${surface}`;
  for (let length = 0.1; length < clearance - 0.06 && kindAt(length) !== OUTSIDE; length += 0.1)
    if (isSolid(length) && (rocks.length || !isPassable(kindAt(length)))) return `has less than ${clearance} clear`;
}

/** Whether the cells that an actor's `width` takes up are open: a square of floor, or a run along its surface. */
export function hasWidth(
  scene: Scene,
  floor: SolidCells,
  actor: Actor,
  { width = 1, surface = 'floor' }: Needs,
): boolean {
  const isFlat = scene.plan.view === 'top' && surface === 'floor';
  // Along a surface, a twentieth of the width is let go.
  const half = Math.ceil(((isFlat ? width : 0.95 * width) - 1) / 2);
  if (half <= 0 || floor.perCell > 1) return true;
  if (2 * half > Math.max(floor.width, floor.kinds.length / floor.width)) return false;
  const [x, y] = outFrom(scene, actor, 0.5);
  const [outX, outY] = [x - actor.at[0], y - actor.at[1]];
  const kindAt = (dx: number, dy: number) => floor.kinds[indexAt(floor, x + dx, y + dy)];
  const offsets = Array.from({ length: 2 * half + 1 }, (_, i) => i - half);
  return offsets.every((along) =>
    isFlat
      ? offsets.every((down) => kindAt(along, down) === OPEN)
      : kindAt(2 * along * outY, 2 * along * outX) === OPEN &&
        kindAt(2 * (along * outY - outX), 2 * (along * outX - outY)) !== OPEN,
  );
}

/** Whether a point is in the open in a piece, or on the land of its site. */
export function isStandingRoom(scene: Scene, home: Placed | undefined, at: Vec): boolean {
  const { terrain, sites } = scene.level;
  if (terrain) {
    const isNear = sites!.some((site) => site.piece === home?.index && apart(site.at, at) <= site.radius + 0.01);
    // The floor of a site's piece may lie above the land.
    return (
      isNear &&
      (Math.abs(groundHeight(terrain, at[0], at[1]) - at[2]) < 0.05 ||
        Boolean(home?.source.shape.boxes && isWithinPiece(home, at)))
    );
  }
  if (!home || !isWithinPiece(home, at)) return false;
  const floor = home.source.shape.cells && floorOf(scene, home);
  // The floor knows rock only roughly.
  return (
    !floor ||
    (at[2] === home.at[2] &&
      (floor.perCell > 1 || isPassable(floor.kinds[indexAt(floor, ...outFrom(scene, { at }, 0.02))])))
  );
}
