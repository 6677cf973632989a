import type { Place } from '../../core/diagnostics.ts';
import type { Point, Vec } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import { checkSides } from '../../formats/refuse.ts';
import { placeOf } from '../../model/origin.ts';
import { type CellKind, DOOR_GLYPH, doorCells, GLYPHS, type MaybeCell, type Shape } from '../../model/shape.ts';
import type { ShapeKeys } from '../../schema/piece.ts';
import type { Baking } from '../reader.ts';
import { cropRows, maybeCell } from './cells.ts';
import { withoutMargin } from './margin.ts';
import { leftInMargin, mayLoseMargin } from './rooms.ts';
import { doorsFromRuns } from './runs.ts';

type Meaning = Omit<NonNullable<ShapeKeys['legend']>[string], 'door'> & { door?: string | true };

export const BUILT_IN_LEGEND: Record<string, Meaning> = {
  ...Object.fromEntries(Object.entries(GLYPHS).map(([cell, glyph]) => [glyph, { cell: cell as CellKind }])),
  _: { cell: 'outside' },
  [DOOR_GLYPH]: { cell: 'open', door: true },
};

/** The glyphs of a map. A room loses its margin, and the meanings of those cells with it. */
function roomOf(id: string, meanings: Meaning[][], keys: ShapeKeys, baking: Baking): string[] {
  const width = meanings.reduce((most, row) => Math.max(most, row.length), 0);
  const drawn = meanings.map((row) =>
    row
      .map(({ cell }) => GLYPHS[cell])
      .join('')
      .padEnd(width),
  );
  const marks = meanings.flatMap((row, y) => row.flatMap(({ door }, x): Point[] => (door ? [[x, y]] : [])));
  // A mesh that a map gives its shape still covers the margin.
  const isRoom = width && !keys.from && mayLoseMargin(keys, marks.length > 0, baking);
  const rows = isRoom && withoutMargin(drawn, marks, baking.view);
  if (!rows) return drawn;
  const lost: string[] = [];
  meanings.forEach((row, y) =>
    row.forEach(({ actor, socket, door }, x) => {
      if (rows[y][x] === drawn[y][x]) return;
      if (actor ?? socket) lost.push(actor ?? String(socket));
      if (actor ?? socket ?? door) row[x] = { cell: 'outside' };
    }),
  );
  if (lost.length) baking.report(leftInMargin(id, lost, placeOf(keys, 'map')));
  return rows;
}

function rowPlacesIn(keys: ShapeKeys): (y: number) => Place {
  const place = placeOf(keys, 'map');
  const isBlock = typeof keys.map === 'string' && keys.map.includes('\n') && !place.file?.endsWith('.json');
  return (y) => (isBlock ? { ...place, line: place.line! + 1 + y } : place);
}

export function mapShape(
  id: string,
  keys: ShapeKeys,
  baking: Baking,
  placeOfRow = rowPlacesIn(keys),
): { shape: Shape; corner: Point } {
  const place = placeOf(keys, 'map');
  const isBlock = typeof keys.map === 'string';
  const lines = isBlock ? (keys.map as string).split('\n') : (keys.map as string[]);
  const widest = lines.reduce((most, line) => Math.max(most, line.length), 0);
  checkSides(id, [widest, lines.length - Number(isBlock)], place);

  for (const [character, meaning] of Object.entries(keys.legend ?? {})) {
    if (meaning.data === undefined || meaning.socket || meaning.actor) continue;
    const message = `the \`data\` of ${JSON.stringify(character)} in \`${id}\` has nothing to go on`;
    baking.reject('bad-shape', message, placeOf(keys, 'legend'), 'add `socket` or `actor`');
  }

  const unknown = new Set<string>();
  const meanings = lines.map((line, y) =>
    [...line].map((character): Meaning => {
      const meaning = own(keys.legend, character) ?? own(BUILT_IN_LEGEND, character);
      if (!meaning && !unknown.has(character)) {
        unknown.add(character);
        const message = `the map of \`${id}\` holds ${JSON.stringify(character)}, which means nothing`;
        const help = `use # . + = H ^ ~ ! % or _, or say what it is: \`legend: { ${JSON.stringify(character)}: solid }\``;
        baking.reject('unknown-character', message, placeOfRow(y), help);
      }
      return meaning ?? { cell: 'solid' };
    }),
  );
  const { rows, corner } = cropRows(id, roomOf(id, meanings, keys, baking), place);
  const meaningAt = (x: number, y: number): Meaning | undefined => meanings[y + corner[1]][x + corner[0]];

  const doors = doorsFromRuns(rows, (x, y) => meaningAt(x, y)?.door);
  const shape: Shape = { size: [rows[0].length, rows.length, 0], cells: rows, doors, sockets: [], objects: [] };
  const maybes: MaybeCell[] = [];
  const inDoors = new Set(doors.flatMap(doorCells).map(String));
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      const { door, socket, actor, data, maybe } = meaningAt(x, y) ?? {};
      if (maybe) maybes.push(...maybeCell(rows, x, y, maybe));
      // From the side, things stand on the bottom of their cell.
      const at = (): Vec => [x + 0.5, y + (baking.view === 'side' ? 1 : 0.5), 0];
      if (socket) shape.sockets.push({ at: at(), tags: socket, data });
      if (actor) shape.objects.push({ actor, at: at(), turn: 0, data });
      if (!door || inDoors.has(`${x},${y}`)) continue;
      const message = `\`${id}\` has a door in row ${y + corner[1] + 1}, column ${x + corner[0] + 1} that does not lead out of it`;
      const help = 'put doors on the outline, with a cell of the piece behind them';
      baking.reject('bad-door', message, placeOfRow(y + corner[1]), help);
    }
  });
  if (maybes.length) shape.maybe = maybes;
  return { shape, corner };
}
