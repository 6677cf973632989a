import type { Player } from './schema.ts';

const MOVES = ['airJumps', 'dash', 'wallJumps', 'crawl', 'swims', 'survives', 'breaks'] as const;

export const playerModuleKeys = {
  player: ['player', 'pieces.shape.rock'],
  moves: ['abilities', ...MOVES.map((key) => `player.${key}`)],
};

/** Whether following this player takes the module `moves`. */
export const isAgile = (player: Player) => player.isStronger || MOVES.some((key) => player[key]);

/** Who can do all that a real character with these keys can, and `margin` more. What stops them is a gate. */
export const stronger = (player: Player): Player => ({ ...player, isStronger: true });
