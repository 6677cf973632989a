// A plain judge of a level's written files. It shares no code with the product, and knows nothing of its pieces.
// It walks through any open cells side by side, so under gravity it finds only what not even a flier could do.
import { edgeName, edgesAlong, readLdtk, readNav, readShapes, readText, readTmx, STEPS } from './read.js';

const BARRING = ['hazard', 'water', 'harmful', 'breakable'];
const isFloor = (kind) => !['solid', 'outside', ...BARRING].includes(kind);

/** The cells that can be reached from one, as a set of `x,y`. */
function flood(from, canStep) {
  const reached = new Set([String(from)]);
  const queue = [from];
  for (const [x, y] of queue) {
    STEPS.forEach(([dx, dy], side) => {
      const next = [x + dx, y + dy];
      if (reached.has(String(next)) || !canStep(x, y, side, next)) return;
      reached.add(String(next));
      queue.push(next);
    });
  }
  return { cells: queue, has: (cell) => reached.has(String(cell)) };
}

const around = ([x, y]) => STEPS.map(([dx, dy]) => [x + dx, y + dy]);

/** The cell of something that touches a surface at `at`. */
function cellOf({ view }, { at, normal = view === 'side' ? [0, -0.02] : [0, 0] }) {
  return [Math.floor(at[0] + normal[0] / 2), Math.floor(at[1] + normal[1] / 2)];
}

/** A link as the edges that it spans, and the cells on either side of them. */
function doorwayOf(link) {
  const { at, facing, width } = link;
  const point = (along, out) => [
    at[0] + Math.abs(facing[1]) * along + facing[0] * out,
    at[1] + Math.abs(facing[0]) * along + facing[1] * out,
  ];
  const row = (out) => Array.from({ length: width }, (_, i) => point(i + 0.5 - width / 2, out).map(Math.floor));
  return {
    ...link,
    side: STEPS.findIndex(([dx, dy]) => dx === facing[0] && dy === facing[1]),
    edges: edgesAlong([point(-width / 2, 0), point(width / 2, 0)]),
    before: row(-0.5),
    beyond: row(0.5),
  };
}

/** The cells whose middles lie between two corners, which are given in the space of something placed. */
function cellsBetween({ at, turn = 0, mirror }, ...corners) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => Math.round(of((turn * Math.PI) / 180)));
  const flipped = corners.map(([x, y]) => [mirror ? -x : x, y]);
  const placed = flipped.map(([x, y]) => [at[0] + x * cos - y * sin, at[1] + x * sin + y * cos]);
  const [columns, rows] = [0, 1].map((axis) => {
    const [low, high] = placed.map((corner) => corner[axis] - 0.5).sort((a, b) => a - b);
    return Array.from({ length: Math.floor(high) - Math.ceil(low) + 1 }, (_, i) => Math.ceil(low) + i);
  });
  return rows.flatMap((y) => columns.map((x) => [x, y]));
}

/** The cells that actors fill whose `blocks` is this. */
function blockedCells(level, kinds, how) {
  const isSide = level.view === 'side';
  const filled = level.actors.flatMap((actor) => {
    const { blocks, needs } = kinds?.[actor.actor] ?? {};
    if (blocks !== how || (isSide && Math.abs(actor.at[2]) >= 0.1)) return [];
    const [x, y] = cellOf(level, actor);
    const half = Math.floor((needs?.width ?? 1) / 2);
    const offsets = Array.from({ length: 2 * half + 1 }, (_, i) => i - half);
    const [outX, outY] = actor.normal ?? [0, isSide ? -1 : 0];
    const [width, height] = actor.size ?? [0, 0];
    const foot = isSide ? 0 : height / 2;
    return [
      ...(outY ? [0] : offsets).flatMap((dy) => (outX ? [0] : offsets).map((dx) => [x + dx, y + dy])),
      ...cellsBetween(actor, [-width / 2, foot - height], [width / 2, foot]),
    ];
  });
  return new Set(filled.map(String));
}

