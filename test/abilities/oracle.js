// Plays a level cell by cell, through every state that the player can be in. It shares no model with the product.
import { composeCollision, pieceAt } from '../../src/index.ts';

const KINDS = { '.': 'open', '+': 'open', H: 'ladder', '^': 'hazard', '~': 'water', '%': 'breakable', '!': 'harmful' };

function powersOf(recipe, held) {
  const parts = [recipe.player, ...held.map((name) => recipe.abilities[name] ?? {})];
  const most = (read) => Math.max(...parts.map((part) => Number(read(part) ?? 0)));
  return {
    open: 1,
    ladder: 1,
    up: most(({ jump }) => jump?.up),
    across: most(({ jump }) => jump?.across),
    water: most(({ swims }) => swims),
    breakable: most(({ breaks }) => breaks),
    harmful: most(({ survives }) => survives),
  };
}

function movesOf(bundle, level, recipe) {
  const { width, height, cells } = composeCollision(bundle, level);
  const kinds = Array.from(cells, (code) => KINDS[String.fromCharCode(code)] ?? 'solid');
  const kindAt = (x, y) => (x < 0 || y < 0 || x >= width || y >= height ? 'solid' : kinds[y * width + x]);
  const crosses = ({ at, facing, width: span }, x, y, dx, dy) =>
    Math.abs(facing[0]) === Math.abs(dx) &&
    (dx ? at[0] === x + (dx + 1) / 2 : at[1] === y + (dy + 1) / 2) &&
    Math.abs(dx ? y + 0.5 - at[1] : x + 0.5 - at[0]) < span / 2;
  const special = level.links.filter(({ lock, oneWay }) => lock || oneWay);
  const known = new Map();
  return (x, y, held) => {
    const powers = known.get(held) ?? known.set(held, powersOf(recipe, held)).get(held);
    const isFree = (x, y) => powers[kindAt(x, y)] > 0;
    const canStep = (x, y, dx, dy) =>
      isFree(x + dx, y + dy) &&
      (level.view === 'top' || isFree(x + dx, y + dy - 1)) &&
      special.every(
        (link) =>
          !crosses(link, x, y, dx, dy) ||
          ((!link.lock || held.includes(link.lock)) && (!link.oneWay || link.facing[0] * dx + link.facing[1] * dy > 0)),
      );
    const steps = [-1, 1].flatMap((by) => [
      [by, 0],
      [0, by],
    ]);
    if (level.view === 'top') return steps.filter((step) => canStep(x, y, ...step)).map(([dx, dy]) => [x + dx, y + dy]);
    // A jump goes straight up, then straight across, then straight down.
    const found = [];
    const fall = (x, y) => {
      for (; kindAt(x, y) !== 'ladder' && kindAt(x, y + 1) !== 'ladder' && canStep(x, y, 0, 1); y++);
      if (kindAt(x, y + 1) !== 'hazard') found.push([x, y]);
    };
    if (canStep(x, y, 0, 1)) fall(x, y + 1);
    for (let top = y; top >= y - powers.up; top--) {
      fall(x, top);
      for (const dx of [-1, 1])
        for (let at = x; Math.abs(at - x) <= powers.across && canStep(at, top, dx, 0); at += dx) fall(at + dx, top);
      if (!canStep(x, top, 0, -1)) break;
    }
    return found;
  };
}

/** The pieces that are entered, the things that are taken, and the states with no way to the goal, if `shunned` is never taken. */
export function playOut(bundle, level, recipe, shunned) {
  const moves = movesOf(bundle, level, recipe);
  const cellOf = ([x, y]) => [Math.floor(x), Math.floor(y - (level.view === 'side' ? 0.5 : 0))];
  const things = level.actors.filter(({ opens, gives }) => (opens ?? gives ?? shunned) !== shunned);
  const states = new Map();
  const enter = (x, y, held, before) => {
    const key = `${x} ${y} ${held}`;
    if (!states.has(key)) states.set(key, { x, y, held, before: [] });
    if (before) states.get(key).before.push(before);
  };
  enter(...cellOf(level.start), []);
  const isAt = ({ x, y }, at) => x === cellOf(at)[0] && y === cellOf(at)[1];
  for (const state of states.values()) {
    const { x, y, held } = state;
    for (const to of new Map(moves(x, y, held).map((to) => [to[0] * 1e4 + to[1], to])).values())
      enter(...to, held, state);
    for (const { opens, gives } of things.filter(({ at }) => isAt(state, at)))
      enter(x, y, [...new Set([...held, opens ?? gives])].sort(), state);
  }
  const all = [...states.values()];
  const winning = new Set(all.filter((state) => isAt(state, level.goal)));
  for (const state of winning) for (const before of state.before) winning.add(before);
  const cells = new Map(all.map(({ x, y }) => [`${x} ${y}`, [x + 0.5, y + 0.5]]));
  return {
    entered: new Set([...cells.values()].map((at) => pieceAt(bundle, level, at))),
    taken: new Set(all.flatMap(({ held }) => held)),
    stuck: all.filter((state) => !winning.has(state)).map(({ x, y, held }) => `${x},${y} with ${held}`),
  };
}

function ruleOf({ layout }, { area, rule, role }) {
  if (layout.rooms) return role === 'room' ? layout.rooms[area] : undefined;
  const section = layout.sections.find(({ id }) => id === area);
  return rule ? [section[rule.split('.')[0]]].flat()[rule.split('.')[1]] : section;
}

/** What is wrong with a level's abilities. */
export function* faultsOfAbilities(bundle, level, recipe) {
  const { entered, taken, stuck } = playOut(bundle, level, recipe);
  if (stuck.length) yield `stuck at ${stuck[0]}`;
  if (entered.size < level.pieces.length) yield 'a piece is out of reach';
  for (const name of Object.keys(level.gated)) {
    if (!taken.has(name)) yield `${name} is out of reach`;
    const without = playOut(bundle, level, recipe, name);
    const counts = new Map();
    for (const placement of [...without.entered].map((index) => level.pieces[index])) {
      if (![ruleOf(recipe, placement)?.needs].flat().includes(name)) continue;
      const key = `${placement.area} ${placement.chain}`;
      counts.set(key, (counts.get(key) ?? 0) + 1);
      // A loop has a first piece at each end.
      if (counts.get(key) > (placement.role === 'loop' ? 2 : 1)) yield `${key} is open without ${name}`;
    }
    if (level.gated[name].some((piece) => without.entered.has(piece))) yield `\`gated\` is wrong for ${name}`;
  }
}
