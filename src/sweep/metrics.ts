import { pieceAt, boundsOf } from '../compose/queries.ts';
import { distance } from '../core/geometry.ts';
import { hypot, lerp, sum, tanDegrees } from '../core/maths.ts';
import { memo, own } from '../core/memo.ts';
import { levelsOf, type NestedLevel } from '../features/portals/rules/whole.ts';
import { EDGE_SIDES, hasPart } from '../layouts/tiles/rules.ts';
import type { Bundle } from '../model/bundle.ts';
import { walkableSlope } from '../model/land.ts';
import { isInPlay, type Level } from '../model/level.ts';
import type { MetricName } from '../model/metric-names.ts';
import { homePlanOf, pieceOf, type Plan, planFor } from '../model/plan.ts';
import { joiningOf, regionOf } from '../model/region.ts';
import type { Shape } from '../model/shape.ts';
import type { Passage } from '../play/progress/passages.ts';
import { innerIdOf, pacingOf } from './content.ts';
import { linksByPiece, walkMetrics } from './walk-metrics.ts';

/** By the names of `METRICS`, and `actors.ID` and `uses.ID` for what the level holds. Each has at most two decimals. */
export type Metrics = Record<string, number>;

type Some = Partial<Record<MetricName, number>>;

const areaOf = memo(({ cells, boxes = [] }: Shape) =>
  cells
    ? sum(cells.map((row) => row.replaceAll(' ', '').length))
    : sum(boxes.map(({ min, max }) => (max[0] - min[0]) * (max[1] - min[1]))),
);

const shareOf = <Item>(items: Item[], holds: (item: Item) => boolean) =>
  items.length ? items.filter(holds).length / items.length : 0;

function joinedMetrics(plan: Plan, level: Level, exits: Passage[][]): Some {
  const { pieces, links, size } = level;
  const covered = sum(pieces.map((each) => (each.role === 'part' ? 0 : areaOf(pieceOf(plan, each).shape))));
  return {
    ...walkMetrics(level, exits),
    width: size[0],
    height: size[1],
    density: covered / (size[0] * size[1]),
    twins: shareOf(links, ({ from, to }) => !pieces[from].map && pieces[from].piece === pieces[to].piece),
  };
}

function tileMetrics(plan: Plan, level: Level): Some {
  const { grid = [1, 1], connect } = regionOf(plan);
  const { pieces, deposits = [], start } = level;
  const tiles = [...pieces.keys()].filter((index) => pieces[index].role !== 'part');
  const pairs = tiles.flatMap((index) => {
    const { min, max } = boundsOf(plan.bundle, level, index);
    const beside = [
      [max[0] + grid[0] / 2, min[1] + grid[1] / 2],
      [min[0] + grid[0] / 2, max[1] + grid[1] / 2],
    ];
    return beside
      .flatMap((point) => pieceAt(plan.bundle, level, point) ?? [])
      .map((other) => pieces[other].piece === pieces[index].piece);
  });
  const carries = (index: number) => {
    const { edges } = pieceOf(plan, pieces[index]);
    return EDGE_SIDES.some((side) =>
      (edges?.[side] ?? [edges?.all]).some((label) => label !== undefined && hasPart(label, connect!)),
    );
  };
  const basics = [...new Set(deposits.map(({ resource }) => resource))].filter((id) => own(plan.resources, id)?.basic);
  const nearest = (id: string) =>
    Math.min(...deposits.filter(({ resource }) => resource === id).map(({ at }) => distance(at, start!)));
  return {
    twins: shareOf(pairs, Boolean),
    network: connect === undefined ? undefined : shareOf(tiles, carries),
    deposits: deposits.length,
    resourceDistance: start && basics.length ? sum(basics.map(nearest)) : undefined,
  };
}

/** Shares of the land are taken from at most this many samples a side. */
const LAND_SAMPLES = 256;

