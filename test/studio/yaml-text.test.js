import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { Uneditable } from '../../studio/editor/recipe-data.ts';
import { addAt, linesIn, moveAt, renameAt, setAt, setGlyphAt } from '../../studio/editor/yaml-text.ts';

describe('an edit of YAML text', () => {
  test.each([
    ['a:   1   # why\nb: 2\n', ['a'], 5, 'a:   5   # why\nb: 2\n'],
    ['a: # why\nb: 2', ['a', 'c'], 'x: y', "a: { c: 'x: y' } # why\nb: 2"],
    ['a: { b: 1 }\n', ['a', 'c'], 'true', "a: { b: 1, c: 'true' }\n"],
    ['a:\n    b: 1 # one\n# next\nz: 0\n', ['a', 'c'], [1], 'a:\n    b: 1 # one\n    c: [1]\n# next\nz: 0\n'],
    ['a: [\n  1, # one\n  2 # two\n]\n', ['a', 2], 3, 'a: [\n  1, # one\n  2, # two\n  3\n]\n'],
    ['layout:\n  links: [] # few\n', ['layout', 'links', 0], ['a', 'b'], 'layout:\n  links: # few\n    - [a, b]\n'],
    ['a: &x { b: 1 }\nc: *x\n', ['c', 'b'], 2, 'a: &x { b: 1 }\nc: { b: 2 }\n'],
    ['{"a": {"b": 1}}', ['a', 'c'], ['d'], '{"a": {"b": 1, "c": ["d"]}}'],
    ['a:\n  # head\n  - 1 # one\n  - 2\n', ['a', 0], undefined, 'a:\n  # head\n  - 2\n'],
    ['a:\n- b: 1\n  c: 2\n', ['a', 0, 'b'], undefined, 'a:\n- c: 2\n'],
    ['a: # why\n- 1\nb: 2\n', ['a', 0], undefined, 'a: [] # why\nb: 2\n'],
    ['a: { b: 1, c: 2 }\n', ['a', 'c'], undefined, 'a: { b: 1 }\n'],
    ['a:\n  - b: 1 # why\n    c: 2 # how\n', ['a', 0], [1, 2], 'a:\n  # why\n  - [1, 2] # how\n'],
    ['a: [\n  1, # one\n  2 ]\n', ['a'], 3, '# one\na: 3\n'],
    ['a: [1, # one\n  2]\n', ['a', 1], undefined, 'a: [1 # one\n  ]\n'],
    ['a: |\n  #.#\n  ###\nb: 2\n', ['a'], 1, 'a: 1\nb: 2\n'],
    ['a: |\n  #.#\n  ###\nb: 2\n', ['a'], undefined, 'b: 2\n'],
  ])('of %j at %j to %j touches nothing else', (text, path, value, wanted) =>
    expect(setAt(text, path, value)).toBe(wanted),
  );

  test('adds to a list that is written as its one value, and keeps the spelling of a name', () =>
    expect(parse(addAt('use: 007\n', ['use'], 'hall'))).toEqual({ use: ['007', 'hall'] }));

  test('moves an item with its own comments', () =>
    expect(moveAt('s:\n  # first\n  - a # one\n\n  - id: b\n    n: 2\n# end\n', ['s', 0], 1)).toBe(
      's:\n  - id: b\n    n: 2\n\n  # first\n  - a # one\n# end\n',
    ));

  test('moves an item within brackets with its own comments too', () =>
    expect(moveAt('s: [\n  # first\n  a, # one\n  b\n]\n', ['s', 0], 1)).toBe('s: [\n  b,\n  # first\n  a # one\n]\n'));

  test('changes one cell of a map', () => {
    expect(setGlyphAt('map: | # hall\n  ###\n  #.#\nb: 1\n', ['map'], [2, 1], '+')).toBe(
      'map: | # hall\n  ###\n  #.+\nb: 1\n',
    );
    expect(setGlyphAt("map: ['###', '#.#']", ['map'], [1, 0], '+')).toBe("map: ['#+#', '#.#']");
  });

  test('knows the lines of an entry', () =>
    expect(linesIn('a: 1\nb:\n  - x\n  - y: 1\n    z: 2\n# end\n')(['b', 1])).toEqual([4, 5]));

  test.each([
    ['a: &x { b: 1 }\nc: *x\n', ['a', 'b'], 2, /anchor/],
    ['a: &x { b: 1 }\nc: *x\n', ['a'], undefined, /anchor/],
    ['a: &x { b: 1 }\nc: { <<: *x }\n', ['c', 'b'], undefined, /anchor/],
    ['a: { by: size, cases: {} }\n', ['a', 'b'], 1, /varies/],
    ['a: [', ['a'], 1, /mistake/],
  ])('of %j at %j is refused, since it would change more', (text, path, value, reason) => {
    expect(() => setAt(text, path, value)).toThrow(Uneditable);
    expect(() => setAt(text, path, value)).toThrow(reason);
  });
});

