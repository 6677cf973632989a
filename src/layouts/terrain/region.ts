import type { Describer } from '../../model/region.ts';
import { areasAlong } from '../shared/region.ts';
import type { TerrainRules } from './schema.ts';

const terrain: Describer<TerrainRules> = {
  joins: 'land',
  pinKeys: { needs: ['area', 'at'], fits: { at: (at) => at.length === 2 } },
  describe: (land) => ({
    land,
    leastSize: land.size,
    pins: land.pins,
    areas: land.sites.map((site) => ({
      ...areasAlong(site, 'site', site.id, { certain: site.count[0] > 0 })[0],
      takes: site.use ? [site] : [],
      most: 1,
    })),
  }),
};

export const terrainDescribers = { terrain };
