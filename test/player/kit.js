import { planOf } from '../../src/model/plan.ts';
import { crossingsOf } from '../../src/play/crossings.ts';
import { withSpace } from '../../src/space/modules.ts';
import { variantOf } from '../../src/space/variants.ts';
import { bakeRecipe } from '../helpers.js';

const ONE_PIECE = { kind: 'route', sections: [{ id: 'all', pieces: 1 }] };

/** Rows written with spaces between them. */
export const rows = (text) => text.trim().split(/\s+/);

export async function planWith(pieces, keys = {}) {
  const named = pieces.map((piece, i) => ({ id: `p${i}`, ...piece }));
  return withSpace(planOf(await bakeRecipe({ view: 'side', pieces: named, layout: ONE_PIECE, ...keys }), '1'));
}

export const variantIn = (plan, index = 0) => variantOf(plan.pieces[index].shape, 0, false);

const FACINGS = { left: '-1,0,0', right: '1,0,0', up: '0,-1,0', down: '0,1,0' };

/** `safe`, `risky` or `stopped`, for the first piece, between the doors that face these ways. */
export async function crossing(piece, player, { from = 'left', to = 'right', others = [], ...keys } = {}) {
  const plan = await planWith([typeof piece === 'string' ? { map: rows(piece) } : piece, ...others], {
    player,
    ...keys,
  });
  const variant = variantIn(plan);
  const [a, b] = [from, to].map((way) => variant.doors.findIndex(({ facing }) => String(facing) === FACINGS[way]));
  const crossings = crossingsOf(plan, variant);
  return crossings.safe(a, b) ? 'safe' : crossings.reaches(a, b) ? 'risky' : 'stopped';
}
