export type { Files } from '../model/files.ts';
export { bakeAny } from './any.ts';
export { bake, type BakeOptions } from './bake.ts';
export { parseBundle, serializeBundle } from './bundle-file.ts';
export { bakeCampaign } from './campaign.ts';
export { checkBundle } from './check.ts';
export { recipeJsonSchema } from './json-schema.ts';
export { memoryFiles } from './memory-files.ts';
export { withSourceText } from './quote.ts';
