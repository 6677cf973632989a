// LDtk counts a tile that the image's edge cuts short. Tiled does not, and every tileset here is numbered as in Tiled.

/** How many tiles LDtk counts along a side of an image. */
export const tilesAlong = (pixels: number, side: number, { spacing, margin }: { spacing: number; margin: number }) =>
  Math.ceil((pixels - 2 * margin) / (side + spacing));

/** The id of the same tile where a row has another number of columns. */
export const renumbered = (id: number, from: number, to: number) => Math.floor(id / from) * to + (id % from);
