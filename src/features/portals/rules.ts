import type { Point, Vec } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import type { PortalRule } from './schema.ts';

export const portalModuleKeys = { portals: ['portals'] };

export const PORTAL_ACTOR = 'portal';

export const portalActorId = (id: string) => `${PORTAL_ACTOR}!${id}#0`;

export interface Portal {
  id: string;
  /** Where the player stands to take it, and comes back to. */
  at: Vec;
  /** The index of its piece. On open land it has none. */
  in?: number;
  /** An index into `doors`, if it stands before one. */
  door?: number;
  /** The id of the piece that draws it. */
  art?: string;
  /** It is this level's goal: the whole ends behind it. */
  onward?: true;
  /** Absent if it was left for later. */
  level?: Level;
  /** With `align`, where that level's (0, 0, 0) lies in this one. */
  origin?: Vec;
}

/** The floors that an aligned level must share its `bounds` with. */
export interface SharedFootprint {
  /** The portal, in the level that holds it. */
  at: Vec;
  /** In that level too: the height of this one's roof if it lies under, and of its floor if over. */
  height: number;
  lies: 'under' | 'over';
  /** The corners of what the other floors cover, seen from the portal. */
  min: Point;
  max: Point;
  /** The most that all may span, if one of them says. */
  bounds?: Point;
}

/** What a portal asks of the level behind it. With the seed and options, this is all that the level depends on. */
export interface Entrance {
  /** The ids of the portals that lead here from the first level. */
  way: string[];
  /** The id of the piece that draws the way back, at the start. */
  art?: string;
  /** The player can get back to the start from everywhere. */
  returns?: true;
  footprint?: SharedFootprint;
}

export interface PortalLevelKeys {
  portals?: Portal[];
  /** On a level that lies behind a portal. */
  entrance?: Entrance;
}

/** The value after a plan's own, of the option that counts floors. */
export const nextFloorOf = ({ bundle, options }: Pick<Plan, 'bundle' | 'options'>, option: string) =>
  bundle.options[option]?.[bundle.options[option].indexOf(options[option]) + 1] as string | undefined;

/** The portals that a plan's levels have, in the order of their ids. */
export const portalRulesOf = memo((plan: Plan): [string, PortalRule][] =>
  Object.entries(plan.portals ?? {})
    .filter(([, { floors }]) => floors === undefined || nextFloorOf(plan, floors) !== undefined)
    .sort(([a], [b]) => byText(a, b)),
);

export const bundleOfRule = ({ bundle }: Pick<Plan, 'bundle'>, { to }: PortalRule) =>
  to === undefined ? bundle : bundle.nested![to];
