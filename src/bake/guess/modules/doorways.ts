// Makes doors of the gaps in a kit's walls. Rough walls leave gaps of many widths, where doors need one.
import { tidyVec, type Vec } from '../../../core/geometry.ts';
import { sideNames } from '../../../model/directions.ts';
import { type WallGap, gapsOf } from './gaps.ts';
import type { MeshRoom } from './index.ts';

/** A walker needs this share of the height of a usual module. */
const HEADROOM = 1 / 3;
/** Gaps are of one kind while the widest is within this factor of the narrowest. */
const ALIKE = 1.3;
/** A door within this share of its side from the middle, or from an eighth, was meant to be there. */
const NEAR = 0.03;

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const rounded = (value: number) => Number(value.toPrecision(2));

const sizeOf = ({ bounds }: MeshRoom, axis: number) => bounds.max[axis] - bounds.min[axis];

function middleOf(module: MeshRoom, { at, side }: WallGap): Vec {
  const along = side % 2 ? 0 : 1;
  const [low, size] = [module.bounds.min[along], sizeOf(module, along)];
  const share = (at[along] - low) / size;
  const meant = [Math.round(share * 2) / 2, Math.round(share * 8) / 8].find((each) => Math.abs(each - share) <= NEAR);
  const hundredths = (value: number) => Math.round(value * 100) / 100;
  return tidyVec(at.with(along, hundredths(low + size * (meant ?? share))).with(2, hundredths(at[2])));
}

/** The modules that are rooms, each with its doors as a recipe writes them. */
export function doorsInWalls(modules: MeshRoom[]) {
  const headroom = HEADROOM * median(modules.map((module) => sizeOf(module, 2)));
  const rooms = modules.flatMap((module) => {
    // A floor is too low to be a room, and a wall too thin.
    if (sizeOf(module, 2) < 2 * headroom || Math.min(sizeOf(module, 0), sizeOf(module, 1)) < headroom) return [];
    const gaps = gapsOf(module, module.bounds, headroom);
    // A gap that no wall ends is a roof. At ground level, it shows open ground on which something stands.
    const ground = Math.min(...gaps.map(({ at }) => at[2]));
    const isOpenGround = gaps.some(({ at, isFramed }) => !isFramed && at[2] < ground + headroom);
    return gaps.length && !isOpenGround ? { module, gaps: gaps.filter(({ isFramed }) => isFramed) } : [];
  });
  // The stairs of a pack of walls and floors make no kit of rooms by themselves.
  if (rooms.every(({ gaps }) => gaps.some(({ slopes }) => slopes) || !gaps.length)) return [];
  const kinds: number[][] = [];
  for (const width of rooms.flatMap(({ gaps }) => gaps.map((gap) => gap.width)).sort((a, b) => a - b)) {
    if (!kinds.length || width > ALIKE * kinds.at(-1)![0]) kinds.push([]);
    kinds.at(-1)!.push(width);
  }
  return rooms.map(({ module, gaps }) => ({
    module,
    doors: gaps.map((gap) => ({
      at: middleOf(module, gap),
      facing: sideNames('top')[gap.side],
      width: rounded(median(kinds.find((widths) => widths.includes(gap.width))!)),
    })),
  }));
}
