import { type Diagnostic, LevelError } from '../core/diagnostics.ts';
import { type Bundle, withNested } from '../model/bundle.ts';
import type { Files } from '../model/files.ts';
import { imagesOf } from '../model/tilesets.ts';

/** Warns of each image from which no picture could be drawn. Baking only looks whether it is there, which is quicker. */
export async function checkImages(bundles: Bundle[], files: Files): Promise<Diagnostic[]> {
  const { decodeImage } = await import('../formats/png/decode.ts');
  const ofTilesets = bundles.flatMap(withNested).flatMap(({ tilesets }) => tilesets.flatMap(imagesOf));
  // A mesh's textures are only copied, and may be of any kind.
  const others = bundles.flatMap(({ assets }) => assets).filter((path) => /\.(png|jpe?g)$/i.test(path));
  const found: Diagnostic[] = [];
  for (const path of new Set([...ofTilesets.map((image) => image.path), ...others])) {
    try {
      const bytes = await files.read(path);
      if (bytes) decodeImage(bytes, path);
    } catch (error) {
      if (!(error instanceof LevelError)) throw error;
      found.push(...error.diagnostics.map((each): Diagnostic => ({ ...each, kind: 'warning' })));
    }
  }
  return found;
}
