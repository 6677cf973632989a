import { type Diagnostic, isFailure, LevelError, withoutRepeats } from '../core/diagnostics.ts';
import { checkBiomes, plansByBiome } from '../features/biomes/index.ts';
import { checkMissions } from '../features/missions/advice/index.ts';
import { withArrival } from '../features/portals/rules/crossing.ts';
import { equipped } from '../generate/index.ts';
import { checkPlan } from '../generate/stages.ts';
import { respellings } from '../layouts/assemble/reasons/spelling.ts';
import { neverUsed } from '../layouts/assemble/reasons/unused.ts';
import type { Bundle } from '../model/bundle.ts';
import { type Choice, choicesIn, type Decider } from '../model/choices.ts';
import { type Options, optionSets, withPresets } from '../model/options.ts';
import { decidePlan, type Plan } from '../model/plan.ts';
import { advisers } from '../registry/advice.ts';
import { absentActors, unusedDoorTypes } from './check-names.ts';
import { plansOfWhole } from './check-plans.ts';
import { checkKit } from './kit/check.ts';
import { checkOpenAir } from './kit/open-air.ts';

/** Up to this many, `check` looks at every combination of options. */
const MOST_COMBINATIONS = 256;

const waysOf = (choice: Choice) => ('$pick' in choice ? choice.$pick.length : '$if' in choice ? 2 : 1);

/** Plans in which every value of every option, and every way of every choice, shows at least once. */
export function plansOf(bundle: Bundle, everyCombination: boolean, only?: Options): Plan[] {
  const options = only ? [] : Object.entries(bundle.options);
  const combinations = only ? [only] : everyCombination ? optionSets(bundle, MOST_COMBINATIONS) : undefined;
  const counts = [
    combinations?.length ?? 1,
    ...options.map(([, values]) => values.length),
    ...choicesIn(bundle.recipe).map(waysOf),
  ];
  const length = Math.min(
    MOST_COMBINATIONS,
    counts.reduce((most, each) => Math.max(most, each)),
  );
  const plans = Array.from({ length }, (_, view) => {
    const inStep = Object.fromEntries(options.map(([name, values]) => [name, values[view % values.length]]));
    const roll: Decider['roll'] = (choice) => {
      if ('$pick' in choice)
        return choice.$pick[view % waysOf(choice)].weight
          ? view % waysOf(choice)
          : choice.$pick.findIndex(({ weight }) => weight);
      return choice.$if.chance === 0 || choice.$if.chance === 1 ? choice.$if.chance : (view + 1) % 2;
    };
    return decidePlan(bundle, {
      options: combinations?.[view % combinations.length] ?? withPresets(bundle, inStep),
      roll,
    });
  });
  return [...new Set(plans)].map(equipped);
}

/** Where a tag spelt another way would lift a refusal, that is its help. */
function refusalsOf(plan: Plan): Diagnostic[] {
  const found = checkPlan(plan);
  const isRefused = found.some(({ kind }) => kind === 'impossible');
  const cure = isRefused && respellings(plan).find((change) => !checkPlan(change.plan).some(isFailure));
  return cure ? found.map((each) => (isFailure(each) ? { ...each, help: cure.help } : each)) : found;
}

function checkOne(plan: Plan, thorough: boolean): Diagnostic[][] {
  const faults = [
    ...checkKit(plan),
    ...checkOpenAir(plan),
    ...absentActors(plan),
    ...unusedDoorTypes(plan),
    ...checkBiomes(plan),
  ];
  try {
    if (!faults.some(isFailure)) faults.push(...checkMissions(plan));
    return faults.some(isFailure)
      ? [faults]
      : plansByBiome(plan).map((each) => [
          ...faults,
          ...refusalsOf(each),
          ...advisers.flatMap((advise) => advise(each)),
          ...(thorough ? neverUsed(each) : []),
        ]);
  } catch (error) {
    if (error instanceof LevelError) return [error.diagnostics];
    throw error;
  }
}

/** What is wrong with a bundle and those that it names, under any of their options, as far as can be told without a seed. */
export const checkBundle = (bundle: Bundle, { thorough = true } = {}): Diagnostic[] =>
  withoutRepeats(
    [...plansOfWhole(bundle, (each, only) => plansOf(each, thorough, only)).values()].flatMap((plans) =>
      checkPlans([...plans], thorough),
    ),
  );

/** As `checkBundle`, of one recipe alone. */
export const checkRecipe = (bundle: Bundle) =>
  checkPlans(
    plansOf(bundle, false).map((plan) => withArrival(plan)),
    false,
  );

function checkPlans(all: Plan[], thorough: boolean): Diagnostic[] {
  const checked = all.flatMap((plan) => checkOne(plan, thorough).map((diagnostics) => ({ plan, diagnostics })));
  const [plans, found] = [checked.map(({ plan }) => plan), checked.map(({ diagnostics }) => diagnostics)];
  const holders = ({ code, message }: Diagnostic) =>
    plans.filter((_, i) => found[i].some((other) => other.code === code && other.message === message));
  return withoutRepeats(found.flat()).flatMap((diagnostic) => {
    const where = holders(diagnostic);
    if (where.length === plans.length) return [diagnostic];
    // What one choice leaves unused, another may need.
    if (diagnostic.code.startsWith('unused-')) return [];
    const options = Object.entries(where[0].options).filter(([name, value]) =>
      where.every((plan) => plan.options[name] === value),
    );
    const message = options.length
      ? `with ${options.map((option) => option.join('=')).join(', ')}`
      : 'for some options or seeds only';
    return [{ ...diagnostic, notes: [...(diagnostic.notes ?? []), { message }] }];
  });
}
