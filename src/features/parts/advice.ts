import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import { at, namesOf } from '../../layouts/shared/faults.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import { withSpace } from '../../space/modules.ts';
import { floorOfModule } from './bare-floors.ts';
import { checkHolder } from './check.ts';
import { PartFloor } from './floor.ts';
import { type Filling, holdersOf, slotsOf } from './slots.ts';

/** The places that no part can take while all of the holder's doors are in use. */
function* placesThatCut(plan: Plan, holder: Piece): Generator<Diagnostic> {
  const { shape } = holder;
  if (checkHolder(plan, holder).length) return;
  const doors = shape.doors.filter((door) => !door.optional);
  const floor = shape.cells
    ? new PartFloor(shape, { plan: withSpace(plan), pose: { turn: 0, mirror: false }, doors, spots: [] })
    : doors.length && floorOfModule(plan, shape, doors);
  if (!floor) return;
  const fits = ({ piece, poses }: Filling) => poses.some((pose) => floor.add(piece, pose));
  for (const { rule, fillings } of slotsOf(plan, holder)) {
    if (!fillings.length || fillings.some(fits)) continue;
    const parts = fillings.map(({ piece }) => piece);
    const message = `${namesOf(parts, 'or')} would cut a way through \`${holder.id}\` or breach its wall, and is left out wherever it does`;
    yield warning('part-cuts', message, at(rule, '', 'move the part, or leave a gap in it'));
  }
}

export const adviseOnParts = (plan: Plan) => holdersOf(plan).flatMap((holder) => [...placesThatCut(plan, holder)]);
