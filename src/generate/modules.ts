// Each export is one module, and nothing else is exported. `needs.ts` says which recipes need it.
import { graph as graphLayout } from '../layout/assemble/graph.ts';
import { route as routeLayout } from '../layout/assemble/route.ts';
import { checkHiding, checkOneWay, roomPassages } from '../layout/locks/check-graph.ts';
import { locks as lockUp } from '../layout/locks/index.ts';
import { parts as nest } from '../layout/parts/index.ts';
import { withShortfall } from '../layout/parts/shortfall.ts';
import { finishable, playable, unblocked } from '../layout/playable.ts';
import { terrain as terrainLayout } from '../layout/terrain/index.ts';
import { tiles as tilesLayout } from '../layout/tiles/index.ts';
import { walk as walkLayout } from '../layout/walk/index.ts';
import { rollBiome } from '../populate/biome.ts';
import { creatures as settle } from '../populate/creatures.ts';
import { drawn as showDrawn } from '../populate/drawn.ts';
import { foliage as grow } from '../populate/foliage.ts';
import { footing, groundSpots } from '../populate/land.ts';
import { lights as light } from '../populate/lights.ts';
import { garrisons, spawners } from '../populate/missions/forces.ts';
import { rollMission } from '../populate/missions/index.ts';
import { objectives } from '../populate/missions/objectives.ts';
import { weather as forecast } from '../populate/missions/weather.ts';
import { prefabs as showPrefabs } from '../populate/prefabs.ts';
import { props as furnish } from '../populate/props.ts';
import { resources as deposit } from '../populate/resources.ts';
import { scatter } from '../populate/scatter/index.ts';
import { spawn as spawnActors } from '../populate/spawn/index.ts';
import { placeOnLand } from '../populate/spawn/land.ts';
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
