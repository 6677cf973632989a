import type { Point, Vec } from '../../core/geometry.ts';
import { clamp, hypot } from '../../core/maths.ts';
import type { Random } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import type { Job } from '../../model/job.ts';
import { regionKind } from '../../model/land.ts';
import type { Placement } from '../../model/level.ts';
import type { SiteRule, TerrainRules } from '../../model/rules/terrain.ts';
import { valueAt } from './field.ts';
import type { Form } from './form.ts';
import { latticeOf } from './lattice.ts';
import { placementOf, type Plot } from './pieces.ts';
import { leastApart } from './room.ts';

const DARTS = 48;
/** Of the darts that break no rule, the one on the best ground among this many is kept. */
const SHORTLIST = 8;
const ROUNDS = 12;
const PUSHES = 40;
/** Centres are rounded to thousandths, and pushed this much further than they need. */
const MARGIN = 0.02;

const AROUND = [[1, 0], [0.5, 0.87], [-0.5, 0.87], [-1, 0], [-0.5, -0.87], [0.5, -0.87]]; // prettier-ignore

const apart = (a: Point, b: Point) => hypot(a[0] - b[0], a[1] - b[1]);

/** Finds the sites' centres: darts thrown at good ground, and then, on a crowded map, discs pushed apart. */
export class Siting {
  /** In the order of the plots. */
  readonly centres: Point[] = [];
  private readonly job: Job<TerrainRules>;
  private readonly form: Form;
  private readonly plots: Plot[];
  private readonly random: Random;
  private readonly kinds: number[];
  /** The least distance between sites of two kinds. */
  private readonly gaps: number[][];

  constructor(job: Job<TerrainRules>, form: Form, plots: Plot[], random: Random) {
    const { sites } = job.plan.layout;
    [this.job, this.form, this.plots, this.random] = [job, form, plots, random];
    this.kinds = plots.map(({ rule }) => sites.indexOf(rule));
    this.gaps = sites.map((a) => sites.map((b) => leastApart(a, b)));
  }

  /** Gives the kind of a site that found no place, if any. A `tight` try starts from rows, which pack best. */
  *search(tight: boolean): Stepper<SiteRule | undefined> {
    const { plots, centres, random } = this;
    const urgency = ({ rule, pinned }: Plot) => (pinned ? Number.MAX_SAFE_INTEGER : rule.near ? 0 : rule.radius);
    const order = random.shuffle(plots.map((_, i) => i)).sort((a, b) => urgency(plots[b]) - urgency(plots[a]));
    const rows =
      tight &&
      latticeOf(
        this.job.plan.layout.size,
        plots.map(({ rule }) => rule.radius),
        random,
      );
    for (const [done, site] of order.entries()) {
      centres[site] = rows ? this.inside(site, rows[site]) : this.throwDarts(site);
      if (done % 32 === 31) yield { stage: 'sites', share: done / order.length };
    }
    for (let round = 0; ; round++) {
      const misfits = order.filter((site) => this.breach(site, centres[site]) > 0);
      if (!misfits.length || round === ROUNDS) return plots[misfits[0]]?.rule;
      // Pushing cannot carry a site to another region, nor a small one out of a jam.
      const strays = misfits.filter((site) => this.stray(site, centres[site]));
      for (const site of round > 1 && round % 2 ? [...strays, misfits.at(-1)!] : strays)
        centres[site] = this.throwDarts(site);
      this.pushApart();
      yield { stage: 'sites', share: round / ROUNDS };
    }
  }

  /** The nearest place at which a site may stand. Every move goes through this, so a pinned site never moves. */
  private inside(site: number, point: Point): Point {
    const {
      rule: { radius },
      pinned,
    } = this.plots[site];
    if (pinned) return pinned;
    const { size } = this.job.plan.layout;
    return point.map((value, axis) => clamp(Math.round(value * 1000) / 1000, radius, size[axis] - radius)) as Point;
  }

  private gap(a: number, b: number): number {
    return this.gaps[this.kinds[a]][this.kinds[b]];
  }

  /** For each `near` of a site, the closest site of that kind so far, and how near it must be. */
  private tethers(site: number, at: Point): [other: number, most: number][] {
    return Object.entries(this.plots[site].rule.near ?? {}).flatMap(([id, most]) => {
      let closest = -1;
      this.centres.forEach((centre, other) => {
        if (other === site || this.plots[other].rule.id !== id) return;
        if (closest < 0 || apart(centre, at) < apart(this.centres[closest], at)) closest = other;
      });
      return closest < 0 ? [] : [[closest, most]];
    });
  }

