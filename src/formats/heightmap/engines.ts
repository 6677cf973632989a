// Each writer gives a folder: heights at a size that the engine takes, the skin's weights, and the import settings.
import { encode } from 'fast-png';
import { terrainOf } from '../../compose/terrain/queries.ts';
import { warning } from '../../core/diagnostics.ts';
import { clamp, tidy } from '../../core/maths.ts';
import { skinPlanes, splatImages } from '../splat/images.ts';
import { jsonFile, type Writer, type Writing } from '../writer.ts';
import { metresOf, pngOf, rawOf, resampled } from './write.ts';

function samplesFor(engine: string, { level, warn }: Writing, columns: number, rows: number) {
  const terrain = terrainOf(level);
  if (columns !== terrain.columns || rows !== terrain.rows) {
    const message = `${engine} gets ${columns}×${rows} heights, resampled from ${terrain.columns}×${terrain.rows}`;
    const size = [columns, rows].map((count) => tidy((count - 1) * terrain.spacing)).join(', ');
    warn(warning('resampled', message, { help: `the land keeps its size; for exact heights use \`size: [${size}]\`` }));
  }
  return resampled(terrain, columns, rows);
}

const SECTIONINGS = [
  [63, 2],
  [127, 2],
  [63, 1],
  [127, 1],
];

/** Unreal advises at most 32 components a side, each of 1 or 2×2 sections, each section 63 or 127 quads wide. */
function landscapeFor(quads: number[]) {
  const layouts = SECTIONINGS.map(([section, sections]) => {
    const components = quads.map((count) => clamp(Math.round(count / (section * sections)), 1, 32));
    const size = components.map((count) => count * section * sections);
    const off = Math.max(...size.map((side, axis) => Math.abs(side / quads[axis] - 1)));
    return { section, sections, components, size, off };
  });
  const closest = layouts.reduce((a, b) => (b.off < a.off ? b : a));
  // Within a fiftieth, the first is taken: it gives the sizes that Unreal recommends, such as 1009 for 1025.
  return closest.off === 0 ? closest : (layouts.find(({ off }) => off < 0.02) ?? closest);
}

export const writeUnreal: Writer = async (writing) => {
  const { level } = writing;
  const folder = `${writing.name}.unreal`;
  const terrain = terrainOf(level);
  const { section, sections, components, size } = landscapeFor([terrain.columns - 1, terrain.rows - 1]);
  const [width, height] = size.map((quads) => quads + 1);
  const { layers, planes } = skinPlanes(writing, { width, height });
  const metres = metresOf(level);
  // In centimetres. A height is (value - 32768) / 128 times the Z scale.
  const perValue = (100 * (metres.max - metres.min)) / 65535;
  const z = tidy(100 * metres.min + 32768 * perValue);
  const settings = {
    heightmap: 'heights.png',
    resolution: [width, height],
    sectionSize: section,
    sectionsPerComponent: sections,
    components,
    scale: [(100 * metres.width) / size[0], (100 * metres.length) / size[1], 128 * perValue].map(tidy),
    corner: [0, 0, z],
    centre: [tidy(50 * metres.width), tidy(50 * metres.length), z],
    water: metres.water && tidy(100 * metres.water),
    layers: layers.map((layer, i) => ({ ...layer, file: `layer${i}.png` })),
  };
  return [
    { path: `${folder}/heights.png`, content: pngOf(samplesFor('Unreal', writing, width, height)) },
    ...planes.map((data, i) => ({
      path: `${folder}/layer${i}.png`,
      content: encode({ width, height, data, channels: 1, depth: 8 }),
    })),
    jsonFile(`${folder}/import.json`, settings),
  ];
};

const UNITY_SIZES = [33, 65, 129, 257, 513, 1025, 2049, 4097];

/** Unity's rows run from south to north, along +Z, so the level's y becomes -Z. */
export const writeUnity: Writer = async (writing) => {
  const folder = `${writing.name}.unity`;
  const { columns, rows } = terrainOf(writing.level);
  const resolution = UNITY_SIZES.find((size) => size >= Math.max(columns, rows)) ?? 4097;
  const texels = { width: resolution - 1, height: resolution - 1, centred: true };
  const { files, layers } = splatImages(skinPlanes(writing, texels), (image) => `${folder}/splat${image}.png`);
  const { width, length, min, max, water } = metresOf(writing.level);
  const settings = {
    heightmap: 'heights.raw',
    depth: 16,
    resolution,
    byteOrder: 'Windows',
    flipVertically: false,
    // Unity divides a value by 65536.
    terrainSize: [width, tidy(((max - min) * 65536) / 65535), length],
    position: [0, min, -length],
    water,
    layers,
  };
  const heights = rawOf(samplesFor('Unity', writing, resolution, resolution), 'south');
  return [{ path: `${folder}/heights.raw`, content: heights }, ...files, jsonFile(`${folder}/import.json`, settings)];
};
