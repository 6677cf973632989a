import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bake, memoryFiles } from '../../src/bake/index.ts';
import { generate, verify } from '../../src/index.ts';
import { dataOf, linesIn } from '../../studio/editor/yaml-text.ts';
import { arrange, NODE } from '../../studio/flow/arrange.ts';
import { blamedIn, chartAt, LAYOUT, patternPath } from '../../studio/flow/chart.ts';
import * as edits from '../../studio/flow/edits.ts';
import { toGraph } from '../../studio/flow/to-graph.ts';
import { ROOT } from '../helpers.js';

const KIT = `# My dungeon
format: 1
pieces:
  - { id: hall, turn: true, map: ['##+##', '#...#', '+...+', '#...#', '##+##'] }
  - { id: den, turn: true, map: ['##+##', '#...#', '#...#', '#####'] }
actors: { rat: {} }
`;

const GRAPH = `${KIT}layout:
  kind: graph
  corridors: { carve: true }   # loops need it
  rooms:
    gate: { use: hall } # the way in
    yard: { use: hall }
    # The end.
    lair: { use: den }
  links:
    - [gate, yard]
    - [yard, lair]
`;

const ROUTE = `${KIT}layout:
  kind: route
  locks: { boss: { into: lair, key: { in: halls } } }
  # Three parts.
  sections:
    - { id: gate, use: hall, pieces: 1 }
    # The long one.
    - id: halls
      use: hall
      pieces: 4
      spawn: { rat: 3 } # vermin
      branches: { pieces: 2, use: hall, end: den, lock: vault }
      loops: { carve: true, oneWay: true }
    - { id: lair, use: den, pieces: 1 }
`;

const bundleOf = (text) => bake('level.yaml', memoryFiles({ 'level.yaml': text }));
const chartOf = (text, scope = LAYOUT) => chartAt(dataOf(text), scope);
const nodeIn = (text, id) => chartOf(text).nodes.find((node) => node.id === id);
const linkAt = (index) => [...LAYOUT, 'links', index];
const applied = (text, ...changes) => changes.reduce((sofar, change) => change(sofar), text);
const commentsOf = (text) => text.match(/# .*/g).sort();

async function levelOf(text, seed = 1) {
  const bundle = await bundleOf(text);
  const level = generate(bundle, { seed });
  expect(verify(bundle, level)).toEqual([]);
  return level;
}

const LOCKED = applied(
  GRAPH,
  (text) => edits.addRoom(text, LAYOUT, 'well'),
  (text) => edits.addLink(text, LAYOUT, 'yard', 'well'),
  (text) => edits.addLink(text, LAYOUT, 'well', 'gate'),
  (text) => edits.setLink(text, LAYOUT, linkAt(1), { lock: 'iron' }),
  (text) => edits.placeKey(text, LAYOUT, 'iron', 'well'),
);

describe('editing a graph', () => {
  test('writes a loop and a lock as a person would, and the goal stays the goal', async () => {
    expect(LOCKED).toBe(
      GRAPH.replace('  links:', '    well: { use: hall }\n  links:').replace(
        '[yard, lair]',
        '{ from: yard, to: lair, lock: iron }',
      ) + '    - [yard, well]\n    - [well, gate]\n  goal: lair\n  locks:\n    iron: { key: { in: well } }\n',
    );
    const { actors, pieces, path } = await levelOf(LOCKED);
    expect(pieces[actors.find(({ opens }) => opens === 'iron').in].area).toBe('well');
    expect(pieces[path.at(-1)].area).toBe('lair');
  });

  test('carves the link that closes a loop, and no other', () => {
    const bare = edits.addRoom(GRAPH.replace(/ {2}corridors.*\n/, ''), LAYOUT, 'well');
    const link = (from, to) => (text) => edits.addLink(text, LAYOUT, from, to, true);
    const { links } = dataOf(applied(bare, link('yard', 'well'), link('well', 'gate'))).layout;
    expect(links.slice(2)).toEqual([['yard', 'well'], { from: 'well', to: 'gate', corridors: { carve: true } }]);
  });

  test('takes away with a room or a lock all that named it', () => {
    const withGoal = `${GRAPH}  goal: lair\n`;
    const unlock = (text) => edits.setLink(text, LAYOUT, linkAt(1), { lock: undefined });
    const remove = (text) => edits.removeNode(text, LAYOUT, nodeIn(text, 'well'));
    expect(applied(LOCKED, unlock, remove)).toBe(withGoal);
    expect(applied(LOCKED, remove, unlock)).toBe(withGoal);
  });

  test('renames a room wherever it is named, but not a piece of that name', () => {
    const rename = (id, name) => (text) => edits.renameNode(text, LAYOUT, nodeIn(text, id), name);
    expect(rename('well', 'hall')(LOCKED)).toBe(LOCKED.replaceAll('well', 'hall'));
    expect(applied(LOCKED, rename('well', 'hall'), rename('hall', 'well'))).toBe(LOCKED);
    for (const name of ['gate', '7', '']) expect(() => rename('well', name)(LOCKED)).toThrow(/name/);
  });

  test('grows a link by a new pattern, and is as before without it', async () => {
    const grown = applied(
      GRAPH,
      (text) => edits.addPattern(text, 'pattern'),
      (text) => edits.toggleGrowth(text, LAYOUT, linkAt(0), 'pattern'),
      (text) => edits.toggleGrowth(text, patternPath('pattern'), [...patternPath('pattern'), 'links', 0], 'any'),
      (text) => edits.renamePattern(text, 'pattern', 'step'),
    );
    const levels = await Promise.all([1, 2, 3].map((seed) => levelOf(grown, seed)));
    expect(levels.flatMap((level) => level.grown ?? []).map(({ pattern }) => pattern)).toContain('step');
    expect(edits.removePattern(grown, 'step')).toBe(GRAPH);
  });

  test('in any order leaves no name dangling, and no comment but those of removed lines', async () => {
    const pick = (list, nth) => list[nth % list.length];
    const moves = [
      (text, { chart }) => edits.addRoom(text, LAYOUT, edits.freshNode(chart, 'room')),
      (text, { node, other }) => (node === other ? text : edits.addLink(text, LAYOUT, node.id, other.id)),
      (text, { chart, link }) =>
        edits.setLink(text, LAYOUT, link.path, { lock: link.rule.lock ? undefined : edits.freshLock(chart) }),
      (text, { link }) => edits.setLink(text, LAYOUT, link.path, { from: link.to, to: link.from }),
      (text, { link, node }) => (link.rule.lock ? edits.placeKey(text, LAYOUT, link.rule.lock, node.id) : text),
      (text, { chart, link }) => edits.splitLink(text, LAYOUT, link.path, edits.freshNode(chart, 'room')),
      (text, { chart, node }) => edits.renameNode(text, LAYOUT, node, edits.freshNode(chart, 'den')),
      (text, { link }) => edits.removeLink(text, LAYOUT, link.path),
      (text, { node, other }) => (node === other ? text : edits.removeNode(text, LAYOUT, node)),
    ];
    const check = async (steps) => {
      const edited = steps.reduce((text, [move, a, b]) => {
        const chart = chartOf(text);
        const parts = { chart, node: pick(chart.nodes, a), other: pick(chart.nodes, b), link: pick(chart.links, b) };
        return parts.link ? move(text, parts) : text;
      }, LOCKED);
      const { nodes, links, rule } = chartOf(edited);
      const codes = await bundleOf(edited).then(
        () => [],
        (error) => error.diagnostics.map(({ code }) => code),
      );
      expect(codes.filter((code) => /^(unknown|wrong|missing|bad)-/.test(code))).toEqual([]);
      expect(nodes.filter(({ kind }) => kind !== 'room')).toEqual([]);
      expect(links.map((link) => link.rule.lock)).toEqual(expect.arrayContaining(Object.keys(rule.locks ?? {})));
      expect(commentsOf(edited)).toEqual(expect.arrayContaining(['# My dungeon', '# The end.', '# loops need it']));
    };
    const step = fc.tuple(fc.constantFrom(...moves), fc.nat(20), fc.nat(20));
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 7 }), check), { seed: 1, numRuns: 20 });
  });
});

