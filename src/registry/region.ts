// Written by scripts/registry.mjs.
import { assembleDescribers } from '../layouts/assemble/region.ts';
import { terrainDescribers } from '../layouts/terrain/region.ts';
import { tilesDescribers } from '../layouts/tiles/region.ts';
import { walkDescribers } from '../layouts/walk/region.ts';

export const describers = {
  ...assembleDescribers,
  ...terrainDescribers,
  ...tilesDescribers,
  ...walkDescribers,
};
