// Seeded ways to spoil a file. Each takes its bytes as Latin-1 text, and `below(n)` for chance.

const NUMBERS = '0 -1 -0 0.5 1e-9 7 4097 999999 2147483648 4294967295 1e15 -1e15 1e308 1e999 NaN'.split(' ');
const WORDS = [
  '',
  'null',
  'true',
  '[]',
  '{}',
  '[[]]',
  '1',
  'constructor',
  '__proto__',
  '../..',
  '*',
  '$at',
  '\xc3\xa9',
];
const VALUES = [undefined, null, true, '', 'text', 'constructor', -1, 0, 0.5, 1e9, 1e300, [], {}, [null], [[1]], { a: 1 }]; // prettier-ignore

const oneOf = (list, below) => list[below(list.length)];

const replacing = (pattern, change) => (text, below) => {
  const match = oneOf([...text.matchAll(pattern)], below);
  return match ? text.slice(0, match.index) + change(match[0], below, text) + text.slice(match.index + match[0].length) : text; // prettier-ignore
};

const WORD = /[a-zA-Z_][\w./-]*/g;
const number = replacing(/(?<![\w#])-?\d+(\.\d+)?/g, (_, below) => oneOf(NUMBERS, below));

/** Replaces one value anywhere in a JSON file, and leaves it JSON. */
function value(text, below) {
  let root;
  try {
    root = JSON.parse(text);
  } catch {
    return number(text, below);
  }
  const slotsIn = (holder) =>
    Object.entries(holder && typeof holder === 'object' ? holder : {}).flatMap(([key, inner]) =>
      Array.isArray(holder) && key > 3 ? [] : [[holder, key], ...slotsIn(inner)],
    );
  const [holder, key] = oneOf(slotsIn(root), below) ?? [{}, ''];
  holder[key] = oneOf(VALUES, below);
  return JSON.stringify(root, null, 1);
}

const WAYS = [
  (text, below) => text.slice(0, below(text.length)),
  replacing(/[^]/g, (_, below) => String.fromCharCode(below(256))),
  replacing(/.*\n/g, () => ''),
  replacing(/.*\n/g, (line) => line + line),
  replacing(/ [\w:]+="[^"]*"|\w+: [\w.]+,?/g, () => ''),
  replacing(WORD, (_, below) => oneOf(WORDS, below)),
  replacing(WORD, (_, below, text) => oneOf(text.match(WORD), below)),
  replacing(/\[[^[\]]*\]|\{[^{}]*\}/g, (_, below) => oneOf(WORDS, below)),
  ...[number, number, value, value, value],
];

/** The file with one fault, or now and then two. */
export function spoil(content, below) {
  let text = Buffer.from(content).toString('latin1');
  for (let faults = below(4) ? 1 : 2; faults--;) text = oneOf(WAYS, below)(text, below);
  return Buffer.from(text, 'latin1');
}
