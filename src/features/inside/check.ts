// What can be told of a holder and the recipe inside it without a seed.
import { type Diagnostic, impossible, invalid } from '../../core/diagnostics.ts';
import { unplacePoint } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import { grouped, listed } from '../../core/words.ts';
import { dropsWithNoWayBack } from '../../layouts/assemble/rules/drop.ts';
import { at, noteAt, tooLarge } from '../../layouts/shared/faults.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Located } from '../../model/origin.ts';
import type { Piece } from '../../model/piece.ts';
import { innerPlanOf, memoByStem, piecesFor, type Plan, rollsChoices } from '../../model/plan.ts';
import { joinsByDoors, regionOf } from '../../model/region.ts';
import { boxPose } from '../../model/shape.ts';
import { blocks } from '../../space/blockers.ts';
import { furnitureOf } from '../../space/furniture.ts';
import { floorBoxOf } from './box-floor.ts';
import { flatIdOf } from './rules.ts';

/** These rule a whole level. */
const OF_THE_WHOLE = [
  'abilities',
  'creatures',
  'factions',
  'objectives',
  'portals',
  'prefabs',
  'resources',
  'spawners',
  'weather',
] as const;

export const insideHoldersOf = (plan: Plan) => piecesFor(plan, {}).filter(({ inside }) => inside !== undefined);

/** The pieces that a recipe may lay out, as far as can be told from their shapes. */
const laidOutBy = (plan: Plan) =>
  piecesFor(plan, {}).filter(({ shape, edges }) => (joinsByDoors(plan) ? shape.doors.length : edges));

export const isOfCells = memoByStem((plan: Plan) => (laidOutBy(plan)[0] ?? plan.pieces[0])?.shape.cells !== undefined);

const nameOfHolder = ({ id }: Piece) => `\`${id.replace(flatIdOf(''), '')}\``;

type Fault = [why: string, help: string, rule: Located, key: string];

function* faultsOfRecipe(plan: Plan, inner: Plan): Generator<Fault> {
  if (!regionOf(inner).within) yield ['it is a terrain', 'lead to it by a portal', inner.layout, 'kind'];
  for (const key of ['view', 'unit'] as const)
    if (inner[key] !== plan[key]) yield [`its \`${key}\` differs`, `give it \`${key}: ${plan[key]}\``, inner, key];
  for (const key of OF_THE_WHOLE)
    if (Object.keys(inner[key] ?? {}).length)
      yield [`it has \`${key}\`, which are for a whole level`, 'move that key to the outer recipe', inner, key];
  for (const [name, value] of Object.entries(plan.options)) {
    const values = own(inner.bundle.options, name);
    if (values && !values.includes(value) && name !== 'biome')
      yield [`its option \`${name}\` has no value \`${value}\``, `add that to ${listed(values)}`, inner, 'options'];
  }
  for (const [name, actor] of Object.entries(inner.actors ?? {}))
    if (blocks(inner, name) !== blocks(plan, name))
      yield [
        `\`${name}\` blocks in only one of the recipes`,
        'declare it alike in both, or rename one',
        actor,
        'blocks',
      ];
  const drop = !rollsChoices(inner.bundle) && dropsWithNoWayBack(inner, ({ lock }) => lock === undefined)[0]?.[0];
  if (drop)
    yield [
      `a one-way link keeps the player in \`${drop.to}\`, from which no open links lead back out`,
      `add a link from \`${drop.to}\` to \`${drop.from}\`, or remove \`oneWay\``,
      drop,
      'oneWay',
    ];
  const unwalled = laidOutBy(inner).find(({ shape }) => shape.rock ?? (shape.thin && joinsByDoors(inner)));
  if (unwalled)
    yield [`\`${unwalled.id}\` has rock, or a wall of no thickness`, 'draw its walls as solid cells', unwalled, ''];
}

function* faultsOfHolder(plan: Plan, holder: Piece, inner: Plan): Generator<Fault> {
  const { shape, turn, parts = [] } = holder;
  const { land } = regionOf(plan);
  if (shape.rock) yield ['the holder has rock', 'give it a floor of plain cells', holder, ''];
  if (isOfCells(inner) ? !shape.cells && !land : shape.cells)
    yield ['one is drawn in cells, and the other made of boxes', 'make both of one kind', inner, 'pieces'];
  if (isOfCells(inner) && turn === 'free') yield ['cells cannot turn freely', 'write `turn: true`', holder, 'turn'];
  if (shape.cells) return;
  const box = floorBoxOf(shape);
  if (!box || plan.view === 'side')
    return yield ['the holder has no level floor', 'put its doors at one height', holder, ''];
  for (const rule of parts) {
    const [x, y] = unplacePoint(boxPose(box), rule.at).map(Math.abs);
    const isOnFloor = 2 * x < box.max[0] - box.min[0] && 2 * y < box.max[1] - box.min[1];
    const pose = { at: rule.at, turn: 0, mirror: false };
    const isInTheWay = (part: Piece) => land ?? furnitureOf(plan, shape, part, pose, box.min[2], 0).length;
    if (isOnFloor && piecesFor(plan, rule).some(isInTheWay))
      yield [
        'a part stands on its floor',
        "move the part out of the holder's box, or into the inner recipe",
        rule,
        'at',
      ];
  }
}

