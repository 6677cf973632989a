// Written by scripts/registry.mjs.
import { graphVerifier } from '../layouts/assemble/verify/graph.ts';
import { assembleVerifier } from '../layouts/assemble/verify/index.ts';
import { routeVerifier } from '../layouts/assemble/verify/route.ts';
import { carveVerifier } from '../layouts/carve/verify.ts';
import { flowVerifier } from '../layouts/flows/verify.ts';
import { terrainVerifier } from '../layouts/terrain/verify/index.ts';
import { scatterVerifier } from '../layouts/terrain/verify/scatter.ts';
import { tilesVerifier } from '../layouts/tiles/verify.ts';
import { walkVerifier } from '../layouts/walk/verify.ts';
import { abilityVerifier } from '../features/abilities/verify.ts';
import { apartVerifier } from '../features/apart/verify.ts';
import { biomeVerifier } from '../features/biomes/verify.ts';
import { decorVerifier } from '../features/decor/verify.ts';
import { depthVerifier } from '../features/depth/verify.ts';
import { foliageVerifier } from '../features/foliage/verify.ts';
import { forceVerifier } from '../features/forces/verify.ts';
import { insideVerifier } from '../features/inside/verify.ts';
import { lockVerifier } from '../features/locks/verify.ts';
import { prefabVerifier } from '../features/masks/verify.ts';
import { objectiveVerifier } from '../features/missions/verify/index.ts';
import { tourVerifier } from '../features/missions/verify/tour.ts';
import { partVerifier } from '../features/parts/verify.ts';
import { portalVerifier } from '../features/portals/verify.ts';
import { resourceVerifier } from '../features/resources/verify/index.ts';
import { actorVerifier } from '../features/spawn/verify/index.ts';
import { threatVerifier } from '../features/threat/verify.ts';
import { weatherVerifier } from '../features/weather/verify.ts';

export const verifiers = [
  graphVerifier,
  assembleVerifier,
  routeVerifier,
  carveVerifier,
  flowVerifier,
  terrainVerifier,
  scatterVerifier,
  tilesVerifier,
  walkVerifier,
  abilityVerifier,
  apartVerifier,
  biomeVerifier,
  decorVerifier,
  depthVerifier,
  foliageVerifier,
  forceVerifier,
  insideVerifier,
  lockVerifier,
  prefabVerifier,
  objectiveVerifier,
  tourVerifier,
  partVerifier,
  portalVerifier,
  resourceVerifier,
  actorVerifier,
  threatVerifier,
  weatherVerifier,
] as const;
