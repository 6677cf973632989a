// Checks the levels that portals join against each other. Each has passed its own checks.
import { tidyVec, type Vec } from '../core/geometry.ts';
import { entryOf, memo } from '../core/memo.ts';
import { requestBehind } from '../features/portals/rules/behind.ts';
import { originOf } from '../features/portals/rules/footprint.ts';
import type { NestedLevel } from '../features/portals/rules/whole.ts';
import { outerOf } from '../model/inner-level.ts';
import type { Actor, Link } from '../model/level.ts';
import { completeOptions } from '../model/options.ts';
import { planFor } from '../model/plan.ts';
import { agrees, fault, type Faults, tooManyOrders } from './check.ts';
import { type GraphMove, playEveryOrder } from './moves.ts';
import { near, SLACK } from './scene.ts';

export const titleOfLevel = ({ way }: NestedLevel) =>
  way.length ? `the level behind \`${way.join('/')}\`` : 'the first level';

/** A level is the one that its portal asks for. */
export function* checkAskedFor(nested: NestedLevel): Faults {
  const { level, from, portal } = nested;
  const { bundle, request } = requestBehind(from!.bundle, from!.level, portal!.id);
  const { seed, seeds, entrance } = request;
  const asked = { seed, seeds, entrance, options: completeOptions(bundle, request.options) };
  const key = (Object.keys(asked) as (keyof typeof asked)[]).find((each) => !agrees(level[each], asked[each]));
  if (key) yield fault('wrong-portal', `${titleOfLevel(nested)} has not the \`${key}\` that its portal gives it`);
}

/** Aligned floors meet at their portals, lie clear of each other in height, and keep within the first `bounds` among them. */
export function* checkAligned(levels: NestedLevel[]): Faults {
  interface Stack {
    min: number[];
    max: number[];
    bounds?: number[];
  }
  const placed = new Map<NestedLevel | undefined, { origin: Vec; stack: Stack }>();
  for (const nested of levels) {
    const { bundle, level, from, portal } = nested;
    const align = from && planFor(from.bundle, from.level).portals![portal!.id].align;
    const above = align ? placed.get(from) : undefined;
    const offset = portal?.origin;
    const [roof, floor] =
      align === 'over'
        ? [from!.level.size[2], offset?.[2]]
        : [offset && offset[2] + level.size[2], from?.level.terrain?.min ?? 0];
    const meets =
      offset &&
      agrees(offset, originOf(level)) &&
      near([offset[0] + level.start![0], offset[1] + level.start![1]], portal!.at.slice(0, 2));
    if (above ? !meets || (!level.terrain && !from!.level.terrain && !(roof! <= floor! + SLACK)) : offset !== undefined)
      return yield fault('wrong-portal', `${titleOfLevel(nested)} does not lie where its portal says`);
    const origin: Vec = above ? tidyVec(offset!.map((value, axis) => value + above.origin[axis])) : [0, 0, 0];
    const stack = above?.stack ?? { min: [0, 0], max: [0, 0] };
    const own = level.terrain ? level.size : (planFor(bundle, level).layout as { bounds?: number[] }).bounds;
    const spanOf = (axis: number) => stack.max[axis] - stack.min[axis];
    stack.bounds ??= own && [0, 1].map((axis) => Math.max(own[axis], spanOf(axis)));
    stack.min = stack.min.map((least, axis) => Math.min(least, origin[axis]));
    stack.max = stack.max.map((most, axis) => Math.max(most, origin[axis] + level.size[axis]));
    if (above && stack.bounds?.some((most, axis) => spanOf(axis) > most + SLACK))
      yield fault(
        'out-of-bounds',
        `with ${titleOfLevel(nested)}, the aligned floors are larger than [${stack.bounds}]`,
      );
    placed.set(nested, { origin, stack });
  }
}

/** A piece of one of the levels. One with no links is a single place. */
interface Room {
  home: NestedLevel;
  piece: number;
  moves: GraphMove<Room>[];
  keys: Actor[];
}

function hostOf(nested: NestedLevel, index: number): number {
  const { parent } = nested.level.pieces[index];
  return parent === undefined ? index : hostOf(nested, parent);
}

