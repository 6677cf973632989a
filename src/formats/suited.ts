import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { pieceOf, type Plan, planFor } from '../model/plan.ts';
import { joinsByDoors } from '../model/region.ts';
import { canHaveNavmesh } from './navmesh/suits.ts';
import { type Format, FORMATS } from './write.ts';

type Need = (plan: Plan, level: Level) => boolean;

const hasLand: Need = (_, { terrain }) => terrain !== undefined;

const isInCells: Need = (plan, level) =>
  !level.terrain && level.pieces.every((each) => each.role === 'part' || pieceOf(plan, each).shape.cells);

const hasSquareCells: Need = (plan, { pieces }) =>
  pieces.every((each) => {
    const { art } = pieceOf(plan, each).shape;
    return !art || (!art.isometric && art.cell[0] === art.cell[1]);
  });

const NEEDS: Partial<Record<Format, Need>> = {
  flow: joinsByDoors,
  ldtk: hasSquareCells,
  nav: (plan, level) => hasLand(plan, level) || isInCells(plan, level),
  navmesh: (_, level) => canHaveNavmesh(level),
  collision: isInCells,
  r16: hasLand,
  heights: hasLand,
  unreal: hasLand,
  unity: hasLand,
  godot: hasLand,
};

/** The formats that can hold a level of this kind. */
export function formatsFor(bundle: Bundle, level: Level): Format[] {
  const plan = planFor(bundle, level);
  return FORMATS.filter((format) => NEEDS[format]?.(plan, level) ?? true);
}
