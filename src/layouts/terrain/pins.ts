import type { Point } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Level } from '../../model/level.ts';
import type { Piece } from '../../model/piece.ts';
import { pinAllows, pinnedAs } from '../../model/pinned.ts';
import type { Plan } from '../../model/plan.ts';
import type { SitePin, SiteRule, TerrainRules } from './schema.ts';

/** For each kind of site, its pinned sites: the pins of each, which are those with one `at`. */
const pinnedSites = memo(({ pins = [] }: TerrainRules) => {
  const byRule = new Map<string, Map<string, SitePin[]>>();
  for (const pin of pins) {
    const byPlace = entryOf(byRule, pin.area, () => new Map<string, SitePin[]>());
    entryOf(byPlace, `${pin.at}`, () => []).push(pin);
  }
  return new Map([...byRule].map(([id, sites]) => [id, [...sites.values()]]));
});

export const pinnedOf = (rules: TerrainRules, { id }: SiteRule) => pinnedSites(rules).get(id) ?? [];

/** A site that is to be placed, with the pins that hold it. */
export interface Seat {
  rule: SiteRule;
  pins: SitePin[];
}

/** `counts` go with the layout's `sites`. The pinned sites of a kind come first. */
export const seatsOf = (rules: TerrainRules, counts: number[]): Seat[] =>
  rules.sites.flatMap((rule, i) =>
    Array.from({ length: counts[i] }, (_, nth) => ({ rule, pins: pinnedOf(rules, rule)[nth] ?? [] })),
  );

export function mayStand(plan: Plan, pins: SitePin[], piece: Piece): boolean {
  const isPosed = ({ turn, mirror }: SitePin) =>
    (!mirror || piece.mirror) && (!turn || piece.turn === 'free' || (piece.turn && turn % 90 === 0));
  return pins.every((pin) => pinAllows(plan, pin, piece) && isPosed(pin));
}

/** Pins for the sites that are chosen, by their index or their kind, or that hold a chosen piece. */
function sitePins(
  _: unknown,
  level: Level,
  pieces: number[],
  { sites = [], areas = [] }: { sites?: number[]; areas?: string[] },
): SitePin[] {
  return level.sites!.flatMap(({ site, at: [x, y], piece = -1 }, index) =>
    sites.includes(index) || areas.includes(site) || pieces.includes(piece)
      ? { area: site, at: [x, y] as Point, ...(piece >= 0 && pinnedAs(level.pieces[piece])) }
      : [],
  );
}

export const terrainPinMakers = { terrain: sitePins };
