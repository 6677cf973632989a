// Sites, roads and trails all lie on one surface, the bed, which is nowhere too steep to walk. So whatever they join
// can be walked between, however steep the land around them.
import type { Point } from '../../core/geometry.ts';
import { clamp, lerp, smoothstep, sum, tanDegrees } from '../../core/maths.ts';
import { limitRise } from '../../core/grid/distances.ts';
import { capsulesAlong } from '../../core/segments.ts';
import type { Stepper } from '../../core/stepper.ts';
import { walkableSlope } from '../../model/land.ts';
import type { Plan } from '../../model/plan.ts';
import { flatDistance, blurred, eachNodeIn, extremesOf, type Field, fieldOf, type NodeGrid, valueAt } from './field.ts';
import type { Form } from './form.ts';
import type { SitePlot } from './pieces.ts';
import { boundPairs } from './profile.ts';
import { dryHeight, type Pad, type Track } from './roads.ts';
import type { TerrainRules } from './schema.ts';

/** The most nodes over which the side of a track blends into the land. */
const SHOULDER = 8;

/** A point and the four around it. */
// prettier-ignore
const CROSS = [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]];

export interface Grading {
  bed: Field;
  /** 1 where the ground is the bed, 0 where it is the land. */
  weight: Field;
}

/** The bed's steepest rise for one cell of run. It leaves room for heights being rounded to 16 bits. */
export function bedGrade(plan: Plan<TerrainRules>, { land }: Form): number {
  const [low, high] = extremesOf(land);
  const rounding = (4 * (Math.max(high, dryHeight(plan.layout)) - low)) / 65535 / plan.layout.spacing;
  // 15% under the limit, since samples between nodes can be steeper than the nodes are.
  return Math.max(1e-9, 0.85 * tanDegrees(Math.min(walkableSlope(plan), 45)) - rounding);
}

/** A sample is wholly bed only if the four nodes around it are. This reaches them, from any sample beside a point. */
const marginOf = ({ spacing, step }: NodeGrid) => 1.42 * spacing * (step > 1 ? 1 + 0.5 / step : 1);

/** Gives each site a height near the land's, such that the bed can climb from any one to any other. */
export function padsOf(
  rules: TerrainRules,
  { grid, land }: Form,
  plots: SitePlot[],
  centres: Point[],
  grade: number,
): Pad[] {
  const natural = centres.map(([x, y], i) => {
    // Most of the way to the rim, so that cut and fill come out about even.
    const reach = 0.7 * plots[i].flat;
    return Math.max(
      dryHeight(rules),
      sum(CROSS.map(([dx, dy]) => valueAt(grid, land, x + dx * reach, y + dy * reach))) / CROSS.length,
    );
  });
  const gap = (a: number, b: number) =>
    flatDistance(centres[a], centres[b]) - plots[a].flat - plots[b].flat - 2 * marginOf(grid);
  // Roads can wind, but only so much.
  const roads = plots.map(({ rule }) => rules.roads.filter(({ between }) => between.includes(rule.id)));
  const steepest = (a: number, b: number) =>
    roads[a].reduce(
      (most, road) => (roads[b].includes(road) ? Math.min(most, 1.3 * tanDegrees(road.slope)) : most),
      0.7 * grade,
    );
  // A straight climb takes 70% of the bed's grade at most, which leaves the bed some freedom to follow the land.
  const heights = boundPairs(natural, (a, b) => steepest(a, b) * Math.max(0, gap(a, b)));
  return plots.map((plot, i) => ({ ...plot, at: [...centres[i], heights[i]] }));
}

/** The heights wanted at some nodes, as the highest surface and the negated lowest that have them. Elsewhere both are infinite. */
interface Wanted {
  ceiling: Field;
  floor: Field;
}

const nothingWanted = (grid: NodeGrid): Wanted => ({
  ceiling: fieldOf(grid, Infinity),
  floor: fieldOf(grid, Infinity),
});

function want({ ceiling, floor }: Wanted, node: number, height: number): void {
  ceiling[node] = height;
  floor[node] = -height;
}

/** For each node near a track, how far it is outside the track's bed, and the height that the track wants there. */
function survey({ grid, land }: Form, tracks: Track[], grade: number) {
  const [outside, wanted] = [fieldOf(grid, Infinity), nothingWanted(grid)];
  for (const { rule, points } of tracks) {
    const half = Math.max(marginOf(grid), (rule?.meshWidth ?? rule?.width ?? 0) / 2 + grid.spacing / 2);
    // A road is level from side to side. A trail leans with the land.
    const lean = rule ? 0 : 0.6 * grade;
    for (const capsule of capsulesAlong(points, half + SHOULDER * grid.spacing)) {
      const { from, to } = capsule;
      eachNodeIn(grid, capsule, (node, distance, share) => {
        if (distance - half >= outside[node]) return;
        outside[node] = distance - half;
        if (distance > half + grid.spacing) return;
        const height = lerp(from[2], to[2], share);
        want(wanted, node, clamp(land[node], height - lean * distance, height + lean * distance));
      });
    }
  }
  return { outside, wanted };
}

