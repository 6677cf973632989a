// What only some players can do, and the stronger bound of any player. It is the module `moves`.
import type { Player } from '../../../features/player/schema.ts';
import { GLYPHS } from '../../../model/shape.ts';
import type { Body } from '../body.ts';
import type { RunField } from '../field.ts';
import type { Survey } from '../survey.ts';
import type { Tread } from '../treads.ts';
import { SideSurvey } from './side.ts';
import { strongerBody } from './stronger.ts';
import { TopSurvey } from './top.ts';

export interface Agility {
  survey(body: Body, field: RunField, marks: Tread[]): Survey;
  airJumps: number;
  /** In cells. */
  dash: number;
  wallJumps: boolean;
  /** How many bands the body fills when it crawls, if that is fewer. */
  crawl?: number;
  /** Only of the stronger bound. */
  bound?: Bound;
}

export interface Bound {
  hasRock: boolean;
  climbs: boolean;
  /** Of the steepest rock that it stands on. */
  gradient: number;
  /** The height of a jump, in bands. */
  leap: number;
  /** How much further out over an edge it stands than its slim body would. */
  overhang: number;
  /** How far aside, in cells, and up, in bands, from the middle of its feet it can catch hold of a ladder. */
  grasp: [aside: number, up: number];
}

const survey: Agility['survey'] = (body, field, marks) => new (body.legs ? SideSurvey : TopSurvey)(body, field, marks);

/** Lets a body through a gap of just its own height. */
const SLIM = 1e-6;

/** `plain` gives the body of a player who can do none of this. */
export function agileBody(player: Player, plain: (player: Player) => Body, hasRock: boolean): Body {
  const { airJumps = 0, dash = 0, wallJumps = false, crawl = Infinity, swims, survives, breaks, isStronger } = player;
  const upright = plain(player);
  const { legs } = upright;
  // From above there is no reason ever to stand up.
  const stated = legs ? player : { ...player, radius: Math.min(player.radius, crawl / 2) };
  const body = legs ? upright : plain(stated);
  const { open, solid, ladder, hazard } = GLYPHS;
  // To swim is to climb every way. What can be broken may also be left, to stand on or to jump off.
  const meets = [swims ? ladder : hazard, survives ? open : hazard, breaks ? (isStronger ? ladder : open) : solid];
  const low = Math.ceil(crawl * body.perCell - SLIM);
  const moves = { survey, airJumps, dash, wallJumps, crawl: legs && low < body.halfWidths.length ? low : undefined };
  const agile = { ...body, meets: meets.join(''), moves };
  return isStronger ? strongerBody(stated, agile, hasRock) : agile;
}
