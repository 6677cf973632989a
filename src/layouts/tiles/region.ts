import type { Describer } from '../../model/region.ts';
import type { TilesRules } from './schema.ts';

const tiles: Describer<TilesRules> = {
  joins: 'edges',
  pinKeys: {
    needs: ['at'],
    may: ['first'],
    fits: { at: (at: number[]) => at.length === 2 && at.every((n) => n >>> 0 === n) },
  },
  within: (layout, { floor, ...outline }) => {
    const [columns, rows] = layout.grid.map((cells, axis) => Math.floor(floor[axis] / cells));
    return {
      ...layout,
      size: [
        [columns, columns],
        [rows, rows],
      ],
      ...outline,
    };
  },
  describe: (layout) => ({
    ...layout,
    fill: layout,
    leastSize: layout.size.map(([least], axis) => least * layout.grid[axis]),
    mostPieces: layout.size[0][1] * layout.size[1][1],
  }),
};

export const tilesDescribers = { tiles };
