// An SVG page is read as a drawing of objects in layers, so that it takes the same selectors as a Tiled map.
import { basename, extname } from 'pathe';
import type { Point } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import { defined, type Drawing, unlessEmpty } from '../../formats/drawing.ts';
import { refuse } from '../../formats/refuse.ts';
import type { Page } from '../../formats/svg-in/pages.ts';
import { type Figure, readSvg } from '../../formats/svg-in/read.ts';
import type { ArtObject, ObjectLayer } from '../../model/art.ts';
import { isSelector, type Selector } from '../../schema/drawn.ts';
import type { ShapeKeys } from '../../schema/piece.ts';
import { pieceOfDrawing } from '../drawn/piece.ts';
import { regionsOfObjects } from '../drawn/rock.ts';
import { everythingIn, select } from '../drawn/select.ts';
import type { Baking, Reader } from '../reader.ts';
import { figuresOn, joined, objectOf, propertiesIn, subpathsOf } from '../svg/objects.ts';
import { LAYERS, type Sorted, warningsOf } from '../svg/warnings.ts';

function sizeOf(page: Page, name: string, file: string): Point {
  const size = page.size.map(Math.round) as Point;
  if (page.size.every((length, axis) => size[axis] && Math.abs(length - size[axis]) <= 0.02)) return size;
  const message = `the page of \`${name}\` is ${page.size.map((length) => Number(length.toFixed(2))).join('×')} cells`;
  const help = 'make it a whole number of cells, or say how large one is, such as `cell: 10mm`';
  refuse('bad-page', message, { file }, help);
}

/** The objects are numbered from 1, in the order of the figures. */
function withFigures(drawing: Drawing, figures: Figure[]): Drawing {
  const layers = new Map<string, ObjectLayer>();
  figures.forEach((figure, i) => {
    const path = figure.path.length ? figure.path : [''];
    const layer = (): ObjectLayer => ({ kind: 'objects', path, opacity: 1, objects: [] });
    const object: ArtObject = objectOf(figure, i + 1);
    regionsOfObjects.set(object, figure.region);
    entryOf(layers, JSON.stringify(path), layer).objects.push(object);
  });
  return { ...drawing, layers: [...layers.values()] };
}

/** Fills in the keys that the recipe leaves out from the names of layers, and finds what each figure is for. */
function sortOut(
  blank: Drawing,
  figures: Figure[],
  given: ShapeKeys,
  { unsought }: Baking,
): Sorted & { keys: ShapeKeys; read: Figure[] } {
  const drawing = withFigures(blank, figures);
  const all = everythingIn(drawing);
  const pickedBy = (...rules: unknown[]) =>
    new Set(
      rules
        .flat()
        .filter(isSelector)
        .flatMap((rule) => select(all, rule, drawing).objects.map(({ object }) => figures[object.id - 1])),
    );
  const named = Object.fromEntries(
    Object.entries(LAYERS).map(([key, names]): [string, Selector[] | undefined] => [
      key,
      unsought.includes(key)
        ? undefined
        : unlessEmpty(names.map((layer) => ({ layer })).filter((rule) => pickedBy(rule).size)),
    ]),
  );
  const { actors, ...defaults } = named;
  const keys = {
    ...defaults,
    platform: named.platform ?? [],
    ladder: named.ladder ?? [],
    hazard: named.hazard ?? [],
    water: named.water ?? [],
    harmful: named.harmful ?? [],
    breakable: named.breakable ?? [],
    boundary: named.boundary?.[0] ?? 'map',
    doors: named.doors ?? ['openings'],
    ...defined(given),
    rock: given.rock || given.solid ? [...(given.rock ?? []), ...(given.solid ?? [])] : named.rock,
    solid: [],
  } as ShapeKeys;

  const marks = pickedBy(keys.platform, keys.ladder, keys.hazard, keys.water, keys.harmful, keys.breakable, keys.doors);
  const things = pickedBy(keys.sockets, actors);
  const areas = pickedBy(keys.rock, keys.air, keys.boundary);
  const isUsed = (figure: Figure) => marks.has(figure) || things.has(figure) || areas.has(figure);
  const rest = figures.filter((figure) => !isUsed(figure) && !figure.isHidden);
  // With no layer of rock, all that shows and is nothing else is rock.
  const [loose, ignored] = keys.rock ? [[], rest] : [rest, []];
  const read = [
    ...[...marks].flatMap(subpathsOf),
    ...joined([...things].filter((figure) => !marks.has(figure))),
    ...[...areas].filter((figure) => !marks.has(figure) && !things.has(figure)),
    ...loose.map((figure) => ({ ...figure, path: ['rock'] })),
  ];
  return { keys, read, loose, ignored, rock: [...pickedBy(keys.rock, keys.air), ...loose] };
}

/** A piece for each page. */
export const readSvgPieces: Reader = async ({ path: file, bytes, keys: given }, baking) => {
  const { pages, figures, unread } = readSvg(bytes, file, given.cell ?? 1);
  const stem = basename(file, extname(file));
  const pieces = [];
  for (const [i, page] of pages.entries()) {
    const name = pages.length === 1 ? stem : (page.label ?? `${stem}-${i + 1}`);
    const [size, properties] = [sizeOf(page, name, file), propertiesIn(page.attributes)];
    const blank: Drawing = { editor: 'tiled', file, name, size, cell: [1, 1], tilesets: [], layers: [], properties };
    const onPage = pages.length === 1 ? figures : figuresOn(page, figures);
    const { keys, read, ...sorted } = sortOut(blank, onPage, given, baking);
    warningsOf(file, sorted, read, unread).forEach(baking.report);
    const piece = await pieceOfDrawing(withFigures(blank, read), keys, baking);
    delete piece.shape.art;
    pieces.push(piece);
  }
  return pieces;
};
