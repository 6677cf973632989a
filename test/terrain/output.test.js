import { decode } from 'fast-png';
import { validateBytes } from 'gltf-validator';
import { FloatType } from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { describe, expect, test } from 'vitest';
import { landMeshes } from '../../src/compose/terrain/land-mesh.ts';
import { writeLevel } from '../../src/formats/write.ts';
import { composeSkin, generate, heightAt } from '../../src/index.ts';
import { planFor } from '../../src/model/plan.ts';
import { bakeLand, heightsOf, pointsOf } from './kit.js';

const skin = [
  { id: 'grass', color: '#00ff00' },
  { id: 'snow', color: '#ffffff', height: '22..99' },
  { id: 'rock', color: '#555555', slope: '40..90' },
  { id: 'yard', color: '#0000ff', site: 'fort' },
  { id: 'road', color: '#ff0000', road: 'base' },
];
const bundle = await bakeLand(
  { skin, water: 4, roads: [{ between: ['drop', 'hut'] }] },
  { unit: 0.5, scatter: { pine: 20 } },
);
const level = generate(bundle, { seed: 1 });
const onRoad = level.roads[0].points[2];

async function filesOf(format, from = level, of = bundle) {
  const files = await writeLevel(format, of, from, { name: 'a' });
  const read = ({ path, content }) =>
    path.endsWith('.json') ? JSON.parse(content) : path.endsWith('.png') ? decode(content) : content;
  return Object.fromEntries(files.map((file) => [file.path.split('/').at(-1), read(file)]));
}

const wordAt = (bytes, i) => bytes[2 * i] + 256 * bytes[2 * i + 1];
const SHARES = [[0, 0], [1, 0], [0.25, 0.75], [0.6, 0.3], [1, 1]]; // prettier-ignore

describe('heights', () => {
  test('r16 and PNG hold every sample, and their notes give metres', async () => {
    const [raw, png] = [await filesOf('r16'), await filesOf('heights')];
    const { columns, rows, metres } = raw['a.r16.json'];
    const heights = Array.from({ length: columns * rows }, (_, i) => wordAt(raw['a.r16'], i));
    expect(png['a.heights.png']).toMatchObject({ width: 129, height: 97, depth: 16, channels: 1 });
    expect([...png['a.heights.png'].data]).toEqual(heights);
    expect(metres.min + (heights[500] / 65535) * (metres.max - metres.min)).toBeCloseTo(heightsOf(level)[500] / 2, 4);
    expect(metres).toMatchObject({ width: 128, length: 96, spacing: 1, water: 2 });
  });

  test("Unreal's own sums give the land back", async () => {
    const { 'heights.png': png, 'import.json': settings, 'layer4.png': road } = await filesOf('unreal');
    const { scale, corner, components, sectionSize, sectionsPerComponent } = settings;
    expect([png.width, png.height]).toEqual(components.map((count) => count * sectionSize * sectionsPerComponent + 1));
    expect([road.width, road.height]).toEqual([png.width, png.height]);
    for (const [u, v] of SHARES) {
      const [column, row] = [Math.round(u * (png.width - 1)), Math.round(v * (png.height - 1))];
      const centimetres = corner[2] + ((png.data[row * png.width + column] - 32768) / 128) * scale[2];
      expect(centimetres / 50).toBeCloseTo(heightAt(level, (column * scale[0]) / 50, (row * scale[1]) / 50), 2);
    }
  });

  test.each([[126, 127], [256, 253], [512, 505], [1024, 1009], [4096, 4033]])('Unreal gets %s quads as %s samples', async (quads, samples) => {
    const strip = await bakeLand({ size: [quads, 126], spacing: 1, sites: [] });
    expect((await filesOf('unreal', generate(strip, { seed: 1 }), strip))['heights.png'].width).toBe(samples);
  }); // prettier-ignore

  test("Unity's own sums give the land back, with north towards +Z", async () => {
    const { 'heights.raw': raw, 'import.json': settings, 'splat0.png': splat } = await filesOf('unity');
    const { resolution, terrainSize, position } = settings;
    expect([resolution, raw.length, splat.width, splat.height]).toEqual([129, 2 * 129 * 129, 128, 128]);
    for (const [u, v] of SHARES) {
      const [column, row] = [u, v].map((share) => Math.round(share * 128));
      const [x, y, z] = [column / 128, wordAt(raw, row * 129 + column) / 65536, row / 128].map(
        (share, axis) => position[axis] + share * terrainSize[axis],
      );
      expect(2 * y).toBeCloseTo(heightAt(level, 2 * x, -2 * z), 2);
    }
  });

  test('Godot gets the samples as they are', async () => {
    const { 'heights.r16': raw, 'import.json': settings } = await filesOf('godot');
    expect(raw).toEqual((await filesOf('r16'))['a.r16']);
    expect(settings).toMatchObject({
      r16Size: [129, 97],
      r16Range: [level.terrain.min / 2, level.terrain.max / 2],
      vertexSpacing: 1,
      regionSize: 256,
    });
  });

  test("Terrain3D's regions hold 4,097 samples, and its spacing is one that it takes", async () => {
    const [columns, rows, spacing] = [4097, 2, 0.25];
    const terrain = { ...level.terrain, columns, rows, spacing, heights: new Uint16Array(columns * rows) };
    const settings = (await filesOf('godot', { ...level, size: [1024, spacing, 0], terrain }))['import.json'];
    expect(settings.importPosition[0] + columns).toBeLessThanOrEqual(16 * settings.regionSize);
    expect(settings).toMatchObject({ regionSize: 512, vertexSpacing: 0.25, importScale: 2 });
  });

  test("Terrain3D's control and colour maps show the skin", async () => {
    const { 'control.exr': exr, 'color.png': colors, ...files } = await filesOf('godot');
    // three.js takes a lone channel only by the name Y, and gives the last row first.
    const renamed = exr.with(Buffer.from(exr).indexOf('R\0'), 'Y'.charCodeAt(0));
    const { data, width, height } = new EXRLoader().setDataType(FloatType).parse(renamed.buffer);
    const words = new Uint32Array(data.buffer);
    const weightOf = (id, texel) => files[`splat${id >> 2}.png`].data[4 * texel + (id % 4)];
    expect([width, height]).toEqual([129, 97]);
    for (let texel = 0; texel < width * height; texel += 7) {
      const word =
        words[((height - 1 - Math.floor(texel / width)) * width + (texel % width)) * (words.length / width / height)];
      const [most, next] = skin.map((_, id) => weightOf(id, texel)).sort((a, b) => b - a);
      expect([weightOf(word >>> 27, texel), (word >> 14) & 255]).toEqual([
        most,
        Math.round((255 * next) / (most + next)),
      ]);
      expect(weightOf((word >> 22) & 31, texel)).toBe(next || most);
    }
    const road = 4 * (Math.round(onRoad[1] / 2) * 129 + Math.round(onRoad[0] / 2));
    expect([...colors.data.subarray(road, road + 4)]).toEqual([255, 0, 0, 128]);
  });
});

