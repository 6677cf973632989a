// A judge of a whole that shares no code with the product: every state of a player, piece by piece.

/** `[level, piece, keys]` from which the last goal is out of reach, or undefined. A key that is used up counts as kept. */
export function strandedIn(first) {
  const levels = [];
  const visit = (level, from, portal) => {
    const entry = { level, from, portal, index: levels.length };
    levels.push(entry);
    for (const each of level.portals ?? []) visit(each.level, entry, each);
  };
  visit(first);
  const crosses = new Set(
    levels.flatMap(({ portal }) => [...(portal?.carry ?? []), ...(portal?.fetch ?? [])].map(({ opens }) => opens)),
  );
  const nameOf = (index, lock) => (crosses.has(lock) ? lock : `${index}:${lock}`);
  const linksOf = ({ links, pieces }) => links.filter(({ to }) => !pieces[to].inner);
  const placeOf = (level, piece) =>
    !linksOf(level).length
      ? 0
      : level.pieces[piece].parent === undefined
        ? piece
        : placeOf(level, level.pieces[piece].parent);
  const startOf = ({ index, level }) => [index, placeOf(level, level.path[0])];

  function movesOf([index, piece, keys]) {
    const { level, from, portal } = levels[index];
    const lying = level.actors
      .filter((actor) => actor.opens && placeOf(level, actor.in) === piece)
      .map(({ opens }) => nameOf(index, opens));
    const withKeys = (more) => [...new Set([...keys, ...more])].sort();
    // Those in the very first piece cannot be missed.
    const held = piece === startOf(levels[index])[1] ? withKeys(lying) : keys;
    const places = [
      ...linksOf(level)
        .filter(({ lock }) => !lock || held.includes(nameOf(index, lock)))
        .flatMap((link) =>
          link.from === piece ? [[index, link.to]] : link.to === piece && !link.oneWay ? [[index, link.from]] : [],
        ),
      ...levels.filter((each) => each.from?.index === index && placeOf(level, each.portal.in) === piece).map(startOf),
      ...(from && piece === startOf(levels[index])[1] ? [[from.index, placeOf(from.level, portal.in)]] : []),
    ];
    return [...places.map((place) => [...place, held]), [index, piece, withKeys(lying)]];
  }

  const last = levels.reduce((end, each) => (each.from === end && each.portal.onward ? each : end));
  const goal = placeOf(last.level, last.level.path.at(-1));
  const sources = new Map([[JSON.stringify([...startOf(levels[0]), []]), []]]);
  for (const state of sources.keys())
    for (const next of movesOf(JSON.parse(state)).map((each) => JSON.stringify(each)))
      (sources.get(next) ?? sources.set(next, []).get(next)).push(state);
  const winning = new Set([...sources.keys()].filter((state) => state.startsWith(`[${last.index},${goal},`)));
  for (const state of winning) for (const source of sources.get(state)) winning.add(source);
  return [...sources.keys()].find((state) => !winning.has(state));
}
