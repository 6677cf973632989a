// The look of the side missions: a space station from above. Nothing is lit from one side, since segments turn.
import { distanceTo, glowAt, noise, Tileset, tinted } from './tileset.mjs';

export const station = new Tileset('side-mission', 'station');

const grain = (brush) => brush.each((x, y) => noise(x, y) < 0.12 && '#0000001c');
const panel = (edge, face) => (brush) => grain(brush.box(0, 0, 16, 16, edge).box(1, 1, 14, 14, face));
const rivets = (brush, color) => brush.each((x, y) => [2, 13].includes(x) && [2, 13].includes(y) && color);

const FLOORS = {
  '.': (brush) => rivets(panel('#424c5e', '#4f5a6e')(brush), '#68758c'),
  ',': (brush) => panel('#9aaeb4', '#b4c7cb')(brush),
  ':': (brush) =>
    panel('#5b3038', '#6e3a42')(brush).each((x, y) => (x + y) % 8 === 0 && (x - y) % 8 === 0 && '#8a4d52'),
  '=': (brush) => brush.each((x, y) => ((x % 4) % 3 && (y % 4) % 3 ? '#161b24' : '#3c4657')),
  '/': (brush) => grain(brush.each((x, y) => ((x + y) % 8 < 4 ? '#d2a52e' : '#2a2b31'))),
  '"': (brush) => panel('#2f4a36', '#3a5f3f')(brush).each((x, y) => noise(x, y, 3) < 0.15 && '#548a4c'),
};

/** Each blocks its cell. */
const PROPS = {
  c: (brush) =>
    brush
      .box(1, 1, 14, 14, '#3b2a17')
      .box(2, 2, 12, 12, '#b57b33')
      .box(4, 4, 8, 8, '#8d5c25')
      .each((x, y) => x > 2 && x < 13 && (x === y || x === 15 - y) && '#d59a4a'),
  b: (brush) =>
    brush
      .disc(8, 8, 7, '#2a1214')
      .disc(8, 8, 6, '#c2413b')
      .disc(8, 8, 4, '#8f2c2b')
      .disc(8, 8, 3, '#d9584c')
      .disc(6.5, 7, 1.2, '#f2c94c'),
  t: (brush) =>
    brush
      .box(1, 1, 14, 14, '#151a22')
      .box(2, 2, 12, 12, '#2b3444')
      .box(3, 3, 10, 6, '#0e5f63')
      .each((x, y) => x > 3 && x < 12 && (y === 4 || y === 6) && noise(x, y) < 0.7 && '#6ff3e0')
      .each((x, y) => x > 2 && x < 13 && y === 11 && x % 2 && (x === 11 ? '#ff6a55' : '#93a1b8')),
  s: (brush) =>
    brush
      .box(0, 1, 16, 14, '#11151c')
      .box(1, 2, 14, 12, '#252c3a')
      .each(
        (x, y) => x > 1 && x < 14 && y % 3 === 0 && y > 2 && y < 13 && (noise(x, y, 1) < 0.25 ? '#74f07c' : '#161b24'),
      ),
  v: (brush) =>
    brush
      .disc(8, 8, 7.5, '#1a222b')
      .disc(8, 8, 6.5, '#8496a6')
      .disc(8, 8, 5, '#2fae78')
      .disc(8, 8, 3.5, '#6df0a8')
      .disc(8.5, 8.5, 1.8, '#1b5e4a')
      .disc(5.5, 5.5, 1, '#e9fff3'),
  p: (brush) => {
    brush.disc(8, 8, 5.5, '#4a3220');
    for (let leaf = 0; leaf < 7; leaf++)
      brush.disc(8 + 4 * Math.cos(leaf * 0.9), 8 + 4 * Math.sin(leaf * 0.9), 3, leaf % 2 ? '#3f9a4b' : '#2c7a3e');
    brush.disc(8, 8, 2.5, '#7fd46a');
  },
  k: (brush) =>
    brush
      .box(2, 0, 12, 16, '#1d222c')
      .box(3, 1, 10, 14, '#d8dde6')
      .box(3, 6, 10, 9, '#3f74b5')
      .box(3, 6, 10, 1, '#79a8e0')
      .box(5, 2, 6, 3, '#ffffff'),
  d: (brush) =>
    brush
      .box(0, 2, 16, 12, '#232833')
      .box(0, 3, 16, 10, '#c9b48f')
      .box(3, 5, 4, 5, '#f4f1e8')
      .disc(11.5, 8, 1.8, '#ffffff')
      .disc(11.5, 8, 1, '#5a3a22'),
};

