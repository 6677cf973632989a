// Grows a section, branch or loop piece by piece.
import { memo } from '../../../core/memo.ts';
import { depthModuleOf } from '../../shared/taste.ts';
import { mayReach, meets, offersTo } from '../aim.ts';
import { leavesDoorsFree, looksBlocked } from '../heuristics.ts';
import { ALIGNED, opensTo } from '../leads.ts';
import { entryBy, onwardBy, type Port } from '../template.ts';
import type { Node } from '../node.ts';
import { Picker, strideOver } from '../picker.ts';
import { isHeld, mayJoin } from '../pins/table.ts';
import type { Offers } from '../pool.ts';
import type { Decision } from '../search.ts';
import type { Tail } from '../tail.ts';
import { straysFromLoop } from './open-loops.ts';
import { type Strand, tailOf } from './roll.ts';
import { loopDoorOf } from './spec.ts';
import { addSides, type Growth, nextPiece } from './sides.ts';

/** Ways on that a quick search tries from one door: the trouble mostly lies further back. */
const TRIES = 2;
/** Pieces that fail for their side chains get more tries, since those failures are local. */
const MISSES = 4;
/** Doors that it passes over for the level's shape. The limit lets a kit that cannot keep to it go on. */
const SKIPS = 4;
/** Exits without room after which a first try takes a door to be hemmed in, so that a large kit does not make a dead end dear. */
const CRAMPED = 4;
/** The wrong exit of a held piece, or of one before it, fails within this many steps, and does not count as a try. */
const HELD_STEPS = 40;

/** Which pieces a pass takes: those with the spare doors that are due, those that force no side chain, or all. */
type Pace = 'due' | 'plain' | 'any';

/** The offers of pieces that have a door to spare between the two by which a chain passes. */
const forksIn = memo((offers: Offers): Offers =>
  offers.map((offer) => (offer?.some(({ template }) => template.ports.length > 2) ? offer : undefined)),
);

function repeats({ spec }: Strand, node: Node): boolean {
  let before = node.parent;
  for (let gap = spec.rules.repeatGap ?? 0; gap > 0 && before?.site === node.site; gap--, before = before.parent)
    if (before.template.piece === node.template.piece) return true;
  return false;
}

function headsAvoided({ spec: { avoid, flow } }: Strand, node: Node, exit: Port | undefined): boolean {
  const port = flow === 'against' ? node.used!.port : exit;
  return port !== undefined && avoid.some(([x, y]) => node.faces(port, x, y) > ALIGNED);
}

function keepsPins({ pins, pinnedPieces }: Strand, node: Node, exit: Port | undefined, left: number): boolean {
  const placed = node.step + 1;
  if (!left) return placed >= (pinnedPieces ?? pins!.length);
  return placed < (pinnedPieces ?? Infinity) && (!exit || mayJoin(node.pin, exit, pins![placed]));
}

/** What is left of the chain if a piece is left by this door; -1 if the chain could then not be finished. */
function leftAfter(growth: Growth, node: Node, exit: Port | undefined, before: number, pace: Pace): number {
  const { schedule, strand } = growth;
  const { counter } = strand;
  const entry = node.used?.port;
  const left = before - counter.sizeOf(node.template, entry, exit);
  const sides = left >= 0 && counter.sidesOf(node.template, entry, exit);
  if (strand.pins && !keepsPins(strand, node, exit, left)) return -1;
  if (!sides || (node.template.free && headsAvoided(strand, node, exit))) return -1;
  if (strand.gating?.passes!(node, exit, before, left) === false) return -1;
  if (!schedule.allows(strand, exit ? exit.kind : counter.stop, left, sides.least, sides.most)) return -1;
  if (pace === 'any') return left;
  // Where a spare door forces a side chain, the choice of piece is all that spreads them along the way.
  const due = schedule.doorsDue(strand, left);
  return (pace === 'due' ? sides.least > due || (due && !sides.most) : sides.least) ? -1 : left;
}

function looksOpen({ schedule, strand, target }: Growth, node: Node, exit: Port, left: number): boolean {
  const { search } = schedule;
  if (target && !mayReach(search, node, exit, tailOf(strand, left), target)) return search.blame(strand, 'loop');
  if (target && !left) return true;
  if (looksBlocked(search, node, exit)) return search.blame(strand, 'overlap');
  return isHeld(node) || !straysFromLoop(schedule, strand, node, exit, left) || search.blame(strand, 'loop');
}

/** Goes on from a piece whose exit is chosen. */
function goOn(growth: Growth, node: Node, left: number): Decision {
  const { schedule, strand } = growth;
  if (!strand.sides.length && !strand.arrivals.length && !schedule.search.strict) return nextPiece(growth, node, left);
  return addSides(growth, node, left, 0);
}

