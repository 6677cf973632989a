import { type Diagnostic, invalid } from '../../core/diagnostics.ts';
import {
  boundsAround,
  placePoint,
  type Pose,
  rectangle,
  tidyVec,
  turnVector,
  unplacePoint,
} from '../../core/geometry.ts';
import { fractions, hypot, modulo, sum, thousandths } from '../../core/maths.ts';
import { entryOf, own } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import { byText, grouped, listed } from '../../core/words.ts';
import { at } from '../../layouts/shared/faults.ts';
import type { Stage } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import { LIMITS } from '../../model/limits.ts';
import { placeOf } from '../../model/origin.ts';
import { pieceOf, piecesFor, type Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { startsOf } from '../resources/rules.ts';
import { type Canvas, paintMask } from './rules.ts';

import { eachStamped } from '../parts/floor.ts';
import type { Prefab } from './schema.ts';
import type { DrawnObject, Shape } from '../../model/shape.ts';

const MOST_PROPS = 4_000_000;

/** No prop stands within this many cells of a start. */
const CLEARING = 3;

function checkPrefab(plan: Plan, name: string, prefab: Prefab): Diagnostic[] {
  const place = placeOf(prefab);
  if (regionOf(plan).land)
    return [
      invalid('prefab-on-terrain', `the prefab \`${name}\` cannot lie under a \`terrain\` layout`, {
        ...place,
        help: 'use `scatter`',
      }),
    ];
  const empty = piecesFor(plan, prefab).filter(({ shape }) => !shape.objects.length || !shape.cells);
  if (empty.length) {
    const message = `the prefab \`${name}\` uses ${listed(empty.map(({ id }) => id))}, in which no props are drawn on cells`;
    return [
      invalid('empty-scene', message, { ...place, help: 'draw objects in the scene, or give its `legend` an `actor`' }),
    ];
  }
  return [];
}

/** The cells in which a scene shows: its mask, less the deposits and a clearing at each start. */
function openWindows(canvas: Canvas, plan: Plan, level: Level, name: string): void {
  const { cells, width, height } = canvas;
  const shut = (x: number, y: number) =>
    x >= 0 && y >= 0 && x < width && y < height && (cells[Math.floor(y) * width + Math.floor(x)] = 0);
  cells.fill(0);
  for (const placement of level.pieces) {
    const { shape } = pieceOf(plan, placement);
    // No wood that was painted on a holder grows through the village on it.
    if (placement.inner && shape.cells) eachStamped(shape, placement, shut);
    paintMask(canvas, shape, name, placement, 1);
  }
  for (const deposit of level.deposits ?? []) for (const [x, y] of deposit.cells) shut(x, y);
  for (const [x, y] of startsOf(level)) {
    for (let dy = -CLEARING; dy <= CLEARING; dy++)
      for (let dx = -CLEARING; dx <= CLEARING; dx++) if (hypot(dx, dy) <= CLEARING) shut(x + dx, y + dy);
  }
}

function rollPose({ turn }: Prefab, { size }: Shape, random: Random): Pose {
  const spin = { turn: turn === 'free' ? random.below(360) : turn ? random.below(4) * 90 : 0, mirror: false };
  // Whole cells keep a scene that takes quarter turns on the grid that it was drawn on.
  return { ...spin, at: tidyVec(turnVector(spin, [random.below(size[0]), random.below(size[1])])) };
}

function scaleOf({ data }: DrawnObject): number {
  const scale = (data as { scale?: unknown } | undefined)?.scale;
  return typeof scale === 'number' && scale > 0 ? scale : 1;
}

/** An object of a scene as it is turned, and the list that takes its copies. */
type Prop = Record<'x' | 'y' | 'z' | 'turn' | 'scale', number> & { points: number[] };

function showCopy({ cells, width, height }: Canvas, props: Prop[], left: number, top: number): void {
  for (let i = 0; i < props.length; i++) {
    const prop = props[i];
    const x = thousandths(left + prop.x);
    const y = thousandths(top + prop.y);
    if (x >= 0 && y >= 0 && x < width && y < height && cells[(y | 0) * width + (x | 0)])
      prop.points.push(x, y, prop.z, prop.turn, prop.scale);
  }
}

/** Repeats a scene under the whole canvas, and keeps the props that show. */
function showScene(canvas: Canvas, scene: Shape, pose: Pose, pointsOf: (actor: string) => number[]): void {
  const { width, height } = canvas;
  const props = scene.objects.map((object): Prop => {
    const [x, y, z] = turnVector(pose, object.at);
    return {
      x,
      y,
      z,
      turn: modulo(object.turn + pose.turn, 360),
      scale: scaleOf(object),
      points: pointsOf(object.actor),
    };
  });
  const { min, max } = boundsAround(rectangle(0, 0, width, height).map((corner) => unplacePoint(pose, corner)));
  const [across, down] = scene.size;
  const drawn = boundsAround(scene.objects.map(({ at }) => at));
  const spread = boundsAround(props.map(({ x, y }) => [x, y]));
  for (let row = Math.ceil((min[1] - drawn.max[1]) / down); row * down + drawn.min[1] <= max[1]; row++) {
    for (let column = Math.ceil((min[0] - drawn.max[0]) / across); column * across + drawn.min[0] <= max[0]; column++) {
      const [left, top] = placePoint(pose, [column * across, row * down]);
      if (
        left + spread.max[0] < 0 ||
        top + spread.max[1] < 0 ||
        left + spread.min[0] >= width ||
        top + spread.min[1] >= height
      )
        continue;
      showCopy(canvas, props, left, top);
    }
  }
}

function areaOf(runs: number[] = []): number {
  let area = 0;
  for (let i = 2; i < runs.length; i += 3) area += runs[i];
  return area;
}

function tooLarge(plan: Plan, what: string): Diagnostic {
  return invalid('too-large', what, at(plan, 'prefabs', 'shrink the level, paint less, or thin out the scenes'));
}

/** Scenes lie under the whole world, each at its own offset and turn, and show through where their mask is painted. */
const stage: Stage = {
  name: 'prefabs',
  phase: 'clutter',
  after: ['scatter', 'props'],
  check: (plan) => Object.entries(plan.prefabs ?? {}).flatMap(([name, prefab]) => checkPrefab(plan, name, prefab)),
  *run({ plan, stream }, level) {
    if (!plan.prefabs) return;
    const [width, height] = level.size.map(Math.ceil);
    if (width * height > LIMITS.levelCells)
      return tooLarge(
        plan,
        `prefabs can lie under ${grouped(LIMITS.levelCells)} cells, and the level spans ${width}×${height}`,
      );
    const canvas = { width, height, cells: new Uint8Array(width * height) };
    const points = new Map<string, number[]>();
    let expected = 0;
    level.prefabs = [];
    for (const mask of Object.keys(plan.prefabs).sort(byText)) {
      const random = stream('props', 'prefab', mask);
      const scene = random.weighted(piecesFor(plan, plan.prefabs[mask]), ({ weight }) => weight);
      if (!scene) continue;
      const { objects, size } = scene.shape;
      const areas = new Map(plan.pieces.map(({ id, shape }) => [id, areaOf(own(shape.masks, mask))]));
      expected += (sum(level.pieces.map(({ piece }) => areas.get(piece!) ?? 0)) * objects.length) / (size[0] * size[1]);
      if (expected > MOST_PROPS)
        return tooLarge(plan, `the prefabs would show more props than the limit of ${grouped(MOST_PROPS)}`);
      const pose = rollPose(plan.prefabs[mask], scene.shape, random);
      openWindows(canvas, plan, level, mask);
      yield { stage: 'prefabs', share: level.prefabs.length / Object.keys(plan.prefabs).length };
      showScene(canvas, scene.shape, pose, (actor) => entryOf(points, actor, fractions));
      level.prefabs.push({ mask, scene: scene.id, at: pose.at, turn: pose.turn });
    }
    const actors = [...points.keys()].filter((actor) => points.get(actor)!.length).sort(byText);
    level.scatter = [...(level.scatter ?? []), ...actors.map((actor) => ({ actor, points: points.get(actor)! }))];
  },
};

export const prefabs = { stages: [stage] };
