// Gives the spare doors of a chain's piece to branches, loops and caps.
import { mayReach } from '../aim.ts';
import { looksBlocked } from '../heuristics.ts';
import { opensTo } from '../leads.ts';
import type { Port } from '../template.ts';
import type { Node } from '../node.ts';
import { isHeld, mayJoin } from '../pins/table.ts';
import { capAll, capDoors } from '../caps.ts';
import type { Decision } from '../search.ts';
import type { Hands } from './hands.ts';
import { type Strand, tailOf } from './roll.ts';
import { loopDoorOf } from './spec.ts';
import { isPinnedTo, type Schedule, dropSide } from './schedule.ts';

/** One try at one chain. */
export interface Growth {
  schedule: Schedule;
  strand: Strand;
  hands: Hands;
  /** The piece at which a loop ends. */
  target: Node | undefined;
  /** Places the chain's next piece, with `left` of its size to go. */
  grow(growth: Growth, parent: Node, out: Port, left: number): Decision;
  /** Takes the chain's last piece. */
  then(last: Node): Decision;
}

/** What a quick search tries at one piece: so many side chains, in so many places each, for so many steps a piece. */
const SIDES_TRIED = 3;
const PLACES_TRIED = { branch: 2, loop: 4 };
const STEPS = { branch: 40, loop: 100 };
/** How far back along its own chain it looks for the other end of a loop, so that cost stays linear. */
const LOOK_BACK = 64;

export const nextPiece = (growth: Growth, node: Node, left: number) =>
  left ? growth.grow(growth, node, node.exit!, left) : growth.then(node);

function targetsOf(schedule: Schedule, host: Strand, loop: Strand): Node[] {
  const { search } = schedule;
  const promised = search.strict && schedule.openLoops.value.find((openLoop) => openLoop.loop === loop);
  if (promised) return [promised.node];
  const most = search.quick && !loop.pins && loop.target === host ? LOOK_BACK : Infinity;
  const nodes: Node[] = [];
  for (
    let node = schedule.pendingOf(loop.target!).last;
    node?.site === loop.target && nodes.length < most;
    node = node!.parent
  )
    nodes.push(node!);
  return nodes;
}

/** The doors from which a side chain might be grown, each with the piece at which it would end. */
function placesFor({ schedule, strand }: Growth, node: Node, side: Strand, from: number): [Port, Node | undefined][] {
  const { search } = schedule;
  // A carved loop to the piece just before would only double a door.
  const { looseness } = search.problem;
  const isLax = search.isLax || (looseness > 0 && search.random.chance(looseness / 2));
  const isWorthIt = (target: Node) => !side.spec.carve || isLax || target !== node.parent;
  const targets = side.target ? targetsOf(schedule, strand, side).filter(isWorthIt) : [undefined];
  const places: [Port, Node | undefined][] = [];
  search.steps += 1 + (targets.length >> 3);
  for (const port of node.template.ports) {
    if (port.index < from || !node.isSpare(port, loopDoorOf(side.spec, 'from'), side)) continue;
    if (!schedule.allows(side, port.kind, side.size, 0, 0)) continue;
    if (side.spec.inlet && side.spec.flow === 'against' && !opensTo(node, port, side.spec.inlet)) continue;
    if (!mayJoin(node.pin, port, side.pins?.[0]) || looksBlocked(search, node, port)) continue;
    for (const target of targets)
      if (!target || mayReach(search, node, port, tailOf(side, side.size), target)) places.push([port, target]);
  }
  if (!places.length) search.blame(side, side.target ? 'loop' : 'room');
  search.random.shuffle(places);
  if (side.spec.carve) places.sort(([a, first], [b, second]) => node.gapTo(a, first!) - node.gapTo(b, second!));
  return search.quick && !side.pins ? places.slice(0, PLACES_TRIED[side.target ? 'loop' : 'branch']) : places;
}

/** Grows a side chain from `host`, and then goes on at `node`. Says whether it found a place. */
function* growSide(
  growth: Growth,
  node: Node,
  left: number,
  side: Strand,
  from: number,
  host = node,
): Generator<Decision, boolean, void> {
  const { schedule, strand, grow } = growth;
  const { search, openLoops } = schedule;
  const places = placesFor(growth, host, side, from);
  if (!places.length) return false;
  const [{ todo, sides }, mark] = [schedule.pendingOf(strand), search.board.mark];
  schedule.update(strand, { todo: dropSide(todo, side), sides: sides - 1, servedAt: strand.size - left });
  if (side.target) {
    schedule.update(side, { isBegun: true });
    search.board.set(
      openLoops,
      openLoops.value.filter(({ loop }) => loop !== side),
    );
  }
  let isPlaced = false;
  for (const [port, target] of places) {
    yield search.attempt(
      STEPS[target ? 'loop' : 'branch'] * (side.total + 1),
      (then) => grow({ ...growth, strand: side, target, then }, host, port, side.size),
      () => {
        isPlaced = true;
        // A complete search takes doors in order, and so tries no set of them twice.
        return addSides(growth, node, left, search.quick ? 0 : port.index + 1);
      },
    );
    if (isPlaced && search.quick) break;
  }
  search.board.undo(mark);
  return isPlaced;
}

