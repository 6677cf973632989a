// Repaints cells that a level walls up or cuts open. The tiles come from cells of the same piece that have the same
// walls and floor around them, so a walled door gets the wall's face, its corners and its shadow with no rules to write.
import type { Point } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { GLYPHS } from '../../model/shape.ts';
import type { PaintedLayer, Painting, Stroke } from './painting.ts';

/** The cells that say what a cell should look like, and how much each says. */
const AROUND: [dx: number, dy: number, weight: number][] = [
  [1, 0, 64], [0, 1, 64], [-1, 0, 64], [0, -1, 64], [1, 1, 16], [-1, 1, 16], [-1, -1, 16], [1, -1, 16],
  [2, 0, 2], [0, 2, 2], [-2, 0, 2], [0, -2, 2],
]; // prettier-ignore

/** A likeness this poor has wall on a side where there should be floor, or the other way round. */
const WRONG_SIDE = 64;
const FROM_ANOTHER_PIECE = 15;
/** A layer goes with the walls if this share of its tiles lies where most cells of the same surroundings have one. */
const REGULAR = 0.6;

type GlyphAt = (x: number, y: number) => string;

interface Study {
  painting: Painting;
  glyphAt: GlyphAt;
  /** By the key of a layer, then by cell. */
  stacks: Map<string, Map<number, Stroke[]>>;
  /** The cells that have each pattern. */
  examples: Map<string, number[]>;
  /** `floor` covers nearly all open cells, `walls` goes with the walls, and `decor` is placed freely. */
  roles: Map<string, 'floor' | 'walls' | 'decor'>;
}

const neighbourOf = (glyph: string) => (glyph === GLYPHS.solid || glyph === GLYPHS.outside ? glyph : GLYPHS.open);
const surroundingsOf = (glyphAt: GlyphAt, x: number, y: number) =>
  glyphAt(x, y) + AROUND.map(([dx, dy]) => neighbourOf(glyphAt(x + dx, y + dy))).join('');

/** The IntGrid values of a cell, so that water stays water. */
const valuesAt = ({ painting, stacks }: Study, cell: number) =>
  painting.layers
    .flatMap(({ key, layer }) =>
      layer.kind === 'tiles' && layer.values ? (stacks.get(key)!.get(cell)?.[0].gid ?? []) : [],
    )
    .join();

function roleOf({ layer, key }: PaintedLayer, { examples, stacks }: Study) {
  const filled = stacks.get(key)!;
  const bySides = new Map<string, [painted: number, all: number]>();
  for (const [pattern, cells] of examples) {
    const tally = entryOf(bySides, pattern.slice(0, 5).replaceAll(GLYPHS.outside, GLYPHS.solid), (): Point => [0, 0]);
    tally[0] += cells.filter((cell) => filled.has(cell)).length;
    tally[1] += cells.length;
  }
  let [regular, paintedOpen, open] = [0, 0, 0];
  for (const [sides, [painted, all]] of bySides) {
    if (2 * painted > all) regular += painted;
    if (sides[0] !== GLYPHS.solid) [paintedOpen, open] = [paintedOpen + painted, open + all];
  }
  if (layer.kind === 'tiles' && layer.values) return 'walls';
  return regular < REGULAR * filled.size ? 'decor' : paintedOpen > 0.9 * open ? 'floor' : 'walls';
}

const studyOf = memo((painting: Painting): Study => {
  const { cells = [], size: [width, height] } = painting.shape; // prettier-ignore
  const sealed = new Set(painting.art.sealed);
  const glyphAt: GlyphAt = (x, y) => {
    const glyph = cells[y]?.[x] ?? GLYPHS.outside;
    return glyph === GLYPHS.solid && sealed.has(y * width + x) ? GLYPHS.open : glyph;
  };
  const study: Study = { painting, glyphAt, stacks: new Map(), examples: new Map(), roles: new Map() };
  for (const { key, strokes } of painting.layers) {
    const stacks = entryOf(study.stacks, key, () => new Map<number, Stroke[]>());
    for (const { x, y, stroke } of strokes) {
      if (glyphAt(x, y) !== GLYPHS.outside) entryOf(stacks, y * width + x, () => []).push(stroke);
    }
  }
  for (let cell = 0; cell < width * height; cell++) {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    if (glyphAt(x, y) !== GLYPHS.outside)
      entryOf(study.examples, surroundingsOf(glyphAt, x, y) + valuesAt(study, cell), () => []).push(cell);
  }
  for (const layer of painting.layers) study.roles.set(layer.key, roleOf(layer, study));
  return study;
});

