// The list of what a diagram draws. A new entry of `OVERLAYS` is drawn in the SVG, and offered in the studio.
import { grouped } from '../../core/words.ts';
import { isInPlay } from '../../model/level.ts';
import { abilityMarks } from './abilities.ts';
import { edgeMarks } from './edges.ts';
import { reliefMarks } from './ground.ts';
import { type Layers, type Mark, type Sketch, stepFrom } from './marks.ts';
import { pathLine } from './path.ts';
import { doorwayMarks, numberMarks, pieceMarks } from './pieces.ts';
import { actorMark, doorMark, gateMark, landmarks, portalMarks, ringAround } from './signs.ts';
import { INK } from './style.ts';

type Builders = Record<string, (sketch: Sketch) => Mark[]>;

/** The marks of one of the level's lists, each standing for its entry. */
export const marksFor = <Entry>(kind: string, entries: Entry[] = [], markOf: (entry: Entry) => Mark | undefined) =>
  entries.flatMap((entry, index): Mark | [] => {
    const mark = markOf(entry);
    return mark ? { ...mark, thing: { kind, index } } : [];
  });

/** A ring of a smaller radius, in pixels, would be hidden by its name. */
const SMALLEST_NAMED = 12;

/** The level itself, from the bottom up. */
export const BASE: Builders = { relief: reliefMarks, pieces: pieceMarks, edges: edgeMarks, doorways: doorwayMarks };

export const OVERLAYS: Builders = {
  abilities: abilityMarks,
  path: (sketch) => [{ line: pathLine(sketch), width: 2.5, color: INK.path }].filter(({ line }) => line.length),
  roads: ({ level: { trails = [], roads }, palette }) => [
    ...trails.map((line) => ({ line, color: INK.path, width: 1.5, isDashed: true })),
    ...marksFor('road', roads, ({ points, kind }) => ({ ...palette.other('road', kind), line: points, width: 3 })),
  ],
  sites: ({ level, palette, scale = Infinity }) =>
    marksFor('site', level.sites, ({ site, at, radius }) => {
      const sign = radius * scale > SMALLEST_NAMED && { at: stepFrom(at, [0, -radius]), label: site, size: 1.3 };
      return { ...palette.area(site, level), ...sign, line: ringAround(at, radius), width: 2.5, title: site };
    }),
  labels: numberMarks,
  doors: (sketch) =>
    marksFor('door', sketch.level.doors, (door) => {
      const link = sketch.level.links[door.link ?? -1];
      // One mark serves both doors of a link.
      return { ...doorMark(sketch, door, link !== undefined), isHidden: link?.to === door.piece };
    }),
  resources: ({ level, palette }) =>
    marksFor('deposit', level.deposits, ({ resource, at, amount }) => {
      const look = palette.other('resource', resource, 'diamond');
      return { ...look, at, size: 1.6, label: `${resource} ${grouped(amount)}` };
    }),
  portals: (sketch) => (sketch.level.portals ?? []).flatMap((portal) => portalMarks(sketch, portal)),
  actors: (sketch) =>
    marksFor('actor', sketch.level.actors, (actor) => {
      if (!isInPlay(actor)) return { at: actor.at, color: INK.faint, isHidden: true, isDetail: true };
      return (actor.opens ?? actor.gives) === undefined && actor.source !== 'portal'
        ? actorMark(sketch, actor)
        : undefined;
    }).concat(landmarks(sketch)),
  locks: (sketch) => [
    ...marksFor('link', sketch.level.links, (link) => gateMark(sketch, link)),
    ...marksFor('actor', sketch.level.actors, (key) =>
      key.opens ? { ...actorMark(sketch, key), label: key.opens } : undefined,
    ),
  ],
};

/** The marks of some layers, or else of all. */
export function layersOf(sketch: Sketch, names?: string[]): Layers {
  const all = { ...BASE, ...OVERLAYS };
  return Object.fromEntries((names ?? Object.keys(all)).map((name) => [name, all[name](sketch)]));
}