describe('editing a route', () => {
  test('adds and removes branches, loops and locks', async () => {
    const more = applied(
      ROUTE,
      (text) => edits.addSide(text, nodeIn(text, 'halls')),
      (text) => edits.addSide(text, nodeIn(text, 'gate'), { rejoin: 'halls', carves: true }),
    );
    expect(new Set((await levelOf(more)).pieces.map(({ area, rule }) => `${area} ${rule}`))).toContain('gate loops.0');
    const remove = (id) => (text) => edits.removeNode(text, LAYOUT, nodeIn(text, id));
    const toggle = (text) => edits.toggleSectionLock(text, 'halls');
    expect(dataOf(toggle(ROUTE)).layout.locks.iron).toEqual({ into: 'halls' });
    expect(applied(more, toggle, remove('gate/loops.0'), remove('halls/branches.1'), toggle)).toBe(
      ROUTE.replace(/branches: (.*)/, 'branches: [$1]'),
    );
  });

  test('adds a section before the goal', () =>
    expect(dataOf(edits.addSection(ROUTE, 'more')).layout.sections.map(({ id }) => id)).toEqual([
      'gate',
      'halls',
      'more',
      'lair',
    ]));

  test.each([1, 2, 3])('turns seed %i into a graph with the same rooms, loop, locks and actors', async (seed) => {
    const tally = ({ pieces, links, actors }) => ({
      rooms: pieces.flatMap(({ piece }) => piece ?? []).sort(),
      loops: links.length - pieces.length + 1,
      gates: links.flatMap(({ lock, oneWay }) => lock ?? oneWay ?? []).sort(),
      actors: actors.map(({ actor }) => actor).sort(),
    });
    const before = await levelOf(ROUTE, seed);
    const graph = toGraph(ROUTE, before);
    expect(chartOf(graph)).toMatchObject({ kind: 'graph', start: 'gate', goal: 'lair' });
    expect(tally(await levelOf(graph, 9))).toEqual(tally(before));
    expect(commentsOf(graph)).toEqual(commentsOf(ROUTE));
  });
});

describe('a chart', () => {
  test('blames the room that cannot be had, and no other', async () => {
    const text = edits.addLink(GRAPH, LAYOUT, 'gate', 'lair');
    const { diagnostics } = await levelOf(text).catch((error) => error);
    const blamed = [...blamedIn(chartOf(text), diagnostics, 'level.yaml', linesIn(text))];
    expect(blamed.flatMap(({ id }) => id ?? [])).toEqual(['lair']);
  });

  test.each(['keep', 'crypt'])('of the %s has no node on another', (name) => {
    const text = readFileSync(join(ROOT, `examples/${name}/${name}.yaml`), 'utf8');
    const places = arrange(chartOf(text));
    const all = [...places.values()];
    const overlap = (a, b) => a !== b && Math.abs(a[0] - b[0]) < NODE.width && Math.abs(a[1] - b[1]) < NODE.height;
    expect(all.filter((a) => all.some((b) => overlap(a, b)))).toEqual([]);
  });

  test('keeps its rooms in place when it gains one', () => {
    const places = arrange(chartOf(GRAPH));
    expect([...arrange(chartOf(LOCKED), places)].slice(0, 3)).toEqual([...places]);
  });
});
