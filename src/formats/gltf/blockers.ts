import { Blocks } from '../../compose/greybox/blocks.ts';
import type { Mesh } from '../../compose/mesh.ts';
import type { Actor } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { blocks, cellsOfActor } from '../../space/blockers.ts';
import { meshOfActor } from './art.ts';

/** For an actor that blocks and has no mesh to do it with, the cells that it fills. `tall` is in cells. */
export function blockerMeshOf(plan: Plan, actor: Actor, tall: number): Mesh | undefined {
  if (!blocks(plan, actor.actor) || meshOfActor(plan, actor.actor)) return undefined;
  const [cells, filled] = [cellsOfActor(plan, actor), new Blocks('wall')];
  const [low, high] = plan.view === 'side' ? [-1, 1] : [actor.at[2], actor.at[2] + tall];
  for (const [x, y] of cells) filled.box([x, y, low], [x + 1, y + 1, high]);
  return cells.length ? { ...filled.mesh(), name: 'collider' } : undefined;
}
