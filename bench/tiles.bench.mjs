// Tiles against the npm package wavefunctioncollapse, on that algorithm's own rule files.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bake, memoryFiles } from 'levelwright/bake';
import { generate } from 'levelwright';
import { loadRecipe } from 'levelwright/node';
import { median, race, table, timeOnce } from './measure.mjs';
import { wfcPeer } from './wfc-peer.mjs';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const RULES = resolve(ROOT, process.env.LEVELWRIGHT_DATA ?? '../shared/data', 'wfc-mxgmn-rules');

const fileOf = (name) => join(RULES, `${name}.xml`);
const seeds = (count) => Array.from({ length: count }, (_, i) => i + 1);

function bundleOf(name, use, side) {
  const recipe = { format: 1, pieces: [{ from: 'rules.xml' }], layout: { kind: 'tiles', size: [side, side], use } };
  return bake(
    'level.json',
    memoryFiles({ 'level.json': JSON.stringify(recipe), 'rules.xml': readFileSync(fileOf(name)) }),
  );
}

function totalVariation(ours, theirs) {
  const gaps = new Map();
  for (const name of ours) gaps.set(name, (gaps.get(name) ?? 0) + 1 / ours.length);
  for (const name of theirs) gaps.set(name, (gaps.get(name) ?? 0) - 1 / theirs.length);
  return [...gaps.values()].reduce((total, gap) => total + Math.abs(gap), 0) / 2;
}

/** The peer is timed for one try, solved or not, on a model that is built beforehand. We are timed for a whole level. */
async function againstPeer(name, subset) {
  const bundle = await bundleOf(name, subset, 64);
  const peer = wfcPeer(fileOf(name), subset, 64);
  const solved = [];
  let tries = 0;
  const times = race(
    {
      ours: (seed) => generate(bundle, { seed }),
      peer: (seed) => solved.push(...[peer.run((tries = seed))].filter(Boolean)),
    },
    { rounds: 11 },
  );
  const ours = seeds(30).flatMap((seed) => generate(bundle, { seed }).pieces.map(({ piece }) => piece));
  return {
    rules: subset ? `${name} (${subset})` : name,
    'ours, ms': times.ours,
    'peer, ms': times.peer,
    'times as fast': times.peer / times.ours,
    'peer solved': `${solved.length} of ${tries}`,
    'mix, total variation': totalVariation(ours, solved.flat()),
  };
}

async function atScale(name) {
  const peer = wfcPeer(fileOf(name), undefined, 64);
  const row = { rules: name, 'peer solved at 64': `${seeds(10).filter((seed) => peer.run(seed)).length} of 10` };
  for (const [side, count] of [
    [64, 40],
    [128, 20],
    [256, 100],
    [512, 5],
  ]) {
    const bundle = await bundleOf(name, undefined, side);
    const times = seeds(count).map((seed) => timeOnce(() => generate(bundle, { seed })));
    row[`µs a square at ${side}`] = (median(times) * 1000) / side / side;
    if (side === 256) row['solved at 256'] = `${times.length} of ${count}`;
  }
  return row;
}

async function survival() {
  const bundle = await loadRecipe(join(ROOT, 'examples/survival/survival.yaml'));
  const peer = wfcPeer(fileOf('Knots'), 'Standard', 64);
  const make = (seed) => generate(bundle, { seed, options: { size: 12, biome: 'any' } });
  // Tables are built for each tile and biome on first use.
  const first = timeOnce(() => make(0));
  for (const seed of seeds(30)) make(-seed);
  const times = race({ ours: make, peer: peer.run }, { rounds: 11, batchMs: 100 });
  const props = median(
    seeds(9).map((seed) => make(seed).scatter.reduce((total, { points }) => total + points.length / 5, 0)),
  );
  return {
    props,
    'ours, first call, ms': first,
    'ours, ms': times.ours,
    "peer's Knots at 64×64, ms": times.peer,
    'times as fast': times.peer / times.ours,
  };
}

if (existsSync(RULES)) {
  table('64×64 tiles', [
    await againstPeer('Knots', 'Standard'),
    await againstPeer('Circuit', 'Turnless'),
    await againstPeer('Rooms'),
  ]);
  table('Rules that defeat a solver which restarts', [await atScale('Summer'), await atScale('Castle')]);
  table('A whole 12×12 survival map', [await survival()]);
} else console.log(`tiles: skipped, since the rule files of WaveFunctionCollapse are not in ${RULES}`);
