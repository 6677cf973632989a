import { tidyVec, turnVector } from '../../core/geometry.ts';
import { angleOf } from '../../core/maths.ts';
import { own } from '../../core/memo.ts';
import { UNTYPED } from '../../model/door-types.ts';
import { findPiece } from '../../model/plan.ts';
import { seatOf } from '../blockers.ts';
import { isSolidAt, solidsOfPiece } from '../site-solids.ts';
import type { Interior } from './interior.ts';
import type { Found } from './table.ts';

/** An actor keeps this far from the boxes of door art, so that its body is clear of them too. */
const BERTH = 0.25;

/** Gives a test for the spots of an interior that lie in the solids of its doors' art. */
export function doorArtIn({ plan, variant, used }: Interior): ((spot: Found) => boolean) | undefined {
  const solids = variant.doors.map(({ at, facing, type = UNTYPED, optional }, index) => {
    const isUsed = used!.includes(index);
    const id = own(plan.doors, type)?.[isUsed ? 'open' : 'shut'];
    const shape = id === undefined ? undefined : findPiece(plan, id)?.shape;
    if (!shape || facing[2] || (optional && !isUsed)) return [];
    // Art faces up the page. Its door is in the middle of the top edge of its cells, or else at its origin.
    const pose = { turn: angleOf(facing[0], facing[1]) + 90, mirror: false };
    const [x, y] = turnVector(pose, [shape.cells ? shape.size[0] / 2 : 0, 0]);
    const origin = tidyVec([at[0] - x, at[1] - y, at[2]]);
    return solidsOfPiece(plan, { ...pose, at: origin, piece: id!, role: 'part' }, at[2], BERTH);
  });
  if (!solids.some((own) => own.length)) return undefined;
  // Art at a door of another storey is not in the way.
  const isLevel = (door: number, z: number) => plan.view === 'side' || Math.abs(variant.doors[door].at[2] - z) < 1;
  return ({ at, normal }) => {
    const [x, y] = variant.cells ? seatOf(plan.view, at, normal) : at;
    return solids.some((own, door) => isLevel(door, at[2]) && isSolidAt(own, x, y));
  };
}
