// Writes chunks/KIND/NAME.svg from sketches.mjs, laid out as Inkscape would save them: `node draw-chunks.mjs`.
// To change a chunk, opening its file in Inkscape does as well.
import { mkdirSync, writeFileSync } from 'node:fs';
import { SKETCHES } from './sketches.mjs';

const SQUARE = 10;

/** A wall runs straight in from a door for this far, so that it meets its neighbour's without a kink. */
const JAMB = 0.9;

const INWARD = { L: [1, 0], R: [-1, 0], U: [0, 1], D: [0, -1] };

const text = (...values) =>
  values
    .flat()
    .map((value) => Number(value.toFixed(2)))
    .join(' ');
const lists = (words = '') => (words.match(/\S+/g) ?? []).map((word) => word.split(',').map(Number));

function doorOf(word, [width, height]) {
  const [, side, square, wide] = /^([LRUD])(\d)(w?)$/.exec(word);
  const [dx, dy] = INWARD[side];
  const along = (Number(square) + 0.5) * SQUARE;
  const at = dx ? [dx > 0 ? 0 : width, along] : [along, dy > 0 ? 0 : height];
  const jamb = (way, inward) => [at[0] + dy * way + dx * inward, at[1] - dx * way + dy * inward];
  const half = wide ? 4 : 3;
  return { side, at, first: [jamb(-half, JAMB), jamb(-half, 0)], last: [jamb(half, 0), jamb(half, JAMB)] };
}

/** Bézier curves through the points from `points[1]` to the last but one. The outer two only steer. */
function curveThrough(points) {
  const length = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const handle = (i, toward) => {
    const [before, after] = [points[i - 1], points[i + 1]];
    const reach = ((toward - i) * length(points[i], points[toward])) / 3 / length(before, after);
    return points[i].map((value, axis) => value + (after[axis] - before[axis]) * reach);
  };
  return points
    .slice(2, -1)
    .map((point, i) => `C ${text(handle(i + 1, i + 2), handle(i + 2, i + 1), point)}`)
    .join(' ');
}

function airOf(words, size) {
  const doors = words.filter((word) => /^[A-Z]/.test(word)).map((word) => doorOf(word, size));
  const between = words
    .join(' ')
    .split(/[A-Z]\dw?/)
    .slice(1)
    .map(lists);
  const walls = doors.map(({ last: [edge, from] }, i) => {
    const [to, nextEdge] = doors[(i + 1) % doors.length].first;
    const steer = (end, outer) => end.map((value, axis) => value + (outer[axis] - value) * 20);
    return `${text(edge)} L ${text(from)} ${curveThrough([steer(from, edge), from, ...between[i], to, steer(to, nextEdge)])} L ${text(nextEdge)}`;
  });
  return { doors, path: `M ${walls.join(' L ')} Z` };
}

/** Flat on top, and coming to a point below. */
function rockOf([x, y, across, down]) {
  const outline = [[-1, -0.6], [-0.4, -1], [0.5, -1], [1, -0.5], [0.5, 0.5], [0.1, 1.2], [-0.5, 0.4]]; // prettier-ignore
  const points = outline.map(([u, v]) => [x + u * across, y + v * down]);
  return `M ${text(points[0])} ${curveThrough([points.at(-1), ...points, points[0], points[1]])} Z`;
}

const layer = (name, fill, shapes) =>
  shapes.length
    ? [
        `  <g inkscape:groupmode="layer" inkscape:label="${name}" style="fill:${fill};fill-rule:evenodd">`,
        ...shapes.map((shape) => `    ${shape}`),
        '  </g>',
      ]
    : [];
const rect = (x, y, width, height) => `<rect x="${x}" y="${y}" width="${width}" height="${height}"/>`;

function chunkOf({ squares, air, rocks, planks, ladders, spikes, light }) {
  const [width, height] = squares.map((count) => count * SQUARE);
  const { doors, path } = airOf(air.split(' '), [width, height]);
  const doorPlanks = doors
    .filter(({ side }) => 'UD'.includes(side))
    .map(({ side, at }) => [at[0] - 1, side === 'U' ? 2 : height - 1, 2]);
  const walls = lists(air.replace(/[A-Z]\dw?/g, ''));
  const spots = [...walls, ...doors.map(({ at }) => at)];
  const [x, y] = light ?? [0, 1].map((axis) => spots.reduce((total, spot) => total + spot[axis], 0) / spots.length);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="${width}cm" height="${height}cm" viewBox="0 0 ${width} ${height}">`,
    ...layer('rock', '#5b5348', [rect(0, 0, width, height)]),
    ...layer('air', '#e9e4da', [`<path d="${[path, ...lists(rocks).map(rockOf)].join(' ')}"/>`]),
    ...layer(
      'platforms',
      '#b98a4e',
      [...doorPlanks, ...lists(planks)].map(([x, y, length]) => rect(x, y, length, 0.25)),
    ),
    ...layer(
      'ladders',
      '#d8b545',
      lists(ladders).map(([x, y, length]) => rect(x, y, 1, length)),
    ),
    ...layer(
      'hazards',
      '#cf4a3c',
      lists(spikes).map(([x, y, length]) => rect(x, y, length, 1)),
    ),
    ...layer('sockets', '#ffd23f', [`<circle inkscape:label="light" cx="${text(x)}" cy="${text(y - 0.6)}" r="0.3"/>`]),
    '</svg>\n',
  ].join('\n');
}

for (const [kind, sketches] of Object.entries(SKETCHES)) {
  const folder = new URL(`chunks/${kind}/`, import.meta.url);
  mkdirSync(folder, { recursive: true });
  for (const [name, sketch] of Object.entries(sketches)) writeFileSync(new URL(`${name}.svg`, folder), chunkOf(sketch));
}
