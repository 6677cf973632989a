import { type Diagnostic, invalid } from '../../core/diagnostics.ts';
import { entryOf } from '../../core/memo.ts';
import { suggest } from '../../core/words.ts';
import { at, type Refusals, noteAt } from '../shared/faults.ts';
import { emptyPin, pinOutside, pinsClash } from '../shared/pins.ts';
import { type WalkSpec, poolsOf, ruleName } from './spec.ts';
import { stepsOver } from './guide.ts';
import type { WalkPool } from './kit.ts';
import { type SquarePin, squarePinsOf, lengthsHolding, pinnedLengths } from './pins.ts';
import { fixedAxes, joinsOf } from './rules.ts';
import type { WalkPin } from './schema.ts';
import { heldLengths } from './sizes.ts';
import { doorsFor } from './tiles.ts';

const squareOf = ({ at }: WalkPin | SquarePin) => `[${at?.join(', ')}]`;

function nameOf(pin: WalkPin | SquarePin): string {
  const { rule, chain = 0, step } = pin;
  return step === undefined ? squareOf(pin) : `step ${step} of ${rule ? `chain ${chain} of \`${rule}\`` : 'the path'}`;
}

const runOf = ({ path, branches }: WalkSpec, { rule }: WalkPin | SquarePin) =>
  [path, ...branches].find((run) => ruleName(run) === rule);

function checkSlot(spec: WalkSpec, pin: WalkPin): Diagnostic | undefined {
  const { rules, bounds, branches } = spec;
  const { rule, chain, step, at: place } = pin;
  if (step === undefined && !(place && rules.fill && (rule ?? chain) === undefined)) {
    const help = 'say which square of the walk it is, from 0; only with `fill` is `at` alone enough';
    return invalid('bad-pin', 'the pin lacks `step`', at(pin, '', help));
  }
  const run = runOf(spec, pin);
  if (!run) {
    const names = branches.map((each) => ruleName(each)!);
    return pinOutside(pin, nameOf(pin), 'the walk has no such rule', suggest(rule!, names));
  }
  if ((chain ?? 0) >= ('count' in run.rule ? run.rule.count[1] : 1))
    return pinOutside(pin, nameOf(pin), `there is never a chain ${chain}`, 'chains count from 0, within their `rule`');
  if (place && fixedAxes(rules).some((isFixed, axis) => isFixed && !(place[axis] >= 0 && place[axis] < bounds![axis])))
    return pinOutside(pin, squareOf(pin), `there are ${bounds!.join('×')} squares`, 'columns and rows count from 0');
}

function checkHold(spec: WalkSpec, hold: SquarePin): Diagnostic | undefined {
  const { rule, chain, step, joins, pins } = hold;
  if (pins.some((pin) => `${pin.at ?? hold.at}` !== `${hold.at}` || (joinsOf(pin) ?? joins) !== joins))
    return pinsClash(pins.at(-1)!, `two pins give ${nameOf(hold)} different places or joins`);
  const run = runOf(spec, hold)!;
  const pools = step === undefined ? poolsOf(spec) : !rule && !step ? [spec.startPool] : [run.pool, run.endPool];
  const hasTile = ({ tiles, isExact }: WalkPool) =>
    tiles.some((tile) => joins === undefined || doorsFor(tile, joins, isExact));
  if (!pools.map(hold.narrow).some(hasTile))
    return emptyPin(pins, `${nameOf(hold)}${joins === undefined ? '' : ', with these joins,'}`);
  if (step === undefined) return;
  const [fewest, most] = pinnedLengths(spec.plan, rule)[chain!];
  const isPossible = rule
    ? Math.max(fewest, run.rule.pieces![0]) <= Math.min(most, run.rule.pieces![1])
    : heldLengths(spec).some((list) => list.length);
  if (isPossible || lengthsHolding(hold)[0] !== fewest) return;
  const why = 'no length that `pieces` and the other pins allow has that';
  return pinOutside(pins.at(-1)!, nameOf(hold), why, 'steps count from 0, and a square with one join ends its run');
}

/** No two steps may lie on one square, and each must be in reach of the pinned step before it. */
function* checkPlaces(spec: WalkSpec, holds: SquarePin[]): Refusals {
  const owners = new Map<string, SquarePin>();
  const lasts = new Map<string, SquarePin>();
  const clash = (a: SquarePin, b: SquarePin, message: string) =>
    pinsClash(b.pins[0], message, [noteAt(a.pins[0], '', `pins ${nameOf(a)}`)]);
  for (const hold of holds.filter(({ at, step }) => at && step !== undefined).sort((a, b) => a.step! - b.step!)) {
    const owner = entryOf(owners, `${hold.at}`, () => hold);
    if (owner !== hold) {
      yield clash(owner, hold, `${nameOf(owner)} and ${nameOf(hold)} are pinned to one square`);
      continue;
    }
    const last = lasts.get(`${hold.rule} ${hold.chain}`);
    lasts.set(`${hold.rule} ${hold.chain}`, hold);
    if (!last) continue;
    const gap = hold.at!.map((place, axis) => place - last.at![axis]);
    const spare = hold.step! - last.step! - stepsOver(runOf(spec, hold)!.sides, gap);
    if (spare < 0 || spare % 2 !== 0)
      yield clash(
        last,
        hold,
        `no walk leads from ${nameOf(last)} at ${squareOf(last)} to ${nameOf(hold)} at ${squareOf(hold)}`,
      );
  }
}

export function checkWalkPins(spec: WalkSpec): Refusals {
  const strays = spec.rules.pins?.flatMap((pin) => checkSlot(spec, pin) ?? []) ?? [];
  if (strays.length) return strays;
  const holds = [...squarePinsOf(spec.plan).values()];
  return [...holds.map((hold) => checkHold(spec, hold)), ...checkPlaces(spec, holds)];
}
