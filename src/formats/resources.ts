import { refuseInput } from '../core/diagnostics.ts';

/** The files of installed packages that drawing a diagram as pixels needs. */
export const RESOURCES = {
  renderer: '@resvg/resvg-wasm/index_bg.wasm',
  font: '@fontsource/inter/files/inter-latin-500-normal.woff2',
} as const;

type Loader = (resource: keyof typeof RESOURCES) => Promise<Uint8Array>;

let loader: Loader | undefined;

/** In a browser, says how to get the bytes of each of `RESOURCES`. In Node, `loadRecipe` does it. */
export function provideResources(load: Loader): void {
  loader = load;
}

export const loadResource: Loader = async (resource) => {
  if (loader) return loader(resource);
  const help = 'call `provideResources` from levelwright/formats first, or write `svg`';
  refuseInput('missing-resource', `drawing a diagram as pixels needs \`${RESOURCES[resource]}\``, help);
};
