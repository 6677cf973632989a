// What bars the way and has no solid mesh: hazards, and actors that block.
import { cellsOf, HAZARD_KINDS, isDrawnInCells } from '../../compose/barriers.ts';
import { codeOf } from '../../compose/collision.ts';
import { Blocks, eachRectangle } from '../../compose/greybox/blocks.ts';
import type { Mesh } from '../../compose/mesh.ts';
import { playerWith } from '../../features/abilities/rules.ts';
import type { Plan } from '../../model/plan.ts';
import type { CellKind } from '../../model/shape.ts';
import { bars, cellsOfActor } from '../../space/blockers.ts';
import { meshOfActor } from '../gltf/art.ts';
import type { Writing } from '../writer.ts';

/** Those that no ability takes the player over. */
export function lastingHazardsOf(plan: Plan): CellKind[] {
  const { dash, swims, survives } = playerWith(plan, Object.keys(plan.abilities ?? {}));
  return HAZARD_KINDS.filter((kind) => !(dash || (kind === 'water' && swims) || (kind === 'harmful' && survives)));
}

/** Recast takes a block for hollow, so these are a little too low for the walker to stand in. `height` is in metres. */
export function barrierMeshOf({ plan, level }: Writing, hazards: CellKind[], height: number): Mesh {
  const [blocks, tall] = [new Blocks('wall'), (0.9 * height) / level.unit];
  if (isDrawnInCells(plan, level)) {
    const [grid, codes] = [cellsOf(plan, level), hazards.map(codeOf)];
    eachRectangle(
      [grid.width, grid.height],
      (x, y) => codes.includes(grid.cells[y * grid.width + x]),
      (left, top, right, bottom) => blocks.box([left, top, 0], [right, bottom, tall]),
    );
  }
  for (const actor of level.actors.filter(({ actor }) => bars(plan, actor) && !meshOfActor(plan, actor))) {
    const z = actor.at[2];
    for (const [x, y] of cellsOfActor(plan, actor)) blocks.box([x, y, z], [x + 1, y + 1, z + tall]);
  }
  return blocks.mesh();
}
