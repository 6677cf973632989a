import { distance } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import type { Random } from '../../core/random.ts';
import type { Actor } from '../../model/level.ts';
import type { Ground } from '../../space/spots/ground.ts';
import { indexPast } from '../../space/spots/index.ts';

/** How far the player walks in each of a run of pieces: from the door that they come in by to the one they leave by. */
function walkedIn(ground: Ground, run: readonly number[]): number[] {
  const exits = run.map((piece, step) => {
    const links = [...ground.room(piece).doors.keys()].map((link) => ground.level.links[link]);
    return links.find(({ from, to }) => from === run[step + 1] || to === run[step + 1])?.at;
  });
  const lengths = run.map((_, step) => (exits[step - 1] && exits[step] ? distance(exits[step - 1]!, exits[step]) : 0));
  const known = lengths.filter(Boolean);
  const usual = known.length ? sum(known) / known.length : 1;
  return lengths.map((length) => length || usual);
}

/** Cuts a run of pieces into equal stretches and puts one actor in each, or in the nearest piece that has a spot left. */
export function spreadAlong(
  ground: Ground,
  run: readonly number[],
  count: number,
  random: Random,
  place: (piece: number, choosy: boolean) => Actor | undefined,
): Actor[] {
  let length = 0;
  const ends = walkedIn(ground, run).map((walked) => (length += walked));
  const placed: Actor[] = [];
  // Pieces that have no good spot left, and those that have none at all.
  const full = [new Set<number>(), new Set<number>()];
  const near = (step: number, choosy: boolean) => {
    const spent = full[Number(choosy)];
    for (let tried = 0; spent.size < run.length; tried++) {
      const next = step + (tried % 2 ? (tried + 1) / 2 : -tried / 2);
      if (next < 0 || next >= run.length || spent.has(next)) continue;
      const actor = place(run[next], choosy);
      if (actor) return actor;
      spent.add(next);
    }
  };
  while (placed.length < count) {
    const step = indexPast(ends, ((placed.length + random.between([0.25, 0.75])) / count) * length);
    const actor = near(step, true) ?? near(step, false);
    if (!actor) break;
    placed.push(actor);
  }
  return placed;
}
