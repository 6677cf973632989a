export { createGenerator, type LevelGenerator } from './generate/generator.ts';
export * from './registry/modules.ts';
export { type ModuleName, modulesFor } from './generate/needs.ts';
