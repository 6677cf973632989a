import { listed, suggest } from '../../core/words.ts';
import type { Needs } from '../../features/spawn/schema.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import { nearestMiss } from '../surfaces.ts';
import type { Variant } from '../variants.ts';
import { capacityOf, looksOf, withParts } from './capacity.ts';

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

/** How near these pieces come to a spot for the needs. */
export function missOf(plan: Plan, pieces: Piece[], needs: Needs): { note: string; help?: string } {
  const { tags, surface, ribbon = 'player' } = needs;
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
    return { note: eased[0] ?? `${listed(pieces.map(({ id }) => id))} have no open floor or free socket for it` };
  const looks = drawn.flatMap((piece) => looksOf(plan, piece).map((variant): [string, Variant] => [piece.id, variant]));
  return { note: nearestMiss(plan, looks, { ...needs, surface: surface ?? 'floor' }) };
}
