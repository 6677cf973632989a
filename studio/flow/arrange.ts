// Where the nodes of a chart lie, in pixels. The recipe holds no places, so they follow from its links.
import type { Spot } from '../map/camera.ts';
import { clamp } from '../small.ts';
import type { Chart, ChartNode } from './chart.ts';

export type Places = Map<string, Spot>;

export const NODE = { width: 116, height: 46 };
/** The length of a link, across and down, on a route and in a graph. */
const STEP = [184, 116];
const LINK = [176, 96];

/** Sections stand in a row, with their loops above and their branches below. */
function arrangeRoute({ nodes }: Chart): Places {
  const places: Places = new Map();
  const isAbove = ({ id }: ChartNode) => id.split('/')[1].startsWith('loops');
  nodes
    .filter(({ kind }) => kind === 'section')
    .reduce((left, section) => {
      const sides = nodes.filter(({ id }) => id.startsWith(`${section.id}/`));
      const rows = [sides.filter(isAbove), sides.filter((side) => !isAbove(side))];
      const middle = left + Math.max(1, ...rows.map(({ length }) => length * 0.75)) / 2;
      places.set(section.id, [middle * STEP[0], 0]);
      for (const row of rows)
        row.forEach((side, nth) => {
          const depth = side.id.split('/').length - 1;
          const across = middle + (nth - (row.length - 1) / 2) * 0.75;
          places.set(side.id, [across * STEP[0], (isAbove(side) ? -depth : depth) * STEP[1]]);
        });
      return 2 * middle - left;
    }, 0);
  return places;
}

/** In links. Rooms with no way between them count as this far apart. */
const APART = 3;

/** Far rooms count as a little nearer than they are, so that a long way curls up and fills the board. */
const CURL = 0.8;

function distancesIn({ nodes, links }: Chart): number[][] {
  const indexes = new Map(nodes.map(({ id }, index) => [id, index]));
  const beside = nodes.map((): number[] => []);
  for (const link of links) {
    const [from, to] = [indexes.get(link.from)!, indexes.get(link.to)!];
    beside[from].push(to);
    beside[to].push(from);
  }
  return nodes.map((_, first) => {
    const found = new Map([[first, 0]]);
    for (const [node, far] of found) for (const next of beside[node]) if (!found.has(next)) found.set(next, far + 1);
    return nodes.map((_, other) => (found.get(other) ?? APART) ** CURL);
  });
}

/** Pairs of rooms looked at, which take a few hundredths of a second. */
const EFFORT = 2e6;

/** Stress majorization: rooms lie as far apart as they are in links. Those that have a place keep it. */
function arrangeGraph(chart: Chart, kept: Places): Places {
  const { nodes } = chart;
  const distances = distancesIn(chart);
  const first = Math.max(
    0,
    nodes.findIndex(({ id }) => id === chart.start),
  );
  const farthest = (from: number[]) => from.indexOf(Math.max(...from));
  const last = farthest(distances[first]);
  const aside = farthest(distances[first].map((far, node) => Math.min(far, distances[last][node])));
  const points = nodes.map(({ id }, node) => {
    const place = kept.get(id);
    const along = distances[first][node] - distances[last][node];
    // The sine parts rooms that would start on one spot.
    return place
      ? [place[0] / LINK[0], place[1] / LINK[1]]
      : [along / 2, Math.sin(node * 5) / 2 - distances[aside][node] / 2];
  });
  const loose = [...nodes.keys()].filter((node) => !kept.has(nodes[node].id) && nodes.length > 1);
  for (let round = clamp(EFFORT / nodes.length ** 2, 1, 300); round > 0; round--) {
    for (const node of loose) {
      let [x, y, weights] = [0, 0, 0];
      points.forEach(([otherX, otherY], other) => {
        if (other === node) return;
        const [across, down, far] = [points[node][0] - otherX, points[node][1] - otherY, distances[node][other]];
        const [stretch, weight] = [far / (Math.hypot(across, down) || 1), 1 / far ** 2];
        x += weight * (otherX + across * stretch);
        y += weight * (otherY + down * stretch);
        weights += weight;
      });
      points[node] = [x / weights, y / weights];
    }
  }
  const final = nodes.some(({ id }) => kept.has(id)) ? points : turned(points, points[first], points[last]);
  part(final, loose);
  return new Map(
    nodes.map(({ id }, node) => [id, kept.get(id) ?? [final[node][0] * LINK[0], final[node][1] * LINK[1]]]),
  );
}

/** The share of a link that lies between two rooms, across or down. It leaves room for a lock. */
const CLEAR = 0.93;

/** Moves loose points out of each other's way. */
function part(points: number[][], loose: number[]): void {
  for (let round = clamp(EFFORT / points.length ** 2, 1, 30); round > 0; round--)
    for (const node of loose)
      for (const [other, point] of points.entries()) {
        const gaps = [0, 1].map((axis) => points[node][axis] - point[axis]);
        const axis = Number(Math.abs(gaps[1]) > Math.abs(gaps[0]));
        const lack = CLEAR - Math.abs(gaps[axis]);
        if (other !== node && lack > 0) points[node][axis] += ((Math.sign(gaps[axis]) || 1) * lack) / 2;
      }
}

/** The board of a laptop, in pixels. */
const ROOM = [700, 480];

/** Turned so that `left` lies straight to the left of `right`, or more steeply above it if the board then shows it larger. */
function turned(points: number[][], left: number[], right: number[]): number[][] {
  const tries = [0, 15, 30, 45, 60, 75, 90].map((degrees) => {
    const angle = Math.atan2(right[1] - left[1], right[0] - left[0]) - (degrees * Math.PI) / 180;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const all = points.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
    const shrinks = ROOM.map((pixels, axis) => {
      const values = all.map((point) => point[axis]);
      return ((Math.max(...values) - Math.min(...values) + 0.6) * LINK[axis]) / pixels;
    });
    return { all, shrink: Math.max(1, ...shrinks) };
  });
  return tries.sort((a, b) => a.shrink - b.shrink)[0].all;
}

export const arrange = (chart: Chart, kept: Places = new Map()): Places =>
  chart.kind === 'route' || !chart.nodes.length ? arrangeRoute(chart) : arrangeGraph(chart, kept);

/** The section whose place a section takes if it is let go at `x`. */
export const sectionNear = ({ nodes }: Chart, places: Places, x: number) =>
  nodes
    .filter(({ kind }) => kind === 'section')
    .sort((a, b) => Math.abs(places.get(a.id)![0] - x) - Math.abs(places.get(b.id)![0] - x))[0];

export const nodeAt = ({ nodes }: Chart, places: Places, [x, y]: Spot) =>
  nodes.findLast(({ id }) => {
    const [middleX, middleY] = places.get(id)!;
    return Math.abs(x - middleX) <= NODE.width / 2 + 6 && Math.abs(y - middleY) <= NODE.height / 2 + 6;
  });
