import { type Diagnostic, impossible } from '../../core/diagnostics.ts';
import { SIDES } from '../../core/geometry.ts';
import { modulo } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { runToEnd } from '../../core/stepper.ts';
import { listed } from '../../core/words.ts';
import { placeOf } from '../../model/origin.ts';
import type { Piece } from '../../model/piece.ts';
import type { GraphLink } from '../../model/rules/assemble.ts';
import { GLYPHS, type Shape } from '../../model/shape.ts';
import { variantsOf } from '../../space/variants.ts';
import { isPlanar } from './planarity.ts';
import { endsOf, type GraphPlan, otherEnd, ringsOf, roomsOf } from './rooms.ts';
import { shrink } from './shrink.ts';

export const linkNotes = (links: GraphLink[]) =>
  links.slice(0, 12).map((link) => ({ ...placeOf(link), message: `\`${link.from}\` joins \`${link.to}\`` }));

function kitsOf(plan: GraphPlan, links: GraphLink[]): Piece[] {
  const { kitOf, corridorOf } = roomsOf(plan);
  return [...new Set([...new Set([...endsOf(links).map(kitOf), ...links.map((link) => corridorOf(link).kit)])].flat())];
}

/** A piece drawn as two islands could bridge another. */
const isOneIsland = memo(({ cells }: Shape) => {
  if (!cells) return false;
  const [width, all] = [cells[0].length + 1, cells.join(GLYPHS.outside)];
  const reached = new Set([all.search(/\S/)]);
  for (const cell of reached)
    for (const [dx, dy] of SIDES) if (all[cell + dx + dy * width]?.trim()) reached.add(cell + dx + dy * width);
  return reached.size === all.replaceAll(GLYPHS.outside, '').length;
});

export function linksThatCross(plan: GraphPlan): Diagnostic[] {
  const { ids, links } = roomsOf(plan);
  const numbers = new Map(ids.map((id, i) => [id, i]));
  const cross = (some: GraphLink[]) =>
    !isPlanar(
      ids.length,
      some.map(({ from, to }) => [numbers.get(from)!, numbers.get(to)!]),
    );
  if (links.length < 9 || !cross(links) || !kitsOf(plan, links).every(({ shape }) => isOneIsland(shape))) return [];
  // eslint-disable-next-line require-yield -- the test is too quick to need a pause
  const core = runToEnd(shrink(links, function* (some) { return cross(some); })); // prettier-ignore
  const help = 'remove one of these links, or let two of them meet in a room of their own';
  return [
    impossible('links-cross', `on one floor, the links among ${listed(endsOf(core))} must cross`, {
      ...placeOf(core[0]),
      notes: linkNotes(core),
      help,
    }),
  ];
}

/** With more doors than this, a piece can nearly always mend a ring's parity, and the table would be large. */
const MOST_DOORS = 12;

const sideOf = ([x, y]: number[]) => SIDES.findIndex(([dx, dy]) => dx === x && dy === y);
const gcd = (a: number, b: number): number => (b ? gcd(b, a % b) : Math.abs(a));

/** Each way through a piece of a kit: the heading in and out, and twice the change of x + y. */
const stepsOf = memo((kit: Piece[]) => {
  const steps = kit
    .flatMap(variantsOf)
    .flatMap(({ doors }) =>
      doors.flatMap((entry) =>
        doors
          .filter((exit) => exit !== entry)
          .map((exit) => [
            (sideOf(entry.facing) + 2) % 4,
            sideOf(exit.facing),
            2 * (exit.at[0] + exit.at[1] - entry.at[0] - entry.at[1]),
          ]),
      ),
    );
  return [...new Map(steps.map((step) => [String(step), step])).values()];
});

/** As on a chessboard: if no choice of pieces brings the ring back to the colour and heading that it set out with, it cannot close. */
function hasWrongParity(plan: GraphPlan, ring: GraphLink[]): boolean {
  const { kitOf, corridorOf } = roomsOf(plan);
  const legs: { steps: number[][]; pieces: readonly number[] }[] = [];
  ring.reduce((room, link) => {
    const { kit, pieces } = corridorOf(link);
    legs.push({ steps: stepsOf(kitOf(room)), pieces: [1, 1] }, { steps: pieces[1] ? stepsOf(kit) : [], pieces });
    return otherEnd(link, room);
  }, ring[0].to);
  const period = 4 * (legs.flatMap(({ steps }) => steps).reduce((divisor, step) => gcd(divisor, step[2]), 0) || 1);
  const advance = (states: Set<number>, steps: number[][]) =>
    new Set(
      [...states].flatMap((state) =>
        steps
          .filter(([heading]) => heading === state % 4)
          .map(([, heading, shift]) => modulo((state >> 2) + shift, period) * 4 + heading),
      ),
    );
  return [0, 1, 2, 3].every((heading) => {
    let states = new Set([heading]);
    for (const { steps, pieces } of legs) {
      for (let placed = 0; placed < pieces[0]; placed++) states = advance(states, steps);
      for (let placed = pieces[0], size = 0; placed < pieces[1] && states.size > size; placed++) {
        size = states.size;
        for (const state of advance(states, steps)) states.add(state);
      }
    }
    return !states.has(heading);
  });
}

export function ringsOfWrongParity(plan: GraphPlan): Diagnostic[] {
  const { links, kitOf, corridorOf } = roomsOf(plan);
  const isCountable = ({ shape }: Piece) => shape.cells && shape.doors.length <= MOST_DOORS;
  if (plan.layout.overlap || !kitsOf(plan, links).some(isCountable)) return [];
  const verdicts = new Map<string, boolean>();
  const ring = ringsOf(plan).find((each) => {
    const key = JSON.stringify(
      each.map((link) => [
        [link.from, link.to].map((room) => kitOf(room).map(({ id }) => id)),
        corridorOf(link).pieces,
        corridorOf(link).kit.map(({ id }) => id),
      ]),
    );
    return entryOf(verdicts, key, () => kitsOf(plan, each).every(isCountable) && hasWrongParity(plan, each));
  });
  if (!ring) return [];
  const notes = [
    ...linkNotes(ring),
    {
      message: `by parity, any ring of ${listed(kitsOf(plan, ring).map(({ id }) => id))} misses the door where it began`,
    },
  ];
  const help = 'add a room to the ring or take one out, or give its links corridors';
  return [
    impossible('ring-cannot-close', `the ring of ${listed(endsOf(ring))} cannot close`, {
      ...placeOf(ring[0]),
      notes,
      help,
    }),
  ];
}
