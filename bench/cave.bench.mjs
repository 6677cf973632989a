// A cave of length 50 from a kit of 500 chunks, with its actors, foliage and the player's way checked.
import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { bake, memoryFiles } from 'levelwright/bake';
import { generate, verify } from 'levelwright';
import { dungeonPeer } from './dungeon-peer.mjs';
import { race, table, timeOnce } from './measure.mjs';

const CHUNKS = 500;
const EXAMPLE = new URL('../examples/cave-trek/', import.meta.url);
const read = (path) => readFileSync(new URL(path, EXAMPLE), 'utf8');

// Each copy of one of the example's chunks is a piece of its own, for which everything is worked out again.
const drawn = readdirSync(new URL('chunks', EXAMPLE), { recursive: true })
  .filter((path) => path.endsWith('.svg'))
  .sort();
const files = {};
for (let i = 0; i < CHUNKS; i++) {
  const path = `chunks/${drawn[i % drawn.length].replaceAll('\\', '/')}`;
  files[i < drawn.length ? path : path.replace('.svg', `-${i}.svg`)] = read(path);
}

const example = parse(read('cave-trek.yaml'));
const sections = [
  { id: 'entry', use: 'entry', pieces: 1 },
  { id: 'trek', use: 'caverns', length: 48, spawn: { gumba: '12..16', 'acid-plant': 5, ore: 6 } },
  { id: 'lair', use: 'lair', pieces: 1, spawn: { brute: 1, totem: 2 } },
];
const recipe = { ...example, options: {}, layout: { kind: 'route', grid: 10, unused: { cap: 'deadend' }, sections } };
const bundle = await bake('cave.json', memoryFiles({ ...files, 'cave.json': JSON.stringify(recipe) }));
if (bundle.recipe.pieces.length !== CHUNKS) throw new Error(`the kit has ${bundle.recipe.pieces.length} chunks`);

// A game starts from the saved bundle, with nothing worked out but what baking kept in it.
const shipped = JSON.parse(JSON.stringify(bundle));
const first = timeOnce(() => generate(shipped, { seed: 0 }));

// What is worked out for a chunk is kept, so levels get cheaper until every chunk has been met.
const early = timeOnce(() => Array.from({ length: 20 }, (_, i) => generate(shipped, { seed: `early ${i}` }))) / 20;
for (let i = 0; i < 400; i++) generate(shipped, { seed: `warm ${i}` });
for (let seed = 1; seed <= 10; seed++)
  if (verify(shipped, generate(shipped, { seed })).length) throw new Error(`the level of seed ${seed} is not sound`);

const { cave, peer } = race({ cave: (seed) => generate(shipped, { seed }), peer: dungeonPeer(500) }, { batchMs: 300 });
table(`A cave of length 50 from ${CHUNKS} chunks, against @mikewesthad/dungeon's 500 rooms`, [
  {
    'ms a level': cave,
    "the peer's ms": peer,
    ratio: cave / peer,
    'the first level': first,
    'each of the next 20': early,
  },
]);
