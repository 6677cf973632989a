// Written by scripts/registry.mjs.
import { assemblePinMakers } from '../layouts/assemble/pins/make.ts';
import { terrainPinMakers } from '../layouts/terrain/pins.ts';
import { tilesPinMakers } from '../layouts/tiles/pins.ts';
import { walkPinMakers } from '../layouts/walk/pins.ts';

export const pinMakers = {
  ...assemblePinMakers,
  ...terrainPinMakers,
  ...tilesPinMakers,
  ...walkPinMakers,
};
