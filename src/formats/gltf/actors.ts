import { movedTo, unitVector, type Vec } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import { type Actor, scatterPoses } from '../../model/level.ts';
import { meshOfActor } from './art.ts';
import type { GlbScene, SceneNode } from './nodes.ts';
import { bothRotations, rotationBetween, rotationOfTurn, swapAxes, transformOf } from './space.ts';
import { stamp } from './stamp.ts';

/** Puts an actor's mesh on its node: on the node itself where the art is one bare mesh, which halves a forest's nodes. */
function dressed({ plan, glb, art, tiles }: GlbScene, actor: string, node: SceneNode): SceneNode {
  const mesh = meshOfActor(plan, actor);
  const sprite = tiles?.sprites.get(actor);
  if (!mesh) return sprite ? { ...node, mesh: glb.meshes.composed(sprite.mesh), body: 'passable' } : node;
  const { blocks } = own(plan.actors, actor)!;
  node.body = blocks === 'gate' ? blocks : blocks ? 'solid' : 'passable';
  const children = stamp(art.get(mesh)!, glb.meshes);
  const { name, mesh: only, children: inner, ...more } = children[0] ?? {};
  const isBare = children.length === 1 && !inner?.length && Object.keys(more).length === 0;
  return Object.assign(node, isBare ? { mesh: only } : { children });
}

/** A world's cells are flat, and its mesh is not. */
const grounded = ({ tiles }: GlbScene, [x, y, z]: Vec): Vec => [x, y, z + (tiles?.heightAt?.(x, y) ?? 0)];

/** Stands a mesh on a surface. Seen from the side, the surface alone says how it is turned. */
function leaning({ level: { view } }: GlbScene, normal: Vec, turn: number) {
  const lean = rotationBetween([0, 1, 0], unitVector(swapAxes(view, normal)), [0, 0, 1]);
  return view === 'top' ? bothRotations(lean, rotationOfTurn(view, turn)) : lean;
}

export function actorNode(scene: GlbScene, actor: Actor): SceneNode {
  const { at, turn, mirror = false, scale, normal, ...about } = actor;
  const mesh = meshOfActor(scene.plan, actor.actor);
  const sprite = mesh ? undefined : scene.tiles?.sprites.get(actor.actor);
  const leans = normal && !mesh?.upright && !sprite;
  const staysUp = sprite?.upright && scene.level.view === 'side';
  return dressed(scene, actor.actor, {
    name: actor.id,
    ...transformOf(scene.level, { at: grounded(scene, at), turn: staysUp ? 0 : turn, mirror }, scale),
    ...(leans && { rotation: leaning(scene, normal, turn) }),
    extras: { kind: 'actor', ...about },
  });
}

/** On terrain, scatter with no mesh of its own is drawn with the land, by stand-ins. */
export function scatterNodes(
  scene: GlbScene,
  { actor, points }: { actor: string; points: ArrayLike<number> },
): SceneNode[] {
  if (scene.level.terrain && !meshOfActor(scene.plan, actor)) return [];
  const children = scatterPoses(points).map((pose) =>
    dressed(scene, actor, transformOf(scene.level, { ...pose, at: grounded(scene, pose.at) }, pose.scale)),
  );
  return [{ name: actor, extras: { kind: 'scatter', actor }, children }];
}

/** Each cell has the mesh of the actor `RESOURCE-TIER`, if there is one. */
export function depositNodes(scene: GlbScene): SceneNode[] {
  return (scene.level.deposits ?? []).map(({ resource, at, amount, cells, tiers }) => ({
    name: resource,
    extras: { kind: 'deposit', resource, amount },
    children: cells.map(([x, y, share], i) =>
      dressed(scene, `${resource}-${tiers[i]}`, {
        ...transformOf(scene.level, movedTo(grounded(scene, [x + 0.5, y + 0.5, at[2]]))),
        extras: { amount: share, tier: tiers[i] },
      }),
    ),
  }));
}

export const landmarkNodes = ({ level }: GlbScene): SceneNode[] =>
  (['start', 'goal'] as const).flatMap((kind) =>
    level[kind] ? [{ name: kind, ...transformOf(level, movedTo(level[kind])), extras: { kind } }] : [],
  );
