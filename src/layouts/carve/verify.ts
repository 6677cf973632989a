// Judges each carved corridor from its map alone: it is shut but for its two doors, and as wide as they are all the way.
import { cellsOf } from '../../compose/barriers.ts';
import { SIDES } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import { counted, rangeText } from '../../core/words.ts';
import { doorCells, GLYPHS } from '../../model/shape.ts';
import { fault, type Faults } from '../../verify/check.ts';
import { type End, type Placed, placedGlyphAt, type Scene, titleOf } from '../../verify/scene.ts';
import { hugsPieces, type Style } from './rules.ts';
import { typesJoin } from '../../model/door-types.ts';
import { isInRange } from '../../verify/check.ts';
import type { Link } from '../../model/level.ts';

const key = (x: number, y: number) => `${x},${y}`;

const isFloor = (placed: Placed, x: number, y: number) =>
  placedGlyphAt(placed, x, y) !== GLYPHS.outside && placedGlyphAt(placed, x, y) !== GLYPHS.solid;

const floorOf = (placed: Placed) =>
  placed.source.shape.cells!.flatMap((row, y) =>
    [...row].map((_, x) => [placed.at[0] + x, placed.at[1] + y]).filter(([x, y]) => isFloor(placed, x, y)),
  );

/** The room's cells just beyond one end. */
const beyond = ({ door }: End) => doorCells(door).map(([x, y]) => [x + door.facing[0], y + door.facing[1]]);

/** Slides a square as wide as the doors from one to the other. Undefined unless that sweeps all the floor, and no wider one fits. */
const measure = memo((placed: Placed): { length: number; bends: number } | undefined => {
  const [first, last] = placed.ends;
  if (placed.ends.length !== 2 || first.door.width !== last.door.width) return undefined;
  const { width } = first.door;
  const floor = floorOf(placed);
  // The square starts and ends within the rooms.
  const endOf = ({ door: { at, facing } }: End) => [0, 1].map((axis) => at[axis] + ((facing[axis] - 1) * width) / 2);
  const squareAt = ([x, y]: number[], side: number) =>
    Array.from({ length: side * side }, (_, i) => [x + (i % side), y + Math.floor(i / side)]);
  if (floor.some((corner) => squareAt(corner, width + 1).every(([x, y]) => isFloor(placed, x, y)))) return undefined;
  const open = new Set([...floor, ...squareAt(endOf(first), width), ...squareAt(endOf(last), width)].map(String));
  const ways = new Map([[`${endOf(first)}`, { at: endOf(first), side: -1, steps: 0, bends: -1 }]]);
  for (const { at, side, steps, bends } of ways.values()) {
    SIDES.forEach(([dx, dy], onward) => {
      const next = [at[0] + dx, at[1] + dy];
      const leavesSquarely = steps >= width || (dx === -first.door.facing[0] && dy === -first.door.facing[1]);
      if (leavesSquarely && !ways.has(`${next}`) && squareAt(next, width).every((cell) => open.has(`${cell}`)))
        ways.set(`${next}`, { at: next, side: onward, steps: steps + 1, bends: bends + Number(side !== onward) });
    });
  }
  const way = ways.get(`${endOf(last)}`);
  return way && (way.steps - width) * width === floor.length
    ? { length: way.steps - width, bends: way.bends }
    : undefined;
});

/** What is wrong with the pieces between two doors as a corridor of this style. There are none where the doors meet. */
export function styleFault(
  { width, length, bends, laidFrom }: Style,
  between: Placed[],
  first: End,
): string | undefined {
  if (laidFrom ? between.some(({ map }) => map) : between.length > 1 || between.some(({ map }) => !map))
    return 'has the wrong corridor';
  const turns = ({ ends: [a, b] }: Placed) =>
    a.door.facing.some((part, axis) => Math.abs(part + b.door.facing[axis]) > 0.01);
  const found = between[0]?.map ? measure(between[0]) : { length: between.length, bends: between.filter(turns).length };
  if (first.link.width !== (width ?? first.link.width)) return `is ${first.link.width} wide, not ${width}`;
  if (found && !isInRange(found.length, length)) return `has a length of ${found.length}, not ${rangeText(length)}`;
  if (found && found.bends > bends) return `has ${counted(found.bends, 'bend')}, and may have ${bends}`;
}

