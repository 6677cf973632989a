import type { Vec } from '../../core/geometry.ts';
import type { Level } from '../../model/level.ts';
import { toMetres } from '../gltf/space.ts';
import { type BuiltNavmesh, footingNear } from './build.ts';

/** A place that the player must get to. */
export interface WalkStop {
  title: string;
  at: Vec;
  /** The pieces that it lies in: for a door, both. */
  pieces: number[];
  /** That on which the player stands there, unless there is no room to. */
  polygon?: number;
}

/** How far the player reaches for a thing that stands on a table or by a wall, in radii. */
const ARM = 4;

export const isHatch = ({ facing }: Level['links'][number]) => Math.abs(facing[2]) > 0.5;

/** The start, doors in use, keys, abilities, portals and the goal. */
export function walkStopsOf(level: Level, built: BuiltNavmesh): WalkStop[] {
  const { start, goal, path, links, actors, portals = [], unit } = level;
  const arm = ARM * built.agent.radius;
  const stop = (title: string, at: Vec, pieces: (number | undefined)[], reach = arm, drop = 0): WalkStop => {
    const [x, y, z] = toMetres(level, at);
    const footing = footingNear(built, [x, y - drop, z], reach);
    return { title, at, pieces: pieces.filter((piece) => piece !== undefined), polygon: footing?.polygon };
  };
  const pickups = actors.filter(({ opens, gives }) => opens !== undefined || gives !== undefined);
  return [
    ...(start ? [stop('the start', start, [path[0]])] : []),
    ...links
      .filter((link) => !isHatch(link))
      .map(({ at, from, to, width }) =>
        stop(`the door between pieces ${from} and ${to}`, at, [from, to], (width * unit) / 2),
      ),
    ...pickups.map(({ id, at, in: piece }) => {
      // It may lie on the floor, or on something as high as the player.
      const tries = [1, 0.5, 0].map((share) => stop(`\`${id}\``, at, [piece], arm, share * built.agent.height));
      return tries.find(({ polygon }) => polygon) ?? tries[0];
    }),
    ...portals.map(({ id, at, in: piece }) => stop(`the portal \`${id}\``, at, [piece])),
    ...(goal ? [stop('the goal', goal, [path.at(-1)])] : []),
  ];
}