/** The rectangle of a holder's floor, at the most. */
export function largestFloorOf({ shape }: Piece): number[] {
  const box = shape.cells ? undefined : floorBoxOf(shape)!;
  return [0, 1].map((axis) => (box ? box.max[axis] - box.min[axis] : shape.size[axis]));
}

/** A map of tiles covers the floor, so it has a piece for every so many squares. */
function leastPieces(holder: Piece, inner: Plan): number {
  if (joinsByDoors(inner))
    return regionOf(inner).areas!.reduce((all, area) => all + (area.certain ? area.least : 0), 0);
  const largest = laidOutBy(inner).reduce((most, { shape: { size } }) => Math.max(most, size[0] * size[1]), 1);
  const cells = holder.shape.cells?.join('').replace(/[^.]/g, '').length;
  return Math.floor((cells ?? largestFloorOf(holder)[0] * largestFloorOf(holder)[1]) / largest);
}

export const tooManyInside = (holder: Piece, count: number) =>
  tooLarge(
    `with what lies inside ${nameOfHolder(holder)}, the level comes to ${grouped(count)} pieces`,
    LIMITS.levelPieces,
    at(holder, 'inside', 'place fewer or smaller holders, or give the inner recipe larger pieces'),
  );

/** Names the line of the holder, and then that of the cause in the inner recipe. */
export function misfitInside(piece: Piece, inner: Plan, floor: number[], cause: Diagnostic): Diagnostic {
  const { kind, message, file, line, help, notes = [] } = cause;
  const where = file ? { file, line, message } : noteAt(inner.layout, '', message);
  const subject = `\`${inner.bundle.name}\` does not fit the ${floor.join('×')} cells inside ${nameOfHolder(piece)}`;
  const cure = `enlarge the holder${help ? `; or ${help}` : ''}`;
  return { kind, code: 'inside-does-not-fit', message: subject, ...at(piece, 'inside', cure, [where, ...notes]) };
}

function checkHolder(plan: Plan, holder: Piece): Diagnostic[] {
  const inner = innerPlanOf(plan, { recipe: holder.inside! });
  const subject = `\`${inner.bundle.name}\` cannot lie inside ${nameOfHolder(holder)}`;
  const faults = [...faultsOfRecipe(plan, inner), ...faultsOfHolder(plan, holder, inner)];
  if (faults.length)
    return faults.map(([why, help, rule, key]) =>
      invalid('bad-inside', `${subject}: ${why}`, at(holder, 'inside', help, [noteAt(rule, key, 'the cause is here')])),
    );
  const span = largestFloorOf(holder);
  if (regionOf(inner).grid!.some((cells, axis) => cells > span[axis])) {
    const notes = [noteAt(inner.layout, 'grid', `its squares are ${regionOf(inner).grid!.join('×')}`)];
    const help = `enlarge the ${holder.id.endsWith(flatIdOf('')) ? "site's `flat`" : 'holder'}`;
    return [
      impossible('inside-does-not-fit', `${subject}, of ${span.join('×')} cells`, at(holder, 'inside', help, notes)),
    ];
  }
  const count = Math.max(1, holder.min) * leastPieces(holder, inner);
  return count > LIMITS.levelPieces ? [tooManyInside(holder, count)] : [];
}

export function checkInsides(plan: Plan): Diagnostic[] {
  const sites = regionOf(plan).land?.sites ?? [];
  const crowded = sites.filter(({ id, inside, use }) => inside !== undefined && use![0] !== flatIdOf(id));
  const help = 'keep one of the two, or move `inside` to the piece';
  return [
    ...crowded.map((site) =>
      invalid('bad-inside', `\`${site.id}\` has both \`use\` and \`inside\``, at(site, 'inside', help)),
    ),
    ...insideHoldersOf(plan).flatMap((holder) => checkHolder(plan, holder)),
  ];
}
