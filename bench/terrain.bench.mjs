// A whole planet against the bare heights that simplex-noise gives, and how time and memory grow with area.
import { createNoise2D } from 'simplex-noise';
import { bake, memoryFiles } from 'levelwright/bake';
import { generate } from 'levelwright';
import { race, table } from './measure.mjs';

/** Sites, roads and a forest, with as many sites to a square kilometre at any size. */
function planet(side) {
  const times = (side / 1024) ** 2;
  const recipe = {
    format: 1,
    player: { slope: 35 },
    actors: { pine: {} },
    layout: {
      kind: 'terrain',
      size: side,
      relief: 90,
      sites: [
        { id: 'drop', start: true, radius: 30, flat: 15 },
        { id: 'primary', count: 2 * times, radius: 90, flat: 40 },
        { id: 'secondary', count: `${2 * times}..${4 * times}`, radius: 45, flat: 20 },
        { id: 'camp', count: `${3 * times}..${4 * times}`, radius: 90, flat: 25 },
        { id: 'extraction', radius: 130, flat: 30 },
      ],
      roads: [{ between: ['drop', 'primary', 'extraction'], width: 15 }],
    },
    scatter: { pine: { spacing: 6 } },
  };
  return bake('planet.json', memoryFiles({ 'planet.json': JSON.stringify(recipe) }));
}

function simplexHeights(samples, seed) {
  const noise = createNoise2D(() => (seed = (seed * 16807 + 1) % 2147483647) / 2147483647);
  const heights = new Float32Array(samples * samples);
  for (let y = 0, i = 0; y < samples; y++) {
    for (let x = 0; x < samples; x++, i++) {
      let height = 0;
      for (let octave = 0, frequency = 1 / 256, amplitude = 1; octave < 5; octave++, frequency *= 2, amplitude *= 0.5)
        height += amplitude * noise(x * frequency, y * frequency);
      heights[i] = height;
    }
  }
  return heights;
}

const [small, large] = [await planet(1024), await planet(4096)];
const times = race(
  { simplex: (seed) => simplexHeights(1025, seed), planet: (seed) => generate(small, { seed }) },
  { batchMs: 200 },
);
const { vast } = race({ vast: (seed) => generate(large, { seed }) }, { rounds: 3, warmUp: 1 });

table('A planet of 1025×1025 samples', [
  {
    'simplex-noise, 5 octaves (ms)': times.simplex,
    'whole level (ms)': times.planet,
    ratio: times.planet / times.simplex,
  },
]);
table('A planet of 4097×4097 samples, 16 times the area', [
  {
    'whole level (ms)': vast,
    'times the smaller': vast / times.planet,
    'peak memory (MB)': process.resourceUsage().maxRSS / 1024,
  },
]);
