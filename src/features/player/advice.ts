import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import { listed } from '../../core/words.ts';
import { DOORS_COMPARED } from '../../layouts/assemble/twins.ts';
import { at } from '../../layouts/shared/faults.ts';
import type { Piece } from '../../model/piece.ts';
import { piecesFor, type Plan } from '../../model/plan.ts';
import { joinsByDoors, regionOf } from '../../model/region.ts';
import { GLYPHS, type Shape, isBarring } from '../../model/shape.ts';
import { crossingsOf } from '../../play/crossings.ts';
import { bars } from '../../space/blockers.ts';
import { withSpace } from '../../space/modules.ts';
import { variantOf, variantsOf } from '../../space/variants.ts';
import { withAbilities } from '../abilities/rules.ts';
import { checkChunk } from './chunk-rules.ts';

/** Checking stops at this many doors of a piece, since it tries them in pairs. */
const DOORS_TRIED = 12;

function checkCrossing(plan: Plan, piece: Piece): Diagnostic[] {
  const doors = [...piece.shape.doors.keys()];
  if (!piece.shape.cells || !doors.length || doors.length > DOORS_TRIED) return [];
  // A complete search asks about every pair of a few doors. Rock is slow to try, so the bundle's findings get them all.
  if (piece.shape.rock && doors.length <= DOORS_COMPARED)
    for (const variant of variantsOf(piece))
      for (const from of doors) for (const to of doors) crossingsOf(plan, variant).reaches(from, to);
  const somePair = (test: 'reaches' | 'safe') =>
    variantsOf(piece).some((variant) =>
      doors.some((from) =>
        doors.some((to) => (from !== to || doors.length === 1) && crossingsOf(plan, variant)[test](from, to)),
      ),
    );
  if (somePair(doors.length > 1 ? 'safe' : 'reaches')) return [];
  const barred = piece.shape.objects.some(({ actor }) => bars(plan, actor)) ? checkBarriers(plan, piece) : [];
  if (barred.length) return barred;
  const why = doors.length === 1 ? 'cannot get into' : somePair('reaches') ? 'can get stuck in' : 'cannot cross';
  const help = 'redraw it, or change `player`; `levelwright check --out DIR` draws where the player gets to';
  return [warning('cannot-cross', `the player ${why} \`${piece.id}\``, at(piece, '', help))];
}

/** A piece whose hazards or drawn blockers leave no way through it, where it has one without them. */
function checkBarriers(plan: Plan, piece: Piece): Diagnostic[] {
  const { shape } = piece;
  const blockers = new Set(shape.objects.map(({ actor }) => actor).filter((actor) => bars(plan, actor)));
  const hasHazards = shape.cells?.some((row) => [...row].some(isBarring));
  if (!(blockers.size || hasHazards) || shape.doors.length > DOORS_TRIED) return [];
  const doors = [...shape.doors.keys()];
  const hasWay = (of: Shape) => {
    const { reaches } = crossingsOf(withSpace(plan), variantOf(of, 0, false));
    return doors.some((from) => doors.some((to) => (from !== to || doors.length === 1) && reaches(from, to)));
  };
  const unblocked = { ...shape, objects: [] };
  const cells = shape.cells?.map((row) => row.replace(/./g, (glyph) => (isBarring(glyph) ? GLYPHS.open : glyph)));
  if (hasWay(shape)) return [];
  const [what, help] = hasWay(unblocked)
    ? [listed(blockers), 'leave a way round, or write `blocks: gate` if the game opens it']
    : ['a hazard', 'leave a way round it'];
  if (!hasWay({ ...unblocked, cells })) return [];
  const message = `${what} bars the way ${doors.length > 1 ? 'through' : 'into'} \`${piece.id}\``;
  return [warning('cannot-cross', message, at(piece, '', help))];
}

function checkPlayer(plan: Plan): Diagnostic[] {
  const { player, view } = plan;
  const pieces = piecesFor(plan, {});
  if (!player) return joinsByDoors(plan) ? pieces.flatMap((piece) => checkBarriers(plan, piece)) : [];
  const idle = (why: string, key?: string) => [
    warning('player-ignored', why, at(player, key ?? '', `remove \`${key ?? 'player'}\``)),
  ];
  if (!joinsByDoors(plan)) return idle("tiles have no doors, so the player's way through them is not checked");
  if (!pieces.some(({ shape }) => shape.cells))
    return idle("the player's way is checked on cells and rock, and not through boxes");
  const ablest = plan.abilities ? withAbilities(plan, Object.keys(plan.abilities)) : plan;
  const sideOnly = {
    height: player.height !== 1,
    step: player.step,
    jump: player.jump.up + player.jump.across,
    fall: player.fall !== undefined,
    climbs: player.climbs,
    drops: player.drops,
    airJumps: player.airJumps,
    wallJumps: player.wallJumps,
  };
  return [
    ...Object.entries(view === 'top' ? sideOnly : {}).flatMap(([key, isSet]) =>
      isSet ? idle(`\`${key}\` means nothing in top view`, key) : [],
    ),
    // A piece that an ability opens is a gate.
    ...pieces.flatMap((piece) => (checkCrossing(ablest, piece).length ? checkCrossing(plan, piece) : [])),
  ];
}

export const adviseOnPlayer = (plan: Plan): Diagnostic[] =>
  regionOf(plan).land ? [] : [...checkPlayer(plan), ...piecesFor(plan, {}).flatMap((piece) => checkChunk(plan, piece))];
