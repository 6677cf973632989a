import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { generate } from 'levelwright';
import { bakeRecipe, generating } from './assembly.mjs';
import { race, table } from './measure.mjs';

/** So many flows are written out as fixed graphs. */
const FIXED = 40;

const starter = (name) => parse(readFileSync(new URL(`../starters/flow/${name}.yaml`, import.meta.url), 'utf8'));
const { extends: _, layout, ...recipe } = starter('level');
const { patterns } = starter('patterns').layout;

/** The graph that a level grew, as a designer would have written it. */
function writtenOut({ grown }) {
  const [rooms, links, locks] = [{ ...layout.rooms }, [...layout.links], {}];
  for (const step of grown) {
    const pattern = patterns[step.pattern];
    const names = { ...step.rooms, in: step.in, out: step.out };
    for (const [id, room] of Object.entries(pattern.rooms)) rooms[names[id]] = room;
    for (const [id, { key }] of Object.entries(pattern.locks ?? {}))
      locks[step.locks[id]] = { key: { in: names[key.in] } };
    const fresh = pattern.links
      .map((link) => (Array.isArray(link) ? { from: link[0], to: link[1] } : link))
      .map(({ from, to, lock, ...link }) => ({ ...link, from: names[from], to: names[to], lock: step.locks?.[lock] }));
    links.splice(
      links.findIndex(({ from, to }) => from === step.in && to === step.out),
      1,
      ...fresh,
    );
  }
  const [start, goal] = Object.keys(layout.rooms);
  return { rooms, links: links.map((link) => ({ ...link, grow: undefined })), locks, start, goal, size: undefined };
}

async function compare(name, change) {
  const plain = { ...layout, ...change };
  const growing = await bakeRecipe({ ...recipe, layout: { ...plain, patterns, size: 20 } });
  const fixed = [];
  for (let seed = 0; seed < FIXED; seed++)
    fixed.push(await bakeRecipe({ ...recipe, layout: { ...plain, ...writtenOut(generate(growing, { seed })) } }));
  const times = race(
    { grown: generating(growing), fixed: (seed) => generate(fixed[seed % FIXED], { seed }) },
    { warmUp: 4, batchMs: 250 },
  );
  return { corridors: name, 'grown, ms': times.grown, 'fixed, ms': times.fixed, ratio: times.grown / times.fixed };
}

table('The `flow` starter at 20 rooms, against its own flows as fixed graphs (target: a ratio of at most 2)', [
  await compare('pieces', {}),
  await compare('carved', { corridors: { carve: true } }),
]);
