import type { Vec } from '../../core/geometry.ts';
import { clamp, hypot, tanDegrees } from '../../core/maths.ts';
import type { Stepper } from '../../core/stepper.ts';
import { flatDistance, valueAt } from './field.ts';
import type { Form } from './form.ts';
import type { SitePlot } from './pieces.ts';
import { profileOf, smoothed } from './profile.ts';
import type { RoadRule, TerrainRules } from './schema.ts';
import { RoadFinder } from './ways.ts';

/** A site with a place and a height. */
export type Pad = SitePlot & { at: Vec };

/** A road, or without a rule a trail: a strip that is made fit to walk on and is otherwise left as it was. */
export interface Track {
  rule?: RoadRule;
  points: Vec[];
}

class Surveyor {
  readonly tracks: Track[] = [];
  private readonly rules: TerrainRules;
  private readonly form: Form;
  private readonly pads: Pad[];
  private readonly ways: RoadFinder;
  /** Where a way through a node really runs. Ways that share a node share this, and so merge exactly. */
  private readonly stakes = new Map<number, Vec>();
  /** The steps from node to node that some way already takes. */
  private readonly steps = new Set<number>();
  private readonly networks = new Set<Set<number>>();

  constructor(rules: TerrainRules, form: Form, pads: Pad[]) {
    [this.rules, this.form, this.pads, this.ways] = [rules, form, pads, new RoadFinder(rules, form)];
    for (const { at, flat } of pads) {
      this.ways.level(at, flat);
      this.stakes.set(this.ways.nodeAt(at), at);
    }
  }

  /** Joins sites into one network, nearest first. */
  *join(stops: Pad[], grade: number, rule?: RoadRule): Stepper<void> {
    const { ways, stakes } = this;
    ways.avoid(this.pads.filter((pad) => pad.reach > 0 && !stops.includes(pad)));
    const network = new Set<number>();
    const waiting = stops.map(({ at }) => ({ at, node: ways.nodeAt(at), toward: ways.nodeAt(stops[0].at), gap: 0 }));
    for (const stop of waiting) stop.gap = flatDistance(stop.at, stops[0].at);
    const connect = (nodes: Iterable<number>) => {
      for (const node of nodes) {
        if (network.has(node)) continue;
        network.add(node);
        for (const stop of waiting) {
          const gap = flatDistance(stop.at, stakes.get(node)!);
          if (gap >= stop.gap) continue;
          stop.gap = gap;
          stop.toward = node;
        }
        // Whoever comes to a road can walk on along all of it.
        if (!rule)
          for (const roads of this.networks) if (roads.has(node) && this.networks.delete(roads)) connect(roads);
      }
    };
    connect(waiting.slice(0, 1).map(({ node }) => node));

    while (waiting.length) {
      const nearest = waiting.reduce((best, stop, i) => (stop.gap < waiting[best].gap ? i : best), 0);
      const [{ at, node, toward }] = waiting.splice(nearest, 1);
      const nodes = yield* ways.find(node, network, toward, grade);
      const fresh = this.stake(nodes, grade, (rule?.width ?? 0) / 2);
      // Two small sites can share a node, which then stands at only one of them.
      const last = stakes.get(node) === at ? [] : [[stakes.get(node)!, at]];
      const lines = rule ? [[...nodes.map((each) => stakes.get(each)!), ...last.map(() => at)]] : [...fresh, ...last];
      for (const points of lines) if (points.length > 1) this.tracks.push({ rule, points });

      ways.pave(nodes, rule?.width ?? 0);
      connect(nodes);
      if (fresh.length) yield { stage: 'roads', share: 1 - waiting.length / stops.length };
    }
    this.networks.add(network);
  }

  /** Smooths and grades each stretch of a way that no earlier one has staked, and gives those stretches. */
  private stake(nodes: number[], grade: number, margin: number): Vec[][] {
    const { stakes, ways, rules, form } = this;
    const stretches: Vec[][] = [];
    const stepOf = (i: number) =>
      Math.min(nodes[i - 1], nodes[i]) * ways.heights.length + Math.max(nodes[i - 1], nodes[i]);
    for (let from = 0, to = 1; to < nodes.length; to++) {
      if (!stakes.has(nodes[to])) continue;
      const run = nodes.slice(from, to + 1);
      from = to;
      if (this.steps.has(stepOf(to))) continue;
      const corners = run.map((node) => stakes.get(node) ?? ways.pointOf(node));
      const [xs, ys] = [0, 1].map((axis) =>
        smoothed(
          corners.map((corner) => corner[axis]),
          3,
        ).map((value, i) => (i && i < run.length - 1 ? clamp(value, margin, rules.size[axis] - margin) : value)),
      );
      const along = [0];
      for (let i = 1; i < run.length; i++) along.push(along[i - 1] + hypot(xs[i] - xs[i - 1], ys[i] - ys[i - 1]));
      const fixed = run.map((node, i) => stakes.get(node)?.[2] ?? this.padAt(xs[i], ys[i])?.at[2]);
      const ground = fixed.map((z, i) => z ?? Math.max(valueAt(form.grid, form.land, xs[i], ys[i]), dryHeight(rules)));
      const heights = profileOf(
        ground,
        along,
        fixed.map((z) => z !== undefined),
        grade,
      );
      run.forEach((node, i) => stakes.set(node, stakes.get(node) ?? [xs[i], ys[i], heights[i]]));
      stretches.push(run.map((node) => stakes.get(node)!));
    }
    for (let i = 1; i < nodes.length; i++) this.steps.add(stepOf(i));
    return stretches;
  }

  private padAt(x: number, y: number): Pad | undefined {
    return this.pads.find(({ at, flat }) => hypot(at[0] - x, at[1] - y) <= flat + this.form.grid.spacing);
  }
}

/** The lowest that a road or site may lie. */
export const dryHeight = ({ water, relief }: TerrainRules) => (water ? water.level + 0.05 + relief / 100 : -Infinity);

/** The roads of every rule, widest first, and then trails to the sites that they leave out. `grade` can be walked. */
export function* tracksOf(rules: TerrainRules, form: Form, pads: Pad[], grade: number): Stepper<Track[]> {
  if (pads.length < 2) return [];
  const surveyor = new Surveyor(rules, form, pads);
  yield { stage: 'roads', share: 0 };
  for (const rule of [...rules.roads].sort((a, b) => b.width - a.width)) {
    const stops = pads.filter((pad) => rule.between.includes(pad.rule.id));
    yield* surveyor.join(stops, Math.min(grade, tanDegrees(rule.slope)), rule);
  }
  yield* surveyor.join(pads, grade);
  return surveyor.tracks;
}
