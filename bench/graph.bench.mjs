import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { streamOf } from '../dist/core/random.js';
import { loadRecipe } from 'levelwright/node';
import { bakeRecipe, generating } from './assembly.mjs';
import { figure, median, race, table, timeOnce } from './measure.mjs';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
/** Recipes of the five graphs in Edgar-DotNet's examples. They are no part of the project. */
const CASES = resolve(ROOT, process.env.LEVELWRIGHT_EDGAR_CASES ?? '../shared/acceptance/cases/graph');

/** Edgar's median milliseconds under Mono 6.8, plain and with corridors. They were recorded on another machine. */
const EDGAR = { 'edgar1-17': [427, 84], 'edgar2-9': [45, 18], 'edgar3-17': [3711, 322], 'edgar4-41': [1156, 221], 'edgar5-15': [65, 13] }; // prettier-ignore

/** The first level of a new process: compiling the code, building the tables and searching. */
function coldMs(file) {
  const script = `
    import { generate } from 'levelwright';
    import { loadRecipe } from 'levelwright/node';
    import { timeOnce } from './bench/measure.mjs';
    const bundle = await loadRecipe(process.argv[1]);
    console.log(timeOnce(() => generate(bundle, { seed: 1 })));`;
  return Number(execFileSync(process.execPath, ['--input-type=module', '-e', script, file], { cwd: ROOT }));
}

/** The first level of a new bundle, once the code is compiled. */
const firstUseMs = (bundle) =>
  median(
    [1, 2, 3, 4, 5]
      .map((seed) => [structuredClone(bundle), seed])
      .map(([copy, seed]) => timeOnce(() => generating(copy)(seed))),
  );

async function besideEdgar() {
  const cases = Object.entries(EDGAR).flatMap(([graph, times]) =>
    [graph, `${graph}-corridors`].map((name, index) => ({
      name,
      file: join(CASES, `${name}.yaml`),
      edgar: times[index],
    })),
  );
  if (!cases.every(({ file }) => existsSync(file)))
    return console.log(
      '\nThe comparison with Edgar is skipped: set LEVELWRIGHT_EDGAR_CASES to the folder of its recipes.',
    );
  for (const each of cases) each.bundle = await loadRecipe(each.file);
  const contestants = Object.fromEntries(cases.map(({ name, bundle }) => [name, generating(bundle)]));
  const times = race(contestants, { warmUp: 5, batchMs: 80 });
  const rows = cases.map(({ name, file, edgar, bundle }) => ({
    graph: name,
    'warm ms': times[name],
    'new bundle, ms': firstUseMs(bundle),
    'new process, ms': coldMs(file),
    'Edgar, recorded ms': edgar,
  }));
  table("Edgar's graphs", rows);
  for (const column of ['warm ms', 'new bundle, ms', 'new process, ms']) {
    const ratios = rows.map((row) => row['Edgar, recorded ms'] / row[column]);
    const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
    console.log(`Edgar's over ${column}: geometric mean ${figure(mean)}, least ${figure(Math.min(...ratios))}.`);
  }
}

/** A random tree over a lattice of 20 by 10 rooms, and 20 more of its links. */
function mazeLinks() {
  const rooms = Array.from({ length: 200 }, (_, room) => room);
  const beside = rooms.flatMap((room) => [
    ...(room % 20 ? [[room - 1, room]] : []),
    ...(room >= 20 ? [[room - 20, room]] : []),
  ]);
  const leader = (room) => (rooms[room] === room ? room : leader(rooms[room]));
  const [tree, loops] = [[], []];
  for (const [a, b] of streamOf('maze').shuffle(beside)) {
    (leader(a) === leader(b) ? loops : tree).push([`r${a}`, `r${b}`]);
    rooms[leader(a)] = leader(b);
  }
  return [...tree, ...loops.slice(0, 20)];
}

async function largeGraph() {
  const anywhere = { tags: 'room', turn: true, doors: { anywhere: { margin: 1 } } };
  const pieces = [
    { id: 'closet', size: [5, 5], ...anywhere },
    { id: 'hall', size: [10, 7], ...anywhere },
    { id: 'nook', outline: [[0, 0], [8, 0], [8, 4], [4, 4], [4, 8], [0, 8]], ...anywhere }, // prettier-ignore
    { id: 'passage', size: [3, 1], turn: true, doors: [{ at: [0, 0.5] }, { at: [3, 0.5] }] },
  ];
  const links = mazeLinks();
  const rooms = Object.fromEntries(links.flat().map((id) => [id, { use: 'room' }]));
  const rows = [];
  for (const count of ['0', '1', '0..2']) {
    const corridors = { use: 'passage', pieces: count.length > 1 ? count : Number(count) };
    const run = generating(await bakeRecipe({ pieces, layout: { kind: 'graph', rooms, links, corridors } }));
    const times = Array.from({ length: 21 }, (_, seed) => timeOnce(() => run(seed)));
    rows.push({
      'pieces of corridor': count,
      seeds: times.length,
      'median ms': median(times),
      'worst ms': Math.max(...times),
    });
  }
  table('A graph of 200 rooms and 20 loops', rows);
}

await besideEdgar();
await largeGraph();