function chainUpTo(last: Node): Node[] {
  const nodes: Node[] = [];
  for (let node: Node | undefined = last; node?.site === last.site; node = node.parent) nodes.push(node);
  return nodes;
}

/** Grows a branch from any piece of a finished chain. */
function* graft(growth: Growth, last: Node, side: Strand): Decision {
  for (const host of growth.schedule.search.random.shuffle(chainUpTo(last))) {
    if (yield* growSide(growth, last, 0, side, 0, host)) return;
    // No branch fits there, so others may stand before its doors.
    host.wants = 0;
  }
}

/** Has later pieces leave room at the spare doors of this one, for grafts. */
function keepDoors({ schedule, strand }: Growth, node: Node): void {
  const open = node.template.ports.filter((port) => node.isSpare(port) && !looksBlocked(schedule.search, node, port));
  const walls = new Set(open.map(({ heading }) => heading)).size;
  schedule.update(strand, { kept: schedule.pendingOf(strand).kept + walls });
  node.wants = walls + Number(Boolean(node.exit));
}

/** Books the doors that a piece leaves for loops to come, and goes on to the next piece. */
function* leave(growth: Growth, node: Node, left: number, kept: number): Decision {
  const { schedule, strand } = growth;
  const { search, openLoops } = schedule;
  if (strand.arrivals.length) {
    const { open, spare, promised } = schedule.pendingOf(strand);
    const doors = node.template.ports.filter((port) =>
      strand.counter.arrivalDoors.some((loop) => node.isSpare(port, loop)),
    ).length;
    const count = Math.max(kept, Math.min(doors, schedule.arrivalsDue(strand, left)));
    const loops = schedule.arrivals[strand.index].slice(promised, promised + count);
    schedule.update(strand, { open: open + kept, spare: spare + doors, promised: promised + loops.length, last: node });
    const held = loops.filter(
      (loop) =>
        search.quick && !loop.pins && (kept || loop.spec.rejoin !== undefined) && !schedule.pendingOf(loop).isBegun,
    );
    if (held.length)
      search.board.set(openLoops, [...openLoops.value, ...held.map((loop) => ({ loop, node, depth: search.depth }))]);
  }
  if (left && schedule.grafts[strand.index]) keepDoors(growth, node);
  if (!schedule.allows(strand, node.exit?.kind ?? strand.counter.stop, left, 0, 0)) return;
  if (schedule.isOverdue(strand, left)) return;
  schedule.departures++;
  search.baseDepth = openLoops.value.find(({ loop }) => loop.spec.rejoin === undefined)?.depth ?? Infinity;
  yield nextPiece(growth, node, left);
}

function finishPiece(growth: Growth, node: Node, left: number): Decision {
  const { schedule, strand } = growth;
  const then = () => leave(growth, node, left, 0);
  if (!schedule.search.strict) return then();
  if (schedule.grafts[strand.index]) return left ? then() : capAll(schedule.search, chainUpTo(node), then);
  const { arrivals, open } = schedule.pendingOf(strand);
  const wanted = Math.min(arrivals - open, schedule.arrivalsDue(strand, left));
  const keep = { most: schedule.search.isLax || isHeld(node) ? arrivals - open : wanted, wanted };
  return capDoors(schedule.search, node, keep, (kept) => leave(growth, node, left, kept));
}

/** Side chains that are due come first. The rest are grown early only where the piece cannot be left without them. */
export function* addSides(growth: Growth, node: Node, left: number, from: number): Decision {
  const { schedule, strand } = growth;
  const { quick } = schedule.search;
  let { todo } = schedule.pendingOf(strand);
  if (!left && todo && schedule.grafts[strand.index]) {
    yield* todo.side.target ? growSide(growth, node, left, todo.side, from) : graft(growth, node, todo.side);
    return;
  }
  for (let held = quick && isHeld(node) ? todo : undefined; held; held = held.next)
    if (isPinnedTo(strand, held.side)) yield* growSide(growth, node, left, held.side, from);
  for (
    let tries = 0;
    todo && schedule.isDue(strand, todo.side, left) && !(quick && tries++ >= SIDES_TRIED);
    todo = todo.next
  )
    yield* growSide(growth, node, left, todo.side, from);
  const departures = schedule.departures;
  yield finishPiece(growth, node, left);
  if (quick && schedule.departures > departures) return;
  for (let tries = 0; todo && !(quick && tries++ >= SIDES_TRIED); todo = todo.next)
    yield* growSide(growth, node, left, todo.side, from);
}
