import type { Vec } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import { isStandIn, markerOf, type MarkerState, stateOf } from './markers.ts';
import { type ModelNode, walkNodes } from './model.ts';
import type { SceneNode } from './nodes.ts';
import { columnOf } from './space.ts';
import type { MeshStore } from './store.ts';

/** How the door or light at a point of the art is, in one placed piece. Undefined where there is none. */
export type States = (point: Vec, isLight: boolean) => { state: MarkerState; glow?: string } | undefined;

/** Art with all that is never drawn taken out. */
interface Template {
  node: SceneNode;
  mesh?: ModelNode['mesh'];
  state?: MarkerState;
  /** For a node with children that depend on a state. */
  switchAt?: Vec;
  isLight: boolean;
  children: Template[];
}

const moves = ({ translation = [], rotation = [0, 0, 0], scale = [], matrix }: SceneNode) =>
  matrix !== undefined || [...translation, ...rotation.slice(0, 3)].some(Boolean) || scale.some((each) => each !== 1);

function unitRotation(rotation: number[]): number[] {
  const length = Math.sqrt(rotation.reduce((total, value) => total + value * value, 0));
  return length ? rotation.map((value) => value / length) : [0, 0, 0, 1];
}

/** Where the nodes are that have such a child. */
function switchesIn(root: ModelNode, isWanted: (child: ModelNode) => unknown): Map<ModelNode, Vec> {
  const points = new Map<ModelNode, Vec>();
  walkNodes(root, (node, matrix) => {
    if (node.children.some(isWanted)) points.set(node, columnOf(matrix, 3));
  });
  return points;
}

const templatesOf = memo((root: ModelNode): Template[] => {
  const points = switchesIn(root, stateOf);
  const build = (source: ModelNode): Template[] => {
    const marker = markerOf(source);
    if (isStandIn(marker)) return [];
    const { transform, extras } = source;
    const name = source === root ? '' : source.name;
    const node: SceneNode = { ...(name && { name }), ...transform, ...(extras && source !== root && { extras }) };
    if (node.rotation) node.rotation = unitRotation(node.rotation);
    const mesh = source.mesh?.listPrimitives().length ? source.mesh : undefined;
    const children = source.children.flatMap(build);
    if (!mesh && !children.length && (marker || !name)) return [];
    if (!mesh && !name && !node.extras && !moves(node)) return children;
    const isLight = marker?.kind === 'light';
    return [{ node, mesh, state: stateOf(source), switchAt: points.get(source), isLight, children }];
  };
  return build(root);
});

/** The points of the art at which it has something to draw while a door is unused. */
export const shutPointsOf = memo((art: ModelNode) => [
  ...switchesIn(art, (child) => stateOf(child) === 'shut').values(),
]);

/** The nodes for one use of some art. They share its meshes with every other use. */
export function stamp(art: ModelNode, meshes: MeshStore, states?: States): SceneNode[] {
  const copy = ({ node, mesh, state, switchAt, isLight, children }: Template, glow?: string): SceneNode => {
    const now = switchAt && states?.(switchAt, isLight);
    // Without art for a lock, a locked door is drawn open, and the game bars it.
    const wanted = now?.state === 'locked' && !children.some(({ state }) => state === 'locked') ? 'open' : now?.state;
    const shown = now ? children.filter(({ state }) => !state || state === wanted) : children;
    return {
      ...node,
      ...(node.extras?.passable ? { body: 'passable' } : state === 'locked' && { body: 'gate' }),
      ...(mesh && { mesh: meshes.copied(mesh, glow) }),
      children: shown.map((child) => copy(child, child.state ? (now?.glow ?? glow) : glow)),
    };
  };
  return templatesOf(art).map((template) => copy(template));
}
