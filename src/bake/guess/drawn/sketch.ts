// A first look at a drawing: its cells, before anything is known of its doors.
import { LevelError } from '../../../core/diagnostics.ts';
import type { Drawing } from '../../../formats/drawing.ts';
import { type ArtObject, type Described, isPaint } from '../../../model/art.ts';
import { glyphIn, GLYPHS } from '../../../model/shape.ts';
import type { Selector } from '../../../schema/drawn.ts';
import type { ShapeKeys } from '../../../schema/piece.ts';
import { type Traced, traceCells } from '../../drawn/cells.ts';
import { footOf } from '../../drawn/regions.ts';
import { type Picked, wordsOf } from '../../drawn/select.ts';
import { Tracing } from '../../drawn/tracing.ts';
import { BakeState } from '../../state.ts';
import { DOOR_WORDS } from '../doors.ts';

export interface DrawingSketch extends Traced {
  drawing: Drawing;
  all: Picked;
  /** For each thing in it, whether it would stand on the ground if the view were from the side. */
  supports: boolean[];
}

export type NameSelector = Omit<Selector, '$at'>;

/** What it reports goes nowhere: the proof meets the same mistakes. */
export function tracingOf(drawing: Drawing, solid: NameSelector[] | undefined, { files }: BakeState): Tracing {
  const state = Object.assign(new BakeState(files), { unsought: ['water', 'harmful', 'breakable'] });
  return new Tracing(drawing, { solid } as ShapeKeys, state);
}

export function sketchRoom(
  drawing: Drawing,
  solid: NameSelector[] | undefined,
  state: BakeState,
): DrawingSketch | undefined {
  const tracing = tracingOf(drawing, solid, state);
  try {
    const traced = traceCells(drawing.name, tracing);
    const isThing = (object: ArtObject) =>
      !tracing.marks.has(object) &&
      !isPaint(object) &&
      !object.points &&
      !DOOR_WORDS.test(wordsOf(`${object.class} ${object.name}`).join(' '));
    const things = tracing.all.objects.filter(({ object }) => isThing(object));
    const supports = things.map(({ object }) => {
      const [x, y] = footOf(object, drawing, 'side').map((at, axis) => at - traced.corner[axis]);
      const [under, over] = [y + 0.3, y - 0.7].map((row) => glyphIn(traced.rows, Math.floor(x), Math.floor(row)));
      return (under === GLYPHS.solid || under === GLYPHS.platform) && over !== GLYPHS.solid;
    });
    return { ...traced, drawing, all: tracing.all, supports };
  } catch (error) {
    if (error instanceof LevelError) return undefined;
    throw error;
  }
}

/** The designer's own words in a drawing: the names of what is drawn, and of its layers and properties. */
export function wordsIn({ all }: DrawingSketch): string[] {
  const layers = [...new Set([...all.objects, ...all.tiles].map(({ layer }) => layer))];
  const things: (Described & { name?: string })[] = [
    ...layers,
    ...all.objects.map(({ object }) => object),
    ...all.tiles.map(({ tile }) => tile.details ?? {}),
  ];
  const ofThing = ({ name, class: className, properties = [] }: (typeof things)[number]) => [
    name,
    className,
    ...properties.flatMap(({ name, value }) =>
      !value ? [] : typeof value === 'string' && !value.includes(' ') ? [name, value] : name,
    ),
  ];
  return [...new Set([...layers.flatMap(({ path }) => path), ...things.flatMap(ofThing)])].filter(Boolean) as string[];
}

/** Every selector of one key that picks something in a drawing. */
export function picksIn({ objects, tiles }: Picked): NameSelector[] {
  const flags = (thing: Described | undefined) =>
    (thing?.properties ?? []).filter(({ value }) => value === true).map(({ name }) => ({ property: name }));
  const picks: NameSelector[] = [
    ...[...tiles, ...objects].map(({ layer }) => ({ layer: layer.path.at(-1) })),
    ...objects.flatMap(({ object }) => [{ class: object.class }, { name: object.name }, ...flags(object)]),
    ...tiles.flatMap(({ tile }) => [{ class: tile.details?.class }, ...flags(tile.details)]),
  ];
  return distinct(picks.filter((pick) => nameIn(pick)));
}

export const nameIn = (pick: NameSelector) => Object.values(pick)[0] as string;

export const distinct = (picks: NameSelector[]) => [
  ...new Map(picks.map((pick) => [JSON.stringify(pick), pick])).values(),
];

const NOUNS: Record<string, string> = { name: 'objects called' };

/** "the layer `Walls` and the class `rock`" */
export const picksText = (picks: NameSelector[]) =>
  picks.map((pick) => `the ${NOUNS[Object.keys(pick)[0]] ?? Object.keys(pick)[0]} \`${nameIn(pick)}\``).join(' and ');
