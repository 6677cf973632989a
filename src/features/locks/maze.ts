/** A way from one place to another, in that direction only. */
export interface Passage {
  from: number;
  to: number;
  /** Both directions of one link share this. Within a piece there is none. */
  link?: number;
  lock?: string;
  secret?: boolean;
}

/** A level as locks see it. A zone is all the places between which the player moves freely, there and back. */
export interface Maze {
  zoneOf: Int32Array;
  /** For each zone, the passages out of it, and any locked one within it. These run between zones. */
  exits: Passage[][];
  start: number;
  goals: Set<number>;
  usedUp: Set<string>;
  /** Some passage cannot be taken back. */
  hasDrops: boolean;
  hasSecrets: boolean;
}

export function listsBy(count: number, passages: Passage[], end: 'from' | 'to'): Passage[][] {
  const lists = Array.from({ length: count }, (): Passage[] => []);
  for (const passage of passages) lists[passage[end]].push(passage);
  return lists;
}

/** Kosaraju's strong components, without recursion: a route may be 300,000 pieces deep. */
function zonesOf(places: number, passages: Passage[]): [zoneOf: Int32Array, count: number] {
  const [out, into] = [listsBy(places, passages, 'from'), listsBy(places, passages, 'to')];
  const finished: number[] = [];
  const seen = new Uint8Array(places);
  for (let root = 0; root < places; root++) {
    for (const stack = seen[root] ? [] : [root]; stack.length;) {
      const place = stack.at(-1)!;
      const next = out[place].pop();
      seen[place] = 1;
      if (!next) finished.push(stack.pop()!);
      else if (!seen[next.to]) stack.push(next.to);
    }
  }
  const zoneOf = new Int32Array(places).fill(-1);
  let count = 0;
  for (const root of finished.reverse()) {
    if (zoneOf[root] >= 0) continue;
    for (const stack = [root]; stack.length;) {
      const place = stack.pop()!;
      zoneOf[place] = count;
      for (const { from } of into[place]) if (zoneOf[from] < 0) stack.push(from);
    }
    count++;
  }
  return [zoneOf, count];
}

export function mazeOf(places: number, passages: Passage[], start: number, goals: number[], usedUp: string[]): Maze {
  const [zoneOf, zones] = zonesOf(
    places,
    passages.filter(({ lock, secret }) => !lock && !secret),
  );
  const between = passages
    .filter(({ from, to, lock }) => lock || zoneOf[from] !== zoneOf[to])
    .map((passage) => ({ ...passage, from: zoneOf[passage.from], to: zoneOf[passage.to] }));
  const ways = new Set(between.map(({ from, to, link }) => `${from} ${to} ${link}`));
  return {
    zoneOf,
    exits: listsBy(zones, between, 'from'),
    start: zoneOf[start],
    goals: new Set(goals.map((goal) => zoneOf[goal])),
    usedUp: new Set(usedUp),
    hasDrops: between.some(({ from, to, link }) => !ways.has(`${to} ${from} ${link}`)),
    hasSecrets: between.some(({ secret }) => secret),
  };
}

/** A link's passages: one, or one each way. */
export const passagesOf = (link: Passage, oneWay?: boolean): Passage[] =>
  oneWay ? [link] : [link, { ...link, from: link.to, to: link.from }];

/** For all that can be reached, the passage by which it is reached soonest. */
export function soonest(exits: Passage[][], start: number): Map<number, Passage | undefined> {
  const found = new Map<number, Passage | undefined>([[start, undefined]]);
  for (const place of found.keys())
    for (const passage of exits[place]) if (!found.has(passage.to)) found.set(passage.to, passage);
  return found;
}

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
    if (onward && furthest <= step) chokepoints.push({ ...onward, step });
  });
  return [chokepoints, firstStep];
}
