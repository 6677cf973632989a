// Whether the loops of a graph can lie on one floor, and can close.
import { impossible } from '../../../core/diagnostics.ts';
import { SIDES } from '../../../core/geometry.ts';
import { gcd, modulo } from '../../../core/maths.ts';
import { labelRegions, maskWhere } from '../../../core/grid/regions.ts';
import { entryOf, memo } from '../../../core/memo.ts';
import type { Range } from '../../../core/random.ts';
import { runToEnd } from '../../../core/stepper.ts';
import { GLYPHS, type Shape } from '../../../model/shape.ts';
import { at, type Refusals, namesOf, noteAt } from '../../shared/faults.ts';
import { loopedIn } from '../graph/ears.ts';
import { across, type Edge, roomsOf, explore, type GraphPlan, networkOf, trace } from '../graph/network.ts';
import { sitesOf } from '../graph/sites.ts';
import type { Kit } from '../kit.ts';
import type { Pool } from '../pool.ts';
import { isPlanar } from './planarity.ts';
import { minimize } from './minimize.ts';

export const linkNotes = (edges: Edge[]) =>
  edges.slice(0, 12).map(({ rules, from, to }) => noteAt(rules, '', `\`${from.id}\` joins \`${to.id}\``));

/** How many rooms a search for the shortest ring through a link looks at, so that a huge graph stays cheap. */
const ROOMS_SEARCHED = 400;

/** For each link, the shortest ring through it with nothing carved, in order from its `from`; each once, shortest first. */
export const ringsOf = memo((plan: GraphPlan): Edge[][] => {
  const network = networkOf(plan);
  const rings = new Map<string, Edge[]>();
  for (const edge of network.edges.filter((each) => !each.carve && loopedIn(network).has(each))) {
    let searched = 0;
    const reached = explore(
      edge.from,
      (other) => other !== edge && !other.carve && searched++ < ROOMS_SEARCHED,
      edge.to,
    );
    const ring = [edge, ...trace(reached, edge.to)];
    const indexes = ring.map(({ index }) => index);
    if (ring.length > 1) rings.set(indexes.sort((a, b) => a - b).join(), ring);
  }
  return [...rings.values()].sort((a, b) => a.length - b.length);
});

/** A piece drawn as two islands could bridge another. */
const isOneIsland = memo(({ cells }: Shape) => {
  if (!cells) return false;
  const { areas } = labelRegions(
    maskWhere(cells, (glyph) => glyph !== GLYPHS.outside),
    cells[0].length,
  );
  return areas.filter(Boolean).length === 1;
});

export function* linksThatCross(plan: GraphPlan): Refusals {
  const { rooms, edges } = networkOf(plan);
  const cross = (some: Edge[]) =>
    !isPlanar(
      rooms.length,
      some.map(({ from, to }) => [from.index, to.index]),
    );
  const { kit, rooms: roomSites, corridors } = sitesOf(plan);
  // No graph of fewer than 9 links, those of K3,3, needs a crossing.
  if (edges.length < 9 || !kit.onCells || !cross(edges)) return;
  if (![...roomSites, ...corridors].every(({ pool }) => pool.pieces.every(({ shape }) => isOneIsland(shape)))) return;
  // eslint-disable-next-line require-yield -- the test is too quick to need a pause
  function* crosses(some: Edge[]) {
    return cross(some);
  }
  const core = runToEnd(minimize(edges, crosses));
  const message = `on one floor, the links among ${namesOf(roomsOf(core))} must cross`;
  const help = 'remove one of these links, or let two of them meet in a room of their own';
  yield impossible('links-cross', message, at(core[0].rules, '', help, linkNotes(core)));
}

/** With more doors than this, a piece can nearly always mend a ring's parity, and the table would be large. */
const MOST_DOORS = 12;

/** A way through a piece: the sides to which it heads on going in and out, and twice the change of x + y. */
type Pass = [into: number, out: number, shift: number];

const passesOf = memo(({ templates }: Pool) => {
  const passes = new Map<string, Pass>();
  for (const { ports } of templates) {
    for (const entry of ports) {
      for (const exit of ports) {
        const pass: Pass = [(entry.heading / 90) ^ 2, exit.heading / 90, 2 * (exit.x + exit.y - entry.x - entry.y)];
        if (exit !== entry) passes.set(String(pass), pass);
      }
    }
  }
  return [...passes.values()];
});

/** So many pieces of one pool, on the way round a ring. */
type Stretch = [pool: Pool, pieces: Range];

function stretchesOf(plan: GraphPlan, ring: Edge[]): Stretch[] {
  const { rooms, corridors } = sitesOf(plan);
  let room = ring[0].from;
  return ring.flatMap((edge): Stretch[] => {
    room = across(edge, room);
    const corridor: Stretch = [corridors[edge.index].pool, edge.pieces];
    return [corridor, [rooms[room.index].pool, [1, 1]]];
  });
}

/** As on a chessboard: if no choice of pieces brings the ring back to the colour and heading that it set out with, it cannot close. */
function hasWrongParity(stretches: Stretch[]): boolean {
  if (stretches.some(([{ templates }]) => templates.some(({ ports }) => ports.length > MOST_DOORS))) return false;
  const shifts = stretches.flatMap(([pool]) => passesOf(pool).map(([, , shift]) => shift));
  const period = 4 * (shifts.reduce(gcd, 0) || 1);
  // A state is four times the shift so far, plus the heading.
  const advance = (states: Set<number>, pool: Pool) =>
    [...states].flatMap((state) =>
      passesOf(pool)
        .filter(([into]) => into === state % 4)
        .map(([, out, shift]) => modulo((state >> 2) + shift, period) * 4 + out),
    );
  return SIDES.every((_, heading) => {
    let states = new Set([heading]);
    for (const [pool, [least, most]] of stretches) {
      for (let placed = 0; placed < least; placed++) states = new Set(advance(states, pool));
      for (let placed = least, size = 0; placed < most && states.size > size; placed++) {
        size = states.size;
        for (const state of advance(states, pool)) states.add(state);
      }
    }
    return !states.has(heading);
  });
}

/** Graphs that grow share a kit, and make ever new rings. */
const RINGS_KEPT = 10_000;
const paritiesIn = memo((_: Kit) => new Map<string, boolean>());

export function* ringsOfWrongParity(plan: GraphPlan, isSettled = (_: Edge) => true): Refusals {
  const { kit } = sitesOf(plan);
  if (!kit.onCells || kit.templates.every(({ ports }) => ports.length > MOST_DOORS)) return;
  for (const ring of ringsOf(plan).filter((edges) => edges.every(isSettled))) {
    const stretches = stretchesOf(plan, ring);
    const key = stretches.map(([{ id }, pieces]) => [id, pieces]).join();
    if (!entryOf(paritiesIn(kit), key, () => hasWrongParity(stretches), RINGS_KEPT)) continue;
    const names = namesOf(stretches.flatMap(([{ pieces }]) => pieces));
    const notes = [...linkNotes(ring), { message: `by parity, any ring of ${names} misses the door where it began` }];
    const help = 'add a room to the ring or take one out, or give its links corridors';
    return yield impossible(
      'ring-cannot-close',
      `the ring of ${namesOf(roomsOf(ring))} cannot close`,
      at(ring[0].rules, '', help, notes),
    );
  }
}
