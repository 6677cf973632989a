import type { View } from './directions.ts';
import type { Located } from './origin.ts';
import type { Piece } from './piece.ts';
import type { ActorRecipeKeys } from '../features/spawn/rules.ts';
import type { GraphRules, RouteRules } from '../layouts/assemble/rules.ts';
import type { BiomeRecipeKeys } from '../features/biomes/rules.ts';
import type { DecorRecipeKeys } from '../features/decor/rules.ts';
import type { DoorRecipeKeys } from './door-types.ts';
import type { MaskRecipeKeys } from '../features/masks/rules.ts';
import type { MissionRecipeKeys } from '../features/missions/rules.ts';
import type { CaveRecipeKeys } from '../features/player/rules.ts';
import type { ResourceRecipeKeys } from '../features/resources/rules.ts';
import type { TerrainRecipeKeys, TerrainRules } from '../layouts/terrain/rules.ts';
import type { TilesRules } from '../layouts/tiles/rules.ts';
import type { WalkRules } from '../layouts/walk/rules.ts';

export type LayoutRules = RouteRules | GraphRules | WalkRules | TilesRules | TerrainRules;

/** A recipe with nothing left to decide: no `by`, `pick`, `when` or `chance`, and all defaults filled in. */
export interface Recipe<Layout extends LayoutRules = LayoutRules>
  extends
    Located,
    ActorRecipeKeys,
    BiomeRecipeKeys,
    CaveRecipeKeys,
    DecorRecipeKeys,
    DoorRecipeKeys,
    MaskRecipeKeys,
    MissionRecipeKeys,
    ResourceRecipeKeys,
    TerrainRecipeKeys {
  view: View;
  /** Metres a cell. */
  unit: number;
  /** In the order of their ids. */
  pieces: Piece[];
  sets: Record<string, string[]>;
  layout: Layout;
  /** Stages with a seed of their own. */
  seeds?: Record<string, string>;
  data?: unknown;
}