describe('any edit of any text', () => {
  const leaf = fc.constantFrom(1, 'hall', 'a b', '2..3', true);
  const { tree } = fc.letrec((tie) => ({
    tree: fc.dictionary(fc.constantFrom('a', 'b', 'c'), tie('value'), { minKeys: 1, noNullPrototype: true }),
    value: fc.oneof({ maxDepth: 3 }, leaf, fc.array(tie('value'), { maxLength: 3 }), tie('tree')),
  }));

  /** Each collection as a block, on one line or on several, with numbered comments wherever a line can have one. */
  function spelt(data, rolls) {
    let count = 0;
    const roll = () => rolls[count++ % rolls.length];
    const comment = (path) => (roll() % 2 ? ` # ${path.join('/')};` : '');
    const entries = (value) =>
      Object.entries(value).map(([key, each]) => [Array.isArray(value) ? '' : `${key}: `, each, key]);
    const inline = (value) =>
      typeof value !== 'object'
        ? String(value)
        : (Array.isArray(value) ? '[ ]' : '{ }').replace(
            ' ',
            entries(value)
              .map(([key, each]) => key + inline(each))
              .join(', '),
          );
    const block = (value, indent, path) =>
      entries(value)
        .map(([key, each, step]) => {
          const [head, inner, here] = [
            `${roll() % 3 ? '' : `${indent}# above\n`}${indent}${key.trim() || '-'}`,
            `${indent}  `,
            [...path, step],
          ];
          const style = typeof each === 'object' && Object.keys(each).length ? roll() % 4 : 0;
          if (!style) return `${head} ${inline(each)}${comment(here)}\n`;
          if (style > 1) return `${head}${key && comment(here)}\n${block(each, inner, here)}`;
          const lines = entries(each).map(
            ([name, item, at], nth, all) =>
              `${inner}${name}${inline(item)}${nth < all.length - 1 ? ',' : ''}${comment([...here, at])}\n`,
          );
          return `${head} ${Array.isArray(each) ? '[' : '{'}\n${lines.join('')}${inner}${Array.isArray(each) ? ']' : '}'}\n`;
        })
        .join('');
    return block(data, '', []);
  }

  const pathsIn = (value, path = []) =>
    typeof value !== 'object'
      ? []
      : Object.entries(value).flatMap(([key, each]) => {
          const here = [...path, Array.isArray(value) ? Number(key) : key];
          return [here, ...pathsIn(each, here)];
        });

  test('gives the data that was asked for, and keeps every comment that is not of what it took away', () => {
    const kinds = fc.constantFrom('set', 'remove', 'add', 'move');
    const check = (body, rolls, nth, kind, value) => {
      const data = { format: 1, ...JSON.parse(JSON.stringify(body)) };
      const text = spelt(data, rolls);
      expect(parse(text)).toEqual(data);
      const paths = pathsIn(data).slice(1);
      const path = paths[nth % paths.length];
      const [holder, step] = [path.slice(0, -1).reduce((each, key) => each[key], data), path.at(-1)];
      const isList = Array.isArray(holder);
      const edits = {
        set: () => ((holder[step] = value), setAt(text, path, value)),
        remove: () => (isList ? holder.splice(step, 1) : delete holder[step], setAt(text, path, undefined)),
        add() {
          const key = isList ? holder.length : 'fresh';
          holder[key] = value;
          return setAt(text, path.with(-1, key), value);
        },
        move() {
          if (isList) holder.unshift(...holder.splice(step, 1));
          else [holder.other] = [holder[step], delete holder[step]];
          return isList ? moveAt(text, path, 0) : renameAt(text, path, 'other');
        },
      };
      const edited = edits[kind]();
      expect(parse(edited)).toEqual(data);
      const mayGo = (comment) => kind === 'remove' && comment.startsWith(`# ${path.join('/')}`);
      for (const comment of text.match(/# [^;\n]*;/g) ?? []) if (!mayGo(comment)) expect(edited).toContain(comment);
    };
    fc.assert(fc.property(tree, fc.array(fc.nat(11), { minLength: 7 }), fc.nat(), kinds, fc.oneof(leaf, tree), check), {
      seed: 1,
      numRuns: 200,
    });
  });
});