/** The scene as if the pieces at the two ends of each carved corridor met, and for each such link, its corridor. */
export function withoutCorridors(scene: Scene): [Scene, Map<Link, Placed>] {
  const isCorridor = ({ role, map }: Placed) => role === 'corridor' && map;
  const corridors = new Map<Link, Placed>();
  const copies = new Map(scene.laidOut.filter((each) => !isCorridor(each)).map((each) => [each, { ...each }]));
  const linkOver = memo((corridor: Placed) => {
    const [into, out] = corridor.ends[0].link.to === corridor.index ? corridor.ends : [...corridor.ends].reverse();
    const link = { ...into.link, ...out.link, from: into.link.from };
    corridors.set(link, corridor);
    return link;
  });
  for (const copy of copies.values()) {
    copy.ends = copy.ends.map(({ link, door, to }) => {
      const far = isCorridor(to) && to.ends.find((end) => end.link !== link);
      return far ? { link: linkOver(to), door, to: copies.get(far.to)! } : { link, door, to: copies.get(to)! };
    });
  }
  const laidOut = [...copies.values()];
  const links = [...new Set(laidOut.flatMap(({ ends }) => ends.map(({ link }) => link)))];
  const path = scene.path.flatMap((each) => copies.get(each) ?? []);
  return [{ ...scene, laidOut, path, level: { ...scene.level, links } }, corridors];
}

/** Whether a cell has a piece's wall beside it. Straight before a door, that may be the wall of a notch. */
function leansAt(placed: Placed, [x, y]: number[]): boolean {
  const isBefore = ({ door: { at, facing, width } }: End) =>
    Math.abs(facing[0] ? y + 0.5 - at[1] : x + 0.5 - at[0]) < width / 2;
  const owners = [placed, ...placed.ends.filter(isBefore).map(({ to }) => to)];
  return SIDES.some(([dx, dy]) => owners.every((each) => placedGlyphAt(each, x + dx, y + dy) === GLYPHS.outside));
}

function* checkCorridors({ plan, level, laidOut }: Scene): Faults {
  const corridors = laidOut.filter(({ map, role }) => map && (role === 'corridor' || role === 'loop'));
  if (!corridors.length) return;
  const { layout } = plan;
  const hugs = (layout.kind !== 'graph' && layout.kind !== 'route') || hugsPieces(layout);
  const { width, cells } = cellsOf(plan, level);
  const isWall = (x: number, y: number) => x < width && cells[y * width + x] === GLYPHS.solid.charCodeAt(0);
  for (const placed of corridors) {
    if (!measure(placed)) {
      yield fault('broken-corridor', `${titleOf(placed)} does not lead from one door to another at their width`);
      continue;
    }
    const [a, b] = placed.ends.map(({ link, to }) => to.ends.find((end) => end.link === link)!.door);
    if (!typesJoin(plan, a.type, b.type))
      yield fault('broken-corridor', `${titleOf(placed)} joins doors of types that do not join`);
    const doors = new Set(placed.ends.flatMap(beyond).map(String));
    // A room of its own with a wall of no thickness may lie beside it.
    const isThin = (x: number, y: number) => placed.ends.some(({ to }) => to.source.shape.thin && isFloor(to, x, y));
    const isShut = (x: number, y: number) =>
      isFloor(placed, x, y) || doors.has(key(x, y)) || isWall(x, y) || isThin(x, y);
    const leak = floorOf(placed).find(([x, y]) => !SIDES.every(([dx, dy]) => isShut(x + dx, y + dy)));
    const hug = !hugs && floorOf(placed).find((cell) => leansAt(placed, cell));
    if (hug) yield fault('broken-corridor', `${titleOf(placed)} shares a wall with a piece at [${hug}]`);
    if (leak) yield fault('broken-corridor', `${titleOf(placed)} is open at [${leak}]`);
  }
}

export const carveVerifier = { layout: [checkCorridors] };
