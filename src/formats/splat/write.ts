import { basename } from 'pathe';
import { composeSplat } from '../../compose/splat.ts';
import { warning } from '../../core/diagnostics.ts';
import { hashOf } from '../../core/hash.ts';
import { jsonFile, type OutputFile, type Writer, type Writing } from '../writer.ts';
import { skinPlanes, splatImages } from './images.ts';

function groundPlanes({ plan, level, warn }: Writing) {
  const message = 'no piece has a mask, so the splat map is zone A all over';
  if (!plan.pieces.some(({ shape }) => shape.masks))
    warn(warning('no-masks', message, { help: 'paint `masks` on the pieces' }));
  return composeSplat(plan.bundle, level);
}

/** By their paths in the bundle. Each copy is named by its content, so that levels of many recipes can share one folder. */
async function copiesOf(paths: string[], { files, warn }: Writing): Promise<Map<string, OutputFile>> {
  const copies = new Map<string, OutputFile>();
  for (const path of new Set(paths)) {
    const content = await files.read(path);
    if (content) copies.set(path, { path: `art/${hashOf(content).slice(0, 8)}-${basename(path)}`, content });
    else
      warn(warning('missing-art', `the texture \`${path}\` is missing`, { file: path, help: 'put the image there' }));
  }
  return copies;
}

/** Splat maps with a texel for each cell or height sample, their textures, and a file that says which is where. */
export const writeSplat: Writer = async (writing) => {
  const { level, name } = writing;
  const { terrain, unit } = level;
  const splat = terrain ? skinPlanes(writing, { width: terrain.columns, height: terrain.rows }) : groundPlanes(writing);
  const images = splatImages<{ color: string; texture?: string }>(splat, (image) => `${name}.splat${image || ''}.png`);
  const paths = images.layers.flatMap(({ texture }) => texture ?? []);
  const textures = await copiesOf(paths, writing);
  const layers = images.layers.map((layer) => ({
    ...layer,
    texture: layer.texture && textures.get(layer.texture)?.path,
  }));
  const index = jsonFile(`${name}.splat.json`, { columns: splat.width, rows: splat.height, unit, layers });
  return [...images.files, index, ...textures.values()];
};
