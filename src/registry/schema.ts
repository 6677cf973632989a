// Written by scripts/registry.mjs.
import { routeLayoutSchema } from '../layouts/assemble/schema.ts';
import { graphLayoutSchema } from '../layouts/assemble/schema.ts';
import { terrainLayoutSchema } from '../layouts/terrain/schema.ts';
import { tilesLayoutSchema } from '../layouts/tiles/schema.ts';
import { walkLayoutSchema } from '../layouts/walk/schema.ts';
import { terrainRecipeKeys } from '../layouts/terrain/schema.ts';
import { biomeRecipeKeys } from '../features/biomes/schema.ts';
import { creatureRecipeKeys } from '../features/creatures/schema.ts';
import { decorRecipeKeys } from '../features/decor/schema.ts';
import { forceRecipeKeys } from '../features/forces/schema.ts';
import { maskRecipeKeys } from '../features/masks/schema.ts';
import { missionRecipeKeys } from '../features/missions/schema.ts';
import { playerRecipeKeys } from '../features/player/schema.ts';
import { resourceRecipeKeys } from '../features/resources/schema.ts';
import { rockRecipeKeys } from '../features/rock/schema.ts';
import { actorRecipeKeys } from '../features/spawn/schema.ts';
import { weatherRecipeKeys } from '../features/weather/schema.ts';
import { terrainPieceKeys } from '../layouts/terrain/schema.ts';
import { tilesPieceKeys } from '../layouts/tiles/schema.ts';
import { decorPieceKeys } from '../features/decor/schema.ts';
import { forcePieceKeys } from '../features/forces/schema.ts';
import { missionPieceKeys } from '../features/missions/schema.ts';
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
  ...biomeRecipeKeys,
  ...creatureRecipeKeys,
  ...decorRecipeKeys,
  ...forceRecipeKeys,
  ...maskRecipeKeys,
  ...missionRecipeKeys,
  ...playerRecipeKeys,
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
  ...missionPieceKeys,
  ...partPieceKeys,
};
