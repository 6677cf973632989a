/**
 * Plays a level room by room, with no shortcuts: `links` are { from, to, lock, oneWay, secret } and `keys` are
 * { opens, in }. Picking a key up is a move of its own, except in the room where the player starts.
 */
export function playAll({ start, goal, links, keys, usedUp }, secrets) {
  const first = { room: start, taken: keys.map((key) => key.in === start), spent: links.map(() => false) };
  const states = new Map([[JSON.stringify(first), first]]);
  const passed = new Set();
  const moves = [];
  for (const [name, { room, taken, spent }] of states) {
    const nexts = keys.flatMap((key, i) => (key.in === room ? { room, taken: taken.with(i, true), spent } : []));
    links.forEach(({ from, to, lock, oneWay, secret }, i) => {
      if ((room !== from && (room !== to || oneWay)) || (secret && !secrets)) return;
      const held =
        keys.filter((key, k) => key.opens === lock && taken[k]).length -
        links.filter((link, k) => link.lock === lock && spent[k]).length;
      if (lock && !spent[i] && held < 1) return;
      passed.add(i);
      nexts.push({ room: room === from ? to : from, taken, spent: spent.with(i, usedUp.includes(lock)) });
    });
    for (const next of nexts) {
      states.set(JSON.stringify(next), next);
      moves.push([name, JSON.stringify(next)]);
    }
  }
  const winning = new Set([...states].flatMap(([name, { room }]) => (room === goal ? name : [])));
  for (let size = 0; size < winning.size;) {
    size = winning.size;
    for (const [from, to] of moves) if (winning.has(to)) winning.add(from);
  }
  return { seen: new Set([...states.values()].map(({ room }) => room)), passed, stranded: winning.size < states.size };
}

/** All that is promised of keys. One who never finds a secret is no worse off than with every key in hand. */
export function isFair(game) {
  const [fully, openly] = [true, false].map((secrets) => playAll(game, secrets));
  const atBest = playAll({ ...game, keys: game.keys.map((key) => ({ ...key, in: game.start })) }, false);
  return (
    !fully.stranded &&
    fully.passed.size === game.links.length &&
    game.keys.every((key) => openly.seen.has(key.in)) &&
    openly.passed.size === atBest.passed.size &&
    (!openly.stranded || atBest.stranded)
  );
}

export const gameOf = ({ path, links, actors, usedUp = [] }) => ({
  start: path[0],
  goal: path.at(-1),
  links,
  keys: actors.filter(({ opens }) => opens),
  usedUp,
});
