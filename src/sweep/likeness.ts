import { boundsOf, pieceAt } from '../compose/queries.ts';
import { placePoint, SIDES } from '../core/geometry.ts';
import { Hasher, hashOf, scramble } from '../core/hash.ts';
import { memo } from '../core/memo.ts';
import { EDGE_SIDES } from '../layouts/tiles/rules.ts';
import type { Bundle } from '../model/bundle.ts';
import { fingerprintOf } from '../model/fingerprint.ts';
import { isDecoration, type Level } from '../model/level.ts';
import type { Piece } from '../model/piece.ts';
import { pieceOf, planFor } from '../model/plan.ts';

function wordOf(text: string): number {
  const hasher = new Hasher();
  hasher.text(text);
  return hasher.state()[0];
}

/** The eight ways to turn and mirror a point, numbered 0 to 7, within a box from 0 to `across` and `down`. */
function turned(way: number, x: number, y: number, across: number, down: number): [number, number] {
  const [flippedX, flippedY] = [way & 1 ? across - x : x, way & 2 ? down - y : y];
  return way & 4 ? [flippedY, flippedX] : [flippedX, flippedY];
}

const WAYS = [0, 1, 2, 3, 4, 5, 6, 7];

/** A piece's name at its middle, and for a tile each side's labels at that side: all that shows of how it lies. */
const marksOf = memo((piece: Piece) => {
  const [width, height] = piece.shape.size;
  const middles = SIDES.map(([dx, dy]) => [(width * (1 + dx)) / 2, (height * (1 + dy)) / 2]);
  const sides = EDGE_SIDES.flatMap((side, i) => {
    const labels = piece.edges?.[side];
    return labels ? { word: wordOf(piece.id + labels.join('/').split('/').sort().join()), at: middles[i] } : [];
  });
  return { word: wordOf(piece.id), sides };
});

/** A number of 52 bits that two layouts share when one is the other, turned or mirrored. */
export function layoutKey(bundle: Bundle, level: Level): number {
  const plan = planFor(bundle, level);
  const [lows, highs] = [new Int32Array(8), new Int32Array(8)];
  const [across, down] = level.size.map((side) => Math.round(side * 100));
  const mark = (word: number, at: readonly number[]) => {
    const [x, y, z] = [Math.round(at[0] * 100), Math.round(at[1] * 100), Math.round((at[2] ?? 0) * 100)];
    for (const way of WAYS) {
      const [turnedX, turnedY] = turned(way, x, y, across, down);
      const mixed = scramble(scramble(word + turnedX) + turnedY);
      lows[way] += scramble(mixed + z);
      highs[way] += scramble(mixed ^ scramble(turnedX - z));
    }
  };
  level.pieces.forEach((placement, index) => {
    if (placement.role === 'part') return;
    const { min, max } = boundsOf(bundle, level, index);
    const { word, sides } = marksOf(pieceOf(plan, placement));
    const middle = min.map((low, axis) => (low + max[axis]) / 2);
    mark(word, middle);
    for (const side of sides) mark(side.word, placePoint(placement, side.at));
  });
  for (const { at, link } of level.doors) mark(link === undefined ? 1 : 2, at);
  for (const { site, at } of level.sites ?? []) mark(wordOf(site), at);
  if (level.terrain)
    mark(wordOf(hashOf(level.terrain.heights.subarray(0, 64))), [level.size[0] / 2, level.size[1] / 2]);
  // The least of eight is no longer even, so it is mixed again.
  const least = WAYS.reduce((best, way) => (lows[way] < lows[best] ? way : best));
  return (scramble(lows[least] ^ scramble(highs[least])) >>> 0) * 0x100000 + (highs[least] >>> 12);
}

/** In the order of generation, so that the first to differ is where a change began. */
export const STAGE_PARTS = ['biome', 'layout', 'parts', 'resources', 'locks', 'actors', 'decoration', 'other'] as const;

/** A hash of what each stage gave. */
export function stageHashes(level: Level): string[] {
  const { biome, size, pieces, links, doors, path, terrain, sites, roads, deposits, actors, scatter, lights, ...rest } =
    level;
  const { format, revision, bundle, seed, seeds, spare, options, fingerprint, ...other } = rest;
  const hash = (part: object) =>
    fingerprintOf({ pieces: [], links: [], doors: [], actors: [], ...part } as unknown as Level).slice(0, 8);
  const bare = pieces
    .filter(({ role }) => role !== 'part')
    .map(({ piece, map, at, turn, mirror, role }) => ({ piece, map, at, turn, mirror, role }));
  return [
    hash({ biome }),
    hash({ size, pieces: bare, doors, path, terrain, sites: sites?.map(({ at }) => at), roads }),
    hash({ pieces: pieces.filter(({ role }) => role === 'part') }),
    hash({ deposits }),
    hash({ links, actors: actors.filter(({ opens, gives }) => opens ?? gives) }),
    hash({ actors: actors.filter((actor) => !actor.opens && !actor.gives && !isDecoration(actor)) }),
    hash({ actors: actors.filter(isDecoration), scatter, lights }),
    hash({ ...other, passed: pieces.map(({ mood, data, area }) => [mood, data, area]) }),
  ];
}

const GLANCE = 16;

/** A level from afar: the piece, or the band of height, at each point of a small grid. */
export function glanceAt(bundle: Bundle, level: Level): string[] {
  const { terrain, size } = level;
  return Array.from({ length: GLANCE * GLANCE }, (_, i) => {
    const [x, y] = [((i % GLANCE) + 0.5) / GLANCE, (Math.floor(i / GLANCE) + 0.5) / GLANCE];
    if (terrain)
      return `${terrain.heights[Math.floor(y * terrain.rows) * terrain.columns + Math.floor(x * terrain.columns)] >> 14}`;
    const placement = level.pieces[pieceAt(bundle, level, [x * size[0], y * size[1]]) ?? -1];
    return placement?.piece ?? placement?.role ?? '';
  });
}

/** From 0 to 1, under the best turn and mirror. The same piece counts whole, and some piece in both half. */
export function likeness(a: string[], b: string[]): number {
  // Two maps that are filled to their edges are not half alike for that.
  const overlap = a.includes('') || b.includes('') ? 0.5 : 0;
  const scores = WAYS.map((way) => {
    let [score, filled] = [0, 0];
    a.forEach((mine, i) => {
      const [x, y] = turned(way, i % GLANCE, Math.floor(i / GLANCE), GLANCE - 1, GLANCE - 1);
      const theirs = b[y * GLANCE + x];
      if (mine || theirs) filled++;
      if (mine && theirs) score += mine === theirs ? 1 : overlap;
    });
    return filled ? score / filled : 1;
  });
  return Math.max(...scores);
}
