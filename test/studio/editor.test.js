import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { recipeJsonSchema } from '../../src/bake/index.ts';
import { suggestionsAt } from '../../studio/editor/completion.ts';
import { decode, differenceOf, encode, merge } from '../../studio/editor/text.ts';
import { withPins } from '../../studio/editor/write-pins.ts';

const bytesOf = (text) => new TextEncoder().encode(text);

describe("a file's text", () => {
  test.each(['a: 1 # é\nb: 2\n', '\ufeffa: 1\r\n\r\nb: 2', 'a\rb\r', ''])('%j is saved as it was read', (text) => {
    const decoded = decode(bytesOf(text));
    expect(decoded.text).not.toMatch(/[\r\ufeff]/);
    expect(encode(decoded.text, decoded)).toEqual(bytesOf(text));
    expect(decoded.isExact).toBe(true);
  });

  test('that is not UTF-8 is known not to be', () =>
    expect(decode(Uint8Array.of(0x23, 0xe9, 0x0a)).isExact).toBe(false));

  test('takes in a change on disk when it lies apart from the edit, and loses neither', () => {
    const lines = Array.from({ length: 12 }, (_, i) => `line ${i}`);
    const edit = fc
      .record({ from: fc.nat(11), removed: fc.nat(2), added: fc.nat(2) })
      .filter(({ removed, added }) => removed + added > 0);
    const apply = (text, { from, removed, added }, mark) =>
      text.toSpliced(from, removed, ...new Array(added).fill(mark));
    const check = (mine, theirs) => {
      const [a, b] = [apply(lines, mine, 'mine').join('\n'), apply(lines, theirs, 'theirs').join('\n')];
      const [first, second] = [
        [mine, 'mine'],
        [theirs, 'theirs'],
      ].sort(([x], [y]) => x.from - y.from);
      const both = apply(apply(lines, ...second), ...first).join('\n');
      expect(merge(lines.join('\n'), a, b)).toBe(
        a === b ? a : first[0].from + first[0].removed < second[0].from ? both : undefined,
      );
    };
    fc.assert(fc.property(edit, edit, check), { seed: 1, numRuns: 500 });
  });
});

describe('writing pins', () => {
  const [old, added] = [
    { step: 0, piece: 'a' },
    { at: [1, 2], piece: 'true', joins: ['east'] },
  ];

  test.each([
    ['layout:\n  kind: walk # why\n\n# next\nspawn: {}\n', []],
    ['layout:\n    kind: walk\n    use:\n      - a', []],
    ['layout:\n  pins:\n  - { step: 0, piece: a } # mine\n  kind: walk\n', [old]],
    ['layout:\n  pins: [{ step: 0, piece: a }]\n', [old]],
    ['layout: { kind: walk, pins: [] } # why\n', []],
    ['extends: base.yaml\n', []],
    ['{ "layout": { "kind": "walk" } }', []],
  ])('into %j only inserts', (text, before) => {
    const written = withPins(text, [added]);
    const { from, to } = differenceOf(text, written);
    expect(to).toBe(from);
    const [was, is] = [text, written].map((each) => parse(each));
    expect(is).toEqual({ ...was, layout: { ...was.layout, pins: expect.arrayContaining([...before, added]) } });
  });

  test('declines a layout that is a choice, and text that is not YAML', () => {
    for (const text of ['layout: { by: size, cases: {} }', 'layout: ['])
      expect(withPins(text, [added])).toBeUndefined();
  });
});

describe('completion', () => {
  const schema = recipeJsonSchema();
  const names = { pieces: ['hall'], actors: ['bat'], options: ['depth'], areas: ['gate'] };
  const SECTIONS = 'layout:\n  kind: route\n  sections:\n';

  test.each([
    ['format: 1\n', 'layout', 'sections'],
    ['view: ', 'side', 'layout'],
    ['layout:\n  kind: ', 'terrain', 'sections'],
    ['layout:\n  kind: route\n\n  # a comment: here\n  ', 'sections', 'actors'],
    [`${SECTIONS}    - id: a\n      `, 'repeatGap', 'sections'],
    [`${SECTIONS}    - id: a\n      spawn:\n        `, 'bat', 'repeatGap'],
    [`${SECTIONS}    - id: a\n      spawn:\n        bat: 1\n    - `, 'repeatGap', 'bat'],
    [`${SECTIONS}    - { id: a, spawn: { bat: 1 }, `, 'branches', 'bat'],
    [`${SECTIONS}    - { id: 'a, b: {', use: [x, `, 'hall', 'branches'],
    [`${SECTIONS}    - { id: a,\n        pieces: { by: `, 'depth', 'hall'],
    ['layout:\n  sections:\n  - id: a\n    ', 'repeatGap', 'sections'],
    [`${SECTIONS}    - { id: a }\n`, 'actors', 'repeatGap'],
    ['actors:\n  constructor: { needs: { surface: ', 'ceiling', 'hall'],
  ])('after %j it offers %s, and not %s', (before, offered, other) => {
    const labels = suggestionsAt(schema, before, names).map(({ label }) => label);
    expect(labels).toContain(offered);
    expect(labels).not.toContain(other);
  });
});
