import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

export const EXAMPLES = ['crypt', 'keep', 'side-mission', 'mines', 'survival', 'cave-trek', 'bunker', 'planet'];

/** What a bundler makes of an entry that imports the built package: a script that sets `shipped`. */
export async function shipped(contents) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL('..', import.meta.url)) },
    bundle: true,
    minify: true,
    format: 'iife',
    globalName: 'shipped',
    write: false,
    metafile: true,
  });
  const [{ text, contents: bytes }] = outputFiles;
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  return {
    text,
    minified: bytes.length,
    gzipped: gzipSync(bytes, { level: 9 }).length,
    packages: [
      ...new Set(
        inputs.flatMap(([path, { bytesInOutput }]) => (bytesInOutput && /node_modules\/([^/]+)/.exec(path)?.[1]) || []),
      ),
    ].sort(),
  };
}

export const shippedWhole = () => shipped("export { generate } from 'levelwright';");

export const shippedWith = (modules) =>
  shipped(`import { createGenerator, ${modules} } from 'levelwright/modules';
    export const { generate } = createGenerator({ ${modules} });`);