function sceneOf(level, world, recipe) {
  const doorways = level.links.map(doorwayOf);
  // The way into a level inside a piece may lie on the very line of the piece's own link, which is listed first.
  const doorwayAt = new Map(doorways.toReversed().flatMap((doorway) => doorway.edges.map((edge) => [edge, doorway])));
  const [blocked, gates] = [true, 'gate'].map((how) => blockedCells(level, recipe.actors, how));
  const isBroken = (cell) => recipe.abilities?.hammer && world.cell(...cell) === 'breakable';
  const walk = (from, { passes = () => true, ghost = false } = {}) =>
    flood(from, (x, y, side, next) => {
      if (!(isFloor(world.cell(...next)) || isBroken(next)) || world.fenced(x, y, side)) return false;
      const doorway = doorwayAt.get(edgeName(x, y, side));
      if (doorway && (!passes(doorway) || (doorway.oneWay && side !== doorway.side))) return false;
      return ghost || !blocked.has(String(next));
    });
  const [start, goal] = [level.start, level.goal].map((at) => at && cellOf(level, { at }));
  return { level, world, overlap: recipe.layout?.overlap, doorways, doorwayAt, blocked, gates, walk, start, goal };
}

function* eachCell({ size }) {
  for (let y = 0; y < size[1]; y++) for (let x = 0; x < size[0]; x++) yield [x, y];
}

/** Text shows a door where other files have floor or a ladder, and shapes have nothing where others have `outside`. */
function* disagreements({ level, world }, name, other) {
  const plain = (kind) => (kind === 'door' ? 'open' : kind);
  for (const [x, y] of eachCell(level)) {
    const [ours, theirs] = [world.cell(x, y), other.cell(x, y)];
    const alike = plain(ours) === theirs || (ours === 'door' && theirs === 'ladder');
    if (!alike && !(name === 'collision' && ours === 'outside' && theirs === 'open'))
      return yield `files-differ: ${x},${y} is ${ours}, and in ${name} ${theirs}`;
    for (const [side, next] of around([x, y]).entries())
      if (isFloor(ours) && isFloor(world.cell(...next)) && world.fenced(x, y, side) !== other.fenced(x, y, side))
        return yield `files-differ: ${name} differs on a wall between ${x},${y} and ${next}`;
  }
}

function* navDisagreements({ level, world, doorwayAt, blocked, gates, start, walk }, nav, knowsOutside) {
  // From shapes alone, only what can be reached is known to be inside.
  for (const [x, y] of knowsOutside || !start ? eachCell(level) : walk(start, { ghost: true }).cells) {
    const floor = isFloor(world.cell(x, y));
    const free = floor && !blocked.has(`${x},${y}`) && !gates.has(`${x},${y}`);
    if (nav.walkable(x, y) !== free)
      return yield `files-differ: ${x},${y} is ${free ? 'free' : 'barred'}, but not in nav`;
    for (const [side, next] of free ? around([x, y]).entries() : []) {
      if (!nav.walkable(...next)) continue;
      const { lock, secret, oneWay, side: onward } = doorwayAt.get(edgeName(x, y, side)) ?? {};
      const open = !world.fenced(x, y, side) && lock === undefined && !secret && (!oneWay || side === onward);
      if (nav.exits(x, y, side) !== open)
        return yield `files-differ: the step from ${x},${y} to ${next} is ${open ? 'open' : 'barred'}, but not in nav`;
    }
  }
}

function* leaks({ level, world, doorways, walk, start }) {
  for (const [x, y] of walk(start, { ghost: true }).cells) {
    for (const [side, next] of around([x, y]).entries())
      if (world.cell(...next) === 'outside' && !world.fenced(x, y, side))
        return yield `not-enclosed: ${x},${y} is open to the void`;
  }
  // With every link shut, no floor may belong to two pieces.
  const owners = new Map();
  for (const { before, beyond, at } of doorways) {
    const inLine = doorways.filter((each) => `${each.at}` === `${at}`);
    const [{ from }, { to }] = [inLine[0], inLine.at(-1)];
    for (const [piece, cell] of [...before.map((cell) => [from, cell]), ...beyond.map((cell) => [to, cell])]) {
      if (!isFloor(world.cell(...cell))) continue;
      const owner = owners.get(String(cell));
      if (owner === undefined)
        for (const each of walk(cell, { passes: () => false, ghost: true }).cells) owners.set(String(each), piece);
      else if (owner !== piece)
        return yield `no-link: \`${level.pieces[piece].piece}\` opens into \`${level.pieces[owner].piece}\` near ${cell}`;
    }
  }
}

