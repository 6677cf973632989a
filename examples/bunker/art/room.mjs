// Builds a module from its floor plan, with the nodes that Levelwright reads: see docs/blender.md.
import earcut from 'earcut';
import { linear } from './paints.mjs';
import { dot, minus, plus, Solid, turned, unit } from './solid.mjs';
import { DOOR_HEIGHT, DOOR_WIDTH, FITTINGS, HEIGHT, WALL } from './things.mjs';

const UP = [0, 0, 1];

export const fitting = (name, at, turn) => ({ name, solid: FITTINGS[name], at, turn });
export const sockets = (tag, ...points) =>
  points.map(([x, y, turn, z = 0]) => ({ name: `socket_${tag}`, at: [x, y, z], turn }));
export const glow = (color, at, intensity) => ({
  name: 'glow',
  at,
  light: { color: linear(color), intensity, range: 10 },
});

/** The sides of an outline that runs clockwise. `turn` stands a thing with its back to that side. */
function sidesOf(outline) {
  const corners = outline.map((corner) => plus(corner, []));
  return corners.map((from, i) => {
    const run = minus(corners[(i + 1) % corners.length], from);
    const length = Math.hypot(run[0], run[1]);
    const inward = turned(unit([run[0], run[1]]), 90);
    const point = (along, out = 0, up = 0) => plus(plus(plus(from, run, along / length), inward, out), UP, up);
    return { length, inward, point, turn: (Math.atan2(run[1], run[0]) * 180) / Math.PI };
  });
}

/** How far along a side its inner face starts, where it meets another. */
function mitre(before, after) {
  const lean = before.inward[0] * after.inward[1] - before.inward[1] * after.inward[0];
  return (WALL * lean) / (1 + dot(before.inward, after.inward));
}

/** A stretch of wall. Each end is how far along it lies on the outside, and on the inside. */
function addWall(shell, paint, { point, inward }, [start, end], low = 0) {
  const quad = (face, out) => [[start, low], [end, low], [end, HEIGHT], [start, HEIGHT]].map(([edge, up]) => [edge[face], out, up]); // prettier-ignore
  const [outer, inner] = [quad(0, 0), quad(1, WALL)].map((corners) => corners.map((corner) => point(...corner)));
  shell.face(
    paint,
    inner,
    inward,
    quad(1).map(([along, , up]) => [along / 4, 1 - up / HEIGHT]),
  );
  shell.face('shell', outer, minus([], inward)).face('shell', [outer[3], outer[2], inner[2], inner[3]], UP);
}

/** The ceiling is seen only from below, so a camera above looks into the room. */
function addFloor(shell, paint, outline) {
  const indices = earcut(outline.flatMap(([x, y]) => [x, y]));
  for (let i = 0; i < indices.length; i += 3) {
    const corners = indices.slice(i, i + 3).map((index) => plus(outline[index], []));
    if (paint) shell.face(paint, corners, UP);
    shell.face(
      'ceiling',
      corners.map((corner) => plus(corner, UP, HEIGHT - 0.01)),
      [0, 0, -1],
    );
  }
}

const door = ({ point, turn }, along, more = '') => ({
  name: `door width=${DOOR_WIDTH} ${more}`.trim(),
  at: point(along),
  turn,
  children: [fitting('frame'), { ...fitting('blastDoor'), name: 'shut' }, { ...fitting('beams'), name: 'locked' }],
});

const lamp = ({ point, turn }, along) => ({
  name: 'lamp',
  at: point(along, WALL + 0.7, 2.55),
  turn,
  light: { intensity: 18, range: 10 },
  extras: { chance: 0.8, color: '#ffe2b0 #ffe2b0 #ffe2b0 #d8ecff #d8ecff #ff5a3c #58c8ff' },
  children: [fitting('bracket'), { ...fitting('tube'), name: 'on' }, { ...fitting('tube'), name: 'off' }],
});

/**
 * `doors`, `lamps` and `along` give places as a side of the outline and metres along it. `floors` are the outline in
 * flat parts, each with its paint, where it is not flat as a whole.
 */
export function room(
  name,
  {
    outline,
    wall = 'greenWall',
    floor = 'slabs',
    floors = [[floor, outline]],
    doors,
    lamps = [],
    pipes = [],
    along = [],
    nodes = [],
    detail,
  },
) {
  const [sides, shell] = [sidesOf(outline), new Solid()];
  const ribs = sides.flatMap((side, i) => {
    const gaps = doors.filter(([index]) => index === i).map(([, middle]) => middle);
    const jambs = gaps.flatMap((middle) => [-0.5, 0.5].map((way) => Array(2).fill(middle + way * DOOR_WIDTH)));
    const ends = [
      [0, mitre(sides.at(i - 1), side)],
      ...jambs,
      [side.length, side.length - mitre(side, sides[(i + 1) % sides.length])],
    ];
    for (let n = 0; n + 1 < ends.length; n++) addWall(shell, wall, side, ends.slice(n), n % 2 ? DOOR_HEIGHT : 0);
    if (pipes.includes(i)) {
      for (const [paint, up, radius] of [
        ['red', 3.1, 0.09],
        ['steel', 2.88, 0.06],
      ])
        // prettier-ignore
        shell.pipe(paint, side.point(ends[0][1], WALL + 0.22, up), side.point(ends.at(-1)[1], WALL + 0.22, up), radius, { sides: 6 });
    }
    const taken = [...doors, ...lamps, ...along].filter(([index]) => index === i).map(([, middle]) => middle);
    return Array.from({ length: Math.floor((side.length - 1) / 2) }, (_, n) => 2 * n + 2)
      .filter((middle) => taken.every((other) => Math.abs(other - middle) > 1.4))
      .map((middle) => fitting('rib', side.point(middle, WALL), side.turn));
  });
  for (const [paint, part] of floors) addFloor(shell, paint, part);
  detail?.(shell);
  return {
    name: `piece_${name}`,
    children: [
      { name: 'shell', solid: shell },
      ...ribs,
      ...doors.map(([index, ...rest]) => door(sides[index], ...rest)),
      ...lamps.map(([index, middle]) => lamp(sides[index], middle)),
      ...along.map(([index, middle, thing]) => fitting(thing, sides[index].point(middle, WALL), sides[index].turn)),
      ...nodes,
    ],
  };
}

/** A box for Levelwright to keep clear, from one corner, turned about that corner. */
export function bounds(corner, [width, depth], turn = 0) {
  const half = [width / 2, depth / 2, HEIGHT / 2];
  return { name: 'bounds', at: plus(corner, turned(half, turn)), turn, scale: half };
}