function unlikeness(wanted: string, values: string | undefined, pattern: string): number {
  if (wanted[0] !== pattern[0] || (values !== undefined && values !== pattern.slice(wanted.length))) return Infinity;
  return AROUND.reduce((total, [, , weight], i) => {
    const [a, b] = [wanted[i + 1], pattern[i + 1]];
    // What lies outside the piece is most like wall.
    return total + (a === b ? 0 : a === GLYPHS.open || b === GLYPHS.open ? weight : weight / 16);
  }, 0);
}

interface Likeness {
  study: Study;
  cells: number[];
  unlike: number;
}

const likenessesOf = memo((_: Painting[]) => memo((_: Study) => new Map<string, Likeness>()));

/** The cells that are most like the one wanted: of the piece itself, or failing that, of one with the same tilesets. */
function findLike(own: Study, kit: Painting[], wanted: string, values: string | undefined): Likeness {
  return entryOf(likenessesOf(kit)(own), `${wanted}${values}`, () => {
    let best: Likeness = { study: own, cells: [], unlike: Infinity };
    const search = (study: Study, penalty: number) => {
      for (const [pattern, cells] of study.examples) {
        const unlike = unlikeness(wanted, values, pattern) + penalty;
        if (unlike < best.unlike) best = { study, cells, unlike };
        else if (unlike === best.unlike && unlike < Infinity && study === best.study)
          best.cells = best.cells.concat(cells);
      }
    };
    search(own, 0);
    const { tilesets } = own.painting.art;
    for (const other of kit) {
      if (best.unlike <= FROM_ANOTHER_PIECE + 1) break;
      if (tilesets.every(({ id }) => other.art.tilesets.some((each) => each.id === id)))
        search(studyOf(other), FROM_ANOTHER_PIECE);
    }
    return best;
  });
}

const nameOfStack = (stack: Stroke[] = []) => stack.map(({ gid, shift }) => `${gid} ${shift}`).join();

/** What the examples have in one layer, the commonest first. */
const choicesOf = memo((like: Likeness) =>
  memo(({ key }: PaintedLayer) => {
    const byName = new Map<string, { stack: Stroke[]; count: number }>();
    for (const cell of like.cells) {
      const stack = like.study.stacks.get(key)?.get(cell) ?? [];
      entryOf(byName, nameOfStack(stack), () => ({ stack, count: 0 })).count++;
    }
    return new Map([...byName].sort(([, a], [, b]) => b.count - a.count).map(([name, { stack }]) => [name, stack]));
  }),
);

/** By the key of a layer, the new tiles of each repainted cell, as y × width + x. */
export type Mends = Map<string, Map<number, Stroke[]>>;

/** `changes` gives cells their new glyph; a cell with none lies under a part, and only loses its decor. */
export function mendsFor(painting: Painting, kit: Painting[], changes: Map<number, string | undefined>): Mends {
  const mends: Mends = new Map();
  if (!changes.size) return mends;
  const study = studyOf(painting);
  const [width] = painting.shape.size;
  const glyphAt: GlyphAt = (x, y) => (x >= 0 && x < width && changes.get(y * width + x)) || study.glyphAt(x, y);
  const repaint = ({ key }: PaintedLayer, cell: number, stack: Stroke[]) =>
    entryOf(mends, key, () => new Map()).set(cell, stack);
  const layers = painting.layers.filter(({ strokes }) => strokes.length);
  const beside = new Set<number>();

  for (const [cell, glyph] of changes) {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const like = glyph === undefined ? undefined : findLike(study, kit, surroundingsOf(glyphAt, x, y), undefined);
    for (const layer of layers) {
      if (study.roles.get(layer.key) === 'decor') repaint(layer, cell, []);
      else if (like?.cells.length) repaint(layer, cell, [...choicesOf(like)(layer).values()][0]);
    }
    for (const [dx, dy] of like ? AROUND.slice(0, 8) : []) {
      if (glyphAt(x + dx, y + dy) !== GLYPHS.outside) beside.add(cell + dy * width + dx);
    }
  }

  for (const cell of beside) {
    if (changes.has(cell)) continue;
    const wanted = surroundingsOf(glyphAt, cell % width, Math.floor(cell / width));
    const like = findLike(study, kit, wanted, valuesAt(study, cell));
    for (const layer of like.unlike < WRONG_SIDE ? layers : []) {
      const role = study.roles.get(layer.key);
      if (role === 'decor' || (role === 'floor' && wanted[0] !== GLYPHS.solid)) continue;
      const choices = choicesOf(like)(layer);
      if (!choices.has(nameOfStack(study.stacks.get(layer.key)!.get(cell))))
        repaint(layer, cell, [...choices.values()][0]);
    }
  }
  return mends;
}
