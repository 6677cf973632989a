// Written by scripts/registry.mjs.
import { routeLayoutSchema, graphLayoutSchema } from '../layouts/assemble/schema.ts';
import { terrainLayoutSchema, terrainRecipeKeys, terrainPieceKeys } from '../layouts/terrain/schema.ts';
import { tilesLayoutSchema, tilesPieceKeys } from '../layouts/tiles/schema.ts';
import { walkLayoutSchema } from '../layouts/walk/schema.ts';
import { abilityRecipeKeys } from '../features/abilities/schema.ts';
import { biomeRecipeKeys } from '../features/biomes/schema.ts';
import { creatureRecipeKeys } from '../features/creatures/schema.ts';
import { decorRecipeKeys, decorPieceKeys } from '../features/decor/schema.ts';
import { forceRecipeKeys, forcePieceKeys } from '../features/forces/schema.ts';
import { maskRecipeKeys } from '../features/masks/schema.ts';
import { missionRecipeKeys, missionPieceKeys } from '../features/missions/schema.ts';
import { playerRecipeKeys } from '../features/player/schema.ts';
import { portalRecipeKeys } from '../features/portals/schema.ts';
import { resourceRecipeKeys } from '../features/resources/schema.ts';
import { rockRecipeKeys } from '../features/rock/schema.ts';
import { actorRecipeKeys } from '../features/spawn/schema.ts';
import { weatherRecipeKeys } from '../features/weather/schema.ts';
import { insidePieceKeys } from '../features/inside/schema.ts';
import { partPieceKeys } from '../features/parts/schema.ts';

export const layoutSchemas = [
  routeLayoutSchema,
  graphLayoutSchema,
  terrainLayoutSchema,
  tilesLayoutSchema,
  walkLayoutSchema,
] as const;

export const recipeKeys = {
  ...terrainRecipeKeys,
  ...abilityRecipeKeys,
  ...biomeRecipeKeys,
  ...creatureRecipeKeys,
  ...decorRecipeKeys,
  ...forceRecipeKeys,
  ...maskRecipeKeys,
  ...missionRecipeKeys,
  ...playerRecipeKeys,
  ...portalRecipeKeys,
  ...resourceRecipeKeys,
  ...rockRecipeKeys,
  ...actorRecipeKeys,
  ...weatherRecipeKeys,
};

export const pieceKeys = {
  ...terrainPieceKeys,
  ...tilesPieceKeys,
  ...decorPieceKeys,
  ...forcePieceKeys,
  ...insidePieceKeys,
  ...missionPieceKeys,
  ...partPieceKeys,
};
