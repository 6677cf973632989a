import { expect, test } from 'vitest';
import { bakeRecipe, refusalOf } from '../helpers.js';

const YAML = `format: 1
pieces:
  - { id: hall, tags: ["a b", c], turn: true, map: ['#+#', '+.+', '#+#'] }
  - id: nook # it's [small
    map: |
      #+#
      #.#
      ###
layout:
  kind: route
  sections: [
    { id: one, pieces: 2, use: 'hall' },
    { id: two, pieces: 2, use: [hall] }
  ]
data: { title: "Hello" }
`;
const JSON_TEXT = JSON.stringify(
  { format: 1, pieces: [{ id: 'a', map: ['...'] }], layout: { kind: 'route', sections: [{ id: 'b', pieces: 1 }] } },
  null,
  2,
);

/** Each closing bracket or quote, with where it opens. */
function pairsIn(text) {
  const [pairs, open] = [[], []];
  for (const { 0: token, index } of text.matchAll(/# it.*|'[^']*'|"[^"]*"|[[\]{}]/g)) {
    if (/^['"]/.test(token)) pairs.push([index, index + token.length - 1]);
    else if ('[{'.includes(token)) open.push(index);
    else if (']}'.includes(token)) pairs.push([open.pop(), index]);
  }
  return pairs;
}

test.each([
  ['YAML', YAML],
  ['JSON', JSON_TEXT],
])('in %s, any bracket or quote left open is reported where it opens', async (_, text) => {
  await bakeRecipe(text);
  for (const [opens, closes] of pairsIn(text)) {
    const line = text.slice(0, opens).split('\n').length;
    const found = await refusalOf(() => bakeRecipe(text.slice(0, closes) + text.slice(closes + 1)));
    const message = expect.stringMatching(new RegExp(`^the \`[${text[opens]}]\` .* never closed`));
    expect.soft(found, text.slice(opens, closes + 1)).toMatchObject([{ code: 'syntax', line, message }]);
  }
});

test.each([
  ['turn: true', 'weight: "3"'],
  ['turn: true', 'turn: "true"'],
  ['kind: route', 'kind: route\n  bounds: ["40", 40]'],
  ['kind: route', 'kind: route\n  grid: "1"'],
])('a quoted value says that it is text: %s to %s', async (old, quoted) => {
  const [{ message, help }] = await refusalOf(() => bakeRecipe(YAML.replace(old, quoted)));
  expect([message, help]).toEqual([
    expect.stringContaining(`the text \`${/".*"/.exec(quoted)}\``),
    'remove the quotes',
  ]);
});
