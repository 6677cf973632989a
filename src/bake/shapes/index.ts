import { invalid, LevelError } from '../../core/diagnostics.ts';
import { boundsAround, type Point, tidyVec } from '../../core/geometry.ts';
import { grouped, listed } from '../../core/words.ts';
import { LIMITS } from '../../model/limits.ts';
import { placeOf } from '../../model/origin.ts';
import { type Box, boxCorners, GLYPHS, type Shape } from '../../model/shape.ts';
import type { Baking } from '../reader.ts';
import type { ShapeKeys, WrittenSocket } from '../schema/piece.ts';
import { rowsInside } from './cells.ts';
import { anywhereDoors, onceEach, writtenDoor } from './doors.ts';
import { mapShape } from './map.ts';
import { addRock } from './rock.ts';
import { openingsOf } from './runs.ts';

const SHAPE_KEYS = ['map', 'outline', 'size', 'boxes'] as const;

const refusal = (code: string, message: string, keys: ShapeKeys, key: string, help: string) =>
  new LevelError(invalid(code, message, { ...placeOf(keys, key), help }));

/** A shape of the recipe's `boxes`, with no doors yet. */
function boxShape(id: string, keys: ShapeKeys): Shape {
  const boxes = keys.boxes!.map(({ min, max, turn }): Box => ({ min, max, turn: turn || undefined }));
  const flat = boxes.find(({ min, max }) => min[0] >= max[0] || min[1] >= max[1] || min[2] >= max[2]);
  if (flat) {
    const message = `\`${id}\` has a box from [${flat.min}] to [${flat.max}], which holds nothing`;
    throw refusal(
      'bad-shape',
      message,
      keys,
      'boxes',
      'write the low corner first, and give the box some size along x, y and z',
    );
  }
  const { min, max } = boundsAround(boxes.flatMap(boxCorners));
  return { size: tidyVec(max.map((high, axis) => high - min[axis])), boxes, doors: [], sockets: [], objects: [] };
}

function openShape(id: string, keys: ShapeKeys, baking: Baking): { shape: Shape; corner: Point } {
  if (keys.outline?.flat().some((value) => !Number.isInteger(value))) {
    throw refusal(
      'bad-shape',
      `the outline of \`${id}\` is off the cell grid`,
      keys,
      'outline',
      'use whole numbers, or `rock` for free forms',
    );
  }
  const { rows, corner } = keys.outline
    ? rowsInside(id, keys.outline, placeOf(keys, 'outline'))
    : { rows: new Array<string>(keys.size![1]).fill(GLYPHS.open.repeat(keys.size![0])), corner: [0, 0] as Point };
  const shape: Shape = {
    size: [rows[0].length, rows.length, 0],
    cells: rows,
    thin: true,
    doors: [],
    sockets: [],
    objects: [],
  };
  if (keys.rock && (corner[0] || corner[1])) {
    throw refusal(
      'bad-shape',
      `\`${id}\` has \`rock\`, and an outline that does not start at 0`,
      keys,
      'outline',
      'move the outline to touch both axes',
    );
  }
  if (keys.rock) addRock(id, shape, keys, baking);
  return { shape, corner };
}

/** Adds the doors and sockets that the recipe writes out. */
export function addWritten(id: string, shape: Shape, keys: ShapeKeys, baking: Baking, corner: Point = [0, 0]): Shape {
  const doors = (keys.doors ?? []).flatMap((rule) => {
    if (typeof rule === 'string') return [];
    if ('anywhere' in rule) return anywhereDoors(id, shape, rule.anywhere, baking);
    return 'at' in rule ? writtenDoor(id, shape, corner, rule, baking) : [];
  });
  if (shape.doors.length + doors.length > LIMITS.pieceDoors) {
    throw refusal(
      'too-large',
      `\`${id}\` has more doors than the limit of ${grouped(LIMITS.pieceDoors)}`,
      keys,
      'doors',
      'give it fewer',
    );
  }
  const written = (keys.sockets ?? []).filter((rule): rule is WrittenSocket => 'at' in rule);
  const sockets = written.map(({ $at, ...socket }) => {
    const at = tidyVec([socket.at[0] - corner[0], socket.at[1] - corner[1], socket.at[2]]);
    if (shape.cells && [0, 1].some((axis) => at[axis] < 0 || at[axis] > shape.size[axis])) {
      const help = `it spans ${shape.size[0]}×${shape.size[1]} cells, counted from its top left corner`;
      baking.report(
        invalid('bad-socket', `the socket at [${socket.at.slice(0, 2).join(', ')}] is outside \`${id}\``, {
          ...placeOf({ $at }),
          help,
        }),
      );
    }
    return { ...socket, at };
  });
  return { ...shape, doors: onceEach([...shape.doors, ...doors]), sockets: [...shape.sockets, ...sockets] };
}

/** The shape of a piece that is written in the recipe. */
export function writtenShape(id: string, keys: ShapeKeys, baking: Baking): Shape {
  const given = SHAPE_KEYS.filter((key) => keys[key] !== undefined);
  if (given.length !== 1) {
    const message = given.length ? `\`${id}\` has ${listed(given)}` : `\`${id}\` has no shape`;
    throw refusal(
      'bad-shape',
      message,
      keys,
      given[1] ?? 'id',
      `give it one of ${listed([...SHAPE_KEYS, 'from'], 'or')}`,
    );
  }
  if (keys.legend && !keys.map)
    throw refusal('bad-shape', `\`${id}\` has a \`legend\` and no \`map\``, keys, 'legend', 'remove it');
  if (keys.rock && (keys.map || keys.boxes))
    throw refusal('bad-shape', `\`${id}\` has \`rock\` with \`${given[0]}\``, keys, 'rock', 'use `size` or `outline`');

  const { shape, corner } = keys.boxes
    ? { shape: boxShape(id, keys), corner: undefined }
    : keys.map === undefined
      ? openShape(id, keys, baking)
      : mapShape(id, keys, baking);
  if (keys.doors?.includes('openings') && !keys.rock) {
    if (!keys.map)
      throw refusal(
        'bad-door',
        `\`${id}\` has no wall to have openings in`,
        keys,
        'doors',
        'list its doors, or use `anywhere`',
      );
    if (shape.doors.length)
      throw refusal(
        'bad-door',
        `\`${id}\` has doors in its map, and \`openings\` too`,
        keys,
        'doors',
        'keep one of the two',
      );
    shape.doors = openingsOf(shape.cells!);
  }
  return addWritten(id, shape, keys, baking, corner);
}
