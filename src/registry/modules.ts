// What a game can ship or leave out, a line for each. The other lists here are written by scripts/registry.mjs.
export { route } from '../layouts/assemble/route/index.ts';
export { graph } from '../layouts/assemble/graph/index.ts';
export { carve } from '../layouts/carve/index.ts';
export { flows } from '../layouts/flows/index.ts';
export { walk } from '../layouts/walk/index.ts';
export { tiles } from '../layouts/tiles/index.ts';
export { terrain } from '../layouts/terrain/index.ts';

export { abilities } from '../features/abilities/index.ts';
export { biomes } from '../features/biomes/index.ts';
export { barriers, boxes, surfaces } from '../features/spots/index.ts';
export { creatures } from '../features/creatures/index.ts';
export { depth } from '../features/depth/index.ts';
export { drawn } from '../features/drawn/index.ts';
export { foliage } from '../features/foliage/index.ts';
export { lights } from '../features/decor/lights.ts';
export { locks } from '../features/locks/index.ts';
export { missions } from '../features/missions/index.ts';
export { parts } from '../features/parts/index.ts';
export { moves, player } from '../features/player/index.ts';
export { prefabs } from '../features/masks/prefabs.ts';
export { props } from '../features/decor/props.ts';
export { reasons } from '../layouts/assemble/reasons/index.ts';
export { resources } from '../features/resources/index.ts';
export { spacing } from '../features/apart/index.ts';
export { spawn } from '../features/spawn/index.ts';
export { threat } from '../features/threat/index.ts';
export { weather } from '../features/weather/index.ts';
