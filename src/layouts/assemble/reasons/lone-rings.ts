// A search of a whole graph may be too large to end, or prove nothing if it does. One ring, of outlines alone, is neither.
import { type Diagnostic, impossible } from '../../../core/diagnostics.ts';
import { failureOf, type Stepper } from '../../../core/stepper.ts';
import type { Job } from '../../../model/job.ts';
import type { Piece } from '../../../model/piece.ts';
import { memoByStem } from '../../../model/plan.ts';
import { at, namesOf, noteAt } from '../../shared/faults.ts';
import { type Edge, type GraphPlan, roomsOf, type Vertex } from '../graph/network.ts';
import { layOutGraph } from '../graph/problem.ts';
import { choicesOf } from '../graph/sites.ts';
import type { GraphRules } from '../schema.ts';
import type { ProofJob } from '../solve.ts';
import { linkNotes, ringsOf } from './rings.ts';

/** So many rings are searched, the shortest first, each with this share of the budget. Most close at once. */
const RINGS = 24;
const RING_BUDGET = 0.5;

const easedPieces = memoByStem(({ pieces }: GraphPlan) =>
  pieces.map((piece) => ({ ...piece, min: 0, weight: 1, weightByDepth: undefined })),
);

/** A graph of just the ring, which asks nothing that the whole does not. */
function ringAlone(plan: GraphPlan, ring: Edge[], piecesIn: (room: Vertex) => Piece[]): GraphPlan {
  const { kind, grid, overlap, bounds } = plan.layout;
  const idsOf = (pieces: Piece[]) => pieces.map(({ id }) => id);
  const rooms = Object.fromEntries(roomsOf(ring).map((room) => [room.id, { use: idsOf(piecesIn(room)) }]));
  const links = ring.map(({ index, pieces, rules: { from, to, door, leads } }) => {
    return { from, to, door, leads, corridors: { use: idsOf(choicesOf(plan).forEdges[index]), pieces } };
  });
  return {
    ...plan,
    pieces: easedPieces(plan),
    player: undefined,
    abilities: undefined,
    ignoresInsides: true,
    modules: { ...plan.modules, abilities: undefined, carve: undefined, depth: undefined, spacing: undefined },
    layout: { kind, grid, overlap, bounds, unused: 'wall', rooms, links },
  };
}

function refusalOf(ring: Edge[], piecesIn: (room: Vertex) => Piece[]): Diagnostic {
  const [rooms, led] = [roomsOf(ring), ring.filter(({ leads }) => leads)];
  const notes = [
    ...linkNotes(ring),
    ...led.map(({ rules }) => noteAt(rules, 'leads', `with \`leads: ${rules.leads}\``)),
    ...rooms.map((room) => noteAt(room.rules, '', `\`${room.id}\` takes ${namesOf(piecesIn(room), 'or', 6)}`)),
  ];
  const message = `the ring of ${namesOf(rooms)} cannot close: every way of placing its pieces was tried`;
  const help = `${led.length ? 'remove a `leads`, ' : ''}give its links longer \`corridors\`, or \`carve\` one`;
  return impossible('ring-cannot-close', message, at(ring[0].rules, '', help, notes));
}

/** A proof that a ring of settled links cannot close. `piecesIn` gives all that a room might take. */
export function* refuteRings(
  job: Job<GraphRules>,
  piecesIn: (room: Vertex) => Piece[],
  isSettled = (_: Edge) => true,
): Stepper<Diagnostic | undefined> {
  const rings = ringsOf(job.plan).filter((ring) => ring.every(isSettled));
  for (const ring of rings.slice(0, RINGS)) {
    const [plan, budget] = [ringAlone(job.plan, ring, piecesIn), RING_BUDGET * job.budget];
    const trial: Job<GraphRules> & ProofJob = {
      ...job,
      plan,
      budget,
      isTrial: true,
      accept: undefined,
      watch: undefined,
    };
    const failure = yield* failureOf(layOutGraph(trial));
    // Longer rings are no easier.
    if (failure) return failure.kind === 'impossible' ? refusalOf(ring, piecesIn) : undefined;
  }
}
