import { distance, TOLERANCE } from '../core/geometry.ts';
import { checkAssemblyPins } from '../layouts/assemble/verify/pins.ts';
import type { SitePin, TerrainRules } from '../layouts/terrain/schema.ts';
import { joinsOf, pinFrameOf, walkSlotKey, walkSquaresOf } from '../layouts/walk/rules.ts';
import type { WalkPin, WalkRules } from '../layouts/walk/schema.ts';
import type { Level, Placement } from '../model/level.ts';
import { placeOf } from '../model/origin.ts';
import { pinAllows, pinNames, pinnedText, pinPoses } from '../model/pinned.ts';
import { pieceOf, type Plan } from '../model/plan.ts';
import type { Pinned } from '../schema/pins.ts';
import { type Check, fault } from './check.ts';

const holds = (plan: Plan, pin: Pinned, placement: Placement | undefined) =>
  placement ? pinAllows(plan, pin, pieceOf(plan, placement.piece)) && pinPoses(pin, placement) : !pinNames(pin);

function brokenOnWalk(plan: Plan<WalkRules>, level: Level): WalkPin[] {
  const squares = [...walkSquaresOf(plan, level).values()];
  const [right, down] = pinFrameOf(plan.layout, squares);
  const bySlot = new Map(squares.map((square) => [walkSlotKey(square.slot), square]));
  const byPlace = new Map(squares.map((square) => [`${square.at[0] + right},${square.at[1] + down}`, square]));
  return plan.layout.pins!.filter((pin) => {
    const square = pin.step === undefined ? byPlace.get(`${pin.at}`) : bySlot.get(walkSlotKey(pin));
    if (!square || (pin.at && byPlace.get(`${pin.at}`) !== square)) return true;
    const joins = square.joined.reduce((all, other, side) => (other ? all | (1 << side) : all), 0);
    return (joinsOf(pin) ?? joins) !== joins || !holds(plan, pin, level.pieces[square.piece]);
  });
}

const brokenOnTerrain = (plan: Plan<TerrainRules>, { sites = [], pieces }: Level): SitePin[] =>
  plan.layout.pins!.filter((pin) => {
    const site = sites.find(({ site, at }) => site === pin.area && distance(at.slice(0, 2), pin.at) <= TOLERANCE);
    return !site || !holds(plan, pin, pieces[site.piece ?? -1]);
  });

/** Every pin holds. Those of tiles are checked with the map. */
export const checkPins: Check = ({ plan, level }) => {
  const { layout } = plan;
  if (layout.kind === 'route' || layout.kind === 'graph') return checkAssemblyPins(plan, level);
  if ((layout.kind !== 'walk' && layout.kind !== 'terrain') || !layout.pins) return [];
  const broken =
    layout.kind === 'walk'
      ? brokenOnWalk(plan as Plan<WalkRules>, level)
      : brokenOnTerrain(plan as Plan<TerrainRules>, level);
  return broken.map((pin) => {
    const where =
      'step' in pin && pin.step !== undefined
        ? `step ${pin.step} of ${pin.rule ?? 'the path'}`
        : `[${pin.at!.join(', ')}]`;
    return fault('pin-broken', `${where} does not hold ${pinnedText(pin)} as pinned`, placeOf(pin));
  });
};