const lamp = (brush) => brush.disc(8, 8, 3.5, '#232a36').disc(8, 8, 2.5, '#bff6ff');
const pad = (color) => (brush) =>
  brush
    .disc(8, 8, 8, '#141820')
    .disc(8, 8, 7, color)
    .disc(8, 8, 5.5, '#141820')
    .disc(8, 8, 3.5, color)
    .disc(8, 8, 1.5, '#ffffff');

const ACTORS = {
  S: ['start', pad('#58e07c')],
  G: ['goal', pad('#ff9d3b')],
  T: [
    'turret',
    (brush) =>
      brush
        .disc(8, 9, 5.5, '#15181f')
        .disc(8, 9, 4.5, '#9aa3b2')
        .box(5, 0, 2, 8, '#15181f')
        .box(9, 0, 2, 8, '#15181f')
        .disc(8, 9, 2.2, '#ff4438'),
  ],
  M: [
    'medkit',
    (brush) =>
      brush
        .box(3, 4, 10, 8, '#1d222c')
        .box(4, 5, 8, 6, '#f4f6fa')
        .box(7, 6, 2, 4, '#2fae5c')
        .box(6, 7, 4, 2, '#2fae5c'),
  ],
};

/** `#` is wall and `*` a lamp. What is no floor stands on the floor that most cells around it have. */
export function drawStation(path, rows, { isPart = false } = {}) {
  const at = (x, y) => rows[y]?.[x];
  const clamped = (x, y) =>
    rows[Math.max(0, Math.min(y, rows.length - 1))][Math.max(0, Math.min(x, rows[0].length - 1))];
  const isWall = (x, y) => clamped(x, y) === '#';
  const floorAt = (x, y) => {
    const near = [-1, 0, 1]
      .flatMap((dx) => [-1, 0, 1].map((dy) => at(x + dx, y + dy)))
      .filter((glyph) => FLOORS[glyph] && glyph !== '/');
    const often = (glyph) => near.filter((other) => other === glyph).length;
    return FLOORS[at(x, y)] ?? FLOORS[near.toSorted((a, b) => often(b) - often(a))[0] ?? '.'];
  };
  const wall = (x, y) => (brush) =>
    brush.each((px, py) => {
      const depth = distanceTo((dx, dy) => !isWall(x + dx, y + dy), px, py);
      if (depth < 1) return '#0c0f15';
      if (depth < 5) return depth < 2 ? '#a9b8d0' : depth < 4 ? '#7585a0' : '#3ec6d8';
      return (px + py) % 8 && (px - py) % 8 ? '#1b212d' : '#202837';
    });
  const shade = (x, y) => (brush) =>
    brush.each((px, py) =>
      tinted('#05070d', 0.12 * Math.ceil((6 - distanceTo((dx, dy) => isWall(x + dx, y + dy), px, py)) / 2)),
    );
  const layers = {
    floor: (x, y) => !isPart && !isWall(x, y) && station.gid(floorAt(x, y)),
    shade: (x, y) => !isPart && !isWall(x, y) && station.gid(shade(x, y)),
    light: (x, y) => glowAt(station, (lx, ly) => at(lx, ly) === '*', x, y, '#aef0ff', 0.4),
    walls: (x, y) => isWall(x, y) && station.gid(wall(x, y)),
    props: (x, y) => PROPS[at(x, y)] && station.gid(PROPS[at(x, y)]),
    lamps: (x, y) => at(x, y) === '*' && station.gid(lamp),
  };
  station.saveMap(
    path,
    rows,
    layers,
    (x, y) => ACTORS[at(x, y)] && { type: ACTORS[at(x, y)][0], gid: station.gid(ACTORS[at(x, y)][1]) },
  );
}
