import type { Polygon } from '../core/geometry.ts';
import { entryOf, memo } from '../core/memo.ts';
import type { Layout, Placement } from '../model/level.ts';
import { pieceOf, type Plan } from '../model/plan.ts';
import { GLYPHS, isBarring, type Socket } from '../model/shape.ts';
import { cornerOf, type Variant, variantOf } from './variants.ts';

const STAMPINGS_KEPT = 256;
const stampingsOf = memo((_: Variant) => new Map<string, Variant>());
const serialOf = ((count = 0) => memo((_: Variant) => count++))();

type Stamping = [part: Variant, left: number, top: number];

function stamp(holder: Variant, parts: Stamping[]): Variant {
  const rows = holder.cells!.map((row) => row.split(''));
  let { sockets, rock } = holder;
  for (const [part, left, top] of parts) {
    part.cells!.forEach((row, y) => {
      for (let x = 0; x < row.length; x++)
        if (row[x] !== GLYPHS.outside && rows[y + top]?.[x + left]) rows[y + top][x + left] = row[x];
    });
    if (part.rock)
      rock = [...(rock ?? []), ...part.rock.map((polygon): Polygon => polygon.map(([x, y]) => [x + left, y + top]))];
    // A socket on the line between two rows belongs to the upper one, where its actor stands.
    const isBuried = ({ at: [x, y] }: Socket) => {
      const glyph = part.cells![Math.ceil(y - top) - 1]?.[Math.floor(x - left)];
      return glyph === GLYPHS.solid || isBarring(glyph);
    };
    sockets = sockets.filter((socket) => !isBuried(socket));
    for (const { at, ...socket } of part.sockets) sockets.push({ at: [at[0] + left, at[1] + top, at[2]], ...socket });
  }
  return { ...holder, cells: rows.map((row) => row.join('')), sockets, rock };
}

/** For each placed piece its variant, with the cells, rock and sockets of its parts stamped in. Equal stampings of parts are one object. */
export function stampedVariants(plan: Plan, { pieces }: Pick<Layout, 'pieces'>): Variant[] {
  const plain = (placement: Placement) => {
    const { shape } = pieceOf(plan, placement);
    return shape.cells ? variantOf(shape, placement.turn, placement.mirror) : variantOf(shape, 0, false);
  };
  const variants = pieces.map(plain);
  // An inner level comes last and never comes again, so it is stamped all at once and not kept.
  const inner = new Map<number, Stamping[]>();
  pieces.forEach((placement, index) => {
    let root = index;
    // A parent comes before its parts.
    while (pieces[root].parent! < root) root = pieces[root].parent!;
    const [holder, part] = [variants[root], variants[index]];
    if (root === index || !holder.cells || !part.cells) return;
    const [from, to] = [cornerOf(pieces[root], holder), cornerOf(placement, part)];
    const [left, top] = [to[0] - from[0], to[1] - from[1]];
    if (placement.inner) return void entryOf(inner, root, () => []).push([part, left, top]);
    const key = `${serialOf(part)} ${left} ${top}`;
    variants[root] = entryOf(stampingsOf(holder), key, () => stamp(holder, [[part, left, top]]), STAMPINGS_KEPT);
  });
  for (const [root, parts] of inner) variants[root] = stamp(variants[root], parts);
  return variants;
}
