export const foliageModuleKeys = { foliage: ['biomes.*.foliage'] };
