// Makes an inner level's pieces, links and actors those of the whole.
import { type Pose, reversed, samePoint, tidyVec, unplacePoint, unplaceVector } from '../../core/geometry.ts';
import { thousandths } from '../../core/maths.ts';
import { doorsInUse } from '../../model/by-piece.ts';
import type { Opening } from '../../model/doorways.ts';
import { type Contents, moved, prefixOf } from '../../model/inner-level.ts';
import type { InnerPlace, InnerRecipe } from '../../model/inner-piece.ts';
import type { Level, LevelDoor, Placement } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { joinsByDoors, regionOf } from '../../model/region.ts';

/** To a thousandth, so that one piece at many angles is still one part. */
const rounded = (vec: number[]) => tidyVec(vec.map(thousandths));

/** The doors in use of a piece that doors join, in its own space. */
export function openingsOf(plan: Plan, inner: Level, placement: Placement, inUse: LevelDoor[]): Opening[] | undefined {
  if (placement.role === 'part' || !joinsByDoors(plan)) return undefined;
  return inUse.map(({ at, facing, width, depth = 1, link }) => {
    // Of two pieces that share a wall, the later is stamped over the other, so both cut all the way through.
    const isShared = !placement.map && link! < inner.links.length;
    const through = isShared ? Math.max(depth, regionOf(plan).overlap ?? 0) : depth;
    const opening = {
      at: rounded(unplacePoint(placement, at)),
      facing: rounded(unplaceVector(placement, facing)),
      width,
    };
    return through > 1 ? { ...opening, depth: through } : opening;
  });
}

/** The pieces of an inner level as parts of a holder, still in its own space and numbers. */
function partsOfWhole(plan: Plan, inner: Level, recipe: InnerRecipe, holder: number, area?: string): Placement[] {
  const [inUse, of] = [doorsInUse(inner), [recipe]];
  return inner.pieces.map((placement, index) => {
    const { piece, map, at, turn, mirror, role, parent = holder, mood, data } = placement;
    const part: Placement = map ? { map, at, turn, mirror, role: 'part' } : { piece, at, turn, mirror, role: 'part' };
    if (area !== undefined) part.area = area;
    part.parent = parent;
    if (mood !== undefined) part.mood = mood;
    if (data !== undefined) part.data = data;
    if (placement.inner) return { ...part, inner: { ...placement.inner, of: [recipe, ...placement.inner.of] } };
    const place: InnerPlace = (part.inner = { of, role });
    if (placement.area !== undefined) place.area = placement.area;
    if (placement.rule !== undefined) place.rule = placement.rule;
    if (placement.chain !== undefined) place.chain = placement.chain;
    const open = openingsOf(plan, inner, placement, inUse[index]);
    if (open) place.open = open;
    return part;
  });
}

/** The inner level's doors, with each entrance in use by a link that is yet to follow the level's own. */
function doorsWith({ doors, links }: Level, entrances: LevelDoor[]): LevelDoor[] {
  const isOpened = ({ piece, at }: LevelDoor) =>
    entrances.some((door) => door.piece === piece && samePoint(door.at, at));
  return [
    ...doors.filter((door) => !isOpened(door)),
    ...entrances.map((door, i) => ({ ...door, link: links.length + i })),
  ];
}

export interface Graft {
  holder: number;
  recipe: InnerRecipe;
  pose: Pose;
  entrances: LevelDoor[];
  /** How many links the whole has before these. */
  links: number;
}

/** What an inner level adds to the whole. Each entrance is a link from the holder, which has no door of its own there. */
export function grafted(plan: Plan, inner: Level, whole: Level, graft: Graft): Contents {
  const { holder, recipe, pose, entrances, links } = graft;
  const [first, { area }] = [whole.pieces.length, whole.pieces[holder]];
  const doors = doorsWith(inner, entrances);
  const waysIn = entrances.map(({ piece, at, facing, width }) => ({
    from: holder - first,
    to: piece,
    at,
    facing: reversed(facing),
    width,
  }));
  const pieces = partsOfWhole(plan, { ...inner, doors }, recipe, holder - first, area);
  const rename = (name: string) => prefixOf(holder) + name;
  return moved({ ...inner, pieces, doors, links: [...inner.links, ...waysIn] }, { pose, pieces: first, links, rename });
}
