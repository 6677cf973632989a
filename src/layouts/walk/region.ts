import { DIRECTIONS } from '../../model/directions.ts';
import type { Describer } from '../../model/region.ts';
import { areasAlong, boundedBy } from '../shared/region.ts';
import type { WalkRules } from './schema.ts';

const walk: Describer<WalkRules> = {
  joins: 'doors',
  pinKeys: {
    may: ['rule', 'chain', 'step', 'at', 'joins'],
    fits: {
      at: (at: number[]) => at.length === 2 && at.every(Number.isInteger),
      joins: (sides: (typeof DIRECTIONS)[number][]) => sides.every((side) => DIRECTIONS.includes(side)),
    },
  },
  // A walk of so many `pieces` may be too short to cross a floor, so it does only if it says so.
  within: (layout, { floor: [x, y] }) => ({ ...(layout.pieces && { across: false }), ...layout, bounds: [x, y] }),
  aligned(layout, bounds) {
    if (!layout.pieces) return undefined;
    // A portal at an edge leaves the next floor no room, so it seldom lies there.
    const free: WalkRules = { across: false, ...layout };
    // With these, `bounds` say how large it is, and not only how large it may be.
    return !bounds || free.fill || free.across !== false ? free : boundedBy(free, bounds);
  },
  describe: (layout) => ({
    ...layout,
    shutIn: 'fill',
    leastSize: layout.fill && layout.bounds?.map((side, axis) => side - (side % layout.grid[axis])),
    areas: areasAlong(layout, 'walk', 'walk', {
      title: 'the walk',
      also: [layout.start, layout.goal].flatMap((use) => (use ? { use } : [])),
    }),
  }),
};

export const walkDescribers = { walk };