function midwayOf({ ceiling, floor }: Wanted): Field {
  for (let i = 0; i < ceiling.length; i++) ceiling[i] = (ceiling[i] - floor[i]) / 2;
  return ceiling;
}

function keptWithin(bed: Field, { ceiling, floor }: Wanted, dry: number): Field {
  for (let i = 0; i < bed.length; i++) bed[i] = Math.max(dry, Math.min(ceiling[i], Math.max(-floor[i], bed[i])));
  return bed;
}

function* bedOf(rules: TerrainRules, grid: NodeGrid, wanted: Wanted, pads: Pad[], grade: number): Stepper<Field> {
  const flats = nothingWanted(grid);
  for (const { at, flat } of pads)
    eachNodeIn(grid, { from: at, to: at, radius: flat + marginOf(grid) }, (node) => {
      want(wanted, node, at[2]);
      want(flats, node, at[2]);
    });
  for (const bound of [wanted.ceiling, wanted.floor, flats.ceiling, flats.floor]) {
    limitRise(bound, grid.columns, grade * grid.spacing);
    yield { stage: 'grading', share: 0.5 };
  }
  // A mean, a blur, a least and a greatest of surfaces that keep to a slope all keep to it too.
  const bed = blurred(grid, midwayOf(wanted), 1, 1);
  yield { stage: 'grading', share: 0.6 };
  return keptWithin(bed, flats, dryHeight(rules));
}

/** The lowest and highest ground, once it is graded. */
export function heightRangeOf({ land }: Form, { bed, weight }: Grading): [low: number, high: number] {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < land.length; i++) {
    const ground = land[i] + (bed[i] - land[i]) * weight[i];
    if (ground < low) low = ground;
    if (ground > high) high = ground;
  }
  return [low, high];
}

/** Where grading has taken much of the relief, the land that is left is made steeper to give it back. */
function restoreRelief(form: Form, grading: Grading): void {
  const { land } = form;
  const [low, high] = extremesOf(land);
  // `verify` wants 60% of the relief, so 78% is enough. The rounds end it where nearly all is bed.
  for (let round = 0; round < 24; round++) {
    const [bottom, top] = heightRangeOf(form, grading);
    if (top - bottom >= 0.78 * (high - low)) return;
    for (let i = 0; i < land.length; i++) land[i] = lerp(grading.bed[i], land[i], 1.2);
  }
}

/** The deeper the cut or fill, the wider its shoulder: about 2 across for 1 up, as an earth bank lies. */
const shoulderOf = (spacing: number, depth: number) => spacing * 1.5 + 2.2 * Math.abs(depth);

/** How much of each node is bed. */
function weightsOf({ grid, land, fray }: Form, bed: Field, outside: Field, pads: Pad[]): Field {
  const { spacing } = grid;
  const weight = fieldOf(grid);
  const widest = SHOULDER * spacing;
  for (let node = 0; node < weight.length; node++)
    if (outside[node] < widest)
      weight[node] = 1 - smoothstep(0, Math.min(widest, shoulderOf(spacing, land[node] - bed[node])), outside[node]);
  for (const { at, flat, rule } of pads) {
    const level = flat + marginOf(grid);
    const most = Math.max(widest, rule.radius - level);
    eachNodeIn(grid, { from: at, to: at, radius: level + most }, (node, distance) => {
      const shoulder = Math.min(
        most,
        (shoulderOf(spacing, land[node] - bed[node]) + 0.4 * flat) * (1 + 0.3 * clamp(fray[node], -1, 1)),
      );
      weight[node] = 1 - (1 - weight[node]) * smoothstep(level, level + shoulder, distance);
    });
  }
  return weight;
}

export function* gradeLand(
  rules: TerrainRules,
  form: Form,
  pads: Pad[],
  tracks: Track[],
  grade: number,
): Stepper<Grading> {
  if (!pads.length) return { bed: form.land, weight: fieldOf(form.grid) };
  const { outside, wanted } = survey(form, tracks, grade);
  yield { stage: 'grading', share: 0.3 };
  const bed = yield* bedOf(rules, form.grid, wanted, pads, grade);
  yield { stage: 'grading', share: 0.8 };
  const grading = { bed, weight: weightsOf(form, bed, outside, pads) };
  yield { stage: 'grading', share: 0.9 };
  restoreRelief(form, grading);
  yield { stage: 'grading', share: 1 };
  return grading;
}
