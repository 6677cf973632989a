// What baking and a level cost with 2, 4 and 8 abilities, on one kit.
import { bakeRecipe } from 'levelwright/bake';
import { generate, verify } from 'levelwright';
import { median, table, timeOnce } from './measure.mjs';

const [WIDTH, HEIGHT, FLOOR] = [27, 24, 22];
const wall = (height) => [
  ['#', 10, FLOOR + 1 - height, 12, FLOOR],
  ['H', 13, FLOOR + 1 - height, 13, FLOOR],
];

/** Each ability, and the boxes that make its gate: a glyph, left, top, right and bottom. */
const GATES = {
  fins: [{ swims: true }, ['~', 10, 1, 14, FLOOR]],
  hammer: [{ breaks: true }, ['%', 12, 1, 13, FLOOR]],
  suit: [{ survives: true }, ['!', 10, 1, 14, FLOOR]],
  ball: [{ crawl: 1 }, ['#', 10, 1, 14, FLOOR - 1]],
  boots: [{ jump: { up: 7 } }, ...wall(6)],
  cape: [{ jump: { across: 22 } }, ['^', 6, FLOOR, 19, FLOOR]],
  springs: [{ jump: { up: 12 } }, ...wall(11)],
  rocket: [{ jump: { up: 18 } }, ...wall(17)],
};

function hall(id, boxes) {
  const rows = Array.from({ length: HEIGHT }, (_, y) =>
    Array.from({ length: WIDTH }, (_, x) => (x % (WIDTH - 1) && y % (HEIGHT - 1) ? '.' : '#')),
  );
  const doors = [0, WIDTH - 1].map((x) => ['+', x, FLOOR - 1, x, FLOOR]);
  for (const [glyph, left, top, right, bottom] of [...doors, ...boxes])
    for (let y = top; y <= bottom; y++) rows[y].fill(glyph, left, right + 1);
  return { id, map: rows.map((row) => row.join('')) };
}

const pieces = [
  ...Object.entries(GATES).map(([id, [, ...boxes]]) => hall(id, boxes)),
  ...Array.from({ length: 16 }, (_, i) => hall(`hall-${i}`, [['#', 4 + i, FLOOR - (i % 2), 5 + i, FLOOR]])),
];

/** Each section gives what the next needs. The path has 18 pieces, however many those are. */
function recipeOf(count) {
  const names = Object.keys(GATES).slice(0, count);
  const sections = [...names, 'end'].map((id, i) => ({
    id,
    pieces: i < count ? 16 / count : 2,
    gives: names.slice(i, i + 1),
    needs: i ? [names[i - 1]] : [],
  }));
  const abilities = Object.fromEntries(names.map((name) => [name, GATES[name][0]]));
  const player = { height: 2, jump: { up: 3, across: 4 } };
  return { format: 1, view: 'side', player, abilities, pieces, layout: { kind: 'route', sections } };
}

async function rowFor(count) {
  const start = process.cpuUsage();
  const bundle = await bakeRecipe(recipeOf(count));
  const { user, system } = process.cpuUsage(start);
  const trials = Object.values(bundle.findings.answers).flatMap(Object.keys).length;
  if (verify(bundle, generate(bundle, { seed: 0 })).length) throw new Error(`a level with ${count} is not sound`);
  const level = median([1, 2, 3, 4, 5].map((seed) => timeOnce(() => generate(bundle, { seed }))));
  return {
    abilities: count,
    combinations: 2 ** count,
    trials,
    'ms to bake': (user + system) / 1000,
    'ms a level': level,
  };
}

const rows = [];
// The first round only warms the engine up.
for (const count of [8, 2, 4, 8]) rows.push(await rowFor(count));
table(`Abilities, in a kit of ${pieces.length} pieces`, rows.slice(1));
