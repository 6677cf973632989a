/** The shortest walk over open ground, where a diagonal step counts √2. */
export const octile = (across: number, down: number) =>
  Math.max(across, down) + (Math.SQRT2 - 1) * Math.min(across, down);

/**
 * Lowers values, in place, until none is more than `rise` above the one beside it, or √2 times that across a corner.
 * From zeros among large values, that gives each cell's distance to the nearest zero.
 */
export function limitRise(values: Float32Array, width: number, rise: number): Float32Array {
  lowerAlong(values, width, rise, 1);
  lowerAlong(values, width, rise, -1);
  return values;
}

/** Lowers each cell to what those before it allow, going forward or backward through the grid. */
function lowerAlong(values: Float32Array, width: number, rise: number, way: number): void {
  const diagonal = rise * Math.SQRT2;
  const back = way * width;
  for (let row = 0, i = way > 0 ? 0 : values.length - 1; row * width < values.length; row++) {
    let last = Infinity;
    let behind = Infinity;
    let above = row ? values[i - back] : Infinity;
    for (let left = width - 1; left >= 0; left--, i += way) {
      const ahead = row && left ? values[i - back + way] : Infinity;
      last = Math.min(last + rise, Math.min(Math.min(values[i], above + rise), Math.min(behind, ahead) + diagonal));
      values[i] = last;
      behind = above;
      above = ahead;
    }
  }
}
