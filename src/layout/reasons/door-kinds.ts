import { memo } from '../../core/memo.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import { typesJoin } from '../../model/rules/doors.ts';
import type { Door } from '../../model/shape.ts';
import { variantsOf } from '../../space/variants.ts';

/** All that decides whether two doors can join. Among boxes, a door in a wall may come to face any way. */
export interface DoorKind extends Pick<Door, 'type' | 'width'> {
  facing?: Door['facing'];
  key: string;
}

export function kindOf({ shape }: Piece, { type, width, facing }: Door): DoorKind {
  const fixed = shape.cells || Math.abs(facing[2]) === 1 ? facing : undefined;
  return { type, width, facing: fixed, key: `${width} ${fixed} ${type}` };
}

export const distinct = (kinds: DoorKind[]) => [...new Map(kinds.map((kind) => [kind.key, kind])).values()];

export const meets = (plan: Plan, a: DoorKind, b: DoorKind) =>
  Math.abs(a.width - b.width) <= 0.001 &&
  typesJoin(plan, a.type, b.type) &&
  (a.facing && b.facing ? a.facing.every((value, axis) => value === -b.facing![axis]) : !a.facing && !b.facing);

/** For each variant, its kinds of door, and whether it has two or more of that kind. */
const kindsByVariant = memo((piece: Piece) =>
  variantsOf(piece).map(({ doors }) => {
    const kinds = new Map<string, DoorKind & { twice: boolean }>();
    for (const kind of doors.map((door) => kindOf(piece, door)))
      kinds.set(kind.key, { ...kind, twice: kinds.has(kind.key) });
    return [...kinds.values()];
  }),
);

export const kindsIn = memo((kit: Piece[]) => distinct(kit.flatMap(kindsByVariant).flat()));

/** The doors by which a piece of the kit can be left, once entered from one of the `open` doors. */
export const kindsBeyond = (plan: Plan, open: DoorKind[], kit: Piece[]) =>
  distinct(
    kit.flatMap(kindsByVariant).flatMap((kinds) => {
      const entries = kinds.filter((kind) => open.some((other) => meets(plan, kind, other)));
      return kinds.filter((exit) => entries.some((entry) => entry !== exit || exit.twice));
    }),
  );

export const kindText = ({ type, width }: Pick<DoorKind, 'type' | 'width'>) =>
  `${width} wide${type === undefined ? '' : `, of type \`${type}\``}`;
