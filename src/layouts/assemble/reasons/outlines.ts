// A search of a whole graph may be too large to end, or prove nothing if it does. A small part of it, made of
// bare outlines, is neither.
import { type Diagnostic, impossible } from '../../../core/diagnostics.ts';
import { failureOf, type Stepper } from '../../../core/stepper.ts';
import type { Job } from '../../../model/job.ts';
import type { Piece } from '../../../model/piece.ts';
import { memoByStem } from '../../../model/plan.ts';
import { at, namesOf, noteAt } from '../../shared/faults.ts';
import { bareLayout } from '../../shared/result.ts';
import { requiredOf } from '../../shared/supply.ts';
import { meets } from '../aim.ts';
import { carvingOf } from '../carving.ts';
import { type Edge, type GraphPlan, networkOf, roomsOf, type Vertex } from '../graph/network.ts';
import { layOutGraph } from '../graph/problem.ts';
import { choicesOf, sitesOf } from '../graph/sites.ts';
import type { Node } from '../node.ts';
import { Picker } from '../picker.ts';
import type { GraphRules } from '../schema.ts';
import type { Decision, Problem, Search } from '../search.ts';
import type { ProofJob } from '../solve.ts';
import { loneDoorsOf } from '../template.ts';
import { linkNotes, ringsOf } from './rings.ts';

/** So many parts of each kind are searched, each with this share of the budget. Most are solved at once. */
const PARTS = 24;
const PART_BUDGET = 0.5;

const easedPieces = memoByStem(({ pieces }: GraphPlan) =>
  pieces.map((piece) => ({ ...piece, min: 0, weight: 1, weightByDepth: undefined })),
);

const idsOf = (pieces: Piece[]) => pieces.map(({ id }) => id);

/** A search of just these rooms and links, which asks nothing that the whole does not. Undefined if it finds a way. */
function tryAlone(job: Job<GraphRules>, part: Pick<GraphRules, 'rooms' | 'links'>, begin?: Problem['begin']) {
  const { kind, grid, overlap, bounds } = job.plan.layout;
  const plan: GraphPlan = {
    ...job.plan,
    pieces: easedPieces(job.plan),
    player: undefined,
    abilities: undefined,
    ignoresInsides: true,
    modules: { ...job.plan.modules, abilities: undefined, carve: undefined, depth: undefined, spacing: undefined },
    layout: { kind, grid, overlap, bounds, unused: 'wall', ...part },
  };
  const budget = PART_BUDGET * job.budget;
  const trial: Job<GraphRules> & ProofJob = {
    ...job,
    plan,
    budget,
    isTrial: true,
    accept: undefined,
    watch: undefined,
  };
  return failureOf(layOutGraph(trial, networkOf(plan), begin));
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
  for (const ring of rings.slice(0, PARTS)) {
    const rooms = Object.fromEntries(roomsOf(ring).map((room) => [room.id, { use: idsOf(piecesIn(room)) }]));
    const links = ring.map(({ index, pieces, rules: { from, to, door, leads } }) => {
      return { from, to, door, leads, corridors: { use: idsOf(choicesOf(job.plan).forEdges[index]), pieces } };
    });
    const failure = yield* tryAlone(job, { rooms, links });
    // Longer rings are no easier.
    if (failure) return failure.kind === 'impossible' ? refusalOf(ring, piecesIn) : undefined;
  }
}

/** A search that gets this far may go on for ever, and so proves nothing. */
const CROWD = 16;

/** Joins each fixed door of the first piece, and of each like it that this brings in. */
function* surround(search: Search): Decision {
  const { board, problem } = search;
  const [own, any] = sitesOf(problem.plan as GraphPlan).rooms;
  const [placed, mark] = [board.nodes.slice(0, board.count), board.mark];
  const openAt = (node: Node) => [...loneDoorsOf(node.template)].find((port) => node.isFree(port));
  const node = placed.find((each) => each.template.piece === placed[0].template.piece && openAt(each));
  if (placed.length && (!node || placed.length > CROWD)) return yield search.finish();
  const port = node && openAt(node);
  for (const other of placed) {
    for (const goal of other.template.ports.filter((each) => meets(search, node!, port!, other, each))) {
      board.join(node!, port!, other, goal);
      yield surround(search);
      board.undo(mark);
    }
  }
  const site = node ? any : own;
  for (const picker = new Picker(search, site, site.pool, node, port); picker.next();) yield surround(search);
}

/** A proof that a piece has a `min`, and its doors lie too close together for what must be put at each. */
export function* refuteMinima(job: Job<GraphRules>): Stepper<Diagnostic | undefined> {
  const { plan } = job;
  if (plan.layout.unused === 'wall' || carvingOf(plan)) return undefined;
  const { pieces } = sitesOf(plan).kit;
  const begin = (search: Search) => ({ first: () => surround(search), layout: () => bareLayout([0, 0, 0]) });
  for (const piece of requiredOf(plan).slice(0, PARTS)) {
    const rooms = { own: { use: [piece.id] }, any: { use: idsOf(pieces) } };
    const failure = yield* tryAlone(job, { rooms, links: [] }, begin);
    if (failure?.kind === 'budget') return undefined;
    if (!failure) continue;
    const message = `\`${piece.id}\` has a \`min\`, and no pieces fit at all its doors at once`;
    const help = 'move its doors apart, make one `optional`, add a smaller cap, or remove `min`';
    return impossible(
      'too-few-places',
      message,
      at(piece, 'min', help, [noteAt(plan.layout, 'unused', 'no door may be left unused')]),
    );
  }
}
