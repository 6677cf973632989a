import { distance } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import type { Random } from '../../core/random.ts';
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
  place: (piece: number, choosy: boolean) => boolean,
): void {
  let length = 0;
  const ends = walkedIn(ground, run).map((walked) => (length += walked));
  // Pieces that have no good spot left, and those that have none at all.
  const full = [new Set<number>(), new Set<number>()];
  const near = (step: number, choosy: boolean) => {
    const spent = full[Number(choosy)];
    for (let tried = 0; spent.size < run.length; tried++) {
      const next = step + (tried % 2 ? (tried + 1) / 2 : -tried / 2);
      if (next < 0 || next >= run.length || spent.has(next)) continue;
      if (place(run[next], choosy)) return true;
      spent.add(next);
    }
  };
  for (let nth = 0; nth < count; nth++) {
    const step = indexPast(ends, ((nth + random.between([0.25, 0.75])) / count) * length);
    if (!near(step, true) && !near(step, false)) break;
  }
}
