import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { loadResource } from '../resources.ts';
import type { Raster } from '../writer.ts';
import { encodePng } from './encode.ts';

let font: Promise<Uint8Array> | undefined;

/** resvg starts once in a process, and the program may have started it for itself. */
function unlessStarted(error: Error): void {
  if (!error.message.startsWith('Already initialized')) throw error;
}

/** Draws one of our own diagrams, which are opaque and refer to no other file. */
export async function rasterize(svg: string): Promise<Raster> {
  const renderer = font ? undefined : await loadResource('renderer');
  font ??= initWasm(renderer!)
    .catch(unlessStarted)
    .then(() => loadResource('font'));
  const drawing = new Resvg(svg, { font: { fontBuffers: [await font], defaultFontFamily: 'Inter' } });
  const image = drawing.render();
  const raster = { width: image.width, height: image.height, data: image.pixels };
  image.free();
  drawing.free();
  return raster;
}

export const svgToPng = async (svg: string) => encodePng(await rasterize(svg));
