import { NAV, type NavGrid } from '../../compose/nav/grid.ts';
import { composeNav } from '../../compose/nav/index.ts';
import { composeShapes } from '../../compose/shapes/index.ts';
import { FORMAT } from '../../model/bundle.ts';
import { linedJson } from '../../model/level-file.ts';
import type { Level } from '../../model/level.ts';
import { portalsNaming } from '../floors.ts';
import type { Writer } from '../writer.ts';

/** It is headed by what ties it to its level. */
const fileOf = ({ fingerprint, view, unit, size }: Level, content: object) =>
  linedJson({ format: FORMAT, fingerprint, view, unit, size, ...content });

const rowsOf = ({ width, height, cells }: NavGrid) =>
  Array.from({ length: height }, (_, y) => [...cells.subarray(y * width, (y + 1) * width)]);

export const writeNav: Writer = async (writing) => {
  const { plan, level, name } = writing;
  const portals = portalsNaming(writing, '.nav.json');
  const grid = composeNav(plan.bundle, level);
  return [{ path: `${name}.nav.json`, content: fileOf(level, { portals, bits: NAV, ...grid, cells: rowsOf(grid) }) }];
};

export const writeCollision: Writer = async (writing) => {
  const { plan, level, name } = writing;
  const portals = portalsNaming(writing, '.collision.json');
  return [
    { path: `${name}.collision.json`, content: fileOf(level, { portals, ...composeShapes(plan.bundle, level) }) },
  ];
};
