import { isVoid, isWall, MOST_FACES, AROUND } from './patterns.ts';
import { EMPTY, isData, pointOfCell, type Stack, stackAt, type Study } from './study.ts';
import { count, type Votes } from './tally.ts';

/** A row has tiles of its own if this share of it has tiles that are rare further from the floor. */
const OWN = 0.6;
/** A tile is rare there at this share of how often the row has it. */
const RARE = 1 / 3;
/** A row of the wall runs along at least this share of the row below it. Less is a pillar here and there. */
const RUNNING = 0.25;

/**
 * How many rows of a wall are its face, where walls are seen from the front. The row above a face is the wall's top: it
 * has only wall around it, and yet has tiles of its own, since it draws the rim.
 */
export function facesIn(studies: Study[], decor: Set<string>): number {
  const names = new Map<Stack, number>([[EMPTY, 0]]);
  const nameOf = (stack: Stack) => names.get(stack) ?? names.set(stack, names.size).size - 1;
  /** By height above the floor. The last is for all that are higher. */
  const rows = Array.from({ length: MOST_FACES + 3 }, (): Votes<string> => new Map());
  const sizes = rows.map(() => 0);
  for (const study of studies) {
    const { field, states, painting } = study;
    const keys = painting.layers.filter((layer) => !isData(layer) && !decor.has(layer.key)).map(({ key }) => key);
    // Floor may go on under the walls.
    const floors = new Set(
      keys.flatMap((key) => study.cells.flatMap((cell) => (isWall(states[cell]) ? [] : [stackAt(study, key, cell)]))),
    );
    for (const cell of study.cells.filter((each) => isWall(states[each]))) {
      const [x, y] = pointOfCell(study, cell);
      const isWallAt = ([dx, dy]: number[]) => isWall(field.states[field.indexOf(x + dx, y + dy)]);
      let height = 1;
      while (height < rows.length - 1 && isWallAt([0, height])) height++;
      // An outer wall may show its face to the gap below it.
      const isOuter = rows.some(
        (_, below) => below <= MOST_FACES && below < height && isVoid(field.states[field.indexOf(x, y + below)]),
      );
      if (isOuter) continue;
      if (height > 1 && !AROUND.slice(0, 9).every(isWallAt)) continue;
      sizes[height]++;
      count(
        rows[height],
        keys
          .map((key) => stackAt(study, key, cell))
          .filter((stack) => !floors.has(stack))
          .map(nameOf)
          .filter(Boolean)
          .join(),
      );
    }
  }
  const hasOwnTiles = (height: number) => {
    const timesAbove = (name: string) => rows.slice(height + 1).reduce((total, row) => total + (row.get(name) ?? 0), 0);
    let own = 0;
    for (const [name, times] of rows[height]) if (name && timesAbove(name) <= RARE * times) own += times;
    return sizes[height] > RUNNING * sizes[height - 1] && own >= OWN * sizes[height];
  };
  let faces = 0;
  while (faces < MOST_FACES && hasOwnTiles(faces + 2)) faces++;
  return faces;
}
