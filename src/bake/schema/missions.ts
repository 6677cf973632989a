// UNBUILT
export const missionPieceKeys = {};
export const missionRecipeKeys = {};
export const missionBiomeKeys = {};
