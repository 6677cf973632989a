import { boundsAround, type Point, tidyVec, type Vec } from '../../core/geometry.ts';
import { grouped, listed } from '../../core/words.ts';
import { refuse } from '../../formats/refuse.ts';
import { LIMITS } from '../../model/limits.ts';
import { placeOf } from '../../model/origin.ts';
import { type Box, boxCorners, GLYPHS, type Shape, type Socket } from '../../model/shape.ts';
import type { ShapeKeys, WrittenSocket } from '../../schema/piece.ts';
import type { Baking } from '../reader.ts';
import { rowsInside } from './cells.ts';
import { anywhereDoors, onceEach, writtenDoor } from './doors.ts';
import { mapShape } from './map.ts';
import { addRock } from './rock.ts';
import { openingsOfRoom } from './rooms.ts';

const SHAPE_KEYS = ['map', 'outline', 'size', 'boxes'] as const;

function misshapen(message: string, keys: ShapeKeys, key: string, help: string): never {
  refuse('bad-shape', message, placeOf(keys, key), help);
}

export function sizeOf(boxes: Box[]): Vec {
  const { min, max } = boundsAround(boxes.flatMap(boxCorners));
  return tidyVec(max.map((high, axis) => high - min[axis]));
}

/** Open all through, with a wall of no thickness and no doors yet. */
export const thinShape = (rows: string[]): Shape => ({
  size: [rows[0].length, rows.length, 0],
  cells: rows,
  thin: true,
  doors: [],
  sockets: [],
  objects: [],
});

export const boxShape = (boxes: Box[]): Shape => ({ size: sizeOf(boxes), boxes, doors: [], sockets: [], objects: [] });

function writtenBoxes(id: string, keys: ShapeKeys): Box[] {
  const boxes = keys.boxes!.map(({ min, max, turn }): Box => ({ min, max, turn: turn || undefined }));
  const flat = boxes.find(({ min, max }) => min.some((low, axis) => low >= max[axis]));
  if (!flat) return boxes;
  const help = 'write the low corner first, and give the box some size along x, y and z';
  misshapen(`\`${id}\` has a box from [${flat.min}] to [${flat.max}], which holds nothing`, keys, 'boxes', help);
}

function openShape(id: string, keys: ShapeKeys, baking: Baking): { shape: Shape; corner: Point } {
  const { outline, size, rock } = keys;
  if (outline?.flat().some((value) => !Number.isInteger(value))) {
    const help = 'use whole numbers, or `rock` for free forms';
    misshapen(`the outline of \`${id}\` is off the cell grid`, keys, 'outline', help);
  }
  const { rows, corner } = outline
    ? rowsInside(id, outline, placeOf(keys, 'outline'))
    : { rows: new Array<string>(size![1]).fill(GLYPHS.open.repeat(size![0])), corner: [0, 0] as Point };
  if (rock && (corner[0] || corner[1])) {
    const help = 'move the outline to touch both axes';
    misshapen(`\`${id}\` has \`rock\`, and an outline that does not start at 0`, keys, 'outline', help);
  }
  const shape = thinShape(rows);
  if (rock) addRock(id, shape, keys, baking);
  return { shape, corner };
}

function writtenSocket(id: string, shape: Shape, corner: Point, written: WrittenSocket, baking: Baking): Socket {
  const { $at, ...socket } = written;
  const at = tidyVec([socket.at[0] - corner[0], socket.at[1] - corner[1], socket.at[2]]);
  if (shape.cells && [0, 1].some((axis) => at[axis] < 0 || at[axis] > shape.size[axis])) {
    const message = `the socket at [${socket.at.slice(0, 2).join(', ')}] is outside \`${id}\``;
    const help = `it spans ${shape.size[0]}×${shape.size[1]} cells, counted from its top left corner`;
    baking.reject('bad-socket', message, placeOf(written), help);
  }
  return { ...socket, at };
}

/** Adds the doors and sockets that the recipe writes out. */
export function addWritten(id: string, shape: Shape, keys: ShapeKeys, baking: Baking, corner: Point = [0, 0]): Shape {
  const doors = (keys.doors ?? []).flatMap((rule) => {
    if (typeof rule === 'string') return [];
    if ('anywhere' in rule) return anywhereDoors(id, shape, rule.anywhere, baking);
    return 'at' in rule ? writtenDoor(id, shape, corner, rule, baking) : [];
  });
  if (shape.doors.length + doors.length > LIMITS.pieceDoors) {
    const message = `\`${id}\` has more doors than the limit of ${grouped(LIMITS.pieceDoors)}`;
    refuse('too-large', message, placeOf(keys, 'doors'), 'give it fewer');
  }
  const sockets = (keys.sockets ?? []).flatMap((rule) =>
    'at' in rule ? writtenSocket(id, shape, corner, rule, baking) : [],
  );
  return { ...shape, doors: onceEach([...shape.doors, ...doors]), sockets: [...shape.sockets, ...sockets] };
}

function checkShapeKeys(id: string, keys: ShapeKeys): void {
  const given = SHAPE_KEYS.filter((key) => keys[key] !== undefined);
  if (given.length !== 1) {
    const message = given.length ? `\`${id}\` has ${listed(given)}` : `\`${id}\` has no shape`;
    misshapen(message, keys, given[1] ?? 'id', `give it one of ${listed([...SHAPE_KEYS, 'from'], 'or')}`);
  }
  if (keys.legend && !keys.map) misshapen(`\`${id}\` has a \`legend\` and no \`map\``, keys, 'legend', 'remove it');
  if (keys.rock && (keys.map || keys.boxes))
    misshapen(`\`${id}\` has \`rock\` with \`${given[0]}\``, keys, 'rock', 'use `size` or `outline`');
}

/** A map's shape with the doors that `openings` finds, if the recipe asks for them. */
export function addOpenings(id: string, shape: Shape, keys: ShapeKeys, baking: Baking): Shape {
  if (!keys.doors?.includes('openings') || keys.rock) return shape;
  const place = placeOf(keys, 'doors');
  if (!keys.map)
    refuse('bad-door', `\`${id}\` has no wall to have openings in`, place, 'list its doors, or use `anywhere`');
  if (shape.doors.length)
    refuse('bad-door', `\`${id}\` has doors in its map, and \`openings\` too`, place, 'keep one of the two');
  return { ...shape, doors: openingsOfRoom(shape.cells!, baking) };
}

/** The shape of a piece that is written in the recipe. */
export function writtenShape(id: string, keys: ShapeKeys, baking: Baking): Shape {
  checkShapeKeys(id, keys);
  const { shape, corner } = keys.boxes
    ? { shape: boxShape(writtenBoxes(id, keys)), corner: undefined }
    : (keys.map === undefined ? openShape : mapShape)(id, keys, baking);
  return addWritten(id, addOpenings(id, shape, keys, baking), keys, baking, corner);
}
