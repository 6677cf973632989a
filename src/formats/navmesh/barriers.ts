// What bars the way and has no solid mesh: hazards, and actors that block.
import { cellsOf, HAZARD_KINDS, isDrawnInCells } from '../../compose/barriers.ts';
import { codeOf } from '../../compose/collision.ts';
import { Blocks, eachRectangle } from '../../compose/greybox/blocks.ts';
import type { Mesh } from '../../compose/mesh.ts';
import { playerWith } from '../../features/abilities/rules.ts';
import type { Plan } from '../../model/plan.ts';
import type { CellKind } from '../../model/shape.ts';
import { bars } from '../../space/blockers.ts';
import { blockerMeshOf } from '../gltf/blockers.ts';
import type { Writing } from '../writer.ts';

/** Those that no ability takes the player over. */
export function lastingHazardsOf(plan: Plan): CellKind[] {
  const { dash, swims, survives } = playerWith(plan, Object.keys(plan.abilities ?? {}));
  return HAZARD_KINDS.filter((kind) => !(dash || (kind === 'water' && swims) || (kind === 'harmful' && survives)));
}

/** Recast takes a block for hollow, so these are a little too low for the walker to stand in. `height` is in metres. */
export function barrierMeshesOf({ plan, level }: Writing, hazards: CellKind[], height: number): Mesh[] {
  const [blocks, tall] = [new Blocks('wall'), (0.9 * height) / level.unit];
  if (isDrawnInCells(plan, level)) {
    const [grid, codes] = [cellsOf(plan, level), hazards.map(codeOf)];
    eachRectangle(
      [grid.width, grid.height],
      (x, y) => codes.includes(grid.cells[y * grid.width + x]),
      (left, top, right, bottom) => blocks.box([left, top, 0], [right, bottom, tall]),
    );
  }
  const blockers = level.actors.flatMap((actor) => (bars(plan, actor.actor) && blockerMeshOf(plan, actor, tall)) || []);
  return [blocks.mesh(), ...blockers].filter(({ indices }) => indices.length);
}
