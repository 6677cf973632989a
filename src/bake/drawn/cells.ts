import { SIDES } from '../../core/geometry.ts';
import { regionFrom } from '../../core/grid/regions.ts';
import { counted } from '../../core/words.ts';
import { checkSides } from '../../formats/refuse.ts';
import { GLYPHS } from '../../model/shape.ts';
import { cropRows } from '../shapes/cells.ts';
import { type Kind, KINDS, pickKinds } from './kinds.ts';
import { cellsUnder, coverageOf, type Frame, frameAround } from './regions.ts';
import { isCalled, isEmpty, type Picked } from './select.ts';
import { thinCells } from './thin.ts';
import type { Tracing } from './tracing.ts';

/** The cells of a piece, and where they lie in its drawing. */
export interface Traced extends Frame {
  rows: string[];
}

function pickBoundary(tracing: Tracing): Picked | undefined {
  const { boundary } = tracing.keys;
  if (typeof boundary === 'string') return undefined;
  const isArea = ({ object }: Picked['objects'][number]) => ['polygon', 'rectangle', 'ellipse'].includes(object.shape);
  const picked = boundary
    ? tracing.pick(boundary, 'boundary')
    : {
        tiles: [],
        objects: tracing.all.objects.filter(({ object }) => object.shape === 'polygon' && isCalled(object, 'boundary')),
      };
  const areas = { ...picked, objects: picked.objects.filter(isArea) };
  // The pivot that goes with an outline is no actor.
  const layers = new Set(areas.objects.map(({ layer }) => layer));
  const pivots = tracing.all.objects.filter(
    ({ object, layer }) => layers.has(layer) && object.shape === 'point' && isCalled(object, 'anchor'),
  );
  tracing.mark({ objects: pivots, tiles: [] }, 'boundary');
  return isEmpty(areas) ? undefined : tracing.mark(areas, 'boundary');
}

/** 1 for each cell that is painted, or that painted cells enclose. */
function enclosedBy(painted: Uint8Array, [width, height]: Frame['size']): Uint8Array {
  const rim: number[] = [];
  for (let x = 0; x < width; x++) rim.push(x, (height - 1) * width + x);
  for (let y = 0; y < height; y++) rim.push(y * width, (y + 1) * width - 1);
  const not = (flag: number) => Number(!flag);
  return regionFrom(painted.map(not), width, rim).map(not);
}

/** Whether this looks like a walled room with a painted floor, and not like walls with nothing between them. */
function hasPaintedFloor(inside: Uint8Array, solid: Uint8Array, width: number): boolean {
  let balance = 0;
  inside.forEach((isInside, cell) => {
    if (!isInside || solid[cell]) return;
    const x = cell % width;
    const beside = [x ? cell - 1 : cell, x < width - 1 ? cell + 1 : cell, cell - width, cell + width];
    balance += beside.some((other) => inside[other] === 0) ? -1 : 1;
  });
  return balance > 0 && solid.includes(1);
}

/** Whether most of the edge of what is painted has tiles that its middle lacks, as a room with walls has. */
export function looksWalled({ all, drawing }: Tracing, frame: Frame): boolean {
  const [width, height] = frame.size;
  const coverage = (tiles: Picked['tiles']) => coverageOf({ tiles }, frame, drawing);
  const isCentral = (at: number, axis: number) =>
    Math.abs(at + 0.5 - frame.corner[axis] - frame.size[axis] / 2) <= Math.max(0.5, frame.size[axis] / 6);
  const outer = all.tiles.filter(({ cells }) =>
    cells.every((x, i) => i % 2 || !isCentral(x, 0) || !isCentral(cells[i + 1], 1)),
  );
  const [painted, walls] = [coverage(all.tiles), coverage(outer)];
  const isPainted = (x: number, y: number) => x >= 0 && x < width && y < height && painted[y * width + x];
  const edge = [...painted.keys()].filter(
    (cell) => painted[cell] && SIDES.some(([dx, dy]) => !isPainted((cell % width) + dx, Math.floor(cell / width) + dy)),
  );
  return 2 * edge.filter((cell) => walls[cell]).length > edge.length;
}

/** A byte for each cell: 1 where it is of this kind. Objects that take no cell get a warning. */
function cellsOfKind(kind: Kind, { objects, tiles }: Picked, frame: Frame, tracing: Tracing): Uint8Array {
  const { drawing, baking } = tracing;
  const covered = coverageOf({ tiles }, frame, drawing);
  const idle = objects.filter(({ object }) => {
    let isIdle = true;
    for (const cell of cellsUnder(object, frame, drawing)) [covered[cell], isIdle] = [1, false];
    // The thin tip of a slope is no wall.
    if (kind === 'solid' && !isIdle) return false;
    for (const cell of thinCells(object, kind, frame, drawing)) [covered[cell], isIdle] = [1, false];
    return isIdle;
  });
  if (idle.length) {
    const message = `${counted(idle.length, `${kind} object`)} of \`${drawing.name}\` ${idle.length > 1 ? 'lie' : 'lies'} in none of its cells`;
    const help = 'draw it within the piece';
    baking.warn('not-read', message, tracing.placeOf(idle[0].object), help);
  }
  return covered;
}

export function traceCells(id: string, tracing: Tracing): Traced {
  const { drawing, keys, all, baking } = tracing;
  const boundary = pickBoundary(tracing);
  const kinds = pickKinds(tracing);
  const tiles = { objects: [], tiles: all.tiles };
  const frame: Frame = (boundary && frameAround(boundary, drawing)) ??
    (drawing.size && { corner: [0, 0], size: drawing.size }) ??
    frameAround(tiles, drawing) ??
    frameAround(all, drawing) ?? { corner: [0, 0], size: [0, 0] };
  checkSides(id, frame.size, tracing.placeOf());
  const [width, height] = frame.size;
  const covered = KINDS.map((kind) => cellsOfKind(kind, kinds[kind], frame, tracing));

  let inside = boundary && coverageOf(boundary, frame, drawing);
  const mayBeShaped = !keys.boundary && drawing.editor === 'tiled' && baking.view === 'top';
  if (!inside && (keys.boundary === 'tiles' || mayBeShaped)) {
    const solid = covered[KINDS.indexOf('solid')];
    const painted = coverageOf(tiles, frame, drawing).map((has, cell) => has | solid[cell]);
    const enclosed = enclosedBy(painted, frame.size);
    if (keys.boundary || hasPaintedFloor(enclosed, solid, width)) inside = enclosed;
  }

  const glyphAt = (cell: number) => {
    if (inside && !inside[cell]) return GLYPHS.outside;
    return GLYPHS[KINDS[covered.findLastIndex((cells) => cells[cell])] ?? 'open'];
  };
  const drawn = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => glyphAt(y * width + x)).join(''),
  );
  const { rows, corner } = cropRows(id, drawn, tracing.placeOf());
  return {
    rows,
    corner: [frame.corner[0] + corner[0], frame.corner[1] + corner[1]],
    size: [rows[0].length, rows.length],
  };
}
