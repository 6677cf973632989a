export { filesOf, loadRecipe } from './load.ts';
export { saveBundle, saveLevel, type SaveOptions } from './save.ts';
export { loadCampaign, saveCampaign } from './campaign.ts';
