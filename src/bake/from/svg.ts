// An SVG page is read as a drawing of objects in layers, so that it takes the same selectors as a Tiled map.
import { basename, extname } from 'pathe';
import { filled, rectangle } from '../../core/clip.ts';
import { boundsAround, type Point, type Polygon } from '../../core/geometry.ts';
import { tidy } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { signedArea } from '../../core/polygons.ts';
import { defined, type Drawing, refuse, unlessEmpty } from '../../formats/drawing.ts';
import { type Figure, type Page, SvgFile } from '../../formats/svg-in/read.ts';
import type { ArtObject, ObjectLayer, Property } from '../../model/art.ts';
import { pieceOfDrawing } from '../drawn/piece.ts';
import { isSelector, regionsOfObjects } from '../drawn/rock.ts';
import { everythingIn, type PickedObject, select } from '../drawn/select.ts';
import type { Reader } from '../reader.ts';
import type { Selector } from '../schema/drawn.ts';
import type { ShapeKeys } from '../schema/piece.ts';

/** The layer that stands in for each key that the recipe leaves out. */
const LAYERS = { air: 'air', platform: 'platforms', ladder: 'ladders', hazard: 'hazards', doors: 'doors', sockets: 'sockets', boundary: 'boundary' } as const; // prettier-ignore
const ACTORS = 'actors';
const ROCK = 'rock';

/** `data-door-type="wide"` is the property `doorType`. */
const propertiesOf = (attributes: Record<string, string>) =>
  Object.entries(attributes).flatMap(([key, text]): Property[] => {
    if (!key.startsWith('data-')) return [];
    const name = key.slice(5).replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    if (text === 'true' || text === 'false') return [{ name, type: 'bool', value: text === 'true' }];
    return [
      /^-?\d+(\.\d+)?$/.test(text)
        ? { name, type: 'float', value: Number(text) }
        : { name, type: 'string', value: text },
    ];
  });

/** An object has one outline. For a path of several, these stand for it where each of them counts. */
const subpathsOf = new WeakMap<ArtObject, () => ArtObject[]>();

function objectOf(figure: Figure, id: number, [left, top]: Point): ArtObject {
  const { element, line, rule, isLine } = figure;
  const rings = figure.rings.map((ring): Polygon => ring.map(([x, y]) => [x - left, y - top]));
  const { min, max } = boundsAround(rings.flat());
  const [outline] = rings.toSorted((a, b) => Math.abs(signedArea(b)) - Math.abs(signedArea(a)));
  const size: Point = [max[0] - min[0], max[1] - min[1]];
  // A rectangle may have round corners, but a notch in a path is meant.
  const isBox =
    !isLine && Math.abs(signedArea(outline)) > (element.name === 'rect' ? 0.95 : 0.9999) * size[0] * size[1];
  const isRound = element.name === 'circle' || element.name === 'ellipse';
  const object = defined<ArtObject>({
    id,
    line,
    name: element.attributes['inkscape:label'],
    class: element.attributes['data-class'],
    properties: unlessEmpty(propertiesOf(element.attributes).filter(({ name }) => name !== 'class')),
    rotation: 0,
    ...(isBox || isRound
      ? { shape: isRound ? 'ellipse' : 'rectangle', at: [min[0], min[1]], size }
      : { shape: isLine ? 'polyline' : 'polygon', at: [0, 0], size: [0, 0], points: outline }),
  });
  regionsOfObjects.set(object, filled(rings, rule));
  if (rings.length > 1)
    subpathsOf.set(object, () => figure.rings.map((ring) => objectOf({ ...figure, rings: [ring] }, id, [left, top])));
  return object;
}

function drawingOf(file: string, name: string, page: Page, figures: Figure[]): Drawing {
  const size = page.size.map(Math.round) as Point;
  if (page.size.some((length, axis) => !size[axis] || Math.abs(length - size[axis]) > 0.02)) {
    const message = `the page of \`${name}\` is ${page.size.map((length) => Number(length.toFixed(2))).join('×')} cells`;
    refuse(
      'bad-page',
      message,
      { file },
      'make it a whole number of cells, or say how large one is, such as `cell: 10mm`',
    );
  }
  const layers = new Map<string, ObjectLayer>();
  figures.forEach((figure, i) => {
    const { path, inHiddenLayer } = figure;
    const layer = (): ObjectLayer => ({
      kind: 'objects',
      path: path.length ? path : [''],
      opacity: 1,
      hidden: inHiddenLayer || undefined,
      objects: [],
    });
    entryOf(layers, JSON.stringify([path, inHiddenLayer]), layer).objects.push(objectOf(figure, i + 1, page.corner));
  });
  const properties = propertiesOf(page.attributes);
  return { editor: 'tiled', file, name, size, cell: [1, 1], tilesets: [], layers: [...layers.values()], properties };
}

