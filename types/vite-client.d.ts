// What `levelwright/vite` makes of an import. Name `levelwright/vite/client` under `types` in tsconfig.json.

declare module '*?bundle' {
  const bundle: import('levelwright').Bundle;
  export default bundle;
  /** Holds only the code that this recipe needs. */
  export const generator: import('levelwright/modules').LevelGenerator;
  /** The address of each of the bundle's `assets`. */
  export const art: Record<string, string>;
  /** Fetches the art, for `writeLevel`. */
  export const files: import('levelwright/bake').Files;
}

declare module '*?campaign' {
  const campaign: import('levelwright').Campaign;
  export default campaign;
  /** Holds only the code that its recipes need. */
  export const generator: import('levelwright/modules').LevelGenerator;
  /** The address of each of its bundles' `assets`. */
  export const art: Record<string, string>;
  /** Fetches the art, for `writeLevel`. */
  export const files: import('levelwright/bake').Files;
}
