// UNBUILT
export const partPieceKeys = {};
