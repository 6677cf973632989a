// UNBUILT
export const resourceRecipeKeys = {};
