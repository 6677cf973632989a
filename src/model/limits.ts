/** Input past these is refused before anything is allocated. docs/limits.md lists them for users. */
export const LIMITS = {
  fileBytes: 256 * 1024 * 1024,
  recipeBytes: 16 * 1024 * 1024,
  inflatedBytes: 256 * 1024 * 1024,
  /** Of mappings, lists, groups, parts and files that name other files. */
  nesting: 64,
  /** Recipes in a row, each within or behind the last. */
  recipeDepth: 16,
  /** In one bundle. One that several others name counts for each. */
  nestedRecipes: 256,
  /** A level and all those behind its portals. */
  levels: 256,
  wholePieces: 1_000_000,
  aliases: 10_000,
  kitPieces: 20_000,
  pieceSide: 4096,
  pieceDoors: 20_000,
  levelPieces: 300_000,
  /** In one composed grid. */
  levelCells: 256 * 1024 * 1024,
  actors: 1_000_000,
  coordinate: 1_000_000,
  picturePixels: 256 * 1024 * 1024,
  seedLength: 1000,
} as const;
