// What a diagram draws, as plain data. `svg.ts` and the studio's canvas draw marks, and know nothing of levels.
import { type Bounds, type Pose, type Coordinates } from '../../core/geometry.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import type { Raster } from '../writer.ts';
import type { Look, Palette } from './style.ts';

/** A path in SVG's syntax, filled or else stroked. In a mark with a `pose`, `currentColor` is the mark's colour. */
export interface Paint {
  path: string;
  fill?: string;
  stroke?: string;
  /** The stroke's width in cells and in pixels. The thinner one counts. */
  cells?: number;
  pixels?: number;
  opacity?: number;
  /** It may be left out of a figure that is only a few pixels across. */
  isDetail?: boolean;
}

/** Any of an image, a figure, a line, an icon and a label. The last three keep their size at any zoom. */
export interface Mark extends Look {
  /** It fills `bounds`. */
  image?: Raster;
  /** The marks of one shape share it, so that it is written or parsed once. */
  figure?: Paint[];
  pose?: Pose;
  bounds?: Bounds;
  line?: Coordinates[];
  /** In pixels. */
  width?: number;
  isDashed?: boolean;
  /** Where its icon and label are. The icon has a share of the usual `size`, and may point `toward` a point. */
  at?: Coordinates;
  size?: number;
  toward?: Coordinates;
  label?: string;
  /** It can be clicked, but is not drawn. */
  isHidden?: boolean;
  /** It is left out when seen from far off. */
  isDetail?: boolean;
  /** The entry of one of the level's lists that it stands for, such as `door` 3, and the same in words. */
  thing?: { kind: string; index: number; piece?: number };
  title?: string;
}

/** Marks by their layer, from the bottom up. */
export type Layers = Record<string, Mark[]>;

/** A level to draw. */
export interface Sketch {
  plan: Plan;
  level: Level;
  palette: Palette;
  /** Pixels a cell, in a picture of a fixed size. Without it, there are no marks that depend on it. */
  scale?: number;
}

export const stepFrom = (at: Coordinates, way: Coordinates, by = 1) =>
  at.map((value, axis) => value + (way[axis] ?? 0) * by);
