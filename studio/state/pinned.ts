// Where pins are in a level.
import { type Kept, type Level, type Pin, pinsOf, type Plan, regionOf } from 'levelwright';
import type { Scene } from '../map/scene.ts';
import type { Thing } from '../map/things.ts';
import { memo } from '../small.ts';
import type { Chosen } from './request.ts';

export const NONE: Chosen = { pieces: [], sites: [] };

/** The same for two levels whose pieces and sites lie alike, whatever stands in them. */
export const layoutHashOf = memo(({ pieces, sites = [] }: Level) => {
  const laidOut = pieces.filter(({ role }) => role !== 'part');
  const text = JSON.stringify([
    laidOut.map(({ piece, at, turn, mirror }) => [piece, at, turn, mirror]),
    sites.map(({ at }) => at),
  ]);
  return [...text].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0, 0).toString(36);
});

/** A cap has no place but on the piece that it closes. */
function hostOf({ pieces, links }: Level, index: number): number[] {
  const link = pieces[index].role === 'cap' && links.find(({ from, to }) => from === index || to === index);
  return link ? [link.from + link.to - index] : [];
}

/** What tells one pin from another. Tiles, sites and a walk's fill go by `at`; elsewhere it depends on what else is pinned. */
function keyOf(plan: Plan, { piece, area, link, rule, chain = 0, within, step, cap, at }: Pin): string {
  const goesByPlace = regionOf(plan).pinKeys?.needs?.includes('at') || (area ?? link ?? step) === undefined;
  return JSON.stringify([piece, area, link, rule, chain, within, step ?? 0, cap, goesByPlace && at]);
}

/** What pins hold in a level that was made with them. In any other, chains are numbered differently. */
export function heldBy({ bundle, plan, level }: Pick<Scene, 'bundle' | 'plan' | 'level'>, pins: Pin[]): Chosen {
  if (!pins.length) return NONE;
  const [keys, ids] = [new Set(pins.map((pin) => keyOf(plan, pin))), new Set(pins.map(({ piece }) => piece))];
  function isHeld(kept: Kept): boolean {
    // Pins with no piece only hold a neighbour's place.
    const needed = pinsOf(bundle, level, kept).filter(({ piece }) => piece !== undefined || kept.sites);
    return needed.length > 0 && needed.every((pin) => keys.has(keyOf(plan, pin)));
  }
  const mayBeHeld = ({ piece, role }: Level['pieces'][number]) =>
    role !== 'part' && piece !== undefined && ids.has(piece);
  return {
    pieces: [...level.pieces.keys()].filter(
      (index) => mayBeHeld(level.pieces[index]) && isHeld({ pieces: [index, ...hostOf(level, index)] }),
    ),
    sites: [...(level.sites ?? []).keys()].filter((index) => isHeld({ sites: [index] })),
  };
}

/** What pinning a thing would keep; or with `wholeArea`, pinning its section. */
export function choiceOf(level: Level, { kind, index }: Thing, wholeArea = false): Chosen | undefined {
  if (kind === 'site') return { sites: [index], pieces: [level.sites![index].piece ?? []].flat() };
  if (kind !== 'piece') return undefined;
  const { area, parent } = level.pieces[index];
  if (parent !== undefined) return choiceOf(level, { kind, index: parent }, wholeArea);
  const pieces = wholeArea
    ? level.pieces.flatMap((each, other) =>
        each.area === area && each.role !== 'part' && each.role !== 'cap' ? other : [],
      )
    : [index];
  return { pieces, sites: level.sites?.flatMap(({ piece }, site) => (pieces.includes(piece!) ? site : [])) ?? [] };
}

export const holds = (held: Chosen, { pieces, sites }: Chosen) =>
  pieces.every((index) => held.pieces.includes(index)) && sites.every((index) => held.sites.includes(index));

/** With a choice added, or taken away if all of it is held. A cap brings its piece, and goes with it. */
export function toggled(level: Level, held: Chosen, choice: Chosen): Chosen {
  if (!holds(held, choice)) {
    const hosts = choice.pieces.flatMap((index) => hostOf(level, index));
    return {
      pieces: [...new Set([...held.pieces, ...choice.pieces, ...hosts])],
      sites: [...new Set([...held.sites, ...choice.sites])],
    };
  }
  const stays = (index: number) => [index, ...hostOf(level, index)].every((each) => !choice.pieces.includes(each));
  return { pieces: held.pieces.filter(stays), sites: held.sites.filter((index) => !choice.sites.includes(index)) };
}
