// A piece of an inner level is a part of its holder, so that all who know parts see the two levels as one.
import { entryOf, memo } from '../core/memo.ts';
import { type Opening, withDoors } from './doorways.ts';
import type { Role } from './level.ts';
import type { Piece } from './piece.ts';

/** Names the plan of a recipe that lies inside another. */
export interface InnerRecipe {
  /** An index into the bundle's `nested`. */
  recipe: number;
  /** The seed of its choices, if it rolls any. */
  seed?: string;
  /** The level's biome, if it has that as an option. */
  biome?: string;
}

/** What a piece is in the inner level that it belongs to. */
export interface InnerPlace {
  /** From the outermost holder's recipe to its own. */
  of: InnerRecipe[];
  role: Role;
  area?: string;
  rule?: string;
  chain?: number;
  /** If doors join that level, those of this piece that are in use, in its own space. */
  open?: Opening[];
}

/** Doors that may be anywhere seldom make the same combination twice. */
const KEPT = 256;
const partsOf = memo((_: Piece) => new Map<string, Piece>());

/** The piece with its doors decided, and without the rules and drawn objects that its own level has seen to. */
export const asPart = (piece: Piece, { role, open }: Pick<InnerPlace, 'role' | 'open'>): Piece =>
  entryOf(
    partsOf(piece),
    open ? JSON.stringify(open) : role,
    () => {
      const { id, tags, turn, mirror, cover, greybox, data, $at, shape } = piece;
      const sockets = shape.sockets.filter(({ tags }) => !tags.includes('start') && !tags.includes('goal'));
      const cells = shape.cells && open ? withDoors(shape, open) : shape.cells;
      const room = role === 'part' || cover ? undefined : { open };
      const inlaid = {
        ...shape,
        cells,
        doors: shape.cells ? [] : shape.doors,
        sockets,
        objects: [],
        maybe: undefined,
        room,
      };
      return { id, tags, weight: 1, min: 0, turn, mirror, cover, greybox, data, $at, shape: inlaid };
    },
    KEPT,
  );
