import { type Diagnostic, impossible, invalid } from '../../core/diagnostics.ts';
import { entryOf } from '../../core/memo.ts';
import { suggest } from '../../core/words.ts';
import { placeOf } from '../../model/origin.ts';
import { pinnedText } from '../../model/pinned.ts';
import type { WalkPin } from '../../model/rules/walk.ts';
import { fixedAxes, joinsOf } from '../../model/walk-squares.ts';
import type { Found } from './check.ts';
import { type Course, poolsOf, ruleName } from './course.ts';
import { stepsOver } from './guide.ts';
import { type Hold, holdsOf, lengthsHolding, pinnedLengths } from './pins.ts';
import { heldLengths } from './sizes.ts';
import { doorsFor } from './tiles.ts';

const nameOf = ({ rule, chain = 0, step, at }: WalkPin | Hold) =>
  step === undefined ? `[${at?.join(', ')}]` : `step ${step} of ${rule ? `chain ${chain} of \`${rule}\`` : 'the path'}`;

const runOf = ({ path, branches }: Course, { rule }: WalkPin | Hold) =>
  [path, ...branches].find((run) => ruleName(run) === rule);

function checkSlot(course: Course, pin: WalkPin): Diagnostic | undefined {
  const { rules, bounds, branches } = course;
  const { rule, chain, step, at } = pin;
  const refuse = (code: string, message: string, help: string) => invalid(code, message, { ...placeOf(pin), help });
  if (step === undefined && !(at && rules.fill && (rule ?? chain) === undefined))
    return refuse(
      'bad-pin',
      'the pin lacks `step`',
      'say which square of the walk it is, from 0; only with `fill` is `at` alone enough',
    );
  const run = runOf(course, pin);
  if (!run)
    return refuse(
      'pin-outside',
      `the walk has no \`${rule}\``,
      suggest(
        rule!,
        branches.map((each) => ruleName(each)!),
      ),
    );
  const chains = 'count' in run.rule ? run.rule.count[1] : 1;
  if ((chain ?? 0) >= chains)
    return refuse('pin-outside', `there is never a chain ${chain} there`, 'chains count from 0, within their `rule`');
  if (fixedAxes(rules).some((isFixed, axis) => at && isFixed && !(at[axis] >= 0 && at[axis] < bounds![axis])))
    return refuse(
      'pin-outside',
      `the pin at [${at!.join(', ')}] lies outside ${bounds!.join('×')} squares`,
      'columns and rows count from 0',
    );
}

function checkHold(course: Course, hold: Hold): Diagnostic | undefined {
  const { rule, chain, step, joins, pins } = hold;
  const refuse = (code: string, message: string, help: string) =>
    impossible(code, message, { ...placeOf(pins.at(-1)), help });
  if (pins.some((pin) => `${pin.at ?? hold.at}` !== `${hold.at}` || (joinsOf(pin) ?? joins) !== joins))
    return refuse('pins-clash', `two pins give ${nameOf(hold)} different places or joins`, 'remove one');
  const run = runOf(course, hold)!;
  const pools = step === undefined ? poolsOf(course) : !rule && !step ? [course.startPool] : [run.pool, run.endPool];
  if (
    !pools
      .map(hold.narrow)
      .some(({ tiles, isExact }) => tiles.some((tile) => joins === undefined || doorsFor(tile, joins, isExact)))
  ) {
    const help =
      'name a piece that its `use` allows, at a turn that the piece has; of turns that look alike, the first';
    return refuse(
      'empty-pin',
      `${nameOf(hold)} cannot hold ${pins.map(pinnedText).join(' and ')}${joins === undefined ? '' : ' with these joins'}`,
      help,
    );
  }
  if (step === undefined) return;
  const [fewest, most] = pinnedLengths(course.kit.plan, rule)[chain!];
  const isPossible = rule
    ? Math.max(fewest, run.rule.pieces![0]) <= Math.min(most, run.rule.pieces![1])
    : heldLengths(course).some((list) => list.length);
  if (!isPossible && lengthsHolding(hold)[0] === fewest)
    return refuse(
      'pin-outside',
      `no length that \`pieces\` and the other pins allow has ${nameOf(hold)} as pinned`,
      'steps count from 0, and a square with one join ends its run',
    );
}

function checkPlaces(course: Course, holds: Hold[]): Found {
  const owners = new Map<string, Hold>();
  const lasts = new Map<string, Hold>();
  const clash = (a: Hold, b: Hold, message: string) =>
    impossible('pins-clash', message, {
      ...placeOf(b.pins[0]),
      notes: [{ ...placeOf(a.pins[0]), message: `pins ${nameOf(a)}` }],
      help: 'move or remove one of the pins',
    });
  return holds
    .filter(({ at, step }) => at && step !== undefined)
    .sort((a, b) => a.step! - b.step!)
    .map((hold) => {
      const owner = entryOf(owners, `${hold.at}`, () => hold);
      if (owner !== hold) return clash(owner, hold, `${nameOf(owner)} and ${nameOf(hold)} are pinned to one square`);
      const last = lasts.get(`${hold.rule} ${hold.chain}`);
      lasts.set(`${hold.rule} ${hold.chain}`, hold);
      const spare = last
        ? hold.step! -
          last.step! -
          stepsOver(
            runOf(course, hold)!.sides,
            hold.at!.map((at, axis) => at - last.at![axis]),
          )
        : 0;
      return (
        (spare < 0 || spare % 2 !== 0) &&
        clash(
          last!,
          hold,
          `no walk leads from ${nameOf(last!)} at [${last!.at!.join(', ')}] to ${nameOf(hold)} at [${hold.at!.join(', ')}]`,
        )
      );
    });
}

export function checkPins(course: Course): Found {
  const strays = course.rules.pins?.map((pin) => checkSlot(course, pin)) ?? [];
  if (strays.some(Boolean)) return strays;
  const holds = [...holdsOf(course.kit.plan).values()];
  return [...holds.map((hold) => checkHold(course, hold)), ...checkPlaces(course, holds)];
}