/** A platform or ladder is drawn thin, and would cover the centre of no cell. */
function thicken(object: ArtObject): void {
  const { min, max } = boundsAround(
    object.points ?? [object.at, object.at.map((value, axis) => value + object.size[axis])],
  );
  if (max[0] - min[0] >= 1 && max[1] - min[1] >= 1) return;
  const [left, top] = [Math.floor((min[0] + max[0]) / 2), Math.round(tidy(min[1]))];
  const across = max[0] - min[0] < 1 ? [left, left + 1] : [min[0], max[0]];
  const down = max[1] - min[1] < 1 ? [top, top + 1] : [min[1], max[1]];
  Object.assign(object, { shape: 'polygon', at: [0, 0], points: rectangle(across[0], down[0], across[1], down[1]) });
}

/** Fills in the keys from the names of layers, and leaves only the objects that one of them picks. */
function interpret(drawing: Drawing, given: ShapeKeys): ShapeKeys {
  let all = everythingIn(drawing);
  const pick = (rules: unknown) =>
    [rules ?? []]
      .flat()
      .filter(isSelector)
      .filter((rule) => !('at' in rule || 'anywhere' in rule))
      .flatMap((rule) => select(all, rule, drawing).objects);
  const layer = (name: string): Selector[] | undefined =>
    pick({ layer: name }).length ? [{ layer: name }] : undefined;
  const named = Object.fromEntries(Object.entries(LAYERS).map(([key, name]) => [key, layer(name)]));
  const keys = {
    ...named,
    boundary: named.boundary?.[0] ?? 'map',
    doors: named.doors ?? ['openings'],
    ...defined(given),
  } as ShapeKeys;
  const marks = new Set(
    [keys.platform, keys.ladder, keys.hazard, keys.doors].flatMap(pick).map(({ object }) => object),
  );
  for (const each of drawing.layers as ObjectLayer[])
    each.objects = each.objects.flatMap((object) => (marks.has(object) && subpathsOf.get(object)?.()) || object);
  all = everythingIn(drawing);
  for (const { object } of [keys.platform, keys.ladder, keys.hazard].flatMap(pick)) thicken(object);

  const rock = given.rock ?? given.solid ?? layer(ROCK);
  const uses = [...Object.keys(LAYERS).map((key) => keys[key as keyof typeof LAYERS]), rock, { layer: ACTORS }];
  const used = new Set<PickedObject>(uses.flatMap(pick));
  const loose = all.objects.filter((each) => !used.has(each) && !each.layer.hidden).map(({ object }) => object);
  const kept = new Set([...used].map(({ object }) => object));
  for (const each of drawing.layers as ObjectLayer[]) each.objects = each.objects.filter((object) => kept.has(object));
  // With no layer of rock, all that shows and is nothing else is rock.
  if (!rock) drawing.layers.push({ kind: 'objects', path: [ROCK], opacity: 1, objects: loose });
  return { ...keys, rock: rock as ShapeKeys['rock'], solid: [] };
}

/** A piece for each page. */
export const readSvgPieces: Reader = async ({ path, bytes, keys }, baking) => {
  const { pages, figures } = new SvgFile(bytes, path, keys.cell ?? 1, baking.report);
  const stem = basename(path, extname(path));
  const pieces = [];
  for (const [i, page] of pages.entries()) {
    const isOnPage = ({ rings }: Figure) => {
      const { min, max } = boundsAround(rings.flat());
      return [0, 1].every(
        (axis) => Math.abs(min[axis] + max[axis] - 2 * page.corner[axis] - page.size[axis]) <= page.size[axis] + 0.1,
      );
    };
    const isAlone = pages.length === 1;
    const drawing = drawingOf(
      path,
      isAlone ? stem : (page.label ?? `${stem}-${i + 1}`),
      page,
      isAlone ? figures : figures.filter(isOnPage),
    );
    const piece = await pieceOfDrawing(drawing, interpret(drawing, keys), baking);
    delete piece.shape.art;
    pieces.push(piece);
  }
  return pieces;
};
