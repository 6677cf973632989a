// The figures of an SVG page as the objects of a drawing.
import { boundsAround, type Point, type Polygon, rectangle, signedArea } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import { defined, unlessEmpty } from '../../formats/drawing.ts';
import type { Page } from '../../formats/svg-in/pages.ts';
import type { Figure } from '../../formats/svg-in/read.ts';
import type { ArtObject, Property } from '../../model/art.ts';

/** `data-door-type="wide"` is the property `doorType`. */
export const propertiesIn = (attributes: Record<string, string>) =>
  Object.entries(attributes).flatMap(([key, text]): Property[] => {
    if (!key.startsWith('data-') || key === 'data-class') return [];
    const name = key.slice(5).replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    if (text === 'true' || text === 'false') return [{ name, type: 'bool', value: text === 'true' }];
    const isNumber = /^-?\d+(\.\d+)?$/.test(text);
    return [isNumber ? { name, type: 'float', value: Number(text) } : { name, type: 'string', value: text }];
  });

/** Those that reach onto a page, from its corner. */
export function figuresOn({ corner, size }: Page, figures: Figure[]): Figure[] {
  const moved = (rings: Polygon[]) =>
    rings.map((ring): Polygon => ring.map(([x, y]) => [x - corner[0], y - corner[1]]));
  return figures.flatMap((figure) => {
    const rings = moved(figure.rings);
    const { min, max } = boundsAround(rings.flat());
    // A line may lie along an edge. An area that only touches it is the neighbour's.
    const reach = figure.isLine ? 0.05 : -0.001;
    const isOn = [0, 1].every((axis) => max[axis] >= -reach && min[axis] <= size[axis] + reach);
    return isOn ? { ...figure, rings, region: () => moved(figure.region()) } : [];
  });
}

/** An object has one outline: the largest. */
export function objectOf({ kind, line, thing, rings, isLine }: Figure, id: number): ArtObject {
  const { min, max } = boundsAround(rings.flat());
  const [outline] = rings.toSorted((a, b) => Math.abs(signedArea(b)) - Math.abs(signedArea(a)));
  const size: Point = [max[0] - min[0], max[1] - min[1]];
  const share = Math.abs(signedArea(outline)) / (size[0] * size[1]);
  // A rectangle may have round corners, but a notch in a path is meant.
  const isBox = !isLine && share > (kind === 'rect' ? 0.95 : 0.9999);
  // One that is tilted fills less of its box.
  const isRound = !isLine && (kind === 'circle' || (kind === 'ellipse' && share > 0.7));
  return defined<ArtObject>({
    id,
    line,
    name: thing?.name,
    class: thing?.attributes['data-class'],
    properties: unlessEmpty(propertiesIn(thing?.attributes ?? {})),
    rotation: 0,
    ...(isBox || isRound
      ? { shape: isRound ? 'ellipse' : 'rectangle', at: [min[0], min[1]], size }
      : { shape: isLine ? 'polyline' : 'polygon', at: [0, 0], size: [0, 0], points: outline }),
  });
}

/** For where each part of a combined path counts by itself. */
export const subpathsOf = (figure: Figure): Figure[] => figure.rings.map((ring) => ({ ...figure, rings: [ring] }));

/** For where all the shapes of a labelled group are one thing, as large as they are together. */
export function joined(figures: Figure[]): Figure[] {
  const things = new Map<object, Figure[]>();
  for (const figure of figures) entryOf(things, figure.thing ?? figure, () => []).push(figure);
  return [...things.values()].map((parts) => {
    const rings = parts.flatMap((part) => part.rings);
    if (rings.length === 1) return parts[0];
    const { min, max } = boundsAround(rings.flat());
    return { ...parts[0], kind: 'rect', isLine: false, rings: [rectangle(min[0], min[1], max[0], max[1])] };
  });
}
