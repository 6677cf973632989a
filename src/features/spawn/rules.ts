export const spawnModuleKeys = { spawn: ['**.spawn'] };
