// The places of a player who has no size and does not fall: each is the open cells of one piece that lie side by side.
import type { Point } from '../core/geometry.ts';
import { neighbourSteps } from '../core/grid/regions.ts';
import { TOUCH } from '../play/movement/runs.ts';
import { isFloorAt, isFloorCode, levelCellsOf, sidesOffGrid } from './ground.ts';
import { type BodyPlaces, locksBetween, type PlayerMove, type PlayerPlace } from './passing.ts';
import type { Scene } from './scene.ts';

const BLOCKED = -1;

interface CellPlace extends PlayerPlace {
  /** For each step out of it, the cell before and the cell after. */
  steps: number[];
}

export function cellPlaces(scene: Scene, blocked: Point[]): BodyPlaces {
  const ground = levelCellsOf(scene)!;
  const { width, cells, owners, fences } = ground;
  const strides = neighbourSteps(width);
  // By cell, its place, counted from 1.
  const labels = new Int32Array(cells.length);
  for (const cell of blocked) if (cell[0] >= 0 && cell[0] < width) labels[cell[1] * width + cell[0]] = BLOCKED;
  const isOpen = (cell: number) => isFloorCode(cells[cell]) && labels[cell] !== BLOCKED && owners[cell] > 0;
  const found: CellPlace[] = [];

  function stretchAt(cell: number): Pick<PlayerPlace, 'home' | 'low' | 'high' | 'at'> {
    const x = (cell % width) + 0.5;
    return { home: scene.all[owners[cell] - 1], low: x, high: x, at: [x, Math.floor(cell / width) + 0.5, 0] };
  }

  const stack: number[] = [];
  function placeOf(first: number): CellPlace {
    if (labels[first]) return found[labels[first] - 1];
    const { home, low, high, at } = stretchAt(first);
    const steps: number[] = [];
    const label = found.push({ home, low, high, at, among: places, moves: undefined, steps });
    labels[first] = label;
    for (let cell: number | undefined = first; cell !== undefined; cell = stack.pop()) {
      const off = sidesOffGrid(ground, cell);
      for (let side = 0; side < 4; side++) {
        const next = cell + strides[side];
        if (off & (1 << side) || labels[next] === label || !isOpen(next) || fences?.has(cell * 4 + side)) continue;
        if (owners[next] !== owners[cell]) steps.push(cell, next);
        else {
          labels[next] = label;
          stack.push(next);
        }
      }
    }
    return found[label - 1];
  }

  function findMoves({ steps }: CellPlace): PlayerMove[] {
    const moves: PlayerMove[] = [];
    for (let i = 0; i < steps.length; i += 2) {
      const to = placeOf(steps[i + 1]);
      if (moves.some((move) => move.to === to && !move.locked.length)) continue;
      const locked = locksBetween(stretchAt(steps[i]), stretchAt(steps[i + 1]));
      if (locked) moves.push({ to, locked });
    }
    return moves;
  }

  const places: BodyPlaces = {
    falls: false,
    flown: new Set(),
    movesFrom: (place: CellPlace) => (place.moves ??= findMoves(place)),
    placeAt(at) {
      // A point on the line between two rows is in the upper one, where its actor stands.
      const [column, row] = [Math.floor(at[0]), Math.ceil(at[1] - TOUCH) - 1];
      return isFloorAt(ground, column, row) && isOpen(row * width + column) ? placeOf(row * width + column) : undefined;
    },
  };
  return places;
}
