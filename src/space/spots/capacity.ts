import { listed, suggest } from '../../core/words.ts';
import type { Needs } from '../../features/spawn/schema.ts';
import type { Piece } from '../../model/piece.ts';
import { piecesFor, type Plan } from '../../model/plan.ts';
import { spaceOf } from '../space-of.ts';
import { type Variant, variantOf, variantsOf } from '../variants.ts';
import { interiorOf } from './interior.ts';
import { spotsOf } from './table.ts';

/** Only in side view does a turn make floors of walls. */
const looksOf = (plan: Plan, piece: Piece) =>
  plan.view === 'side' && piece.shape.cells ? variantsOf(piece) : [variantOf(piece.shape, 0, false)];

/** A piece and all that may be nested in it. */
function withParts(plan: Plan, piece: Piece): Piece[] {
  const all = new Set([piece]);
  for (const each of all)
    for (const part of each.parts ?? []) for (const inner of piecesFor(plan, part)) all.add(inner);
  return [...all];
}

/** The most that one piece can ever hold. Parts change its cells, so then only a missing socket proves anything. */
export function capacityOf(plan: Plan, piece: Piece, needs: Needs): number {
  const { tags = [] } = needs;
  if (piece.parts?.length) {
    const sockets = withParts(plan, piece).flatMap((each) => each.shape.sockets);
    return !tags.length || sockets.some((socket) => tags.every((tag) => socket.tags.includes(tag))) ? Infinity : 0;
  }
  return Math.max(...looksOf(plan, piece).map((variant) => spotsOf(interiorOf(plan, variant), needs).length));
}

const socketsIn = (plan: Plan, pieces: Piece[]) =>
  pieces.flatMap((piece) =>
    withParts(plan, piece).flatMap(({ shape }) => shape.sockets.map(({ tags }) => ({ piece, tags }))),
  );

function missedTags(plan: Plan, pieces: Piece[], tags: string[]) {
  const shared = (socket: { tags: string[] }) => tags.filter((tag) => socket.tags.includes(tag));
  const [nearest] = socketsIn(plan, pieces).sort((a, b) => shared(b).length - shared(a).length);
  if (nearest && shared(nearest).length === tags.length) return undefined;
  const all = socketsIn(plan, plan.pieces);
  const elsewhere = new Set(all.filter((socket) => shared(socket).length === tags.length).map(({ piece }) => piece.id));
  const known = all.flatMap((socket) => socket.tags);
  const unknown = tags.find((tag) => !known.includes(tag));
  const add = `add a socket tagged ${listed(tags)} to one of them`;
  const miss = nearest
    ? `the nearest miss is a socket of \`${nearest.piece.id}\` tagged ${listed(nearest.tags) || 'nothing'}`
    : 'they have no sockets';
  return {
    note: `it needs a socket tagged ${listed(tags)}, and ${miss}`,
    help: elsewhere.size
      ? `${add}, or use ${listed(elsewhere, 'or')}`
      : unknown && known.length
        ? `${add}, or ${suggest(unknown, known)}`
        : add,
  };
}

/** Why none of these pieces has a spot for the needs, and what to try. */
export function describeMiss(plan: Plan, pieces: Piece[], needs: Needs): { note: string; help: string } {
  const { tags, surface, ribbon = 'player' } = needs;
  const help = 'ease its `needs`, or add a piece that meets them';
  if (!pieces.length) return { note: 'it takes no piece', help: 'give it a `use` that some piece matches' };
  const byTags = tags?.length && missedTags(plan, pieces, tags);
  if (byTags) return byTags;
  const drawn = pieces.filter(({ shape }) => shape.cells);
  if (plan.view === 'top' && (ribbon !== 'player' || (surface === 'ceiling' && drawn.length)))
    return {
      note: 'seen from the top, cells have no ceilings and no ribbons',
      help: 'set `view: side`, or change its `needs`',
    };
  const eased = (['clearance', 'width', 'surface'] as const).flatMap((key) => {
    const piece = needs[key] && pieces.find((each) => capacityOf(plan, each, { ...needs, [key]: undefined }));
    return piece ? `the nearest miss is in \`${piece.id}\`, which lacks only the \`${key}\`` : [];
  });
  if (!drawn.length || tags?.length || (plan.view === 'top' && surface !== 'wall'))
    return { note: eased[0] ?? `${listed(pieces.map(({ id }) => id))} have no open floor or free socket for it`, help };
  const looks = drawn.flatMap((piece) => looksOf(plan, piece).map((variant): [string, Variant] => [piece.id, variant]));
  return { note: spaceOf(plan, 'surfaces').nearestMiss(plan, looks, { ...needs, surface: surface ?? 'floor' }), help };
}
