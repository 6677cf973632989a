// What can be laid over a level. Each overlay says whether a level has anything for it, and gives its marks.
import {
  type Actor,
  type Door,
  isInPlay,
  type Level,
  type Link,
  placePoint,
  type Plan,
  type Spot as Place,
} from 'levelwright';
import { diagram } from 'levelwright/formats';
import { groupBy } from '../small.ts';
import type { Survey } from '../work/tasks.ts';
import type { Spot } from './camera.ts';
import { type Mark, ringAround } from './marks.ts';
import { areaColor, boundsIn, isModular, markColor, middleOf, numberOf, pieceIn, type Scene, SIGNAL } from './scene.ts';

export interface Overlay {
  name: string;
  has(scene: Scene): unknown;
  marks?(scene: Scene, survey: Survey): Mark[];
  /** It is painted on the ground, which only the map does. */
  isFlat?: true;
}

export const SPAWNER: Mark = { glyph: 'ring', size: 1.4, color: '#ff7ad9' };
export const objectiveMark = (slot: string): Mark => ({
  glyph: 'star',
  size: 1.6,
  color: slot === 'support' ? '#8fdcff' : '#ffd23f',
});

export const stepFrom = (at: Spot, way: Spot, by = 1) => at.map((value, axis) => value + (way[axis] ?? 0) * by);

/** Seen from the side, what stands at a point is drawn above it. */
export const lifted = ({ view }: Level, at: Spot, normal: Spot = [0, -1, 0]) =>
  view === 'side' ? stepFrom(at, normal, 0.5) : at;

export const lookOf = (plan: Plan, actor: string) => ({
  glyph: diagram.plainIcon(numberOf(plan, 'actor', actor)),
  color: markColor(plan, 'actor', actor),
});

export function actorMark({ plan, level }: Scene, actor: Actor): Mark {
  const at = lifted(level, actor.at, actor.normal);
  if (actor.opens !== undefined) return { at, glyph: 'key', size: 1.6, color: markColor(plan, 'lock', actor.opens) };
  return { at, ...lookOf(plan, actor.actor), isDetail: true };
}

export function landmarks({ level }: Scene): Mark[] {
  const flags = (kind: 'start' | 'goal', points: (Spot | undefined)[]) =>
    points.flatMap((at, index): Mark[] =>
      at ? [{ at: lifted(level, at), glyph: 'flag', size: 1.7, color: SIGNAL[kind], thing: { kind, index } }] : [],
    );
  return [...flags('start', level.starts ?? [level.start]), ...flags('goal', [level.goal])];
}

export function gateMark({ plan }: Scene, link: Link): Mark | undefined {
  const { at, facing, lock, oneWay, secret } = link;
  const line = diagram.endsOf(link);
  if (lock !== undefined) return { at, line, width: 4, glyph: 'lock', size: 1.6, color: markColor(plan, 'lock', lock) };
  if (oneWay) return { at, glyph: 'arrow', size: 1.3, toward: stepFrom(at, facing), color: SIGNAL.plain };
  return secret && { at, line, isDashed: true, glyph: 'ring', color: SIGNAL.secret };
}

export const doorMark = ({ plan }: Scene, door: Door, isOpen = true): Mark => ({
  at: door.at,
  line: diagram.endsOf(door),
  width: isOpen ? 3.5 : 1.5,
  color: isOpen ? markColor(plan, 'door', `${door.type} ${door.width}`) : '#9aa0b4',
});

export const spotMark = ({ at, normal }: Pick<Place, 'at' | 'normal'>): Mark => ({
  at,
  glyph: 'dot',
  size: 0.42,
  color: SIGNAL.socket,
  line: normal && [at, stepFrom(at, normal, 0.8)],
  width: 1,
});

const pathMarks = ({ level }: Scene, { route }: Survey): Mark[] =>
  route?.map(({ move, points }) => ({ line: points, color: move === 'walk' ? SIGNAL.path : SIGNAL.leap })) ?? [
    { line: diagram.pathLine(level), width: 2.5, color: SIGNAL.path },
  ];

/** Each area's name, on the piece that lies half-way along it. */
function sectionMarks(scene: Scene): Mark[] {
  const members = [...scene.level.pieces.entries()].filter(
    ([, { area, rule, role }]) => area !== undefined && rule === undefined && role !== 'part' && role !== 'cap',
  );
  return [...groupBy(members, ([, { area }]) => area!)].map(([label, pieces]) => ({
    at: middleOf(boundsIn(scene)[pieces[pieces.length >> 1][0]]),
    label,
    color: SIGNAL.plain,
  }));
}

const drawnSockets = (scene: Scene): Mark[] =>
  scene.level.pieces.flatMap((placement, piece) =>
    pieceIn(scene, piece).shape.sockets.map(({ at }, index): Mark => ({
      at: placePoint(placement, at),
      glyph: 'ring',
      size: 0.8,
      color: SIGNAL.socket,
      isDetail: !scene.level.terrain,
      thing: { kind: 'socket', index, piece },
    })),
  );

const hasCells = (scene: Scene) => !scene.level.terrain && !isModular(scene);

/** An overlay on the ground takes four bytes a cell, twice over. */
const isPaintable = ({ level: { size, terrain } }: Scene) =>
  (terrain ? terrain.columns * terrain.rows : size[0] * size[1]) <= 20_000_000;

