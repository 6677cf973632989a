// UNBUILT
export const decorPieceKeys = {};
export const decorRecipeKeys = {};
