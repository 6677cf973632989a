// UNBUILT
export interface MissionPieceKeys {}
export interface MissionRecipeKeys {}
export interface MissionLevelKeys {}
export interface MissionBiomeKeys {}
