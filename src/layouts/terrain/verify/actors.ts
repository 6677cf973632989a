import { standingActors } from '../../../features/spawn/verify/counts.ts';
import { groundHeight } from '../../../model/land.ts';
import type { Actor } from '../../../model/level.ts';
import { GLYPHS } from '../../../model/shape.ts';
import { fault, type Faults } from '../../../verify/check.ts';
import { placedGlyphAt, inBoxes, type Placed, type Scene } from '../../../verify/scene.ts';
import { isOnMap, LAND_SLACK, spotText } from './ground.ts';

/** Whether a site's piece, or a part of it, is solid where an actor stands. */
function buries({ plan }: Scene, placed: Placed, { at: [x, y, z] }: Actor): boolean {
  const { shape, cover, greybox } = placed.source;
  if (cover?.kind === 'decoration') return false;
  if (shape.cells) return placedGlyphAt(placed, Math.floor(x), Math.floor(y)) === GLYPHS.solid;
  const isSolid = cover || (placed.role === 'part' && (greybox !== false || shape.mesh));
  const waist = ((plan.player?.step ?? 0.5 / plan.unit) + (plan.player?.height ?? 2 / plan.unit)) / 2;
  return Boolean(isSolid) && inBoxes(placed, [x, y, z + waist]);
}

/** An actor that needs no socket stands on dry land, in the open, where the player can walk to it. */
export function* checkLandActors(scene: Scene, isReached?: (at: number[]) => boolean): Faults {
  const { level, all } = scene;
  const terrain = level.terrain!;
  for (const [actor, { tags }] of standingActors(scene)) {
    if (tags?.length || actor.source === 'prop') continue;
    const { id, at } = actor;
    const name = `\`${id}\` at ${spotText(at)}`;
    const isStanding = Math.abs(groundHeight(terrain, at[0], at[1]) - at[2]) <= LAND_SLACK;
    const home = actor.in === undefined ? undefined : all[actor.in].host;
    const solid = home && [home, ...home.parts].find((placed) => buries(scene, placed, actor));
    if (!isStanding || !isOnMap(level, at) || at[2] < (terrain.water ?? -Infinity) - LAND_SLACK)
      yield fault('off-the-ground', `${name} does not stand on dry land`);
    else if (solid) yield fault('misplaced-actor', `${name} is inside \`${solid.piece}\``);
    else if (isReached && !isReached(at)) yield fault('misplaced-actor', `${name} cannot be walked to`);
  }
}
