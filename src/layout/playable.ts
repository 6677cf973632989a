import { type Diagnostic, outOfBudget, warning } from '../core/diagnostics.ts';
import type { Job, Stage } from '../model/job.ts';
import type { Level } from '../model/level.ts';
import { placeOf } from '../model/origin.ts';
import type { Piece } from '../model/piece.ts';
import { pieceOf, piecesFor, type Plan } from '../model/plan.ts';
import { crossingsOf } from '../space/crossings.ts';
import { keyFault } from '../space/key-reach.ts';
import { type Fault, reachOf, surveyReach } from '../space/reach.ts';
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

function misfit({ plan }: Job, level: Level, fault: Fault | undefined): Diagnostic | undefined {
  if (!fault) return;
  const piece = pieceOf(plan, level.pieces[fault.piece].piece);
  const help = `look at \`${piece.id}\` and the pieces joined to it: each may be fine alone, and the join too hard`;
  return outOfBudget(fault.code, `in the last layout tried, ${fault.message}`, { ...placeOf(piece), help });
}

/** Layouts judge one piece at a time. This follows the player through the whole level, parts and joins included. */
export const playable: Stage = {
  name: 'playable',
  check: (plan) =>
    plan.layout.kind === 'terrain'
      ? []
      : [...checkPlayer(plan), ...piecesFor(plan, {}).flatMap((piece) => checkChunk(plan, piece))],
  run: (job, level) => misfit(job, level, reachOf(job.plan, level)?.fault),
};

/** Follows the player again, once start, goal and keys have their places. */
export const finishable: Stage = {
  name: 'finishable',
  run(job, level) {
    const { plan } = job;
    let reach = reachOf(plan, level);
    // A start or goal that the designer drew as an object may be where the first look did not expect it.
    if (reach && !(reach.canStart(level.start!) && reach.canEnd(level.goal!))) reach = surveyReach(plan, level);
    // Only a player who falls can leave a key behind.
    return reach && misfit(job, level, reach.fault ?? (reach.ground.survey.body.legs && keyFault(plan, level, reach)));
  },
};
