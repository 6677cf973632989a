import type { Point } from '../../core/geometry.ts';
import { clamp, hypot, thousandths } from '../../core/maths.ts';
import type { Random } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import { flatDistance } from './field.ts';
import { latticeOf } from './lattice.ts';
import type { Seat } from './pins.ts';
import { leastApart } from './room.ts';
import type { SiteRule, TerrainRules } from './schema.ts';
import { ANYWHERE, type Suitability } from './suitability.ts';

/** Where so many darts find no free place the map is crowded, and pushing does better. */
const DARTS = 48;
/** Of the darts that break no rule, the one on the best ground among this many is kept. */
const SHORTLIST = 8;
/** A jam that outlasts these rounds of pushes is left to a fresh attempt. */
const ROUNDS = 12;
const PUSHES = 40;
/** Centres are rounded to thousandths, and pushed this much further than they need. */
const MARGIN = 0.02;

/** Finds the sites' centres: darts thrown at good ground, and then, on a crowded map, discs pushed apart. */
export class Siting {
  /** In the order of the seats. */
  readonly centres: Point[] = [];
  private readonly size: Point;
  private readonly seats: Seat[];
  private readonly ground: Suitability;
  private readonly random: Random;
  private readonly kinds: number[];
  /** The least distance between sites of two kinds. */
  private readonly gaps: number[][];

  constructor({ size, sites }: TerrainRules, seats: Seat[], random: Random, ground = ANYWHERE) {
    [this.size, this.seats, this.random, this.ground] = [size, seats, random, ground];
    this.kinds = seats.map(({ rule }) => sites.indexOf(rule));
    this.gaps = sites.map((a) => sites.map((b) => leastApart(a, b)));
  }

  /** Centres in rows, which pack best. */
  rows(): Point[] {
    const radii = this.seats.map(({ rule }) => rule.radius);
    return latticeOf(this.size, radii, this.random);
  }

  /** Starts from darts, or from given centres. Gives the kind of a site that found no place, if any. */
  *search(from?: Point[]): Stepper<SiteRule | undefined> {
    const { seats, centres, random } = this;
    const urgency = ({ rule, pins }: Seat) => (pins.length ? Number.MAX_SAFE_INTEGER : rule.near ? 0 : rule.radius);
    const order = random.shuffle([...seats.keys()]).sort((a, b) => urgency(seats[b]) - urgency(seats[a]));
    for (const [done, site] of order.entries()) {
      centres[site] = from ? this.inside(site, from[site]) : this.throwDarts(site);
      if (done % 32 === 31) yield { stage: 'sites', share: done / order.length };
    }
    for (let round = 0; ; round++) {
      const misfits = order.filter((site) => this.breach(site, centres[site]) > 0);
      if (!misfits.length || round === ROUNDS) return seats[misfits[0]]?.rule;
      // Pushing cannot carry a site to another region, nor a small one out of a jam.
      const strays = misfits.filter((site) => this.ground.rejects(site, centres[site], centres));
      for (const site of round > 1 && round % 2 ? [...strays, misfits.at(-1)!] : strays)
        centres[site] = this.throwDarts(site);
      this.pushApart();
      yield { stage: 'sites', share: round / ROUNDS };
    }
  }

  /** The nearest place at which a site may stand. Every move goes through this, so a pinned site never moves. */
  private inside(site: number, point: Point): Point {
    const { rule, pins } = this.seats[site];
    if (pins.length) return pins[0].at;
    return point.map((value, axis) => clamp(thousandths(value), rule.radius, this.size[axis] - rule.radius)) as Point;
  }

  private gap(a: number, b: number): number {
    return this.gaps[this.kinds[a]][this.kinds[b]];
  }

  /** For each `near` of a site, the closest site of that kind so far, and how near it must be. */
  private tethers(site: number, at: Point): [other: number, most: number][] {
    return Object.entries(this.seats[site].rule.near ?? {}).flatMap(([id, most]) => {
      let closest = -1;
      this.centres.forEach((centre, other) => {
        if (other === site || this.seats[other].rule.id !== id) return;
        if (closest < 0 || flatDistance(centre, at) < flatDistance(this.centres[closest], at)) closest = other;
      });
      return closest < 0 ? [] : [[closest, most]];
    });
  }

  /** By how much a site here would break its rules; 0 if it keeps them all. */
  private breach(site: number, at: Point): number {
    const { centres } = this;
    let total = this.ground.rejects(site, at, centres) ? this.size[0] : 0;
    for (let other = 0; other < centres.length; other++) {
      if (other !== site && centres[other])
        total += Math.max(0, this.gap(site, other) - flatDistance(at, centres[other]) - 1e-9);
    }
    for (const [other, most] of this.tethers(site, at))
      total += Math.max(0, flatDistance(at, centres[other]) - most - 1e-9);
    return total;
  }

  private throwDarts(site: number): Point {
    const { random, size } = this;
    const { radius } = this.seats[site].rule;
    let best = { at: [0, 0] as Point, breach: Infinity, cost: 0 };
    for (let dart = 0, good = 0; dart < DARTS && good < SHORTLIST; dart++) {
      let point = size.map((side) => random.between([radius, side - radius])) as Point;
      const [tether] = this.tethers(site, point);
      if (tether) point = this.centres[tether[0]].map((value) => value + random.between([-1, 1]) * tether[1]) as Point;
      const at = this.inside(site, point);
      const breach = this.breach(site, at);
      const cost = breach ? 0 : this.ground.unevenness(site, at);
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
    // Overshooting settles a crowd in fewer pushes.
    const shift = (1.6 * (wanted - flatDistance(from, to))) / (hypot(dx, dy) || 1);
    const [one, other] = [this.seats[a], this.seats[b]];
    const share = one.pins.length
      ? 0
      : other.pins.length
        ? 1
        : other.rule.radius / (one.rule.radius + other.rule.radius);
    this.centres[a] = this.inside(a, [from[0] - dx * shift * share, from[1] - dy * shift * share]);
    this.centres[b] = this.inside(b, [to[0] + dx * shift * (1 - share), to[1] + dy * shift * (1 - share)]);
  }

  private pushApart(): void {
    const { centres } = this;
    // Pairs that are nearly too close count too, since a push may bring them together.
    const pairs: [number, number][] = [];
    for (let a = 0; a < centres.length; a++) {
      for (let b = 0; b < a; b++) if (flatDistance(centres[a], centres[b]) < 1.8 * this.gap(a, b)) pairs.push([a, b]);
    }
    const tethers = centres.flatMap((at, site) => this.tethers(site, at).map((tether) => [site, ...tether]));
    for (let push = 0; push < PUSHES; push++) {
      for (const [a, b, most] of tethers)
        if (flatDistance(centres[a], centres[b]) > most) this.move(a, b, most - MARGIN);
      for (const [a, b] of pairs) {
        if (flatDistance(centres[a], centres[b]) < this.gap(a, b) - 1e-9) this.move(a, b, this.gap(a, b) + MARGIN);
      }
    }
  }
}
