// Which body moves on which level.
import { isModular, type Scene } from '../map/scene.ts';
import type { Surfaces } from '../space/model.ts';
import type { Survey, Wishes } from '../work/tasks.ts';
import { type Body, playerOr } from './body.ts';
import { Jumper } from './jumper.ts';
import { Visitor } from './visitor.ts';
import { Rover, Walker } from './walkers.ts';

/** All else is played where it is being looked at. */
export const isPlayedIn3d = (scene: Scene) => scene.level.terrain !== undefined || isModular(scene);

/** What must be surveyed for it. Modules have only their meshes. */
export const wishesFor = (scene: Scene): Wishes =>
  scene.level.terrain ? { nav: true } : { shapes: !isModular(scene) };

/** The physics library is large, so it is fetched only for a level that needs it. */
export async function bodyFor(scene: Scene, { shapes, nav }: Survey, surfaces: () => Surfaces): Promise<Body> {
  const { plan, level } = scene;
  const player = playerOr(plan.player, level);
  if (shapes) return new (level.view === 'side' ? Jumper : Walker)(player, shapes);
  const rover = nav && new Rover(player, level, nav);
  if (rover && !level.insides?.length) return rover;
  const { Explorer } = await import('../space/explorer.ts');
  const explorer = new Explorer(player, level, surfaces());
  return rover ? new Visitor(scene, rover, explorer) : explorer;
}
