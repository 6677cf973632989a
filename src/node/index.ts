export { saveCampaign } from './save.ts';
export { filesOf, loadCampaign, loadRecipe } from './load.ts';
export { saveBundle, saveLevel, type SaveOptions } from './save.ts';
export { readSweep, type SavedSweep } from './sweep-files.ts';
export { type FindOptions, findSeeds, mergeSweeps, sweep, type SweepOptions } from './sweep.ts';
