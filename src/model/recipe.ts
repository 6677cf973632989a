import type { View } from './directions.ts';
import type { Located } from './origin.ts';
import type { Piece } from './piece.ts';
import type { ActorRecipeKeys } from './rules/actors.ts';
import type { GraphRules, RouteRules } from './rules/assemble.ts';
import type { BiomeRecipeKeys } from './rules/biomes.ts';
import type { DecorRecipeKeys } from './rules/decor.ts';
import type { DoorRecipeKeys } from './rules/doors.ts';
import type { MaskRecipeKeys } from './rules/masks.ts';
import type { MissionRecipeKeys } from './rules/missions.ts';
import type { CaveRecipeKeys } from './rules/player.ts';
import type { ResourceRecipeKeys } from './rules/resources.ts';
import type { TerrainRecipeKeys, TerrainRules } from './rules/terrain.ts';
import type { TilesRules } from './rules/tiles.ts';
import type { WalkRules } from './rules/walk.ts';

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
