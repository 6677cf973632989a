// What every search hands on: to the level, and to a watcher.
import type { Vec } from '../../core/geometry.ts';
import type { Job } from '../../model/job.ts';
import type { Layout, LevelDoor, Placement } from '../../model/level.ts';
import type { Door } from '../../model/shape.ts';

/** A layout with nothing joined yet. */
export const bareLayout = (size: Vec, pieces: Placement[] = []): Layout => ({
  size,
  pieces,
  links: [],
  doors: [],
  path: [],
});

/** A placed piece's door, with `at` and `facing` in the level's space. Its `link` is -1 if it is not in use. */
export function levelDoor({ width, type, depth }: Door, piece: number, at: Vec, facing: Vec, link: number): LevelDoor {
  const door: LevelDoor = link < 0 ? { piece, at, facing, width } : { piece, at, facing, width, link };
  if (type !== undefined) door.type = type;
  if (depth !== undefined) door.depth = depth;
  return door;
}

/** Shows a watcher a layout that was found out of its sight. */
export function replay({ watch }: Job, layout: Layout): Layout {
  watch?.({ type: 'restart' });
  for (const placement of layout.pieces) watch?.({ type: 'place', placement });
  return layout;
}
