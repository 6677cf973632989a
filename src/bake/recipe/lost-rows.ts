import { isScalar, isSeq, type LineCounter, type YAMLMap } from 'yaml';
import { type Diagnostic, invalid, type Place } from '../../core/diagnostics.ts';

const looksLikeRow = (text: string) => /^\s*(- +)?#/.test(text) && !/^\s*#+\s.*\p{L}{2}/u.test(text);

/** YAML silently takes rows that start with `#` for comments, unless the map is written just right. */
export function lostRows(
  piece: YAMLMap,
  map: unknown,
  lines: string[],
  key: Required<Place>,
  counter: LineCounter,
): Diagnostic[] {
  if (piece.flow || !(isScalar(map) || isSeq(map)) || !map.range) return [];
  const name = typeof piece.get('id') === 'string' ? `\`${piece.get('id')}\`` : 'a piece';
  const refusal = (line: number, help: string) => [
    invalid('lost-rows', `YAML does not read all the rows of the map of ${name} as rows`, {
      file: key.file,
      line,
      help,
    }),
  ];
  if (isSeq(map)) {
    const cut = map.items.find(
      (row) =>
        isScalar(row) && row.type === 'PLAIN' && typeof row.comment === 'string' && !/\p{L}{2}/u.test(row.comment),
    );
    return isScalar(cut) ? refusal(counter.linePos(cut.range![0]).line, 'put quotes around each row') : [];
  }
  if (map.type === 'BLOCK_FOLDED') return refusal(key.line, 'write `map: |`, since `>` joins the rows');

  const indent = lines[key.line - 1].search(/["']?map\b/);
  const literal = map.type === 'BLOCK_LITERAL';
  for (let line = literal ? counter.linePos(map.range[1] - 1).line + 1 : key.line + 1; line <= lines.length; line++) {
    const text = lines[line - 1];
    if (text.trim() && text.search(/\S/) <= indent) break;
    if (!looksLikeRow(text) || map.type?.startsWith('QUOTE')) continue;
    return refusal(
      line,
      literal
        ? 'start the first row with `_` in place of spaces, so that no row is indented less than it'
        : 'write `map: |` above the rows',
    );
  }
  return [];
}
