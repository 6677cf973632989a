// UNBUILT
export interface ResourceRecipeKeys {}
export interface ResourceLevelKeys {}
