// The body of which a gate's proof speaks. Where the plain model rounds against the player, this rounds for them.
import { tanDegrees } from '../../../core/maths.ts';
import type { Player } from '../../../features/player/schema.ts';
import type { Body } from '../body.ts';
import { SPECK_RADIUS } from '../rock-runs.ts';

/** Enough for a few frames of grace at an edge, and too little to add a cell to a jump of nine. */
const MARGIN = 0.1;

/** Keeps a whole number whole. */
const HAIR = 1e-6;

/** On a grid finer than cells, every band of this lies within the true disc, wherever in a band that stands. */
function discWithin(radius: number, perCell: number): number[] {
  if (perCell === 1) return [radius];
  const count = Math.max(1, Math.floor(2 * radius * perCell) - 1);
  return Array.from({ length: count }, (_, band) => {
    const offCentre = (Math.abs(band + 0.5 - count / 2) + 1) / perCell;
    return Math.max(SPECK_RADIUS, Math.sqrt(Math.max(0, radius * radius - offCentre * offCentre)));
  });
}

/** `weaker` is the same player's ordinary body, whose bands this keeps. */
export function strongerBody(player: Player, weaker: Body, hasRock: boolean): Body {
  const { margin = MARGIN, jump, climbs, crawl = Infinity, fall = Infinity } = player;
  const [more, less] = [1 + margin, 1 - margin];
  const { perCell, legs } = weaker;
  const radius = Math.max(SPECK_RADIUS, player.radius * less - HAIR);
  const moves = {
    ...weaker.moves!,
    dash: weaker.moves!.dash * more,
    // It crawls wherever it goes, and still jumps and reaches as if it stood.
    crawl: undefined,
    bound: {
      hasRock,
      climbs,
      gradient: tanDegrees(Math.min(89.9, player.slope * more)),
      leap: jump.up * more * perCell,
      overhang: player.radius * more - radius,
      grasp: [player.radius * more + 0.01, Math.ceil(player.height * more * perCell) - 1] as [number, number],
    },
  };
  if (!legs) return { ...weaker, radius, halfWidths: discWithin(radius, perCell), moves };
  // Cells fill whole bands. Rock does not, so only the bands that lie wholly within the body are sure to be free.
  const height = Math.min(player.height, crawl) * less * perCell;
  const bands = Math.max(1, hasRock ? Math.floor(height) - 1 : Math.ceil(height - HAIR));
  const hasAirMoves = moves.airJumps || moves.dash;
  return {
    ...weaker,
    radius,
    halfWidths: new Array<number>(bands).fill(radius),
    moves,
    legs: {
      ...legs,
      step: Math.floor(player.step * more * perCell + HAIR) + 2 * Number(hasRock),
      rise: Math.floor(jump.up * more * perCell + HAIR) + Number(hasRock),
      peak: (jump.up * more || 1) * perCell,
      // In some games a move in the air breaks a fall.
      fall: hasAirMoves ? Infinity : Math.ceil(fall * more * perCell) + 1,
      // Who cannot jump still runs off an edge at some pace.
      pace: (Math.max(jump.across, 1) * more) / 2,
      // Its survey finds steep rock and holds on walls by rules of its own.
      narrowest: 0,
      climbs: false,
    },
  };
}
