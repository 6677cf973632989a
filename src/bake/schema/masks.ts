// UNBUILT
export const maskShapeKeys = {};
export const maskRecipeKeys = {};
