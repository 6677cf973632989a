import { type Diagnostic, warning } from '../core/diagnostics.ts';
import { placeOf } from '../model/origin.ts';
import type { Piece } from '../model/piece.ts';
import { piecesFor, type Plan } from '../model/plan.ts';
import { crossingsOf } from '../space/crossings.ts';
import { variantsOf } from '../space/variants.ts';
import { checkChunk } from './chunk-rules.ts';

/** Checking stops at this many doors of a piece, since it tries them in pairs. */
const DOORS_TRIED = 12;

function checkCrossing(plan: Plan, piece: Piece): Diagnostic[] {
  const doors = [...piece.shape.doors.keys()];
  if (!piece.shape.cells || !doors.length || doors.length > DOORS_TRIED) return [];
  const somePair = (test: 'reaches' | 'safe') =>
    variantsOf(piece).some((variant) =>
      doors.some((from) =>
        doors.some((to) => (from !== to || doors.length === 1) && crossingsOf(plan, variant)[test](from, to)),
      ),
    );
  if (somePair(doors.length > 1 ? 'safe' : 'reaches')) return [];
  const why = doors.length === 1 ? 'cannot get into' : somePair('reaches') ? 'can get stuck in' : 'cannot cross';
  const help = 'redraw it, or change `player`; `levelwright check --out DIR` draws where the player gets to';
  return [warning('cannot-cross', `the player ${why} \`${piece.id}\``, { ...placeOf(piece), help })];
}

function checkPlayer(plan: Plan): Diagnostic[] {
  const { player, view, layout } = plan;
  if (!player) return [];
  const pieces = piecesFor(plan, {});
  const idle = (why: string, key?: string) => [
    warning('player-ignored', `${why}`, { ...placeOf(player, key), help: `remove \`${key ?? 'player'}\`` }),
  ];
  if (layout.kind === 'tiles') return idle("tiles have no doors, so the player's way through them is not checked");
  if (!pieces.some(({ shape }) => shape.cells))
    return idle("the player's way is checked on cells and rock, and not through boxes");
  const sideOnly = { height: player.height !== 1, step: player.step, jump: player.jump.up + player.jump.across, fall: player.fall !== undefined, climbs: player.climbs, drops: player.drops }; // prettier-ignore
  return [
    ...Object.entries(view === 'top' ? sideOnly : {}).flatMap(([key, isSet]) =>
      isSet ? idle(`\`${key}\` means nothing in top view`, key) : [],
    ),
    ...pieces.flatMap((piece) => checkCrossing(plan, piece)),
  ];
}

export const adviseOnPlayer = (plan: Plan): Diagnostic[] =>
  plan.layout.kind === 'terrain'
    ? []
    : [...checkPlayer(plan), ...piecesFor(plan, {}).flatMap((piece) => checkChunk(plan, piece))];
