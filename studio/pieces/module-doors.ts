// Doors of a module, which are set by a click where its entry writes them out.
import { boxCorners, type Shape, type Vec } from 'levelwright';
import { isTable, itemsAt, Uneditable } from '../editor/recipe-data.ts';
import { addAt, setAt } from '../editor/yaml-text.ts';
import type { Spot } from '../map/camera.ts';
import { ringSegments } from '../play/body.ts';
import { offsetFrom } from '../small.ts';
import type { Entry } from './marking.ts';

const SIDES = ['east', 'south', 'west', 'north'];
/** In cells: how near to a wall a click must be. */
const NEAR = 1;

const writtenIn = ({ rule }: Entry) => itemsAt(rule, ['doors']).map(({ value }) => value);

/** Whether the entry's doors are the module's, one for one. */
export function writesDoorsOf(entry: Entry, { boxes, cells, doors }: Shape): boolean {
  const written = writtenIn(entry);
  return !!boxes && !cells && written.length === doors.length && written.every((door) => isTable(door) && 'at' in door);
}

const rounded = (value: number) => Number(value.toFixed(3));

/** On the wall nearest to a point, at the foot of its box, and a whole number of half cells from the wall's middle. */
function doorNear({ boxes }: Shape, point: Spot) {
  const walls = boxes!.flatMap((box) => ringSegments(boxCorners(box).slice(0, 4)));
  const gaps = walls.map((wall) => Math.hypot(...offsetFrom(wall, point)));
  if (Math.min(...gaps) > NEAR) throw new Uneditable('no wall is there');
  const [from, to] = walls[gaps.indexOf(Math.min(...gaps))] as Vec[];
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [x, y] = [0, 1].map((axis) => (to[axis] - from[axis]) / length);
  const middle = from.map((value, axis) => (value + to[axis]) / 2);
  const along = Math.round(2 * ((point[0] - middle[0]) * x + (point[1] - middle[1]) * y)) / 2;
  const degrees = rounded((Math.atan2(-x, y) * 180) / Math.PI + 360) % 360;
  // A mesh's box begins a little under its floor, which is at 0.
  const height = Math.abs(from[2]) < 0.5 ? [] : [from[2]];
  return {
    at: [middle[0] + along * x, middle[1] + along * y, ...height].map(rounded),
    facing: SIDES[degrees / 90] ?? rounded(degrees),
  };
}

/** Takes out the door of this index, or else puts one at the point, as wide as the others. */
export function switchModuleDoor(text: string, entry: Entry, shape: Shape, point: Spot, index?: number): string {
  const [path, written] = [[...entry.path, 'doors'], writtenIn(entry)];
  if (index !== undefined) return setAt(text, written.length > 1 ? [...path, index] : path, undefined);
  const { width, type } = (written[0] ?? {}) as { width?: number; type?: string };
  return addAt(text, path, { ...doorNear(shape, point), ...(width && { width }), ...(type && { type }) });
}
