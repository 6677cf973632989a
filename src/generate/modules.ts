// Each export is one module, and nothing else is exported. `needs.ts` says which recipes need it.
import { graph as graphLayout } from '../layouts/assemble/graph/index.ts';
import { route as routeLayout } from '../layouts/assemble/route/index.ts';
import { checkHiding, checkOneWay, roomPassages } from '../features/locks/check-graph.ts';
import { locks as lockUp } from '../features/locks/index.ts';
import { parts as nest } from '../features/parts/index.ts';
import { withShortfall } from '../features/parts/shortfall.ts';
import { finishable, playable, unblocked } from '../features/player/index.ts';
import { terrain as terrainLayout } from '../layouts/terrain/index.ts';
import { tiles as tilesLayout } from '../layouts/tiles/index.ts';
import { walk as walkLayout } from '../layouts/walk/index.ts';
import { rollBiome } from '../features/biomes/index.ts';
import { creatures as settle } from '../features/creatures/index.ts';
import { drawn as showDrawn } from '../features/drawn/index.ts';
import { foliage as grow } from '../features/foliage/index.ts';
import { footing, groundSpots } from '../layouts/terrain/standing.ts';
import { lights as light } from '../features/decor/lights.ts';
import { garrisons, spawners } from '../features/forces/index.ts';
import { rollMission } from '../features/missions/index.ts';
import { objectives } from '../features/missions/objectives.ts';
import { weather as forecast } from '../features/weather/index.ts';
import { prefabs as showPrefabs } from '../features/masks/prefabs.ts';
import { props as furnish } from '../features/decor/props.ts';
import { resources as deposit } from '../features/resources/index.ts';
import { scatter } from '../layouts/terrain/scatter/index.ts';
import { spawn as spawnActors } from '../features/spawn/index.ts';
import { placeOnLand } from '../features/spawn/land.ts';
import {
  barriers as inTheWay,
  boxes as inBoxes,
  parts as inParts,
  player as movement,
  surfaces as onSurfaces,
  tiles as onTiles,
} from '../space/modules.ts';
import { explain } from './explain.ts';

export const route = { layout: routeLayout };
export const graph = { layout: graphLayout, lockChecks: { checkHiding, checkOneWay, roomPassages } };
export const walk = { layout: walkLayout };
export const tiles = { layout: tilesLayout, space: onTiles };
export const terrain = { layout: terrainLayout, stages: [footing, scatter], groundSpots, placeOnLand };

export const barriers = { space: inTheWay };
export const biomes = { rollBiome };
export const boxes = { space: inBoxes };
export const creatures = { stages: [settle] };
export const drawn = { stages: [showDrawn] };
export const foliage = { stages: [grow] };
export const lights = { stages: [light] };
export const locks = { stages: [lockUp] };
export const missions = { rollMission, stages: [spawners, objectives, garrisons] };
export const parts = { stages: [nest], space: inParts, withShortfall };
export const player = { stages: [playable, finishable, unblocked], space: movement };
export const prefabs = { stages: [showPrefabs] };
export const props = { stages: [furnish] };
export const reasons = { explain };
export const resources = { stages: [deposit] };
export const spawn = { stages: [spawnActors] };
export const surfaces = { space: onSurfaces };
export const weather = { stages: [forecast] };
