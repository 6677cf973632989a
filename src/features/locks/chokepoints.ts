import type { Passage } from '../../play/progress/passages.ts';

export interface Chokepoint extends Passage {
  /** It leads from `path[step]` to the next. */
  step: number;
}

/**
 * The passages of a path that no detour gets round. Also, for each place, the first step of the path from which the
 * player can get there without going on along it.
 */
export function chokepointsOf(exits: Passage[][], path: number[]): [Chokepoint[], firstStep: Int32Array] {
  const firstStep = new Int32Array(exits.length).fill(-1);
  path.forEach((place, step) => (firstStep[place] = step));
  const chokepoints: Chokepoint[] = [];
  let furthest = 0;
  path.forEach((root, step) => {
    const onward = exits[root].find(({ to }) => to === path[step + 1]);
    for (const stack = [root]; stack.length;) {
      for (const passage of exits[stack.pop()!]) {
        if (firstStep[passage.to] < 0) {
          firstStep[passage.to] = step;
          stack.push(passage.to);
        } else if (passage !== onward) furthest = Math.max(furthest, firstStep[passage.to]);
      }
    }
    if (onward && furthest <= step) chokepoints.push({ step, ...onward });
  });
  return [chokepoints, firstStep];
}