function* misplaced({ level, world, doorways, blocked, start, goal, overlap }) {
  for (const [name, cell] of Object.entries({ start, goal }))
    if (cell && (!isFloor(world.cell(...cell)) || blocked.has(String(cell))))
      yield `in-wall: the ${name} at ${cell} is on no free floor`;
  for (const { resource, cells } of level.deposits ?? []) {
    const buried = cells.find(([x, y]) => !isFloor(world.cell(x, y)));
    if (buried) yield `in-wall: the ${resource} at ${buried.slice(0, 2)} is on no floor`;
  }
  for (const actor of level.actors.filter(({ source }) => !source || source === 'drawn')) {
    const cell = cellOf(level, actor);
    const kind = world.cell(...cell);
    if (!isFloor(kind) && !(actor.source && BARRING.includes(kind)))
      yield `${actor.source ? 'drawn-in-wall' : 'in-wall'}: ${actor.id} at ${cell} is in a cell that is ${kind}`;
    const unlocked = doorways.filter(({ lock }) => lock !== undefined && lock === actor.opens);
    // Where two pieces share a wall, the cells beyond its door are plain floor.
    const sills = unlocked.flatMap(({ before, beyond }) => (overlap ? before : [...before, ...beyond]));
    if (sills.some((each) => String(each) === String(cell)))
      yield `key-in-door: ${actor.id} at ${cell} lies in the doorway that it unlocks`;
  }
}

function* openBoxes({ level, world }, recipe) {
  for (const part of level.pieces.filter(({ role }) => role === 'part')) {
    const { pieces = [] } = (part.inner ? recipe.inner : recipe) ?? {};
    for (const box of pieces.find(({ id }) => id === part.piece)?.boxes ?? []) {
      const open = cellsBetween(part, ...(box.min ? [box.min, box.max] : box)).find((cell) =>
        isFloor(world.cell(...cell)),
      );
      if (open) yield `open-box: \`${part.piece}\` can be walked through at ${open}`;
    }
  }
}

function* unreached({ level, overlap, doorways, blocked, walk, start, goal }) {
  const reached = walk(start);
  if (goal && !reached.has(goal)) yield `no-way: the goal at ${goal} cannot be reached from ${start}`;
  for (const { before, beyond, oneWay, at, to } of doorways) {
    const landing = beyond.find((cell, i) => reached.has(cell) && reached.has(before[i]));
    // Where walls are shared the doorway lies before the link, and a blocker may fill a cap's one cell beyond it.
    const isFilled = (cell, i) => blocked.has(String(cell)) && reached.has(before[i]);
    if (overlap && level.pieces[to].role === 'cap' && beyond.some(isFilled)) continue;
    if (!landing) yield `link-barred: the link at ${at} cannot be passed`;
    else if (oneWay && goal && !walk(landing).has(goal)) yield `stranded: no way to the goal after the link at ${at}`;
  }
  for (const actor of level.actors.filter(({ source }) => !source)) {
    const cell = cellOf(level, actor);
    // A blocker is reached from beside any of the cells that it fills.
    const body = flood(cell, (x, y, side, next) => blocked.has(String(cell)) && blocked.has(String(next)));
    const near = blocked.has(String(cell)) ? body.cells.flatMap(around) : [cell];
    if (!near.some(reached.has)) yield `actor-out-of-reach: ${actor.id} at ${cell}`;
  }
}

/** A lock that the links give no way round has none on the ground either. */
function* bypasses({ level, doorways, walk, start }) {
  for (const locked of doorways.filter(({ lock }) => lock !== undefined)) {
    const pieces = new Set([level.path[0]]);
    for (const piece of pieces) {
      for (const { from, to, oneWay } of doorways.filter((each) => each !== locked)) {
        if (from === piece) pieces.add(to);
        if (to === piece && !oneWay) pieces.add(from);
      }
    }
    const reached = walk(start, { passes: (doorway) => doorway !== locked, ghost: true });
    const far = [...(pieces.has(locked.to) ? [] : locked.beyond), ...(pieces.has(locked.from) ? [] : locked.before)];
    if (far.some(reached.has)) yield `lock-bypassed: \`${locked.lock}\` at ${locked.at} can be walked round`;
  }
}