/** Joins a door to the loop's target: that of the loop's last piece, or that from which a carved loop sets out. */
function* arrive(growth: Growth, node: Node, out: Port): Decision {
  const { schedule, strand } = growth;
  const { search } = schedule;
  const { board } = search;
  const [target, host, mark] = [growth.target!, strand.target!, board.mark];
  const openDoors = () => (search.strict ? target.template.fixed.filter((port) => target.isFree(port)).length : 0);
  const style = strand.spec.carve ?? strand.carve;
  const { inlet, flow } = strand.spec;
  const ports = target.template.ports.filter((port) => !inlet || flow !== 'along' || opensTo(target, port, inlet));
  const isSpare = (port: Port) => target.isSpare(port, loopDoorOf(strand.spec, 'to'));
  const spares = () => ports.filter(isSpare);
  for (const goal of style ? board.carver!.pairs(node, [out], target, spares(), style).map((pair) => pair[1]) : ports) {
    if (!style && !(meets(search, node, out, target, goal) && isSpare(goal))) continue;
    const { arrivals, open, spare } = schedule.pendingOf(host);
    const openElsewhere = open - openDoors();
    if (!style) board.join(node, out, target, goal);
    if (!style || board.carver!.connect(node, out, target, goal, style, strand, () => true)) {
      const nowOpen = openElsewhere + openDoors();
      schedule.update(host, { arrivals: arrivals - 1, open: nowOpen, spare: spare - 1 });
      if (nowOpen < arrivals && leavesDoorsFree(search, node) && search.apartGuard?.admitsShortcut(node) !== false)
        yield strand.spec.carve ? growth.then(node) : goOn(growth, node, 0);
    }
    board.undo(mark);
  }
}

/** The way from the next piece of a loop on. That piece is drawn from the whole pool, and held to its pin afterwards. */
function tailThrough(strand: Strand, before: number): Tail {
  const { counter, spec, pins } = strand;
  return pins && !spec.byLength ? tailOf(strand, before - 1).behind(counter.pool, 1, 1) : counter.tailOf(before);
}

/** Places the next piece of a chain at the door `out`, and chooses its exit. `before` is the size still to go. */
export function* grow(growth: Growth, parent: Node | undefined, out: Port | undefined, before: number): Decision {
  const { schedule, strand, target } = growth;
  const { search } = schedule;
  const { counter, spec } = strand;
  if (spec.carve) return yield* arrive(growth, parent!, out!);
  const isLast = strand.stops && before === 1;
  const pool = isLast ? counter.endPool : counter.pool;
  const offers = target
    ? growth.hands.narrow(offersTo(search, parent!, out!, tailThrough(strand, before), target), strand, parent!)
    : pool.offersFor(out?.kind);
  if (!offers) return;
  const grafts = schedule.grafts[strand.index] > 0;
  const isCrowded = search.strict || grafts || spec.parent !== undefined;
  const hasSides = strand.sides.length + strand.arrivals.length > 0;
  let pace: Pace = search.quick && (search.strict || grafts) && hasSides ? 'due' : 'any';
  let misses = 0;
  const isSteered = !target && !schedule.isHeadingBack;
  let skips = isSteered ? SKIPS : -1;
  let tries = 0;
  let cramped = 0;
  const mostCramped = search.isFirstTry && !target ? CRAMPED / (1 - search.relaxation) : Infinity;
  const start = search.board.mark;
  const depth = depthModuleOf(search.problem.plan)?.depthOnChain(growth, parent, before);
  const mustFork = pace === 'due' && out && !isLast && schedule.doorsDue(strand, before - 1) > 0;
  for (let picker = new Picker(search, strand, pool, parent, out, mustFork ? forksIn(offers) : offers, depth); ;) {
    if (cramped >= mostCramped) return;
    const node = pace !== 'any' && misses >= MISSES ? undefined : picker.next();
    if (!node) {
      if (tries || (pace === 'any' && (skips === SKIPS || skips < 0))) return;
      // Nothing suited the pace or the shape, so the next pass asks for less.
      search.board.undo(start);
      picker = new Picker(search, strand, pool, parent, out, offers, depth);
      pace = pace === 'due' ? 'plain' : 'any';
      if (pace === 'any') skips = -1;
      misses = 0;
      continue;
    }
    if (repeats(strand, node)) {
      search.blame(strand, 'limit');
      continue;
    }
    const { ports } = node.template;
    const exits = isLast ? 1 : ports.length;
    const first = exits > 2 ? search.random.below(exits) : 0;
    const mark = search.board.mark;
    for (let turn = 0; turn < exits; turn++) {
      const exit = isLast ? undefined : ports[(first + turn * strideOver(exits)) % exits];
      if (exit && exit === node.used?.port) continue;
      const left = leftAfter(growth, node, exit, before, pace);
      if (left < 0) {
        search.blame(strand, 'doors');
        continue;
      }
      if (exit && !looksOpen(growth, node, exit, left)) {
        cramped++;
        continue;
      }
      if (exit && isSteered && schedule.steering.leadsAstray(strand, node, exit, skips <= 0)) {
        if (skips > 0) skips--;
        continue;
      }
      node.exit = exit;
      node.wants = 0;
      node.entry = entryBy(spec.flow, node.used?.port, exit);
      node.onward = onwardBy(spec.flow, node.used?.port, exit);
      const arrives = target && !left;
      if (isCrowded && !arrives && !leavesDoorsFree(search, node)) {
        cramped++;
        break;
      }
      search.quotas.release(pool, before - left - 1);
      const [{ departures }, { steps }] = [schedule, search];
      yield arrives ? arrive(growth, node, exit!) : goOn(growth, node, left);
      search.board.undo(mark);
      const isTied = isHeld(node) || (node.pin && strand.pins![node.step + 1]?.groups.size);
      if (isTied && schedule.departures <= departures + 1 && search.steps - steps < HELD_STEPS) continue;
      if (hasSides && schedule.departures === departures) misses++;
      else tries++;
      if (search.quick && (tries >= TRIES || (pace === 'any' && misses >= MISSES))) return;
      picker.moveOn();
      if (search.quick && exits > 4) break;
    }
  }
}
