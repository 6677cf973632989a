import { type Diagnostic, impossible, invalid, outOfBudget, warning } from '../../core/diagnostics.ts';
import { distance, type Vec } from '../../core/geometry.ts';
import { counted, listed, suggest } from '../../core/words.ts';
import { at } from '../../layouts/shared/faults.ts';
import { mergeData } from '../../model/data.ts';
import type { Stage } from '../../model/job.ts';
import { placeOf } from '../../model/origin.ts';
import { piecesFor, type Plan } from '../../model/plan.ts';
import { openPieces } from '../../model/region.ts';
import { capacityOf, describeMiss } from '../../space/spots/capacity.ts';
import { placeActors, tablesOfSpots } from '../../space/spots/index.ts';
import { groupsAt } from '../depth/rules.ts';
import { comesOut, countOwed, creatureNeeds, startsOf } from '../resources/rules.ts';
import type { CreatureRule } from './schema.ts';

function checkRule(plan: Plan, rule: CreatureRule): Diagnostic[] {
  const { actor, count, density, lighting = [] } = rule;
  if ((count === undefined) === (density === undefined))
    return [
      invalid(
        'bad-creature',
        `\`${actor}\` needs one of \`count\` and \`density\``,
        at(rule, '', 'write `count: 2..4` or `density: 0.3`'),
      ),
    ];
  const known = Object.values(plan.biomes ?? {}).flatMap((biome) => biome.lighting?.map(({ name }) => name) ?? []);
  const unknown = lighting.find((name) => !known.includes(name));
  if (unknown !== undefined)
    return [
      invalid(
        'unknown-lighting',
        `no biome has the lighting \`${unknown}\``,
        at(rule, 'lighting', suggest(unknown, known)),
      ),
    ];
  const [pieces, needs] = [piecesFor(plan, {}), creatureNeeds(plan, rule)];
  // A creature of some biomes or hours only is checked when it is placed: the others need no sockets for it.
  if (!comesOut(plan, {}, rule) || pieces.some((piece) => capacityOf(plan, piece, needs, 1) > 0)) return [];
  const { note, help } = describeMiss(plan, pieces, needs);
  return [
    (count?.[0] ? impossible : warning)('no-lair', `no piece has a place for \`${actor}\``, {
      ...placeOf(rule),
      notes: [{ message: note }],
      help,
    }),
  ];
}

/** Puts creatures on sockets, away from the starts and off the deposits. */
const stage: Stage = {
  name: 'creatures',
  phase: 'actors',
  after: ['garrisons', 'spawn'],
  check: (plan) => (plan.creatures ?? []).flatMap((rule) => checkRule(plan, rule)),
  *tablesForRun(plan, level) {
    const rules = plan.creatures?.filter((rule) => comesOut(plan, level, rule)) ?? [];
    const pieces = openPieces(plan, level);
    for (const rule of rules) yield* tablesOfSpots(plan, level, pieces, creatureNeeds(plan, rule));
  },
  *run({ plan, stream, attempt, isCold }, level) {
    const rules = plan.creatures?.filter((rule) => comesOut(plan, level, rule));
    if (!rules?.length) return;
    const pieces = openPieces(plan, level);
    const mined = new Set(level.deposits?.map(({ at }) => String(at)));
    // Those that are counted go before those that take a share of what there is.
    for (const rule of [...rules.filter(({ count }) => count), ...rules.filter(({ count }) => !count)]) {
      const { actor, count, density, clear } = rule;
      const random = stream('actors', 'creature', actor, rules.filter((other) => other.actor === actor).indexOf(rule));
      const rolled = count && random.roll(count);
      const needs = creatureNeeds(plan, rule);
      const placed = groupsAt(plan, level, pieces, density ?? 0).flatMap(([group, share]) =>
        placeActors(plan, level, random, {
          actor,
          pieces: group,
          needs,
          count: rolled ?? ((spots) => Math.floor(spots * share + random.float())),
          accept: (at: Vec) => startsOf(level).every((start) => distance(start, at) >= clear) && !mined.has(String(at)),
        }),
      );
      for (const creature of placed) {
        creature.source = 'creature';
        if (rule.data !== undefined) creature.data = mergeData(creature.data, rule.data);
      }
      if (isCold) yield { stage: 'creatures', share: rules.indexOf(rule) / rules.length };
      if (!count || placed.length >= countOwed(rolled!, count[0], attempt)) continue;
      const message = `the layouts tried had free sockets tagged ${listed(needs.tags ?? [])} and ${counted(clear, 'cell')} from the start for only ${placed.length} of ${rolled} \`${actor}\``;
      return outOfBudget('no-lair', message, at(rule, '', 'lower its `count` or `clear`, or add sockets'));
    }
  },
};

export const creatures = { stages: [stage] };
