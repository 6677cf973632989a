export const creatureModuleKeys = { creatures: ['creatures'] };
