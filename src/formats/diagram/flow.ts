// A level as just its rooms and the links between them, each room where it lies.
import { boundsOf } from '../../compose/queries.ts';
import type { Coordinates } from '../../core/geometry.ts';
import { lerp } from '../../core/maths.ts';
import type { Level, Link } from '../../model/level.ts';
import { groupOf } from './outlines.ts';
import { type Layers, type Mark, type Sketch, stepFrom } from './marks.ts';
import { actorMark, gateMark, landmarks } from './signs.ts';
import { iconRadius, INK } from './style.ts';

/** A room's disc, as a multiple of the size of other icons. */
const ROOM = 2.6;

const isPassage = ({ pieces }: Level, index: number) => pieces[index].role === 'corridor';
const between = (a: Coordinates, b: Coordinates, share: number) => a.map((value, axis) => lerp(value, b[axis], share));

/** For each way from a room to the next, its links in order. */
function waysIn(level: Level): Link[][] {
  const links = level.links.filter(({ to }) => level.pieces[to].role !== 'cap');
  const onward = new Map(links.filter(({ from }) => isPassage(level, from)).map((link) => [link.from, link]));
  return links
    .filter(({ from }) => !isPassage(level, from))
    .map((first) => {
      const way = new Set([first]);
      for (const { to } of way) if (onward.has(to)) way.add(onward.get(to)!);
      return [...way];
    });
}

export function flowLayers(sketch: Sketch): Layers {
  const { plan, level, palette, scale = 1 } = sketch;
  const radius = (ROOM * iconRadius(scale)) / scale;
  const middles = level.pieces.map((_, index) => {
    const { min, max } = boundsOf(plan.bundle, level, index);
    return between(min, max, 0.5);
  });
  const origins = new Map(
    level.grown?.flatMap(({ pattern, rooms }) => Object.entries(rooms).map(([name, id]) => [id, { pattern, name }])),
  );
  const rooms = level.pieces.flatMap((placement, index): Mark[] => {
    if (['corridor', 'cap', 'part'].includes(placement.role)) return [];
    const { area, role } = placement;
    const { pattern, name = role === 'room' ? area : undefined } = origins.get(area!) ?? {};
    const look =
      level.grown && !pattern ? { color: INK.text } : palette.area(pattern ?? groupOf(plan, placement), level);
    return [
      { ...look, at: middles[index], icon: 'dot', size: ROOM, title: area, thing: { kind: 'piece', index } },
      { at: stepFrom(middles[index], [0, radius + 7 / scale]), label: name, color: INK.text },
    ];
  });
  const links = waysIn(level).flatMap((way): Mark[] => {
    const [from, to] = [middles[way[0].from], middles[way.at(-1)!.to]];
    // A long corridor may run round other rooms, so its line follows it.
    const bends = way.length > 2 ? way.map(({ at }) => at) : [between(from, to, 0.5)];
    const [at, next] = [bends[bends.length >> 1], bends[(bends.length >> 1) + 1] ?? to];
    const [lock, oneWay, secret] = (['lock', 'oneWay', 'secret'] as const).map((key) => way.find((link) => link[key]));
    const signs = [
      lock,
      oneWay && { ...oneWay, lock: undefined },
      secret && { ...secret, lock: undefined, oneWay: undefined },
    ];
    return [
      { line: [from, ...bends, to], color: secret ? INK.secret : INK.faint, width: 2.5, isDashed: Boolean(secret) },
      ...signs
        .filter((link) => !!link)
        .map((link, nth) => ({
          ...gateMark(sketch, link)!,
          line: undefined,
          size: 1.7,
          at: between(at, next, nth / 3),
          toward: link.oneWay && !link.lock ? next : undefined,
        })),
    ];
  });
  const homeOf = (index: number) => middles[level.pieces[index].parent ?? index];
  const keys = level.actors.filter((actor) => actor.opens !== undefined && actor.in !== undefined);
  const keyMarks = keys.map((key, index) => {
    const nth = keys.slice(0, index).filter((other) => other.in === key.in).length;
    return { ...actorMark(sketch, key), at: stepFrom(homeOf(key.in!), [(1.7 + 1.5 * nth) * radius, 0]) };
  });
  const ends = landmarks(sketch).map((mark) => {
    const piece = level.path.at(mark.thing!.kind === 'start' ? 0 : -1);
    return piece === undefined ? mark : { ...mark, at: stepFrom(middles[piece], [radius / 4, -1.2 * radius]) };
  });
  return { links, rooms, keys: keyMarks, ends };
}
