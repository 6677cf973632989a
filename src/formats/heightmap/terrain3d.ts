// Godot has no terrain of its own, so this is for its Terrain3D add-on.
import { terrainOf } from '../../compose/terrain/queries.ts';
import { warning } from '../../core/diagnostics.ts';
import { clamp, tidy } from '../../core/maths.ts';
import { rgbaOf } from '../color.ts';
import { encodePng } from '../png/encode.ts';
import { skinPlanes, splatImages } from '../splat/images.ts';
import { jsonFile, type Raster, type Writer } from '../writer.ts';
import { exrOf } from './exr.ts';
import { metresOf, rawOf } from './write.ts';

type Skin = ReturnType<typeof skinPlanes>;

/** Its regions lie 16 to each side of the origin, and the land keeps to one quarter so that its corner is there. */
const [REGION_SIZES, REGIONS] = [[256, 512, 1024, 2048], 16];

/** In metres. It takes no others. */
const [NEAREST, FURTHEST] = [0.25, 100];

/** For each sample, the two strongest layers and the share of the second, in the bits of its control map. */
function controlWords({ width, height, planes }: Skin): Uint32Array {
  const words = new Uint32Array(width * height);
  for (let texel = 0; texel < words.length; texel++) {
    let [base, overlay, most, next] = [0, 0, 0, 0];
    for (let layer = 0; layer < planes.length; layer++) {
      const weight = planes[layer][texel];
      if (weight > most) [base, overlay, most, next] = [layer, base, weight, most];
      else if (weight > next) [overlay, next] = [layer, weight];
    }
    words[texel] = (base << 27) | ((next ? overlay : base) << 22) | (Math.round((255 * next) / (most + next)) << 14);
  }
  return words;
}

/** It reads alpha as roughness, which a half leaves as it is. */
function colorMap({ width, height, layers, planes }: Skin): Raster {
  const colors = layers.map(({ color }) => rgbaOf(color));
  const data = new Uint8Array(4 * width * height).fill(128);
  for (let texel = 0; texel < width * height; texel++) {
    for (let channel = 0; channel < 3; channel++) {
      let total = 0;
      for (let layer = 0; layer < planes.length; layer++) total += planes[layer][texel] * colors[layer][channel];
      data[4 * texel + channel] = total / 255 + 0.5;
    }
  }
  return { width, height, data };
}

export const writeGodot: Writer = async (writing) => {
  const folder = `${writing.name}.godot`;
  const terrain = terrainOf(writing.level);
  const { columns, rows } = terrain;
  const skin = skinPlanes(writing, { width: columns, height: rows });
  const { files, layers } = splatImages(skin, (image) => `${folder}/splat${image}.png`);
  const { spacing, min, max, water } = metresOf(writing.level);
  const vertexSpacing = clamp(spacing, NEAREST, FURTHEST);
  const scale = vertexSpacing / spacing;
  if (scale !== 1) {
    const message = `Terrain3D cannot space heights ${spacing} m apart, so it gets the land at ${tidy(scale)} times its size`;
    writing.warn(warning('rescaled', message, { help: `keep \`spacing\` within ${NEAREST} to ${FURTHEST} m` }));
  }
  const settings = {
    regionSize: REGION_SIZES.find((size) => size * REGIONS >= Math.max(columns, rows)),
    vertexSpacing,
    heightmap: 'heights.r16',
    controlMap: 'control.exr',
    colorMap: 'color.png',
    importPosition: [0, 0],
    importScale: tidy(scale),
    heightOffset: 0,
    r16Range: [min, max],
    r16Size: [columns, rows],
    water: water && tidy(water * scale),
    layers: layers.map((layer, textureId) => ({ ...layer, textureId })),
  };
  return [
    { path: `${folder}/heights.r16`, content: rawOf(terrain) },
    { path: `${folder}/control.exr`, content: exrOf(controlWords(skin), columns, rows) },
    { path: `${folder}/color.png`, content: encodePng(colorMap(skin)) },
    ...files,
    jsonFile(`${folder}/import.json`, settings),
  ];
};
