// Repaints cells that a level walls up or cuts open. The tiles come from cells of the same piece that have the same
// walls and floor around them, so a walled door gets the wall's face, its corners and its shadow with no rules to write.
import { entryOf, memo } from '../../core/memo.ts';
import { GLYPHS } from '../../model/shape.ts';
import type { PaintedLayer, Painting, Stroke } from './painting.ts';
import type { Stamp } from './stamps.ts';
import { AROUND, decorOf, type GlyphAt, type Study, studyOf, surroundingsOf, valuesAt } from './study.ts';

/** A likeness this poor has wall on a side where there should be floor, or the other way round. */
const WRONG_SIDE = 64;
/** What it costs to borrow from another piece: with mostly the same tiles on its walls, and with others. */
const SAME_LOOK = 2.5;
const OTHER_LOOK = 40;
const NO_OTHERS: Painting[] = [];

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

/** The cells that are most like the one wanted: of the piece itself, or failing that, of one with walls like its own. */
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
    for (const other of kit) {
      if (best.unlike <= SAME_LOOK) break;
      const shared = [...own.masonry].filter((gid) => studyOf(other).masonry.has(gid)).length;
      if (shared)
        search(
          studyOf(other),
          2 * shared >= Math.min(own.masonry.size, studyOf(other).masonry.size) ? SAME_LOOK : OTHER_LOOK,
        );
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
function repainted(painting: Painting, kit: Painting[], changes: Stamp['changes']): Mends {
  const mends: Mends = new Map();
  if (!changes.size) return mends;
  const [study, isDecor] = [studyOf(painting), decorOf(kit)];
  const [width] = painting.shape.size;
  const glyphAt: GlyphAt = (x, y) => (x >= 0 && x < width && changes.get(y * width + x)) || study.glyphAt(x, y);
  const repaint = ({ key }: PaintedLayer, cell: number, stack: Stroke[]) =>
    entryOf(mends, key, () => new Map()).set(cell, stack);
  const layers = painting.layers.filter(({ strokes }) => strokes.length);
  const isFloor = ({ key }: PaintedLayer) => study.habits.get(key)!.isFloor;
  const beside = new Set<number>();

  for (const [cell, glyph] of changes) {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const wanted = surroundingsOf(glyphAt, x, y);
    for (const layer of layers) {
      if (isDecor(layer)) repaint(layer, cell, []);
      else if (glyph !== undefined) {
        // Rooms that share their walls may each have a floor of their own.
        const like = findLike(study, glyph === GLYPHS.open && isFloor(layer) ? NO_OTHERS : kit, wanted, undefined);
        if (like.cells.length) repaint(layer, cell, [...choicesOf(like)(layer).values()][0]);
      }
    }
    for (const [dx, dy] of glyph === undefined ? [] : AROUND) {
      // Where walls show their faces, the top of a wall depends on the cell two below it.
      const isNear = Math.abs(dx) < 2 && Math.abs(dy) < 2;
      const other = glyphAt(x - dx, y - dy);
      if (isNear ? other !== GLYPHS.outside : dy === 2 && other === GLYPHS.solid) beside.add(cell - dy * width - dx);
    }
  }

  for (const cell of beside) {
    if (changes.has(cell)) continue;
    const wanted = surroundingsOf(glyphAt, cell % width, Math.floor(cell / width));
    const like = findLike(study, kit, wanted, valuesAt(study, cell));
    for (const layer of like.unlike < WRONG_SIDE ? layers : []) {
      if (isDecor(layer) || (isFloor(layer) && wanted[0] !== GLYPHS.solid)) continue;
      const choices = choicesOf(like)(layer);
      if (!choices.has(nameOfStack(study.stacks.get(layer.key)!.get(cell))))
        repaint(layer, cell, [...choices.values()][0]);
    }
  }
  return mends;
}

/** A layer that is there for the game to read, such as an IntGrid or a hidden layer of collision. */
const isData = ({ layer }: PaintedLayer) => layer.kind === 'tiles' && (layer.values || layer.hidden || !layer.opacity);

/** Cells that keep their look become wall only in the layers that are no part of it. */
export function mendsFor({ painting, changes, unseen }: Stamp, kit: Painting[]): Mends {
  const mends = repainted(painting, kit, changes);
  const data = unseen.size ? painting.layers.filter(isData) : [];
  if (!data.length) return mends;
  const shut = repainted(
    painting,
    kit,
    new Map([...changes, ...[...unseen].map((cell) => [cell, GLYPHS.solid] as const)]),
  );
  for (const { key } of data) if (shut.has(key)) mends.set(key, shut.get(key)!);
  return mends;
}
