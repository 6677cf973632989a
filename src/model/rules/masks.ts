// UNBUILT
export interface Masks {}
export interface MaskRecipeKeys {}
