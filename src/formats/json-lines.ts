const [QUOTE, BACKSLASH, BRACE, NEWLINE] = [...'"\\{\n'].map((character) => character.charCodeAt(0));

/** Keys that only layers, objects, entities and tilesets have, in Tiled's and LDtk's files. */
const MARKS = ['opacity', 'rotation', 'template', 'firstgid', 'layerDefUid', '__grid'];

function linesOfBraces(text: string): number[] {
  const lines: number[] = [];
  for (let i = 0, line = 1, inText = false; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === BACKSLASH) i++;
    else if (code === QUOTE) inText = !inText;
    else if (code === NEWLINE) line++;
    else if (code === BRACE && !inText) lines.push(line);
  }
  return lines;
}

function gather(value: unknown, objects: object[]): object[] {
  if (typeof value !== 'object' || value === null) return objects;
  if (!Array.isArray(value)) objects.push(value);
  for (const inner of Array.isArray(value) ? value : Object.values(value)) gather(inner, objects);
  return objects;
}

/** JSON.parse keeps no places. This gives what a designer drew its `line`, hidden from anything that lists keys. */
export function markLines(value: unknown, text: string): void {
  const [objects, lines] = [gather(value, []), linesOfBraces(text)];
  // A key given twice drops an object, and would put every later line off by one.
  if (objects.length !== lines.length) return;
  objects.forEach((object, index) => {
    if (!('line' in object) && MARKS.some((key) => key in object))
      Object.defineProperty(object, 'line', { value: lines[index] });
  });
}
