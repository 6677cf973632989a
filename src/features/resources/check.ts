import { type Diagnostic, impossible, invalid } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { memo, own } from '../../core/memo.ts';
import { counted, listed, rangeText, suggest } from '../../core/words.ts';
import { at } from '../../layouts/shared/faults.ts';
import { placeOf } from '../../model/origin.ts';
import type { Piece } from '../../model/piece.ts';
import { pinAllows, pinNames } from '../../model/pinned.ts';
import { allows, piecesFor, type Plan } from '../../model/plan.ts';
import { joiningOf, regionOf } from '../../model/region.ts';
import type { Pinned } from '../../schema/pins.ts';
import { depositRange, playerCountOf, START_TAG } from './rules.ts';
import type { Resource } from './schema.ts';
import { spotsIn } from './spots.ts';

/** No level has more spots than this. */
function mostSpots(plan: Plan, countIn: (piece: Piece) => number): number {
  const { mostPieces, fill = {}, pins = [] } = regionOf(plan);
  const isBounded = mostPieces && !plan.pieces.some(({ parts }) => parts);
  const isPlaced = (piece: Piece) =>
    !isBounded ||
    (piece.edges &&
      (allows(plan, fill, piece) || (pins as Pinned[]).some((pin) => pinNames(pin) && pinAllows(plan, pin, piece))));
  const kit = piecesFor(plan, {})
    .filter(isPlaced)
    .map((piece) => ({ piece, spots: countIn(piece) }))
    .filter(({ spots }) => spots > 0);
  if (!isBounded) return kit.length && Infinity;
  const byLimit = sum(kit.map(({ piece, spots }) => spots * (piece.max ?? mostPieces)));
  return Math.min(byLimit, mostPieces * kit.reduce((most, { spots }) => Math.max(most, spots), 0));
}

export const mostDeposits = (plan: Plan, { on, radius }: Resource) =>
  mostSpots(plan, ({ shape }) => spotsIn(shape, on, radius).length);

export const mostStarts = memo((plan: Plan) =>
  joiningOf(plan) === 'edges' ? mostSpots(plan, ({ shape }) => spotsIn(shape, [START_TAG]).length) : 0,
);

function checkResource(plan: Plan, id: string, rule: Resource): Diagnostic[] {
  const { amount, total, on } = rule;
  if (!amount && !total)
    return [
      invalid(
        'no-amount',
        `\`${id}\` has no \`amount\` and no \`total\``,
        at(rule, '', 'add one, such as `amount: 500..900`'),
      ),
    ];
  const [least, most] = depositRange(plan, rule);
  if (least > most) {
    const given = (['deposits', 'amount', 'total'] as const).flatMap((key) =>
      rule[key] ? `${key}: ${rangeText(rule[key])}` : [],
    );
    const each = rule.basic ? `, and as a basic resource it needs ${counted(playerCountOf(plan), 'deposit')}` : '';
    return [
      impossible(
        'bad-amounts',
        `\`${id}\` cannot have ${listed(given)}${each}`,
        at(rule, '', 'widen one of these ranges'),
      ),
    ];
  }
  const room = mostDeposits(plan, rule);
  // A resource of some biomes only is checked when it is placed: the others need no spots for it.
  if (room >= least || rule.biomes) return [];
  const known = plan.pieces.flatMap(({ shape }) => [
    ...shape.sockets.flatMap(({ tags }) => tags),
    ...Object.keys(shape.masks ?? {}),
  ]);
  return [
    impossible(
      'too-few-spots',
      `\`${id}\` needs ${counted(least, 'deposit')}, and the level can have at most ${counted(room, 'socket')} or painted areas for ${listed(on, 'or')}`,
      {
        ...placeOf(rule, 'deposits'),
        help: known.includes(on[0])
          ? 'ask for fewer, enlarge the map, or add sockets'
          : `tag sockets \`${on[0]}\`${known.length ? `, or set \`on\`: ${suggest(on[0], known)}` : ''}`,
      },
    ),
  ];
}

function checkTogether(plan: Plan, rules: [string, Resource][]): Diagnostic[] {
  const least = sum(rules.map(([, rule]) => depositRange(plan, rule)[0]));
  const names = [...new Set(rules.flatMap(([, { on }]) => on))];
  if (plan.pieces.some(({ shape }) => names.some((name) => own(shape.masks, name)))) return [];
  const room = mostSpots(plan, ({ shape }) => spotsIn(shape, names).length);
  if (least <= room) return [];
  const message = `${listed(rules.map(([id]) => id))} need ${counted(least, 'deposit')}, and the level can have at most ${counted(room, 'socket')} for them`;
  return [
    impossible('too-few-spots', message, at(plan, 'resources', 'ask for fewer, enlarge the map, or add sockets')),
  ];
}

function checkStarts(plan: Plan, rules: [string, Resource][]): Diagnostic[] {
  const { layout } = plan;
  const { joins, players } = regionOf(plan);
  if (joins !== 'edges') {
    const [id, rule] = rules.find(([, { basic }]) => basic) ?? [];
    const message = `\`${id}\` is basic, and a \`${layout.kind}\` layout sets its own start`;
    return rule ? [invalid('basic-needs-tiles', message, at(rule, 'basic', 'remove `basic`'))] : [];
  }
  if (!players || mostStarts(plan) >= players.count) return [];
  const message = `the map can have at most ${counted(mostStarts(plan), 'start')}, for ${counted(players.count, 'player')}`;
  const help = `add sockets tagged \`${START_TAG}\``;
  return [impossible('too-few-starts', message, at(layout, 'players', help))];
}

export function checkResources(plan: Plan): Diagnostic[] {
  const rules = Object.entries(plan.resources ?? {});
  if (!rules.length && playerCountOf(plan) === 1) return [];
  const faults = rules.flatMap(([id, rule]) => checkResource(plan, id, rule));
  const everywhere = rules.filter(([, { biomes }]) => !biomes);
  return [...(faults.length ? faults : checkTogether(plan, everywhere)), ...checkStarts(plan, rules)];
}
