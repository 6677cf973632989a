import { encode } from 'fast-png';
import { basename } from 'pathe';
import { composeSplat } from '../../compose/splat.ts';
import { warning } from '../../core/diagnostics.ts';
import { hashOf } from '../../core/hash.ts';
import type { OutputFile, Writer } from '../writer.ts';
import { jsonFile, writeTerrainSplat } from './terrain.ts';

/** Splat maps with a texel for each cell and four materials to an image, their textures, and a file that says which is where. */
export const writeSplat: Writer = async (writing) => {
  const { plan, level, name } = writing;
  if (level.terrain) return writeTerrainSplat(writing);
  if (!plan.pieces.some(({ shape }) => shape.masks))
    writing.warn(
      warning('no-masks', 'no piece has a mask, so the splat map is zone A all over', {
        help: 'paint `masks` on the pieces',
      }),
    );
  const { width, height, layers, planes } = composeSplat(plan.bundle, level);
  const maps = Array.from({ length: Math.ceil(planes.length / 4) }, (_, image): OutputFile => {
    const data = new Uint8Array(width * height * 4);
    planes.slice(4 * image, 4 * image + 4).forEach((plane, channel) => {
      for (let cell = 0; cell < plane.length; cell++) data[4 * cell + channel] = plane[cell];
    });
    return { path: `${name}.splat${image || ''}.png`, content: encode({ width, height, data, channels: 4, depth: 8 }) };
  });
  const textures = new Map<string, OutputFile>();
  for (const path of new Set(layers.flatMap(({ texture }) => texture ?? []))) {
    const content = await writing.files.read(path);
    // Named by its content, so that levels of many recipes can share one folder.
    if (content) textures.set(path, { path: `art/${hashOf(content).slice(0, 8)}-${basename(path)}`, content });
    else
      writing.warn(
        warning('missing-art', `the texture \`${path}\` is missing`, { file: path, help: 'put the image there' }),
      );
  }
  const listed = layers.map(({ texture, ...layer }, i) => ({
    ...layer,
    texture: texture && textures.get(texture)?.path,
    file: maps[i >> 2].path,
    channel: 'rgba'[i % 4],
  }));
  return [
    ...maps,
    jsonFile(`${name}.splat.json`, { columns: width, rows: height, unit: level.unit, layers: listed }),
    ...textures.values(),
  ];
};
