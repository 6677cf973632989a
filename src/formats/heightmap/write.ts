import { encode } from 'fast-png';
import { terrainOf } from '../../compose/terrain/queries.ts';
import { tidy } from '../../core/maths.ts';
import type { Terrain } from '../../layouts/terrain/rules.ts';
import { sampleGrid } from '../../model/land.ts';
import type { Level } from '../../model/level.ts';
import { jsonFile, type Writer } from '../writer.ts';

/** What neither kind of file can say of itself. */
function notesOn(level: Level) {
  const { columns, rows } = terrainOf(level);
  return { columns, rows, firstRow: 'north', metres: metresOf(level) };
}

export const writeR16: Writer = async ({ name, level }) => [
  { path: `${name}.r16`, content: rawOf(terrainOf(level)) },
  jsonFile(`${name}.r16.json`, { ...notesOn(level), byteOrder: 'little-endian' }),
];

export const writeHeightPng: Writer = async ({ name, level }) => [
  { path: `${name}.heights.png`, content: pngOf(terrainOf(level)) },
  jsonFile(`${name}.heights.json`, notesOn(level)),
];

export type Samples = Pick<Terrain, 'columns' | 'rows' | 'heights'>;

/** The same land, edge to edge, in another number of samples. */
export function resampled(from: Samples, columns: number, rows: number): Samples {
  if (columns === from.columns && rows === from.rows) return from;
  const heights = new Uint16Array(columns * rows);
  const [across, down] = [(from.columns - 1) / (columns - 1), (from.rows - 1) / (rows - 1)];
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++)
      heights[i++] = sampleGrid(from.heights, from.columns, from.rows, column * across, row * down) + 0.5;
  }
  return { columns, rows, heights };
}

/** Little-endian, with no header. */
export function rawOf({ columns, rows, heights }: Samples, firstRow: 'north' | 'south' = 'north'): Uint8Array {
  const bytes = new DataView(new ArrayBuffer(2 * heights.length));
  for (let row = 0; row < rows; row++) {
    const first = (firstRow === 'north' ? row : rows - 1 - row) * columns;
    for (let column = 0; column < columns; column++)
      bytes.setUint16(2 * (row * columns + column), heights[first + column], true);
  }
  return new Uint8Array(bytes.buffer);
}

export const pngOf = ({ columns, rows, heights }: Samples) =>
  encode({ width: columns, height: rows, data: heights, channels: 1, depth: 16 });

/** The measures of a level's land, in metres. */
export function metresOf(level: Level) {
  const { spacing, min, max, water } = terrainOf(level);
  const metres = (cells: number) => tidy(cells * level.unit);
  const [width, length] = level.size.map(metres);
  return { width, length, spacing: metres(spacing), min: metres(min), max: metres(max), water: water && metres(water) };
}
