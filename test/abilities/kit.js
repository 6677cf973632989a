// Two kits of rooms of one size. Every obstacle is far from what the player can just do, so any model of moving agrees.

function draw(width, height, paint) {
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => (x % (width - 1) && y % (height - 1) ? '.' : '#')),
  );
  paint((glyph, left, top, right = left, bottom = top) => {
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) rows[y][x] = glyph;
  });
  return rows.map((row) => row.join(''));
}

/** The floor is at row 19. Every one has a door at each side. */
const hall = (id, tags, paint) => ({
  id,
  tags,
  mirror: true,
  map: draw(23, 20, (fill) => {
    for (const x of [0, 22]) fill('+', x, 17, x, 18);
    paint(fill);
  }),
});

export const SIDE = {
  view: 'side',
  player: { height: 2, jump: { up: 3, across: 4 } },
  abilities: { boots: { jump: { up: 11 } }, cape: { jump: { across: 20 } } },
  pieces: [
    hall('flat', ['plain'], () => {}),
    hall('hub', ['plain'], (fill) => [fill('H', 11, 1, 11, 18), fill('+', 11, 0), fill('+', 11, 19)]),
    // A gate from the left, and a drop from the right.
    hall('wall', ['gate'], (fill) => [fill('#', 10, 11, 12, 18), fill('H', 13, 11, 13, 18)]),
    hall('spikes', ['gate'], (fill) => fill('^', 5, 18, 17, 18)),
    hall('perch', ['gate'], (fill) => [fill('H', 11, 1, 11, 10), fill('#', 9, 11, 13, 11), fill('+', 11, 0)]),
  ],
};

const room = (id, tags, doors, paint) => ({
  id,
  tags,
  turn: true,
  map: draw(9, 9, (fill) => {
    const at = { n: [4, 0], e: [8, 4], s: [4, 8], w: [0, 4] };
    paint(fill);
    for (const door of doors) fill('+', ...at[door]);
  }),
});

export const TOP = {
  view: 'top',
  player: {},
  abilities: { fins: { swims: true }, hammer: { breaks: true }, suit: { survives: true } },
  pieces: [
    room('cross', ['plain'], 'nesw', () => {}),
    ...Object.entries({ river: '~', rubble: '%', acid: '!' }).map(([id, glyph]) =>
      room(id, ['gate'], 'nesw', (fill) => fill(glyph, 1, 2, 7, 2)),
    ),
  ],
};

export const routeOf = (kit, ...middle) => ({
  ...kit,
  layout: {
    kind: 'route',
    sections: [{ id: 'entry', use: 'plain', pieces: 1 }, ...middle, { id: 'exit', use: 'plain', pieces: 1 }],
  },
});

export const graphOf = (kit, rooms, links, more) => ({ ...kit, layout: { kind: 'graph', rooms, links, ...more } });

/** Each ability is given in one area and needed in a later one, or on a side way anywhere. */
export function randomRoute(kit, random) {
  const names = random.shuffle(Object.keys(kit.abilities));
  const sections = [0, 1, 2].map((i) => ({ id: `s${i}`, pieces: random.pick([2, 3, '3..4']), gives: [], needs: [] }));
  const sides = [];
  for (const section of sections) {
    if (random.chance(0.5)) sides.push((section.branches = { pieces: random.pick([1, 2, '1..3']) }));
    if (random.chance(0.2)) section.loops = { pieces: '2..5', rejoin: random.pick(sections).id };
    if (section.loops && random.chance(0.3)) sides.push(section.loops);
    if (section.loops && random.chance(0.4)) section.loops.oneWay = true;
    if (section.branches && random.chance(0.2)) section.branches.lock = `${section.id}-lock`;
  }
  for (const name of names) {
    const at = random.below(3);
    const giver = (random.chance(0.3) && sections[at].branches) || sections[at];
    giver.gives = [...(giver.gives ?? []), name];
    const takers = [random.pick([...sections.slice(at + 1), {}]), random.pick([...sides, {}])];
    for (const taker of takers.filter((each) => !each.gives?.length || sections.includes(each)))
      taker.needs = [...(taker.needs ?? []), name];
  }
  const recipe = routeOf(kit, ...sections);
  if (random.chance(0.3)) recipe.layout.locks = 1;
  return recipe;
}

/** A tree, with perhaps one more link that is one-way or locked. */
export function randomGraph(kit, random) {
  const ids = Array.from({ length: random.roll([5, 8]) }, (_, i) => `r${i}`);
  const rooms = Object.fromEntries(ids.map((id) => [id, {}]));
  const links = ids.slice(1).map((to, i) => ({ from: ids[Math.max(0, i - random.below(2))], to }));
  for (const name of Object.keys(kit.abilities)) {
    const at = random.below(ids.length - 2);
    const [giver, taker] = [ids[at], random.pick(ids.slice(at + 1))].map((id) => rooms[id]);
    giver.gives = [...(giver.gives ?? []), name];
    taker.needs = [...(taker.needs ?? []), name];
  }
  if (random.chance(0.3)) random.pick(links).lock = 'gold';
  if (random.chance(0.5))
    links.push({ from: random.pick(ids.slice(3)), to: random.pick(ids.slice(0, 2)), oneWay: random.chance(0.7) });
  return graphOf(kit, rooms, links, { corridors: { pieces: random.pick(['0..3', '1..3']) } });
}
