// UNBUILT
export interface DecorPieceKeys {}
export interface DecorRecipeKeys {}
export interface DecorLevelKeys {}
