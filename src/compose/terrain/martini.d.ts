declare module '@mapbox/martini' {
  export default class Martini {
    constructor(gridSize: number);
    createTile(heights: Float32Array): {
      /** For each sample, how wrong the mesh is without it. `update` only ever raises these. */
      errors: Float32Array;
      update(): void;
      getMesh(maxError: number): { vertices: Uint16Array; triangles: Uint32Array };
    };
  }
}
