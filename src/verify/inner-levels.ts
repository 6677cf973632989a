// Takes each inner level out of the whole, so that it can be held to its own recipe like any other level.
import { placePoint, reversed, turnVector } from '../core/geometry.ts';
import type { Inside } from '../features/inside/rules.ts';
import { doorsInUse } from '../model/by-piece.ts';
import { allotted, inheriting, inversePose, moved, prefixOf } from '../model/inner-level.ts';
import type { Level, LevelDoor, Placement } from '../model/level.ts';
import { homePlanOf, innerPlanOf, ownPieceOf, pieceOf, type Plan, planFor } from '../model/plan.ts';
import { joinsByDoors, regionOf } from '../model/region.ts';
import { agrees, fault, type Faults } from './check.ts';
import { near } from './scene.ts';

const holds = ({ first, count }: Inside, piece = -1) => piece >= first && piece < first + count;

/** A piece as its own level has it. */
function asLaidOut({ inner, area, ...part }: Placement): Placement {
  const { of, open, ...place } = inner!;
  if (of.length > 1) return { ...part, inner: { ...inner!, of: of.slice(1) } };
  if (part.parent! < 0) delete part.parent;
  return { ...part, ...place };
}

export function innerLevelOf(plan: Plan, level: Level, inside: Inside): { plan: Plan; level: Level } {
  const { first, count, size, grown, path, start, goal, insides } = inside;
  const prefix = prefixOf(inside.in);
  const isOwn = ({ from, to }: Level['links'][number]) => holds(inside, from) && holds(inside, to);
  // An entrance is a door that its own level leaves unused, or none that it lists.
  const shut = ({ link, ...door }: LevelDoor): LevelDoor[] => {
    const placement = level.pieces[door.piece];
    const { doors } = ownPieceOf(plan, placement).shape;
    const isFixed = doors.some(({ at, optional }) => !optional && near(placePoint(placement, at), door.at));
    return isFixed ? [door] : [];
  };
  const [lights, usedUp] = [
    level.lights?.filter((light) => holds(inside, light.in)),
    level.usedUp?.filter((lock) => lock.startsWith(prefix)),
  ];
  const contents = moved(
    {
      ...{ path, start, goal, insides },
      pieces: level.pieces.slice(first, first + count),
      links: level.links.filter(isOwn),
      doors: level.doors
        .filter(({ piece }) => holds(inside, piece))
        .flatMap((door) => (door.link === undefined || isOwn(level.links[door.link]) ? door : shut(door))),
      actors: level.actors.filter((actor) => holds(inside, actor.in)),
      lights: lights?.length ? lights : undefined,
      usedUp: usedUp?.length ? usedUp : undefined,
    },
    {
      pose: inversePose(inside),
      pieces: -first,
      links: -level.links.findIndex(isOwn),
      rename: (name) => name.slice(prefix.length),
    },
  );
  const { bundle, options } = innerPlanOf(plan, inside.of);
  const { format, revision, view, unit } = level;
  const header = {
    format,
    revision,
    view,
    unit,
    bundle: bundle.hash,
    seed: inside.of.seed ?? '',
    options,
    fingerprint: '',
  };
  const pieces = contents.pieces.map(asLaidOut);
  for (const part of pieces) if (part.inner) part.area = pieces[part.parent!]?.area;
  const inner: Level = { ...header, ...contents, size, grown, pieces };
  return { plan: allotted(inheriting(planFor(bundle, inner), plan, level.biome?.id), inside), level: inner };
}

const broken = (message: string) => fault('broken-inside', message);

/** Each holder has one inner level, to which just its inner pieces belong, and they are open where their doors are in use. */
export function* checkInsidesListed(plan: Plan, level: Level): Faults {
  const { pieces, links, insides = [] } = level;
  if (!plan.bundle.nested && !insides.length && !pieces.some(({ inner }) => inner)) return;
  const [byHolder, inUse] = [new Map(insides.map((inside) => [inside.in, inside])), doorsInUse(level)];
  const homes = pieces.map((): Inside | undefined => undefined);
  for (const inside of insides) homes.fill(inside, inside.first, inside.first + inside.count);
  if (byHolder.size < insides.length) yield broken('a piece holds two levels');
  for (const [index, placement] of pieces.entries()) {
    const [{ inner, parent, role, area }, home] = [placement, homes[index]];
    if (!inner) {
      if (home || pieceOf(plan, placement).inside !== byHolder.get(index)?.of.recipe)
        yield broken(`piece ${index} does not hold the level that its recipe names`);
      continue;
    }
    const isHeld = home && (inner.role !== 'part' && inner.of.length === 1 ? parent === home.in : holds(home, parent));
    if (!isHeld || role !== 'part' || !agrees(inner.of[0], home.of) || area !== pieces[home.in].area) {
      yield broken(`piece ${index} is no part of the inner level that it names`);
      continue;
    }
    const own = homePlanOf(plan, placement);
    const depths = (depth = 1) => [depth, Math.max(depth, regionOf(own).overlap ?? 0)];
    const isOpen = (door: LevelDoor) =>
      inner.open!.some(
        ({ at, facing, width, depth = 1 }) =>
          near(placePoint(placement, at), door.at) &&
          near(turnVector(placement, facing), door.facing) &&
          width === door.width &&
          depths(door.depth).includes(depth),
      );
    const hasDoors = inner.role !== 'part' && joinsByDoors(own);
    if (inner.open?.length !== (hasDoors ? inUse[index].length : undefined) || !inUse[index].every(isOpen))
      yield broken(`piece ${index} is not open at just its doors in use`);
  }
  for (const [index, { from, to, at, facing, width, ...marks }] of links.entries()) {
    if (homes[from] === homes[to]) continue;
    const door = inUse[to].find(({ link }) => link === index);
    const isEntrance = door && near(door.at, at) && near(door.facing, reversed(facing)) && door.width === width;
    if (homes[to]?.in !== from || !isEntrance || Object.keys(marks).length)
      yield broken(`link ${index} is no plain way from a holder into a door of the level inside it`);
  }
}
