export { filesOf, loadRecipe } from './load.ts';
export { saveBundle, saveLevel, type SaveOptions } from './save.ts';