/** Opens one door after another with the keys found so far. No order of doors may fail, so any one will do. */
function* lockouts({ level, doorways, walk, start }) {
  const shut = new Set(doorways.filter(({ lock }) => lock !== undefined));
  const keys = new Set([...level.actors, ...(level.elsewhere ?? [])].filter(({ opens }) => opens !== undefined));
  while (shut.size) {
    const reached = walk(start, { passes: (doorway) => !shut.has(doorway) });
    const keyTo = ({ lock }) => [...keys].find((key) => key.opens === lock && reached.has(cellOf(level, key)));
    const next = [...shut].find((door) => [...door.before, ...door.beyond].some(reached.has) && keyTo(door));
    if (!next) return yield `no-key: no key comes before ${[...shut].map(({ lock }) => `\`${lock}\``).join(', ')}`;
    shut.delete(next);
    if (level.usedUp?.includes(next.lock)) keys.delete(keyTo(next));
  }
}

/** A terrain has no cells, so it is walked on its nav grid, with every door open. */
function* landFaults(level, nav) {
  if (!level.start) return;
  const start = nav.cellAt(level.start);
  if (!nav.walkable(...start)) return yield `in-wall: the start at ${start} is on no free ground`;
  const leads = (...step) => nav.exits(...step) || nav.hasDoor(...step);
  const reached = flood(start, (x, y, side, next) => leads(x, y, side) && nav.walkable(...next));
  if (level.goal && !reached.has(nav.cellAt(level.goal))) yield `no-way: the goal at ${level.goal} cannot be reached`;
  for (const { id, at, normal = [0, 0] } of level.actors.filter(({ source }) => !source)) {
    const cell = nav.cellAt(at);
    // The sample nearest to what hangs on a wall may lie in the wall.
    const near = nav.blocked(...cell) || normal[0] || normal[1] ? [cell, ...around(cell)] : [cell];
    if (!near.some(reached.has)) yield `actor-out-of-reach: ${id} at ${at}`;
  }
}

/**
 * What is wrong with a level, as lines of `code: what and where`.
 *
 * `files` has the text of each written file by its format: `json`, and any of `txt`, `tmx`, `ldtk`,
 * `collision` and `nav` (for a terrain, `nav`). Of `recipe`, only `actors`, `openAir` and pieces' `boxes` are read.
 */
export function faultsIn(files, recipe = {}) {
  const level = JSON.parse(files.json);
  if (level.terrain) return [...landFaults(level, readNav(files.nav))];
  const shapes = files.collision && readShapes(files.collision);
  const worlds = Object.entries({ txt: readText, tmx: readTmx, ldtk: readLdtk })
    .filter(([format]) => files[format])
    .map(([format, read]) => [format, read(files[format])]);
  // Rock is polygons in shapes, and only roughly cells in the others.
  if (shapes && !(shapes.hasRock && worlds.length)) worlds.push(['collision', shapes]);
  const [[, world], ...others] = worlds;
  const scene = sceneOf(level, world, recipe);
  const isJoinedByDoors = level.path.length > 0;
  const isEnclosed = isJoinedByDoors && !recipe.openAir;
  if (isJoinedByDoors && !(scene.start && scene.goal)) return ['no-way: the level lacks a start or a goal'];
  return [
    ...others.flatMap(([name, other]) => [...disagreements(scene, name, other)]),
    ...(files.nav && !shapes?.hasRock ? navDisagreements(scene, readNav(files.nav), world !== shapes) : []),
    ...misplaced(scene),
    ...openBoxes(scene, recipe),
    ...(isEnclosed ? leaks(scene) : []),
    ...(scene.start ? [...unreached(scene), ...bypasses(scene), ...lockouts(scene)] : []),
  ];
}
