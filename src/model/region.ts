import type { Point } from '../core/geometry.ts';
import { memo } from '../core/memo.ts';
import type { ApartRule } from '../features/apart/schema.ts';
import type { Allotment } from '../features/inside/rules.ts';
import type { LockLayoutKeys } from '../features/locks/schema.ts';
import type { ThreatRule } from '../features/threat/schema.ts';
import type { Corridors, GraphLink, GraphRules } from '../layouts/assemble/schema.ts';
import type { TerrainRules } from '../layouts/terrain/schema.ts';
import type { Players } from '../layouts/tiles/schema.ts';
import { describers } from '../registry/region.ts';
import type { Area } from '../schema/area.ts';
import type { Level, Role } from './level.ts';
import type { Pin } from './pins.ts';
import type { LayoutRules, Recipe } from './recipe.ts';
import type { Scope } from './scopes.ts';

/** What a layout makes, beyond what the level's file holds. Later code reads this, and never the layout's kind. */
export interface Region extends LockLayoutKeys, Omit<Describer, 'describe'> {
  /** Its sections, rooms or sites, with their branches and loops. */
  areas?: Scope[];
  /** The rule for the pieces that cover what no area does. */
  fill?: Area;
  /** Nothing leads into the pieces of this role. */
  shutIn?: Role;
  /** Some of its placements may own their shape. */
  makesShapes?: boolean;
  /** No level of it has more pieces, without their parts. */
  mostPieces?: number;
  /** No level of it is smaller, in cells. */
  leastSize?: number[];
  /** The size of a base square. */
  grid?: Point;
  /** How many cells of wall two pieces may share. */
  overlap?: number;
  /** The ground under its pieces. */
  land?: TerrainRules;
  /** What becomes of a door that joins nothing. */
  unused?: GraphRules['unused'];
  /** The links that the recipe names. Where there is no list, no link may be locked, one-way or secret. */
  links?: GraphLink[];
  /** What those may grow into, until they have. */
  patterns?: GraphRules['patterns'];
  /** What lies along a link that does not say. */
  corridors?: Partial<Corridors>;
  /** The label of the edges that form one network. */
  connect?: string;
  /** How many starts it has, if it has no path. */
  players?: Players;
  /** The pieces that keep their distance along its links. */
  apart?: ApartRule[];
  /** For the areas that have none of their own. */
  threat?: ThreatRule;
  pins?: Pin[];
}

/** A layout's folder exports one for each kind, from `region.ts`. */
export interface Describer<Rules = LayoutRules> {
  /** The player passes between pieces by doors, anywhere along their edges, or over the land. Only with doors are outlines walls. */
  joins: 'doors' | 'edges' | 'land';
  /** The keys that its pins must and may have, besides those that choose a piece, and what more it asks of their values. */
  pinKeys?: { needs?: string[]; may?: string[]; fits?: Record<string, (values: never[]) => boolean> };
  /** The layout as it is inside a piece, if it can lie in one. */
  within?(layout: Rules, allotment: Allotment): Rules;
  /** The layout as it is where a portal says where it starts, and other floors what it may span, if that differs. */
  aligned?(layout: Rules, bounds?: Point): Rules | undefined;
  describe(layout: Rules): Omit<Region, keyof Describer>;
}

export type Laid = Pick<Recipe, 'layout'>;

const describerOf = ({ kind }: LayoutRules) => (describers as Record<string, Describer>)[kind];

const describe = memo((layout: LayoutRules): Region => {
  const describer = describerOf(layout);
  return { ...describer, ...describer.describe(layout) };
});

export const regionOf = ({ layout }: Laid) => describe(layout);

/** Baking asks this of a layout that has choices left, or a kind that is misspelt. */
export const joiningOf = ({ layout }: Laid) => describerOf(layout)?.joins ?? 'doors';

export const joinsByDoors = (recipe: Laid) => joiningOf(recipe) === 'doors';

export function isShutIn(plan: Laid, level: Level, index: number): boolean {
  const { role, parent } = level.pieces[index];
  return parent === undefined ? role === regionOf(plan).shutIn : isShutIn(plan, level, parent);
}

/** The indexes of the laid-out pieces that a player can get into. */
export const openPieces = (plan: Laid, level: Level): number[] =>
  [...level.pieces.keys()].filter((index) => level.pieces[index].role !== 'part' && !isShutIn(plan, level, index));
