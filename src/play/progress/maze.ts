import type { KeyRules } from './inventory.ts';
import { listsBy, type Passage } from './passages.ts';

/** A level as locks see it. A zone is all the places between which the player moves freely, there and back. */
export interface Maze {
  zoneOf: Int32Array;
  /** For each zone, the passages out of it, and any locked one within it. These run between zones. */
  exits: Passage[][];
  start: number;
  goals: Set<number>;
  rules: KeyRules;
  /** Some passage cannot be taken back. */
  hasDrops: boolean;
  hasSecrets: boolean;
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

export function mazeOf(places: number, passages: Passage[], start: number, goals: number[], rules: KeyRules): Maze {
  const [zoneOf, zones] = zonesOf(
    places,
    passages.filter(({ lock, secret, needs }) => !lock && !secret && !needs),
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
    rules,
    hasDrops: between.some(({ from, to, link }) => !ways.has(`${to} ${from} ${link}`)),
    hasSecrets: between.some(({ secret }) => secret),
  };
}
