import { type Diagnostic, impossible, invalid } from '../../core/diagnostics.ts';
import { distance, type Point } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { suggest } from '../../core/words.ts';
import type { Level } from '../../model/level.ts';
import { placeOf } from '../../model/origin.ts';
import type { Piece } from '../../model/piece.ts';
import { pinAllows, pinnedAs, pinnedText, pinNames } from '../../model/pinned.ts';
import type { Plan } from '../../model/plan.ts';
import type { SitePin, SiteRule, TerrainRules } from '../../model/rules/terrain.ts';

/** For each kind of site, its pinned sites: the pins of each, which are those with one `at`. */
const pinnedSites = memo(({ pins = [] }: TerrainRules) => {
  const byRule = new Map<string, Map<string, SitePin[]>>();
  for (const pin of pins)
    entryOf(
      entryOf(byRule, pin.area, () => new Map()),
      `${pin.at}`,
      () => [],
    ).push(pin);
  return new Map([...byRule].map(([id, sites]) => [id, [...sites.values()]]));
});

export const pinnedOf = (rules: TerrainRules, { id }: SiteRule) => pinnedSites(rules).get(id) ?? [];

/** The pins of each site, given a rule for each in the rules' order. The pinned sites of a kind come first. */
export function pinsBySite(rules: TerrainRules, sites: SiteRule[]): SitePin[][] {
  let nth = 0;
  return sites.map((rule, i) => pinnedOf(rules, rule)[(nth = rule === sites[i - 1] ? nth + 1 : 0)] ?? []);
}

export function mayStand(plan: Plan, pins: SitePin[], piece: Piece): boolean {
  const isPosed = ({ turn, mirror }: SitePin) =>
    (!mirror || piece.mirror) && (!turn || piece.turn === 'free' || (piece.turn && turn % 90 === 0));
  return pins.every((pin) => pinAllows(plan, pin, piece) && isPosed(pin));
}

const nameOf = ({ area, at }: SitePin) => `\`${area}\` at [${at.join(', ')}]`;

/** `choices` are the pieces that each kind of site may stamp, and `apart` the least distance between two sites. */
export function* checkPins(
  plan: Plan<TerrainRules>,
  choices: Map<SiteRule, Piece[]>,
  apart: (a: SiteRule, b: SiteRule) => number,
): Generator<Diagnostic> {
  const rules = plan.layout;
  const ids = rules.sites.map(({ id }) => id);
  for (const pin of rules.pins?.filter(({ area }) => !ids.includes(area)) ?? [])
    yield invalid('pin-outside', `there is no site \`${pin.area}\` to pin`, {
      ...placeOf(pin),
      help: suggest(pin.area, ids),
    });
  const earlier: [SiteRule, SitePin][] = [];
  for (const rule of rules.sites) {
    const { radius, count } = rule;
    for (const [nth, pins] of pinnedOf(rules, rule).entries()) {
      const pin = pins.at(-1)!;
      const at = (help: string) => ({ ...placeOf(pin), help });
      if (nth >= count[1])
        return yield impossible(
          'pins-clash',
          `more of \`${rule.id}\` are pinned than its \`count\` of ${count[1]}`,
          at('raise the `count`, or remove a pin'),
        );
      if (pin.at.some((value, axis) => value < radius || value > rules.size[axis] - radius))
        yield invalid('pin-outside', `${nameOf(pin)} leaves the map`, at(`keep its centre ${radius} from every edge`));
      const isTorn = (['turn', 'mirror'] as const).some(
        (key) => new Set(pins.flatMap((each) => each[key] ?? [])).size > 1,
      );
      const asksForPiece = rule.use || pins.some((each) => pinNames(each) ?? each.turn ?? each.mirror);
      if (isTorn || (asksForPiece && !choices.get(rule)!.some((piece) => mayStand(plan, pins, piece))))
        yield impossible(
          'empty-pin',
          `${nameOf(pin)} cannot hold ${pins.map(pinnedText).join(' and ')}`,
          at("name a piece that the site's `use` allows, at a turn that the piece has"),
        );
      const close = earlier.find(([other, { at }]) => distance(at, pin.at) < apart(rule, other) - 1e-6);
      if (close) {
        const notes = [{ ...placeOf(close[1]), message: `pins ${nameOf(close[1])}` }];
        yield impossible('pins-clash', `${nameOf(pin)} must be ${apart(rule, close[0])} from ${nameOf(close[1])}`, {
          ...at('move the pins apart'),
          notes,
        });
      }
      earlier.push([rule, pin]);
    }
  }
}

/** Pins for the sites that are chosen, by their index or their kind, or that hold a chosen piece. */
export function sitePins(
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