function landMetrics(plan: Plan, { terrain, sites = [], roads = [], start }: Level): Some {
  const { columns, rows, spacing, heights, min, max, water = -Infinity } = terrain!;
  const steepest = tanDegrees(Math.min(walkableSlope(plan), 89.9));
  const rise = (from: number, to: number) => (((heights[to] - heights[from]) / 65535) * (max - min)) / spacing;
  const stride = Math.ceil(Math.max(columns, rows) / LAND_SAMPLES);
  let [samples, steep, wet] = [0, 0, 0];
  for (let row = 0; row + 1 < rows; row += stride) {
    for (let at = row * columns; at + 1 < (row + 1) * columns; at += stride, samples++) {
      if (hypot(rise(at, at + 1), rise(at, at + columns)) > steepest) steep++;
      if (lerp(min, max, heights[at] / 65535) < water) wet++;
    }
  }
  let [lowest, highest] = [65535, 0];
  for (let at = 0; at < heights.length; at++) {
    if (heights[at] < lowest) lowest = heights[at];
    if (heights[at] > highest) highest = heights[at];
  }
  return {
    relief: ((highest - lowest) / 65535) * (max - min),
    steep: steep / samples,
    water: wet / samples,
    sites: sites.length,
    siteDistance: start && Math.max(0, ...sites.map(({ at }) => hypot(at[0] - start[0], at[1] - start[1]))),
    roadLength: sum(roads.flatMap(({ points }) => points.slice(1).map((point, i) => distance(points[i], point)))),
  };
}

/** These add up over the levels behind portals, as do the counts of actors and pieces. The others are the first level's. */
const SUMMED: string[] = [
  'pieces',
  'pathLength',
  'pathDistance',
  'loops',
  'deadEnds',
  'backtracking',
  'deposits',
  'sites',
  'scatter',
  'actors',
  'threat',
  'reward',
] satisfies MetricName[];

/** A level's figures. One that does not apply, such as `keyDistance` with no keys, is left out. */
export function measure(bundle: Bundle, level: Level, exits = linksByPiece(level)): Metrics {
  const [first, ...others] = levelsOf(bundle, level);
  const metrics = measureAlone(first, exits);
  for (const other of others)
    for (const [name, value] of Object.entries(measureAlone(other, linksByPiece(other.level))))
      if (SUMMED.includes(name) || name.includes('.'))
        metrics[name] = Math.round(100 * ((metrics[name] ?? 0) + value)) / 100;
  return 'portals' in bundle.recipe ? { ...metrics, levels: 1 + others.length } : metrics;
}

function measureAlone(nested: NestedLevel, exits: Passage[][]): Metrics {
  const { bundle, level } = nested;
  const plan = planFor(bundle, level);
  const pacing = pacingOf(nested) ?? {};
  const placed = level.pieces.filter((each) => (each.inner ?? each).role !== 'part');
  const actors = level.actors.filter(isInPlay);
  const worthOf = (worth?: Record<string, number>) =>
    worth && sum(level.actors.map(({ actor }) => own(worth, actor) ?? 0));
  const figures: Some = {
    pieces: placed.length,
    ...(level.terrain
      ? landMetrics(plan, level)
      : joiningOf(plan) === 'edges'
        ? tileMetrics(plan, level)
        : joinedMetrics(plan, level, exits)),
    variety: level.terrain ? undefined : new Set(placed.flatMap(({ piece }) => piece ?? [])).size,
    scatter: level.scatter && sum(level.scatter.map(({ points }) => points.length / 5)),
    actors: actors.length,
    threat: worthOf(pacing.threat),
    reward: worthOf(pacing.reward),
  };
  const metrics: Metrics = {};
  for (const [name, value] of Object.entries(figures))
    if (Number.isFinite(value)) metrics[name] = Math.round(value * 100) / 100;
  const count = (name: string, more = 1) => (metrics[name] = (metrics[name] ?? 0) + more);
  for (const { actor } of level.actors) count(`actors.${actor}`);
  for (const { actor, points } of level.scatter ?? []) count(`actors.${actor}`, points.length / 5);
  for (const { piece, inner } of level.pieces)
    if (piece !== undefined) count(`uses.${inner ? innerIdOf(homePlanOf(plan, { inner }), piece) : piece}`);
  for (const { scene } of level.prefabs ?? []) count(`uses.${scene}`);
  return metrics;
}

/** A count that a level lacks is 0; any other figure that it lacks has no value. */
export const metricIn = (metrics: Metrics, name: string) =>
  own(metrics, name) ?? (/^(actors|uses)\./.test(name) ? 0 : undefined);
