// UNBUILT
export interface PartPieceKeys {}