/** Tells which level's key or ability a name means in a level: its own, unless a portal carries or fetches it. */
function ownersIn(levels: NestedLevel[]) {
  const ownerOf = (nested: NestedLevel, name: string): NestedLevel => {
    const isNamed = ({ opens, gives }: Pick<Actor, 'opens' | 'gives'>) => (opens ?? `+${gives}`) === name;
    const behind = levels.find(({ from, portal }) => from === nested && portal!.fetch?.some(isNamed));
    if (behind) return ownerOf(behind, name);
    return nested.level.entrance?.carry?.some(isNamed) && nested.from ? ownerOf(nested.from, name) : nested;
  };
  return (nested: NestedLevel, name: string) => `${levels.indexOf(ownerOf(nested, name))} ${name}`;
}

/** Plays every order of moves through all the levels at once, piece by piece, with each key where it really lies. */
export function* checkWholePlay(levels: NestedLevel[]): Faults {
  const [first] = levels;
  const isWhole =
    !first.level.entrance && levels.every(({ level }) => (level.portals ?? []).every((portal) => portal.level));
  // Where nothing crosses, each level's own checks have shown it all, and the orders would only multiply.
  if (!isWhole || !levels.some(({ level }) => level.elsewhere)) return;
  const nameIn = ownersIn(levels);
  const roomsOf = memo((_: NestedLevel) => new Map<number, Room>());
  const isLinked = memo(({ level }: NestedLevel) => outerOf(level).links.length > 0);
  const roomAt = (home: NestedLevel, index = 0) => {
    const piece = isLinked(home) ? hostOf(home, index) : 0;
    return entryOf(roomsOf(home), piece, (): Room => ({ home, piece, moves: [], keys: [] }));
  };
  for (const nested of levels) {
    const { from, portal } = nested;
    const level = outerOf(nested.level);
    const lockOf = (name: string) => ({ lock: nameIn(nested, name) }) as Link;
    const gates = Object.entries(level.gated ?? {}).map(([name, pieces]) => ({
      gate: lockOf(`+${name}`),
      behind: new Set(pieces),
    }));
    for (const { from: near, to: far, lock, oneWay } of level.links) {
      const door = lock === undefined ? [] : [lockOf(lock)];
      for (const [a, b] of oneWay
        ? [[near, far]]
        : [
            [near, far],
            [far, near],
          ]) {
        const passed = gates.flatMap(({ gate, behind }) => (behind.has(b) && !behind.has(a) ? gate : []));
        roomAt(nested, a).moves.push({ to: roomAt(nested, b), locked: [...door, ...passed] });
      }
    }
    for (const actor of level.actors) {
      const name = actor.opens ?? (actor.gives && `+${actor.gives}`);
      if (name) roomAt(nested, actor.in).keys.push({ ...actor, opens: nameIn(nested, name) });
    }
    if (!from) continue;
    const [outside, inside] = [roomAt(from, portal!.in), roomAt(nested, level.path[0])];
    outside.moves.push({ to: inside, locked: [] });
    inside.moves.push({ to: outside, locked: [] });
  }
  const last = levels.reduce((end, each) => (each.from === end && each.portal!.onward ? each : end));
  const played = playEveryOrder<Room>({
    start: roomAt(first, first.level.path[0]),
    goals: [roomAt(last, last.level.path.at(-1))],
    usedUp: levels.flatMap((nested) => nested.level.usedUp?.map((name) => nameIn(nested, name)) ?? []),
    keysAt: ({ keys }) => keys,
    movesFrom: ({ moves }) => moves,
  });
  if (!played) return yield tooManyOrders();
  const where = ({ piece, home }: Room) => `piece ${piece} of ${titleOfLevel(home)}`;
  const unseen = levels.flatMap((nested) => [...roomsOf(nested).values()]).find((room) => !played.seen.has(room));
  if (unseen) yield fault('out-of-reach', `${where(unseen)} cannot be reached with the keys that can`);
  if (played.stranded) yield fault('stranded', `the player can get stuck in ${where(played.stranded[0])}`);
}