export const OVERLAYS: Record<string, Overlay> = {
  sections: { name: 'Sections', has: ({ level }) => !level.terrain, marks: sectionMarks },
  path: { name: 'Path', has: ({ level }) => level.path.length > 1 && level.links.length, marks: pathMarks },
  roads: {
    name: 'Roads',
    has: ({ level }) => level.roads?.length || level.trails?.length,
    marks: ({ plan, level }) => [
      ...(level.trails ?? []).map((line): Mark => ({ line, color: SIGNAL.plain, width: 1.5, isDashed: true })),
      ...(level.roads ?? []).map(({ points, kind }, index): Mark => ({
        line: points,
        width: 3,
        color: markColor(plan, 'road', kind),
        thing: { kind: 'road', index },
      })),
    ],
  },
  sites: {
    name: 'Sites',
    has: ({ level }) => level.sites?.length,
    marks: ({ plan, level }) =>
      level.sites!.map(({ site, at, radius }, index) => ({
        at: stepFrom(at, [0, -radius]),
        label: site,
        line: ringAround(at, radius),
        color: areaColor(plan, site),
        thing: { kind: 'site', index },
      })),
  },
  doors: {
    name: 'Doors',
    has: ({ level }) => level.doors.length,
    marks: (scene) =>
      scene.level.doors.map((door, index) => ({
        ...doorMark(scene, door, door.link !== undefined),
        isDetail: true,
        thing: { kind: 'door', index },
      })),
  },
  sockets: {
    name: 'Sockets',
    has: ({ level }) => level.pieces.length,
    marks: (scene, { spots }) => spots?.map(spotMark) ?? drawnSockets(scene),
  },
  collision: { name: 'Collision', has: (scene) => hasCells(scene) && isPaintable(scene), isFlat: true },
  nav: { name: 'Nav', has: (scene) => !isModular(scene) && isPaintable(scene), isFlat: true },
  masks: {
    name: 'Masks',
    has: (scene) => scene.level.pieces.some((_, index) => pieceIn(scene, index).shape.masks),
    isFlat: true,
  },
  resources: {
    name: 'Resources',
    has: ({ level }) => level.deposits?.length,
    marks: ({ plan, level }) =>
      level.deposits!.map(({ resource, at, amount }, index) => ({
        at,
        glyph: 'diamond',
        size: 1.6,
        label: `${resource} ${amount.toLocaleString('en')}`,
        color: markColor(plan, 'resource', resource),
        thing: { kind: 'deposit', index },
      })),
  },
  lights: {
    name: 'Lights',
    has: ({ level }) => level.lights?.length,
    marks: ({ level }) =>
      level.lights!.map(({ at, color }, index) => ({ at, glyph: 'star', color, thing: { kind: 'light', index } })),
  },
  actors: {
    name: 'Actors',
    has: ({ level }) => level.actors.length || level.start,
    marks: (scene) => [
      ...scene.level.actors.flatMap((actor, index): Mark[] =>
        actor.opens === undefined
          ? [{ ...actorMark(scene, actor), isHidden: !isInPlay(actor), thing: { kind: 'actor', index } }]
          : [],
      ),
      ...landmarks(scene),
    ],
  },
  spawners: {
    name: 'Spawners',
    has: ({ level }) => level.spawners?.length,
    marks: ({ level }) =>
      level.spawners!.flatMap(({ at, lanes }, index): Mark[] => [
        ...lanes.map((lane) => ({ line: [at, lane.at], color: SPAWNER.color, width: 1.5 })),
        { ...SPAWNER, at, thing: { kind: 'spawner', index } },
      ]),
  },
  objectives: {
    name: 'Objectives',
    has: ({ level }) => level.objectives?.length,
    marks: ({ level }) =>
      level.objectives!.map(({ id, title = id, slot, at }, index) => ({
        ...objectiveMark(slot),
        at,
        label: title,
        thing: { kind: 'objective', index },
      })),
  },
  locks: {
    name: 'Locks',
    has: ({ level }) => level.links.some(({ lock, oneWay, secret }) => lock !== undefined || oneWay || secret),
    marks: (scene) => [
      ...scene.level.links.flatMap((link, index): Mark[] => {
        const mark = gateMark(scene, link);
        return mark ? [{ ...mark, thing: { kind: 'link', index } }] : [];
      }),
      ...scene.level.actors.flatMap((actor, index): Mark[] =>
        actor.opens === undefined
          ? []
          : [{ ...actorMark(scene, actor), label: actor.opens, thing: { kind: 'actor', index } }],
      ),
    ],
  },
};

/** The marks of the overlays that are on. An actor that the art or a mesh shows is there only to be clicked. */
export function marksOf(scene: Scene, on: string[], survey: Survey, isPictured: (actor: Actor) => boolean): Mark[] {
  return Object.entries(OVERLAYS).flatMap(([id, { has, marks }]) => {
    if (!marks || !has(scene) || !(on.includes(id) || id === 'actors')) return [];
    if (id !== 'actors') return marks(scene, survey);
    const isHidden = ({ thing, isHidden }: Mark) =>
      isHidden || !on.includes(id) || (thing!.kind === 'actor' && isPictured(scene.level.actors[thing!.index]));
    return marks(scene, survey).map((mark) => ({ ...mark, isHidden: isHidden(mark) }));
  });
}

/** Whether the scene's art has a tile for an actor. */
export function picturedIn(scene: Scene): (actor: Actor) => boolean {
  const { bundle, level, art } = scene;
  const classes = new Set(
    art && !level.terrain ? bundle.tilesets.flatMap(({ tiles }) => tiles.map((tile) => tile.class)) : [],
  );
  return ({ actor, source, in: piece }) =>
    classes.has(actor) || (source === 'drawn' && classes.size > 0 && pieceIn(scene, piece!).shape.art !== undefined);
}
