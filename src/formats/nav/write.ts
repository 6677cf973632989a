import { NAV, type NavGrid } from '../../compose/nav/grid.ts';
import { composeNav } from '../../compose/nav/index.ts';
import { composeShapes } from '../../compose/shapes/index.ts';
import { FORMAT } from '../../model/bundle.ts';
import type { Level } from '../../model/level.ts';
import type { Writer } from '../writer.ts';

/** JSON with a line for each row or shape, headed by what ties it to its level. */
function fileOf({ fingerprint, view, unit, size }: Level, content: object): string {
  const lines = Object.entries({ format: FORMAT, fingerprint, view, unit, size, ...content }).map(([key, value]) => {
    const isTable = Array.isArray(value) && typeof value[0] === 'object';
    const rows = isTable && value.map((row) => JSON.stringify(row)).join(',\n    ');
    return `  "${key}": ${isTable ? `[\n    ${rows}\n  ]` : JSON.stringify(value)}`;
  });
  return `{\n${lines.join(',\n')}\n}\n`;
}

const rowsOf = ({ width, height, cells }: NavGrid) =>
  Array.from({ length: height }, (_, y) => [...cells.subarray(y * width, (y + 1) * width)]);

export const writeNav: Writer = async ({ plan, level, name }) => {
  const grid = composeNav(plan.bundle, level);
  return [{ path: `${name}.nav.json`, content: fileOf(level, { bits: NAV, ...grid, cells: rowsOf(grid) }) }];
};

export const writeCollision: Writer = async ({ plan, level, name }) => [
  { path: `${name}.collision.json`, content: fileOf(level, composeShapes(plan.bundle, level)) },
];
