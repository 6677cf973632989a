// UNBUILT
export interface Player {
  /** The steepest ground that can be walked, in degrees. */
  slope: number;
}
export interface SurfaceNeeds {
  surface?: 'floor' | 'wall' | 'ceiling';
  clearance?: number;
  ribbon?: 'player' | 'front' | 'back';
}
export interface CaveRecipeKeys {
  player?: Player;
}
export interface CaveBiomeKeys {}
