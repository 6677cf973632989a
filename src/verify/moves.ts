// Plays every order of moves through a maze. Its nodes are pieces, or the places where the player's body can be.
import { flood } from '../core/flood.ts';
import { entryOf } from '../core/memo.ts';
import type { Actor, Link } from '../model/level.ts';

/** A way to another node, and the locked links that it passes. */
export interface GraphMove<Node> {
  to: Node;
  locked: Link[];
  /** The locked hatch on which it ends, and which bears the player only while it is shut. */
  lid?: Link;
}

export interface MoveGraph<Node> {
  start: Node;
  goals: Node[];
  movesFrom(node: Node): GraphMove<Node>[];
  /** Those that the player takes on coming here. */
  keysAt(node: Node): Actor[];
  usedUp: string[];
}

/** All that the player has done for good: a bit for each key taken, and for each door that has used one up. */
type Progress = bigint;

/** Nodes between which the player moves as they like. */
interface Hall<Node> {
  number: number;
  nodes: Node[];
  gives: Progress;
  exits: GraphMove<Hall<Node>>[];
}

/** The strongly connected components, by Kosaraju's method. */
function componentsOf<Node>(nodes: Node[], next: (node: Node) => Node[]): Node[][] {
  const [finished, seen, sources] = [[] as Node[], new Set<Node>(), new Map<Node, Node[]>()];
  const stack: [node: Node | undefined, left: Node[]][] = [[undefined, [...nodes]]];
  while (stack.length) {
    const [node, left] = stack.at(-1)!;
    const to = left.pop();
    if (node && to) entryOf(sources, to, () => []).push(node);
    if (!to) finished.push(stack.pop()![0]!);
    else if (!seen.has(to) && seen.add(to)) stack.push([to, next(to)]);
  }
  return finished
    .reverse()
    .filter(Boolean)
    .map((first) =>
      seen.delete(first)
        ? [...flood([first], (node) => sources.get(node)?.filter((each) => seen.delete(each)) ?? [])]
        : [],
    )
    .filter(({ length }) => length);
}

function hallsOf<Node>(maze: MoveGraph<Node>, nodes: Node[], isApart: (node: Node) => boolean) {
  const plain = (node: Node) =>
    isApart(node) ? [] : maze.movesFrom(node).flatMap(({ to, locked, lid }) => (locked.length || lid ? [] : [to]));
  const halls = componentsOf(nodes, plain).map((members, number): Hall<Node> => ({
    number,
    nodes: members,
    gives: 0n,
    exits: [],
  }));
  const hallOf = new Map(halls.flatMap((hall) => hall.nodes.map((node) => [node, hall] as const)));
  for (const hall of halls) {
    for (const { to, locked, lid } of hall.nodes.flatMap(maze.movesFrom)) {
      const exit = { to: hallOf.get(to)!, locked, lid };
      if ((exit.to !== hall || locked.length) && !hasExit(hall, exit)) hall.exits.push(exit);
    }
  }
  const hasDrops = halls.some((hall) => hall.exits.some((exit) => isDrop(hall, exit)));
  return { halls, hallOf, hasDrops };
}

const hasExit = <Node>({ exits }: Hall<Node>, { to, locked }: GraphMove<Hall<Node>>) =>
  exits.some(
    (exit) =>
      exit.to === to && exit.locked.length === locked.length && exit.locked.every((link) => locked.includes(link)),
  );

/** A way over a hatch is lost once that is opened. */
const isDrop = <Node>(from: Hall<Node>, { to, locked, lid }: GraphMove<Hall<Node>>) =>
  !hasExit(to, { to: from, locked }) ||
  Boolean(lid && !locked.length && to.exits.some((exit) => !exit.locked.length && exit.to !== from));

/** Gives keys and doors their bits, and tells what passing some locks makes of a progress. Undefined if a key is lacking. */
function locksOf<Node>({ keysAt, usedUp }: MoveGraph<Node>, halls: Hall<Node>[]) {
  const bits = new Map<Actor | Link, Progress>();
  const [keys, doors] = [new Map<string, Progress[]>(), new Map<string, Progress[]>()];
  const bitOf = (thing: Actor | Link, lock: string, lists: typeof keys) =>
    entryOf(bits, thing, () => {
      const bit = 1n << BigInt(bits.size);
      entryOf(lists, lock, () => []).push(bit);
      return bit;
    });
  for (const hall of halls) for (const key of hall.nodes.flatMap(keysAt)) hall.gives |= bitOf(key, key.opens!, keys);
  const count = (done: Progress, list: Progress[] = []) => list.filter((bit) => done & bit).length;
  return (done: Progress, locked: Link[]): Progress | undefined => {
    for (const link of locked) {
      const lock = link.lock!;
      const opened = usedUp.includes(lock) ? bitOf(link, lock, doors) : 0n;
      if (!(done & opened) && count(done, keys.get(lock)) <= count(done, doors.get(lock))) return undefined;
      done |= opened;
    }
    return done;
  };
}

interface State<Node> {
  hall: Hall<Node>;
  done: Progress;
  before: State<Node>[];
}

/** About a second's work. */
const MOST_STATES = 300_000;

/** The nodes that some order of moves reaches, and some from which one leaves no way to the goal. Undefined if there are too many. */
export function playEveryOrder<Node>(maze: MoveGraph<Node>): { seen: Set<Node>; stranded?: Node[] } | undefined {
  const nodes = [...flood([maze.start], (node) => maze.movesFrom(node).map(({ to }) => to))];
  const whole = hallsOf(maze, nodes, () => false);
  // Where a move cannot be taken back, it matters whether the way led through the key's own node.
  const { halls, hallOf } = whole.hasDrops ? hallsOf(maze, nodes, (node) => maze.keysAt(node).length > 0) : whole;
  const [start, pass] = [hallOf.get(maze.start)!, locksOf(maze, halls)];
  const states = new Map<string, State<Node>>();
  const enter = (hall: Hall<Node>, done: Progress) =>
    entryOf(states, `${hall.number} ${(done | hall.gives).toString(32)}`, () => ({
      hall,
      done: done | hall.gives,
      before: [],
    }));
  /** With no way to fall, the player loses nothing by first going everywhere that costs no key. */
  const roam = (done: Progress) => {
    const within = new Set([start]);
    for (let size = 0; size < within.size;) {
      size = within.size;
      for (const { gives, exits } of within) {
        done |= gives;
        for (const { to, locked } of exits) if (!within.has(to) && pass(done, locked) === done) within.add(to);
      }
    }
    return { within, done };
  };

  const [seen, winning] = [new Set<Hall<Node>>(), [] as State<Node>[]];
  enter(start, 0n);
  for (const state of states.values()) {
    if (states.size > MOST_STATES) return undefined;
    const { within, done } = whole.hasDrops ? { within: new Set([state.hall]), done: state.done } : roam(state.done);
    if (maze.goals.some((goal) => within.has(hallOf.get(goal)!))) winning.push(state);
    for (const hall of within) {
      seen.add(hall);
      for (const { to, locked, lid } of hall.exits) {
        const after = pass(done, locked);
        if (after === undefined || (lid && pass(after, [lid]) === after)) continue;
        if (whole.hasDrops || after !== done) enter(whole.hasDrops ? to : start, after).before.push(state);
      }
    }
  }
  const safe = flood(winning, ({ before }) => before);
  return {
    seen: new Set([...seen].flatMap((hall) => hall.nodes)),
    stranded: [...states.values()].findLast((state) => !safe.has(state))?.hall.nodes,
  };
}
