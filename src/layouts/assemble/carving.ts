// What routes and graphs ask of the `carve` module. It comes with the plan, so that games that do not carve lack it.
import type { Stepper } from '../../core/stepper.ts';
import type { Job, Tables } from '../../model/job.ts';
import type { Layout, Link } from '../../model/level.ts';
import type { Module } from '../../model/modules.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import type { CarvedRule, Style } from '../carve/rules.ts';
import type { Node, Purpose } from './node.ts';
import type { GraphRules } from './schema.ts';
import type { Search } from './search.ts';
import type { Port } from './template.ts';
import type { Refusals } from '../shared/faults.ts';
import type { Offers, Pool } from './pool.ts';

/** The corridors of one search. The board takes each back with its joint. */
export interface Carver {
  /** Whether a piece is clear of them, and whether one runs right before a door. */
  admits(node: Node): boolean;
  blocks(node: Node, port: Port): boolean;
  /** Moves a new piece away from its parent's door until it `fits` and a corridor leads to it, or the doors can meet. */
  standOff(node: Node, out: Port, into: Port, style: Style, fits: () => boolean): boolean;
  /** Where a pinned corridor leaves a door, what may be put at its far end. */
  offersAt(node: Node, out: Port, pool: Pool): Offers | undefined;
  /** What may be put beyond a door, with a bend in the corridor for the pieces that no straight one leads to. */
  offersRoundBend(out: Port, pool: Pool): Offers;
  /** The doors that are worth trying to `connect`, the likeliest first. */
  pairs(from: Node, outs: Port[], to: Node, goals: Port[], style: Style): [Port, Port][];
  /** Joins two placed pieces. `holds` is asked after each joint. On failure the caller takes back what was done. */
  connect(from: Node, out: Port, to: Node, into: Port, style: Style, site: Purpose, holds: () => boolean): boolean;
  /** The site that a joint was connected for. */
  siteOf(joint: number): Purpose | undefined;
  /** Adds them to the board's layout. Each joint's link then leads into its corridor; gives the links that lead out. */
  insert(
    layout: Layout,
    isReversed: (joint: number) => boolean,
    rulesOf: (joint: number) => { site?: Purpose; isOneWay?: boolean },
  ): Map<number, Link>;
}

export interface Carving extends Module {
  checkStyles(plan: Plan, rules: (CarvedRule | undefined)[], pieces: Piece[]): Refusals;
  checkDoorways(plan: Plan<GraphRules>): Refusals;
  tablesOfPlanar(plan: Plan<GraphRules>): Tables;
  layOutPlanar(job: Job<GraphRules>): Stepper<Layout | undefined>;
  carverFor(search: Search): Carver;
}

export const carvingOf = (plan: Plan) => plan.modules?.carve as Carving | undefined;