test('the skin follows roads, sites and height', () => {
  const { weightsAt } = composeSkin(bundle, level);
  const heights = heightsOf(level);
  const placeOf = (i) => [(i % 129) * 2, Math.floor(i / 129) * 2];
  expect([...weightsAt(...onRoad)]).toEqual([0, 0, 0, 0, 1]);
  expect([...weightsAt(...level.sites[1].at)]).toEqual([0, 0, 0, 1, 0]);
  expect(weightsAt(...placeOf(heights.indexOf(Math.max(...heights))))[0]).toBe(0);
  expect(weightsAt(...placeOf(heights.indexOf(Math.min(...heights))))[1]).toBe(0);
});

test('splat weights add up to 255 at every texel', async () => {
  const files = await filesOf('splat');
  const planes = files['a.splat.json'].layers.map(({ file, channel }) =>
    files[file].data.filter((_, i) => i % 4 === 'rgba'.indexOf(channel)),
  );
  expect(
    new Set(planes[0].map((_, texel) => planes.reduce((total, plane) => total + plane[texel], 0) === 255)),
  ).toEqual(new Set([1]));
  expect(planes[4][Math.round(onRoad[1] / 2) * 129 + Math.round(onRoad[0] / 2)]).toBe(255);
});

test('the map shows the road where it is', async () => {
  const { width, height, data } = (await filesOf('png'))['a.png'];
  const [x, y] = level.roads[0].points[level.roads[0].points.length >> 1];
  const [red, green] = data.subarray(4 * (Math.round(y * 4) * width + Math.round(x * 4)));
  expect([width, height, red > 150, green < 60]).toEqual([1024, 768, true, true]);
});

test('the mesh covers the map once, facing up, with no cracks between chunks and few triangles', async () => {
  const wide = await bakeLand({ size: [700, 300], spacing: 1 });
  const land = generate(wide, { seed: 1 });
  const edges = new Set();
  let [area, triangles, worst] = [0, 0, 0];
  for (const { positions, indices } of landMeshes(planFor(wide, land), land)) {
    for (let i = 0; i < indices.length; i += 3, triangles++) {
      const [a, b, c] = [0, 1, 2].map((corner) => [
        ...positions.subarray(3 * indices[i + corner], 3 * indices[i + corner] + 3),
      ]);
      area += ((c[0] - a[0]) * (b[1] - a[1]) - (c[1] - a[1]) * (b[0] - a[0])) / 2;
      const middle = a.map((value, axis) => (value + b[axis] + c[axis]) / 3);
      worst = Math.max(worst, Math.abs(heightAt(land, middle) - middle[2]));
      for (const [from, to] of [[a, b], [b, c], [c, a]]) if (!edges.delete(`${to} ${from}`)) edges.add(`${from} ${to}`); // prettier-ignore
    }
  }
  const isOnRim = (end) => /^(0|700),|^\d+,(0|300),/.test(end);
  expect([...edges].filter((edge) => !edge.split(' ').every(isOnRim))).toEqual([]);
  expect(area).toBe(700 * 300);
  expect(worst).toBeLessThan(0.5);
  expect(triangles).toBeLessThan((2 * area) / 6);
});

test('the glb is valid, and holds land, water and each tree', async () => {
  const { 'a.glb': glb } = await filesOf('glb');
  expect((await validateBytes(glb)).issues).toMatchObject({ numErrors: 0, numWarnings: 0 });
  const { nodes } = JSON.parse(
    new TextDecoder().decode(glb.subarray(20, 20 + new DataView(glb.buffer, glb.byteOffset).getUint32(12, true))),
  );
  const count = (name) => nodes.filter((node) => node.name === name).length;
  expect([count('land 0 0'), count('water'), count('pine')]).toEqual([1, 1, pointsOf(level, 'pine').length]);
});
