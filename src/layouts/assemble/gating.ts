// What routes and graphs ask of the `abilities` module. It comes with the plan, so that games without abilities lack it.
import type { Range } from '../../core/random.ts';
import type { Module } from '../../model/modules.ts';
import type { Plan } from '../../model/plan.ts';
import { type Crossings, crossingsOf } from '../../play/crossings.ts';
import type { Variant } from '../../space/variants.ts';
import type { Refusals } from '../shared/faults.ts';
import type { Transit, RoomDoors } from './graph/fitting.ts';
import type { Leg } from './graph/legs.ts';
import type { Edge, Vertex } from './graph/network.ts';
import type { Node, Purpose } from './node.ts';
import type { ChainSpec } from './route/spec.ts';
import type { LoopDoor, Port, Template } from './template.ts';

/** Holds the pieces of one plan to what the player can do where they lie, and puts gates where they belong. */
export interface Gating {
  /** Each gate has just one place that the rules allow, so a complete search misses none. */
  readonly isForced: boolean;
  /** Whether a chain can take a piece by these doors anywhere along it, and leave it by `side` too. */
  mayPass?(
    spec: ChainSpec,
    template: Template,
    from: Port | undefined,
    to: Port | undefined,
    side?: Port,
    loop?: LoopDoor,
  ): boolean;
  /** Whether its newest piece may have this exit, which takes the size still to go from `before` to `left`. */
  passes?(node: Node, exit: Port | undefined, before: number, left: number): boolean;
  /** How many pieces of corridor a link may have, with one for each gate that lies there. */
  piecesOn?(edge: Edge): Range;
  /** Whether a piece would be right in a room with these doors, and with a cap at another. */
  suitsRoom?(room: Vertex, template: Template, doors: RoomDoors, transit: Transit, capped?: Port): boolean;
  /** Whether a placed piece of a graph is right with these doors. */
  admitsRoom?(node: Node, room: Vertex, doors: RoomDoors): boolean;
  admitsCorridor?(node: Node, leg: Leg, ports: Port[]): boolean;
  /** Whether a piece that one of those let through may give this door to a side chain, or else to a cap. */
  spares(node: Node, port: Port, loop?: LoopDoor, side?: Purpose): boolean;
}

export interface GatingModule extends Module {
  gatingOf(plan: Plan): Gating | undefined;
  /** The plans of the player with no ability and with all, if the recipe gives any. */
  extremesOf(plan: Plan): Plan[] | undefined;
  checkGates(plan: Plan): Refusals;
}

const moduleIn = (plan: Plan) => plan.modules?.abilities as GatingModule | undefined;

export const gatingIn = (plan: Plan) => moduleIn(plan)?.gatingOf(plan);
export const checkGating = (plan: Plan) => moduleIn(plan)?.checkGates(plan) ?? [];

export const playersOf = (plan: Plan) => moduleIn(plan)?.extremesOf(plan) ?? [plan];

/** What the player can do in a piece at some time. Counting and steering go by this, and a `Gating` has the last word. */
export function crossingsEver(plan: Plan, variant: Variant): Crossings {
  const [first, last] = playersOf(plan).map((each) => crossingsOf(each, variant));
  if (!last) return first;
  return {
    free: false,
    reaches: (from, to) => last.reaches(from, to) || first.reaches(from, to),
    safe: (from, to) => last.safe(from, to) || first.safe(from, to),
    isBarred: last.isBarred,
  };
}
