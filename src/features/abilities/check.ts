import { type Diagnostic, impossible, invalid } from '../../core/diagnostics.ts';
import { flood } from '../../core/flood.ts';
import { memo } from '../../core/memo.ts';
import { listed } from '../../core/words.ts';
import type { Chain } from '../../layouts/assemble/schema.ts';
import { at, noteAt, type Refusals, tooLarge } from '../../layouts/shared/faults.ts';
import { piecesFor, type Plan } from '../../model/plan.ts';
import { type Scope, scopesOf } from '../../model/scopes.ts';
import type { FindingOrder, Held } from './order.ts';
import { areasThat, givenIn } from './region.ts';
import { ablerOf } from './rules.ts';

/** The whole level is surveyed once for each set that the player can hold, and a set must fit in a number's bits. */
const ABILITY_LIMITS = { abilities: 24, sets: 256 };

/** The keys in which an ability would take something from the player. */
function lessened(was: object, changes: object): string[] {
  return Object.entries(changes).flatMap(([key, value]) => {
    const old = (was as Record<string, unknown>)[key];
    if (key === '$at' || value === undefined) return [];
    if (typeof value === 'object') return lessened(old ?? {}, value).map((inner) => `${key}.${inner}`);
    return ablerOf(key, old, value) === value ? [] : key;
  });
}

const mayBeEmpty = ({ rule }: Scope) => ((rule as Chain).pieces ?? (rule as Chain).length)?.[0] === 0;

function* checkAreas(plan: Plan, name: string): Refusals {
  const [[giver, again], needing] = [areasThat(plan, 'gives', name), areasThat(plan, 'needs', name)];
  if (again) {
    const message = `both ${giver.title} and ${again.title} give \`${name}\`, which is found once`;
    yield invalid(
      'given-twice',
      message,
      at(again.rule, 'gives', 'remove one', [noteAt(giver.rule, 'gives', 'the other')]),
    );
  }
  for (const area of [...(giver ? [giver] : []), ...needing]) {
    const key = area === giver ? 'gives' : 'needs';
    if (!Object.hasOwn(plan.abilities ?? {}, name)) {
      const help = 'give the ability and the areas that name it the same `when`';
      yield invalid('unknown-name', `${area.title} ${key} \`${name}\`, which is left out`, at(area.rule, key, help));
    } else if (mayBeEmpty(area) || (area === giver && !area.certain)) {
      const message = `${area.title} ${key} \`${name}\`, and a level may lack it`;
      yield invalid('bad-size', message, at(area.rule, key, 'start its size, and its `count`, at 1'));
    } else if (!giver) {
      const message = `${area.title} needs \`${name}\`, and nothing gives it`;
      yield impossible('ability-not-given', message, at(area.rule, key, `write \`gives: ${name}\` where it is found`));
    }
  }
}

/** What is wrong with `abilities`, `gives` and `needs` as they are written. */
export const checkWritten = memo((plan: Plan): Diagnostic[] => {
  const { player, abilities = {} } = plan;
  const named = new Set(
    scopesOf(plan).flatMap(({ rule }) => [(rule as Chain)?.gives ?? [], (rule as Chain)?.needs ?? []].flat()),
  );
  if (!named.size) return [];
  const count = givenIn(plan).length;
  const isOnCells = piecesFor(plan, {}).some(({ shape }) => shape.cells);
  const faults = [
    !player &&
      invalid(
        'needs-player',
        'abilities add to a `player`, and there is none',
        at(plan, 'abilities', 'add `player`, with what they can do at the start'),
      ),
    !isOnCells &&
      invalid(
        'needs-cells',
        'gates are found in cells and rock, and the pieces are made of boxes',
        at(plan, 'abilities', 'use `locks` in their place'),
      ),
    count > ABILITY_LIMITS.abilities &&
      tooLarge(`the layout gives ${count} abilities`, ABILITY_LIMITS.abilities, at(plan, 'abilities', 'give fewer')),
    ...Object.entries(abilities).map(([name, ability]) => {
      const keys = player ? lessened(player, ability) : [];
      const help = 'leave that as it is in `player`, or make it abler';
      return (
        keys.length > 0 &&
        invalid(
          'weakening-ability',
          `\`${name}\` makes ${listed(keys)} worse, and an ability only adds`,
          at(ability, '', help),
        )
      );
    }),
    ...[...named].flatMap((name) => [...checkAreas(plan, name)]),
  ];
  return faults.filter((fault) => !!fault);
});

/** Every ability can be found, and not in too many orders. */
export function* checkOrder(order: FindingOrder): Refusals {
  const { plan, bits, all, names } = order;
  const lost = names.filter((_, bit) => !(all & bits[bit]));
  if (lost.length) {
    const [giver] = areasThat(plan, 'gives', lost[0]);
    const message = `${giver.title} gives \`${lost[0]}\`, and cannot be reached without ${listed(lost, 'or')}`;
    const notes = lost.flatMap((name) =>
      areasThat(plan, 'needs', name).map(({ rule, title }) => noteAt(rule, 'needs', `${title} needs \`${name}\``)),
    );
    return yield impossible(
      'ability-behind-gate',
      message,
      at(giver.rule, 'gives', 'give it before what needs it', notes),
    );
  }
  const more = (held: Held) => order.bitsOf(order.within(held)).map((bit) => held | bit);
  if (flood([0], more, (_, found) => found.size > ABILITY_LIMITS.sets).size > ABILITY_LIMITS.sets) {
    const help = 'let the way to some abilities need others';
    yield tooLarge(
      'the player can hold too many different sets of abilities',
      ABILITY_LIMITS.sets,
      at(plan, 'abilities', help),
    );
  }
}
