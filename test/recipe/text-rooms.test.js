import { expect, test } from 'vitest';
import { bakeRecipe as bakeObject, memoryFiles } from '../../src/bake/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';

const layout = { kind: 'route', sections: [{ id: 'all', pieces: 1 }] };
const bakeFile = (name, text, keys) => bakeRecipe({ pieces: [{ from: name, ...keys }], layout }, { [name]: text });
const piecesOf = async (text, keys) => (await bakeFile('cave.txt', text, keys)).recipe.pieces;

const [A, B] = ['##+##\n#...#\n#####', '###\n#.+\n###'];

test.each([
  ['no titles', `${A}\n\n${B}\n`, ['cave-1', 'cave-2']],
  ['Windows line ends, a mark and spaces', `\ufeff${A}\n  \n\n${B}  `.replaceAll('\n', '\r\n'), ['cave-1', 'cave-2']],
  ['old Mac line ends', `${A}\n\n${B}`.replaceAll('\n', '\r'), ['cave-1', 'cave-2']],
  ['rules between them', `${A}\n-----\n${B}`, ['cave-1', 'cave-2']],
  ['comments', `; two rooms\n${A}\n// the small one\n${B}`, ['cave-1', 'cave-2']],
  ['an indent', `${A}\n\n${B}`.replace(/^/gm, '    '), ['cave-1', 'cave-2']],
  ['plain titles under a heading', `My rooms\n\nRoom 1\n${A}\n\nRoom 2\n\n${B}`, ['Room 1', 'Room 2']],
  ['brackets and colons', `[a]\n${A}\nb:\n${B}`, ['a', 'b']],
  ['Markdown headings', `# Rooms, by me!\n## Hall\n${A}\n## Höhle\n${B}`, ['Hall', 'Höhle']],
  ['names as keys', `name: a\n${A}\n\nNAME: b\n${B}`, ['a', 'b']],
])('rooms with %s are read', async (_, text, ids) => {
  const pieces = await piecesOf(text);
  expect(pieces.map(({ id, shape }) => [id, shape.cells.join('\n'), shape.doors.length])).toEqual(
    [A, B].map((map, i) => [ids[i], map.replace('+', '.'), 1]),
  );
});

test('a wall of letters is no title, and a legend gives the letters their meaning', async () => {
  const legend = { W: 'solid', D: { door: 'arch' }, g: { actor: 'goblin' } };
  const [first, second] = await piecesOf('WWDWW\nW.g.W\nWWWWW\n\nhall: big, dark\nWWW\nW.D\nWWW', {
    legend,
    tags: 'cave',
  });
  expect(first).toMatchObject({
    id: 'cave-1',
    shape: { doors: [{ type: 'arch' }], objects: [{ actor: 'goblin', at: [2.5, 1.5, 0] }] },
  });
  expect(second).toMatchObject({ id: 'hall', tags: ['big', 'dark', 'cave'] });
});

test('with spaces for floor, rows keep their width, and an open row does not end the room', async () => {
  const [room, ...more] = await piecesOf('#####\n#   #\n     \n#\n#####', {
    legend: { ' ': 'open' },
    doors: 'openings',
  });
  expect([room.id, room.shape.cells, more]).toEqual(['cave', ['#####', '#...#', '.....', '#....', '#####'], []]);
});

test('a mistake is shown at its line of the file', async () => {
  expect(await refusalOf(() => piecesOf(`${A}\n\nb:\n###\n#?+\n###`))).toMatchObject([
    { code: 'unknown-character', file: 'cave.txt', line: 7 },
  ]);
  expect(await refusalOf(() => piecesOf('; nothing yet'))).toMatchObject([{ code: 'bad-file' }]);
});

test('`skip` leaves out rooms and files unread, and warns of a name that nothing has', async () => {
  const files = memoryFiles({ 'cave.txt': `a:\n${A}\nold b:\n???`, 'draft.tmx': '<map' });
  const [pieces, warnings] = [[{ from: '*.*', skip: ['old*', 'draft', 'drift'] }], []];
  const bundle = await bakeObject({ format: 1, pieces, layout }, { files, onWarning: (each) => warnings.push(each) });
  expect(bundle.recipe.pieces.map(({ id }) => id)).toEqual(['a']);
  expect(warnings).toMatchObject([{ code: 'no-match', help: 'did you mean `draft`?' }]);
});

const rooms = (room) =>
  JSON.stringify(
    Array.from({ length: 25 }, (_, i) => room(i)),
    null,
    1,
  );

test.each([
  ['a list of rooms', rooms((i) => ({ name: `r${i}`, width: 3, tiles: [[1, 0, 1]] })), '`name`, `width` and `tiles`'],
  ['a list with keys like ours', rooms((id) => ({ id, size: 3, exits: [], grid: [], kind: 'cave' })), '`exits`'],
  ['a grid of numbers', rooms(() => [1, 0, 1]), 'no mappings'],
  ['rows of text', rooms(() => '#.#'), 'no mappings'],
  ["another editor's level", '{ "ogmoVersion": "3.4.0", "width": 64, "layers": [] }', '`ogmoVersion`'],
])('JSON that is %s gets one message', async (_, text, words) => {
  expect(await refusalOf(() => bakeFile('rooms.json', text))).toMatchObject([
    { code: 'unknown-format', file: 'rooms.json', message: expect.stringContaining(words) },
  ]);
});
