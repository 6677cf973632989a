import { suggest } from '../../core/words.ts';
import { pinNames } from '../../model/pinned.ts';
import type { Plan } from '../../model/plan.ts';
import { type Refusals, noteAt } from '../shared/faults.ts';
import { emptyPin, pinOutside, pinsClash } from '../shared/pins.ts';
import { flatDistance } from './field.ts';
import { choiceUnder } from './pieces.ts';
import { pinnedOf } from './pins.ts';
import { leastApart } from './room.ts';
import type { SitePin, SiteRule, TerrainRules } from './schema.ts';

const nameOf = ({ area, at }: SitePin) => `\`${area}\` at [${at.join(', ')}]`;

function canHold(plan: Plan<TerrainRules>, rule: SiteRule, pins: SitePin[]): boolean {
  const isTorn = (key: 'turn' | 'mirror') => new Set(pins.flatMap((pin) => pin[key] ?? [])).size > 1;
  const needsPiece = rule.use || pins.some((pin) => pinNames(pin) ?? pin.turn ?? pin.mirror);
  return !isTorn('turn') && !isTorn('mirror') && (!needsPiece || choiceUnder(plan, rule, pins).length > 0);
}

export function* checkSitePins(plan: Plan<TerrainRules>): Refusals {
  const { sites, size, pins = [] } = plan.layout;
  const ids = sites.map(({ id }) => id);
  for (const pin of pins.filter(({ area }) => !ids.includes(area)))
    yield pinOutside(pin, nameOf(pin), 'there is no such site', suggest(pin.area, ids));
  const earlier: [SiteRule, SitePin][] = [];
  for (const rule of sites) {
    const { id, radius, count } = rule;
    for (const [nth, held] of pinnedOf(plan.layout, rule).entries()) {
      const pin = held.at(-1)!;
      if (nth >= count[1])
        return yield pinsClash(pin, `more of \`${id}\` are pinned than its \`count\` of ${count[1]}`);
      if (pin.at.some((value, axis) => value < radius || value > size[axis] - radius))
        yield pinOutside(pin, nameOf(pin), 'that leaves the map', `keep its centre ${radius} from every edge`);
      if (!canHold(plan, rule, held)) yield emptyPin(held, nameOf(pin));
      const close = earlier.find(([other, { at }]) => flatDistance(at, pin.at) < leastApart(rule, other) - 1e-6);
      if (close) {
        const message = `${nameOf(pin)} must be ${leastApart(rule, close[0])} from ${nameOf(close[1])}`;
        yield pinsClash(pin, message, [noteAt(close[1], '', `pins ${nameOf(close[1])}`)]);
      }
      earlier.push([rule, pin]);
    }
  }
}
