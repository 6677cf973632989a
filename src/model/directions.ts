import type { Vec } from '../core/geometry.ts';
import { cosDegrees, sinDegrees } from '../core/maths.ts';

export type View = 'top' | 'side';

export const DIRECTIONS = ['north', 'east', 'south', 'west', 'left', 'right', 'up', 'down'] as const;

/** A name, or degrees clockwise from +x. */
export type Direction = (typeof DIRECTIONS)[number] | number;

const DEGREES = { east: 0, right: 0, south: 90, down: 90, west: 180, left: 180, north: 270, up: 270 };

export function vectorOf(direction: Direction, view: View): Vec {
  if (view === 'top' && (direction === 'up' || direction === 'down')) return [0, 0, direction === 'up' ? 1 : -1];
  const degrees = typeof direction === 'number' ? direction : DEGREES[direction];
  return [cosDegrees(degrees), sinDegrees(degrees), 0];
}

/** The names of the four sides of a cell, in the order of `SIDES`. */
export const sideNames = (view: View) =>
  view === 'top' ? ['east', 'south', 'west', 'north'] : ['right', 'down', 'left', 'up'];
