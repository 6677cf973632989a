// Measures the clear floor of modules from their meshes, so that games need not read those.
import { boundsAround, nestPose, NO_POSE, placePoint, type Pose } from '../../core/geometry.ts';
import { tidy } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { hasStairs } from '../../features/parts/rules.ts';
import { possibleEntries } from '../../model/choices.ts';
import type { Piece } from '../../model/piece.ts';
import { type Box, boxCorners, type ClearFloor, type Door, type Shape } from '../../model/shape.ts';
import { fixtureKey } from '../../space/clear-floor.ts';
import { trianglesOfMeshes } from '../gltf/survey.ts';
import type { Baking } from '../reader.ts';
import { Columns, type Triangle } from './columns.ts';
import { type Perch, standsFrom } from './stands.ts';

/** In metres: between samples, the height of a body, and how finely heights are kept. */
const [STEP, BODY, GRAIN] = [0.25, 1.75, 0.05];
/** In grains: what lies this near the usual height of a floor is taken to lie at it. */
const BUMP = 2;
/** A wider module gets samples further apart. */
const SIDE = 256;
/** A kit may be modelled for someone smaller, so a body that gets from no door to another is shrunk. */
const SCALES = [1, 0.5, 0.25];
/** Parts may hold each other twice over, or in a ring. */
const MOST_PARTS = 4096;

/** A piece and the parts that it has every time, in the same place. */
function fixturesOf(holder: Piece, named: Map<unknown, Piece[]>): { piece: Piece; pose: Pose }[] {
  const fixtures = [{ piece: holder, pose: NO_POSE }];
  for (const { piece, pose } of fixtures) {
    for (const { use, except, at, turn, mirror, chance } of Array.isArray(piece.parts) ? piece.parts : []) {
      const isFixed = chance === 1 && typeof turn === 'number' && typeof mirror === 'boolean' && !except;
      if (!isFixed || !Array.isArray(at) || !at.every(Number.isFinite) || fixtures.length >= MOST_PARTS) continue;
      const [part, other] = new Set(possibleEntries(use).flatMap((name) => named.get(name) ?? []));
      if (part && !other && part.max === undefined)
        fixtures.push({ piece: part, pose: nestPose(pose, { at, turn, mirror }) });
    }
  }
  return fixtures;
}

/** Joins samples of one height into rectangles: along rows, and then like runs down the page. */
function patchesOf(stands: Perch[], { left, top, width }: Columns, grain: number): Pick<ClearFloor, 'z' | 'patches'> {
  const counts = new Map<number, number>();
  const grainsOf = ({ z }: Perch) => Math.round(z / grain);
  for (const stand of stands) counts.set(grainsOf(stand), (counts.get(grainsOf(stand)) ?? 0) + 1);
  // Pebbles and flagstones would else each take a patch of their own.
  const [usual] = [...counts].reduce((a, b) => (b[1] > a[1] ? b : a));
  const samples = stands.map((stand) => ({
    column: stand.column,
    z: tidy(grain * (Math.abs(grainsOf(stand) - usual) <= BUMP ? usual : grainsOf(stand))),
  }));
  samples.sort((a, b) => a.z - b.z || a.column - b.column);
  const patches: ClearFloor['patches'] = [];
  const above = new Map<string, ClearFloor['patches'][number]>();
  for (let first = 0, last = 0; first < samples.length; first = ++last) {
    const { column, z } = samples[first];
    while (samples[last + 1]?.z === z && samples[last + 1].column <= samples[last].column + 1) last++;
    const [x, y] = [left + (column % width), top + Math.floor(column / width)];
    const right = x + samples[last].column - column;
    const patch = above.get(`${x} ${right} ${y - 1} ${z}`) ?? patches[patches.push([x, y, right, y, z]) - 1];
    patch[3] = y;
    above.set(`${x} ${right} ${y} ${z}`, patch);
  }
  return { z: tidy(grain * usual), patches };
}

/** A site's piece with no door is walked into from the land. That is one more box, with a door at its edge. */
function withLand(shape: Shape, unit: number): Shape {
  const { min, max } = boundsAround(shape.boxes!.flatMap(boxCorners));
  const margin = Math.max(2 / unit, (8 * Math.max(...shape.size)) / SIDE);
  const land: Box = { min: [min[0] - margin, min[1] - margin, 0], max: [max[0] + margin, max[1] + margin, max[2]] };
  const door: Door = { at: [land.min[0], min[1], 0], facing: [-1, 0, 0], width: 1 };
  return { ...shape, mesh: undefined, boxes: [land], doors: [door] };
}

function floorOf(shape: Shape, triangles: () => Iterable<Triangle>, unit: number): ClearFloor | undefined {
  const doors = shape.doors.filter(({ facing }) => !facing[2]);
  if (!doors.length) return undefined;
  const bounds = boundsAround(shape.boxes!.flatMap(boxCorners));
  const ground = Math.min(...doors.map(({ at }) => at[2]));
  let best: ClearFloor | undefined;
  for (const scale of SCALES) {
    const columns = new Columns(bounds, Math.max((scale * STEP) / unit, shape.size[0] / SIDE, shape.size[1] / SIDE));
    for (const triangle of triangles()) columns.add(triangle);
    const walk = () => standsFrom(doors, columns, shape, (scale * BODY) / unit);
    let found = shape.mesh && walk();
    // Where no floor is modelled, or parts that the seed picks are the floor, it lies at the lowest sill.
    if (!found) columns.spans.forEach((_, column) => columns.fill(column, ground, ground));
    if (!(found ??= walk())) continue;
    const floor = { step: columns.step, ...patchesOf(found.stands, columns, (scale * GRAIN) / unit) };
    if (found.isJoined) return floor;
    best ??= { ...floor, isSplit: true };
  }
  return best;
}

/** Gives its `floor` to each module that has a mesh, or parts with meshes. `pieces` may hold choices. */
export function addFloors(pieces: unknown, { meshes, unit, joinsByDoors }: Baking): void {
  const all = (possibleEntries(pieces) as Piece[]).filter((piece) => piece?.shape);
  const named = new Map<unknown, Piece[]>();
  for (const piece of all)
    for (const name of [piece.id, ...possibleEntries(piece.tags)]) entryOf(named, name, () => []).push(piece);
  const isSite = ({ shape, cover }: Piece) => !joinsByDoors && shape.mesh && !cover;
  for (const holder of all.filter((piece) => piece.shape.boxes && (piece.shape.doors.length || isSite(piece)))) {
    const shape = holder.shape.doors.length ? holder.shape : withLand(holder.shape, unit);
    const fixtures = fixturesOf(holder, named).filter(
      ({ piece }) => piece.shape.mesh && piece.cover?.kind !== 'decoration',
    );
    function* triangles() {
      for (const { piece, pose } of fixtures) {
        const found = meshes.get(piece.shape.mesh!);
        if (!found) continue;
        const solid = found.bulk.filter(({ isPassable }) => !isPassable);
        for (const triangle of trianglesOfMeshes(found, solid))
          yield (pose === NO_POSE ? triangle : triangle.map((corner) => placePoint(pose, corner))) as Triangle;
      }
    }
    const floor = fixtures.length ? floorOf(shape, triangles, unit) : undefined;
    if (floor && hasStairs(holder)) floor.fixtures = fixtures.map(({ piece, pose }) => fixtureKey(piece.id, pose));
    holder.shape.floor = floor;
  }
}