  /** Whether a site would be in the wrong region, or somewhere that the game's own rule rejects. */
  private stray(site: number, at: Point): boolean {
    const { plots, form, job } = this;
    const { rule, piece, pinned } = plots[site];
    if (rule.region && !pinned && regionKind(form.regions, ...at) !== rule.region) return true;
    if (!job.accept || !piece) return false;
    const onGround = (point: Point): Vec => [...point, valueAt(form.grid, form.land, ...point)];
    const before: Placement[] = this.centres.flatMap((centre, other) =>
      other < site && plots[other].piece ? placementOf(plots[other], onGround(centre)) : [],
    );
    return !job.accept(placementOf(plots[site], onGround(at)), before);
  }

  /** By how much a site here would break its rules; 0 if it keeps them all. */
  private breach(site: number, at: Point): number {
    const { centres } = this;
    let total = this.stray(site, at) ? this.job.plan.layout.size[0] : 0;
    for (let other = 0; other < centres.length; other++) {
      if (other !== site && centres[other])
        total += Math.max(0, this.gap(site, other) - apart(at, centres[other]) - 1e-9);
    }
    for (const [other, most] of this.tethers(site, at)) total += Math.max(0, apart(at, centres[other]) - most - 1e-9);
    return total;
  }

  /** How much earth a site here would move. It counts for more near the edge of the map, where play is cramped. */
  private unevenness(site: number, [x, y]: Point): number {
    const { grid, land } = this.form;
    const { size, water } = this.job.plan.layout;
    const { flat, rule } = this.plots[site];
    const level = Math.max(valueAt(grid, land, x, y), water?.level ?? -Infinity);
    let total = 20 * (level - valueAt(grid, land, x, y));
    for (const reach of [flat, (flat + rule.radius) / 2]) {
      for (const [dx, dy] of AROUND) total += Math.abs(valueAt(grid, land, x + dx * reach, y + dy * reach) - level);
    }
    const edge = (Math.min(x, y, size[0] - x, size[1] - y) - rule.radius) / Math.min(...size);
    return total * (1 + Math.max(0, 2 - 30 * edge));
  }

  private throwDarts(site: number): Point {
    const { random } = this;
    const { size } = this.job.plan.layout;
    const { radius } = this.plots[site].rule;
    let best = { at: [0, 0] as Point, breach: Infinity, cost: 0 };
    for (let dart = 0, good = 0; dart < DARTS && good < SHORTLIST; dart++) {
      let point = size.map((side) => random.between([radius, side - radius])) as Point;
      const [tether] = this.tethers(site, point);
      if (tether) point = this.centres[tether[0]].map((value) => value + random.between([-1, 1]) * tether[1]) as Point;
      const at = this.inside(site, point);
      const breach = this.breach(site, at);
      const cost = breach ? 0 : this.unevenness(site, at);
      if (!breach) good++;
      if (breach < best.breach || (breach === best.breach && cost < best.cost)) best = { at, breach, cost };
    }
    return best.at;
  }

  /** Moves two sites until they are `wanted` apart, and a little more than that. The smaller moves further. */
  private move(a: number, b: number, wanted: number): void {
    const [from, to] = [this.centres[a], this.centres[b]];
    // A nudge aside, so that sites in one line can slip past each other.
    const dx = to[0] - from[0] + (this.random.float() - 0.5) * MARGIN;
    const dy = to[1] - from[1] + (this.random.float() - 0.5) * MARGIN;
    const shift = (1.6 * (wanted - apart(from, to))) / (hypot(dx, dy) || 1);
    const [one, other] = [this.plots[a], this.plots[b]];
    const share = one.pinned ? 0 : other.pinned ? 1 : other.rule.radius / (one.rule.radius + other.rule.radius);
    this.centres[a] = this.inside(a, [from[0] - dx * shift * share, from[1] - dy * shift * share]);
    this.centres[b] = this.inside(b, [to[0] + dx * shift * (1 - share), to[1] + dy * shift * (1 - share)]);
  }

  private pushApart(): void {
    const { centres } = this;
    const pairs: [number, number][] = [];
    for (let a = 0; a < centres.length; a++) {
      for (let b = 0; b < a; b++) if (apart(centres[a], centres[b]) < 1.8 * this.gap(a, b)) pairs.push([a, b]);
    }
    const tethers = centres.flatMap((at, site) => this.tethers(site, at).map((tether) => [site, ...tether]));
    for (let push = 0; push < PUSHES; push++) {
      for (const [a, b, most] of tethers) if (apart(centres[a], centres[b]) > most) this.move(a, b, most - MARGIN);
      for (const [a, b] of pairs) {
        if (apart(centres[a], centres[b]) < this.gap(a, b) - 1e-9) this.move(a, b, this.gap(a, b) + MARGIN);
      }
    }
  }
}
