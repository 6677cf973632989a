import { clamp, tanDegrees } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { isAgile } from '../../features/player/rules.ts';
import type { Player } from '../../features/player/schema.ts';
import { memoByStem, kitHasRock, type Plan } from '../../model/plan.ts';
import type { Door } from '../../model/shape.ts';
import { spaceOf } from '../../space/space-of.ts';
import type { Agility } from './agile/index.ts';
import { ROCK_BANDS, SPECK_RADIUS } from './rock-runs.ts';

/**
 * A player in the terms of the movement model, which cuts the page into level bands. Across the page it is exact; up
 * and down it counts whole bands, always to the player's disadvantage.
 */
export interface Body {
  perCell: number;
  /** Half its width in each band that it fills, from the feet up. */
  halfWidths: number[];
  radius: number;
  /** Only in side view. */
  legs?: Legs;
  /** What water, harmful and breakable cells are to it, as three plain glyphs. */
  meets?: string;
  moves?: Agility;
}

export interface Legs {
  /** All in bands. `peak` is the true height of a jump, and `rise` as much of it as is counted on. */
  step: number;
  rise: number;
  peak: number;
  fall: number;
  /** Cells travelled in the air, in the time that a full jump takes to rise. */
  pace: number;
  /** A slope is a stair of bands, and is too steep where its treads are narrower than this. 0 without rock. */
  narrowest: number;
  /** How far a wall may move from one band to the next. */
  lean: number;
  climbs: boolean;
  drops: boolean;
}

/** Lets a body through a gap of just its own width. */
const SLIM = 1e-6;

const SPECK: Body = { perCell: ROCK_BANDS, halfWidths: [SPECK_RADIUS], radius: SPECK_RADIUS };

const powerOfTwoFrom = (least: number, power = 1): number =>
  power < least && power < 64 ? powerOfTwoFrom(least, 2 * power) : power;

function discOf({ radius }: Player, hasRock: boolean): Body {
  const perCell = hasRock || radius > 0.5 ? powerOfTwoFrom(Math.max(2, 3 / radius)) : 1;
  const count = Math.ceil(2 * radius * perCell - SLIM);
  const halfWidths = Array.from({ length: count }, (_, band) => {
    const offCentre = Math.max(0, Math.abs(band + 0.5 - count / 2) - 0.5) / perCell;
    return Math.sqrt(radius * radius - offCentre * offCentre) - SLIM;
  });
  return { perCell, halfWidths, radius: radius - SLIM };
}

function boxOf(
  { height, radius, step, slope, jump, fall = Infinity, climbs, drops }: Player,
  hasRock: boolean,
  hasHalves: boolean,
): Body {
  const gradient = tanDegrees(slope);
  const onCells = !Number.isInteger(jump.up) ? 4 : hasHalves ? 2 : 1;
  const perCell = hasRock ? powerOfTwoFrom(Math.max(4, 6 / height, Math.min(16, 1 / gradient))) : onCells;
  const bands = (cells: number) => Math.floor(cells * perCell + SLIM);
  const narrowest = hasRock ? clamp(1 / perCell / gradient, SLIM, 1) * 0.999 : 0;
  const legs: Legs = {
    step: Math.max(bands(step), Number(hasRock)),
    // Rock may lie up to a band below the line that the body is taken to stand on.
    rise: Math.max(0, bands(jump.up) - Number(hasRock)),
    peak: (jump.up || 1) * perCell,
    fall: bands(fall),
    // A box still stands with its middle a radius past the edge, at both ends of a jump.
    pace: Math.max(jump.across - 2 * radius, jump.across / 2) / 2,
    narrowest,
    lean: hasRock ? Math.max(narrowest, 1 / perCell) : 0,
    climbs,
    drops,
  };
  const halfWidths = new Array<number>(Math.ceil(height * perCell - SLIM)).fill(radius - SLIM);
  return { perCell, halfWidths, radius: radius - SLIM, legs };
}

/** A row with each cell as it is to a body. Without the ability, water and harm are hazards and the breakable is solid. */
export const rowAsMet = (row: string, { meets = '^^#' }: Body) =>
  row.replace(/[~!%]/g, (glyph) => meets['~!%'.indexOf(glyph)]);

const BODIES_KEPT = 64;
const bodies = new Map<string, Body>();

/** Plans with one player share one body, and so all that is worked out for it. */
export const bodyOf = memoByStem((plan: Plan): Body => {
  const { player, view } = plan;
  if (!player) return SPECK;
  const isOffCells = ({ at, width, facing }: Door) => (at[Number(facing[0] !== 0)] - width / 2) % 1 !== 0;
  const kit = [kitHasRock(plan), plan.pieces.some(({ shape }) => shape.doors.some(isOffCells))] as const;
  const plain = (of: Player) => (view === 'side' ? boxOf(of, ...kit) : discOf(of, kit[0]));
  const build = () => (isAgile(player) ? spaceOf(plan, 'moves').agileBody(player, plain, kit[0]) : plain(player));
  return entryOf(bodies, JSON.stringify([view, kit, { ...player, $at: 0 }]), build, BODIES_KEPT);
});
