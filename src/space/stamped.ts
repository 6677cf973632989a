import type { Polygon } from '../core/geometry.ts';
import { entryOf, memo } from '../core/memo.ts';
import type { Layout, Placement } from '../model/level.ts';
import { pieceOf, type Plan } from '../model/plan.ts';
import { glyphIn, GLYPHS, type Socket } from '../model/shape.ts';
import { cornerOf, type Variant, variantOf } from './variants.ts';

const STAMPINGS_KEPT = 256;
const stampingsOf = memo((_: Variant) => new Map<string, Variant>());
const serialOf = ((count = 0) => memo((_: Variant) => count++))();

function stamp(holder: Variant, part: Variant, left: number, top: number): Variant {
  const cells = holder.cells!.map((row, y) =>
    row.replace(/./g, (own, x: number) => {
      const glyph = glyphIn(part.cells!, x - left, y - top);
      return glyph === GLYPHS.outside ? own : glyph;
    }),
  );
  const moved = part.rock?.map((polygon): Polygon => polygon.map(([x, y]) => [x + left, y + top]));
  // A socket on the line between two rows belongs to the upper one, where its actor stands.
  const isBuried = ({ at: [x, y] }: Socket) =>
    part.cells![Math.ceil(y - top) - 1]?.[Math.floor(x - left)] === GLYPHS.solid;
  const sockets = [
    ...holder.sockets.filter((socket) => !isBuried(socket)),
    ...part.sockets.map((socket): Socket => ({
      ...socket,
      at: [socket.at[0] + left, socket.at[1] + top, socket.at[2]],
    })),
  ];
  return { ...holder, cells, sockets, rock: moved ? [...(holder.rock ?? []), ...moved] : holder.rock };
}

/** For each placed piece its variant, with the cells, rock and sockets of its parts stamped in. Equal stampings are one object. */
export function stampedVariants(plan: Plan, { pieces }: Pick<Layout, 'pieces'>): Variant[] {
  const plain = (placement: Placement) => {
    const { shape } = pieceOf(plan, placement);
    return shape.cells ? variantOf(shape, placement.turn, placement.mirror) : variantOf(shape, 0, false);
  };
  const variants = pieces.map(plain);
  pieces.forEach((placement, index) => {
    let root = index;
    // A parent comes before its parts.
    while (pieces[root].parent! < root) root = pieces[root].parent!;
    const [holder, part] = [variants[root], variants[index]];
    if (root === index || !holder.cells || !part.cells) return;
    const [from, to] = [cornerOf(pieces[root], holder), cornerOf(placement, part)];
    const [left, top] = [to[0] - from[0], to[1] - from[1]];
    const key = `${serialOf(part)} ${left} ${top}`;
    variants[root] = entryOf(stampingsOf(holder), key, () => stamp(holder, part, left, top), STAMPINGS_KEPT);
  });
  return variants;
}
