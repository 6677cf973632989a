import { terrainOf } from '../../compose/terrain/queries.ts';
import type { Level } from '../../model/level.ts';
import { jsonFile } from '../json-file.ts';
import type { Writer } from '../writer.ts';
import { metresOf, pngOf, rawOf } from './samples.ts';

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
