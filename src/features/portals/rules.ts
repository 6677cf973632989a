import type { Point, Vec } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import { type Bundle, withNested } from '../../model/bundle.ts';
import { type Actor, type Level, pickupsIn } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import type { PortalRule } from './schema.ts';

export const portalModuleKeys = { portals: ['portals'], waysBack: ['portals&player'] };

export const PORTAL_ACTOR = 'portal';

export const portalActorId = (id: string) => `${PORTAL_ACTOR}!${id}#0`;

/** A key or an ability. */
export type Pickup = Pick<Actor, 'opens' | 'gives'>;

export const nameOfPickup = ({ opens, gives }: Pickup) => (opens ?? gives)!;

export const includesPickup = (pickups: Pickup[] | undefined, { opens, gives }: Pickup) =>
  pickups?.some((each) => each.opens === opens && each.gives === gives) ?? false;

export interface Portal {
  id: string;
  /** Where the player stands to take it, and comes back to. */
  at: Vec;
  /** The index of its piece. On open land it has none. */
  in?: number;
  /** An index into `doors`, if it stands before one. */
  door?: number;
  /** What is found in this level and used behind it, and the other way round. */
  carry?: Pickup[];
  fetch?: Pickup[];
  /** There are objectives behind it. */
  mission?: true;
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

export interface FoundAbility {
  name: string;
  /** Its keys of `player`. */
  adds: NonNullable<Plan['abilities']>[string];
}

/** What a portal asks of the level behind it. With the seed and options, this is all that the level depends on. */
export interface Entrance {
  /** The ids of the portals that lead here from the first level. */
  way: string[];
  /** What is found in the levels before, and what they need from this one. */
  carry?: Pickup[];
  fetch?: Pickup[];
  /** All that the player may have found in the levels before, and behind their other portals. */
  abilities?: FoundAbility[];
  /** The player can get back to the start from everywhere. */
  returns?: true;
  footprint?: SharedFootprint;
}

export interface PortalLevelKeys {
  portals?: Portal[];
  /** On a level that lies behind a portal. */
  entrance?: Entrance;
  /** The keys and abilities that lie in other levels, each at the portal or start that leads to it. They are not drawn. */
  elsewhere?: Actor[];
}

/** The value after a plan's own, of the option that counts floors. */
export const nextFloorOf = ({ bundle, options }: Pick<Plan, 'bundle' | 'options'>, option: string) =>
  bundle.options[option]?.[bundle.options[option].indexOf(options[option]) + 1] as string | undefined;

/** The portals that a plan's levels have, in the order of their ids. */
export const portalRulesOf = /* @__PURE__ */ memo((plan: Plan): [string, PortalRule][] =>
  Object.entries(plan.portals ?? {})
    .filter(([, { floors }]) => floors === undefined || nextFloorOf(plan, floors) !== undefined)
    .sort(([a], [b]) => byText(a, b)),
);

/** The portal through which a key or ability is fetched. */
export const fetcherOf = (plan: Plan, name: string) =>
  portalRulesOf(plan).find(([, { fetch }]) => fetch?.includes(name))?.[1];

export const bundleOfRule = ({ bundle }: Pick<Plan, 'bundle'>, { to }: PortalRule) =>
  to === undefined ? bundle : bundle.nested![to];

export const hasObjectives = /* @__PURE__ */ memo((bundle: Bundle) =>
  withNested(bundle).some(({ recipe }) => 'objectives' in recipe),
);

/** The keys and abilities that other levels need from this one. */
export const wantedBeyond = ({ portals = [], entrance }: Level): Pickup[] => [
  ...portals.flatMap(({ carry = [] }) => carry),
  ...(entrance?.fetch ?? []),
];

/** Whether a key lies in a level only for the locks of others. */
export const isForOthers = (level: Level, { opens }: Pickup) =>
  wantedBeyond(level).some((each) => each.opens === opens) && !level.links.some(({ lock }) => lock === opens);

/** A point that the player must be able to get to from everywhere. */
export interface Hub extends Pick<Actor, 'at' | 'in'> {
  title: string;
  /** What is got there is taken through a portal, so nothing from behind a portal may be needed to get there. */
  isCarried?: boolean;
}

export function hubsOf(level: Level): Hub[] {
  const { entrance, portals = [], start, path } = level;
  const back = { title: 'the way back', at: start!, in: path.at(0), isCarried: entrance?.carry !== undefined };
  const pickups = pickupsIn(level)
    .filter((pickup) => includesPickup(wantedBeyond(level), pickup))
    .map((pickup) => ({
      title: `${pickup.opens === undefined ? '' : 'the key of '}\`${nameOfPickup(pickup)}\``,
      at: pickup.at,
      in: pickup.in,
      isCarried: portals.some(({ carry }) => includesPickup(carry, pickup)),
    }));
  const needed = portals.filter(({ carry = entrance?.carry, fetch, mission }) => mission ?? (carry && fetch));
  return [
    ...(entrance?.returns ? [back] : []),
    ...pickups,
    ...needed.map(({ id, at, in: home }) => ({ title: `the portal \`${id}\``, at, in: home })),
  ];
}
