// What has no mesh is shown by a plain gem, in the colour that a diagram gives it.
import { linearOf } from '../../core/colors.ts';
import type { Vec } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { isInPlay, type Level } from '../../model/level.ts';
import { INK, Palette } from '../diagram/style.ts';
import type { SceneNode } from '../gltf/nodes.ts';
import { toMetres } from '../gltf/space.ts';
import type { MeshSurface } from './surfaces.ts';

/** An octahedron that stands on its tip. */
const CORNERS = [1, 1, 0, 0, 1, 1, -1, 1, 0, 0, 1, -1, 0, 2, 0, 0, 0, 0];
const FACES = [0, 1, 2, 3].flatMap((n) => [(n + 1) % 4, n, 4, n, (n + 1) % 4, 5]);

/** In metres, but within shares of the level's length, so that it is neither a speck nor a cover. */
const [RADIUS, LEAST_SHARE, MOST_SHARE] = [0.45, 1 / 300, 1 / 50];

const isBare = ({ mesh, children }: SceneNode) => mesh === undefined && !children?.length;

/** `root` is the level's tree of nodes, which says what has a mesh or a sprite. */
export function standInsOf(level: Level, root: SceneNode): MeshSurface[] {
  const palette = new Palette();
  const length = level.unit * Math.max(...level.size);
  const radius = clamp(RADIUS, LEAST_SHARE * length, MOST_SHARE * length);
  const nodesOf = (group: string) => root.children!.find(({ name }) => name === group)!.children!;
  function gem(at: Vec, hex: string, size: number, piece?: number): MeshSurface {
    const [foot, color] = [toMetres(level, at), linearOf(hex)];
    const glow = color.map((value) => value / 3);
    return {
      positions: Float32Array.from(CORNERS, (value, i) => foot[i % 3] + value * size),
      indices: Uint32Array.from(FACES),
      finish: { color, glow, colorSize: 0, imageGlows: false, isCutout: false, isTwoSided: true },
      piece,
    };
  }
  return [
    ...level.actors.flatMap((actor, i) =>
      isInPlay(actor) && isBare(nodesOf('actors')[i])
        ? gem(actor.at, palette.actor(actor.actor).color, radius, actor.in)
        : [],
    ),
    ...(level.deposits ?? []).flatMap(({ resource, at, cells }, i) => {
      const [{ color }, nodes] = [palette.other('resource', resource), nodesOf('deposits')[i].children!];
      return cells.flatMap(([x, y], n) =>
        isBare(nodes[n]) ? gem([x + 0.5, y + 0.5, at[2]], color, 0.4 * level.unit) : [],
      );
    }),
    ...(['start', 'goal'] as const).flatMap((end, i) =>
      level[end] ? gem(level[end], INK[end], 1.5 * radius, level.path.at(-i)) : [],
    ),
  ];
}
