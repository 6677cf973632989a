// What can be laid over a level: the diagram's overlays, and those that only the studio has.
import { type Actor, placePoint } from 'levelwright';
import { diagram } from 'levelwright/formats';
import { groupBy, memo } from '../small.ts';
import type { Survey } from '../work/tasks.ts';
import type { Mark } from './canvas.ts';
import { tint } from './level.ts';
import { boundsIn, isModular, middleOf, pieceIn, type Scene, SIGNAL } from './scene.ts';
import { growthOf } from './things.ts';

export interface Overlay {
  has(scene: Scene): unknown;
  marks(scene: Scene, survey: Survey): Mark[];
  /** It is painted on the ground, which only the map does. */
  isFlat?: true;
}

const WASH = tint(0.35, 1.5);

export const SPAWNER: Mark = { icon: 'ring', size: 1.4, color: '#ff7ad9' };
export const objectiveMark = (slot: string): Mark => ({
  icon: 'star',
  size: 1.6,
  color: slot === 'support' ? '#8fdcff' : '#ffd23f',
});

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

/** Each grown room in the colour of its pattern, whose name stands on the first. */
function patternMarks(scene: Scene): Mark[] {
  const { plan, level, palette } = scene;
  return level.pieces.flatMap((placement, index): Mark[] => {
    const use = placement.role === 'room' && growthOf(level, placement.area);
    if (!use) return [];
    const { color } = palette.other('pattern', use.pattern);
    const isFirst = Object.values(use.rooms)[0] === placement.area;
    return [
      WASH(plan, placement, color),
      { at: middleOf(boundsIn(scene)[index]), color, label: isFirst ? use.id : undefined },
    ];
  });
}

const drawnSockets = (scene: Scene): Mark[] =>
  scene.level.pieces.flatMap((placement, piece) =>
    pieceIn(scene, piece).shape.sockets.map(({ at }, index): Mark => ({
      at: placePoint(placement, at),
      icon: 'ring',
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

/** It is offered if it has any marks. */
function overlayOf(build: (scene: Scene) => Mark[]): Overlay {
  const marks = memo(build);
  return { marks, has: (scene) => marks(scene).length };
}

const flat = (has: Overlay['has']): Overlay => ({ has, marks: () => [], isFlat: true });

const SHARED = Object.fromEntries(Object.entries(diagram.OVERLAYS).map(([id, build]) => [id, overlayOf(build)]));

/** From the bottom up. */
export const OVERLAYS: Record<string, Overlay> = {
  sections: { has: ({ level }) => !level.terrain, marks: sectionMarks },
  sockets: {
    has: ({ level }) => level.pieces.length,
    marks: (scene, { spots }) => spots?.map((spot) => diagram.spotMark(spot)) ?? drawnSockets(scene),
  },
  lights: overlayOf(({ level }) =>
    diagram.marksFor('light', level.lights, ({ at, color }) => ({ at, icon: 'star', color })),
  ),
  patterns: overlayOf(patternMarks),
  ...SHARED,
  portals: overlayOf((scene) =>
    (scene.level.portals ?? []).flatMap((portal, index) => {
      const [ring] = diagram.portalMarks(scene, portal);
      return { ...ring, label: portal.id, thing: { kind: 'portal', index } };
    }),
  ),
  doors: { ...SHARED.doors, has: ({ level }) => level.doors.length },
  path: {
    ...SHARED.path,
    marks: (scene, { route }) =>
      route?.map(({ move, points }) => ({ line: points, color: move === 'walk' ? SIGNAL.path : SIGNAL.leap })) ??
      SHARED.path.marks(scene, {}),
  },
  spawners: overlayOf(({ level: { spawners = [] } }) => [
    ...spawners.flatMap(({ at, lanes }) => lanes.map((lane) => ({ ...SPAWNER, line: [at, lane.at], width: 1.5 }))),
    ...diagram.marksFor('spawner', spawners, ({ at }) => ({ ...SPAWNER, at })),
  ]),
  objectives: overlayOf(({ level }) =>
    diagram.marksFor('objective', level.objectives, ({ id, title = id, slot, at }) => {
      return { ...objectiveMark(slot), at, label: title };
    }),
  ),
  collision: flat((scene) => hasCells(scene) && isPaintable(scene)),
  nav: flat((scene) => !isModular(scene) && isPaintable(scene)),
  masks: flat((scene) => scene.level.pieces.some((_, index) => pieceIn(scene, index).shape.masks)),
};

/** The marks of the overlays that are on. An actor that the art or a mesh shows is there only to be clicked. */
export function marksOf(scene: Scene, on: string[], survey: Survey, isPictured: (actor: Actor) => boolean): Mark[] {
  return Object.entries(OVERLAYS).flatMap(([id, { has, marks }]) => {
    if (!(on.includes(id) || id === 'actors') || !has(scene)) return [];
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
