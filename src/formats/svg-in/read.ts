import { XmlElement } from '@rgrove/parse-xml';
import { type Diagnostic, type Place, warning } from '../../core/diagnostics.ts';
import type { Point, Polygon } from '../../core/geometry.ts';
import { grouped } from '../../core/words.ts';
import { LIMITS } from '../../model/limits.ts';
import { refuse, refuseNesting } from '../drawing.ts';
import { textOf } from '../text.ts';
import { xmlOf } from '../xml.ts';
import { flattenPath } from './flatten.ts';
import { applyMatrix, type Matrix, multiply, numbersIn, parseTransform, translation } from './matrix.ts';
import { lengthOf, pathDataOf, pixelsOf, styleOf } from './outlines.ts';

/** One shape of a file, in cells. */
export interface Figure {
  element: XmlElement;
  line: number;
  /** The labels of its layers and groups, from the outermost. */
  path: string[];
  rings: Polygon[];
  rule: 'nonzero' | 'evenodd';
  /** It is open and has no fill, so it encloses nothing. */
  isLine: boolean;
  inHiddenLayer: boolean;
}

export interface Page {
  label?: string;
  attributes: Record<string, string>;
  corner: Point;
  size: Point;
}

/** What an element takes from those around it. */
type Context = Pick<Figure, 'path' | 'rule' | 'inHiddenLayer'> & {
  matrix: Matrix;
  fill?: string;
  visibility?: string;
  depth: number;
};

/** Of one file, with every clone counted. */
const MOST_ELEMENTS = 100_000;
const MOST_POINTS = 1_000_000;

const GROUPS = new Set(['svg', 'g', 'a', 'switch']);
const childrenOf = (element: XmlElement) => element.children.filter((child) => child instanceof XmlElement);

function parse(text: string, file: string): XmlElement {
  const root = xmlOf(text, file, 'save it again from Inkscape');
  if (root.name === 'svg') return root;
  return refuse('bad-file', `\`${file}\` is no SVG drawing`, { file }, 'save it again from Inkscape');
}

export class SvgFile {
  readonly figures: Figure[] = [];
  readonly pages: Page[];
  private readonly file: string;
  private readonly report: (diagnostic: Diagnostic) => void;
  private readonly lines = new Map<XmlElement, number>();
  private readonly byId = new Map<string, XmlElement>();
  private readonly count = { elements: 0, points: 0 };

  /** `cell` is the side of a cell: a length such as `5mm`, or a number in the unit of the page's width. */
  constructor(bytes: Uint8Array, file: string, cell: string | number, report: (diagnostic: Diagnostic) => void) {
    [this.file, this.report] = [file, report];
    const text = textOf(bytes, file);
    const root = parse(text, file);
    this.index(root, text);
    const { matrix, size } = this.measure(root, cell);
    this.visit(root, { matrix, path: [], rule: 'nonzero', inHiddenLayer: false, depth: 0 });
    // Inkscape has written pages in two ways: as its own element, and as a `view` among the definitions.
    const own = [...this.lines.keys()].filter(({ name }) => name === 'inkscape:page');
    const definitions = childrenOf(root).flatMap((child) => (child.name === 'defs' ? childrenOf(child) : []));
    const pages = own.length ? own : definitions.filter(({ name }) => name === 'view');
    this.pages = pages.map(({ attributes }): Page => {
      const box = numbersIn(attributes.viewBox);
      const [x, y, width, height] = ['x', 'y', 'width', 'height'].map(
        (key, i) => box[i] ?? Number(attributes[key] ?? 0),
      );
      // Pages are in user units, from the corner of the first.
      const scale = matrix.with(4, 0).with(5, 0);
      const [corner, size] = [applyMatrix(scale, [x, y]), applyMatrix(scale, [width, height])];
      return { label: attributes['inkscape:label'], attributes: { ...root.attributes, ...attributes }, corner, size };
    });
    if (pages.length < 2) this.pages = [{ attributes: root.attributes, corner: [0, 0], size }];
  }

  private placeOf = (element: XmlElement): Place => ({ file: this.file, line: this.lines.get(element) });

  private index(root: XmlElement, text: string): void {
    let [line, counted] = [1, 0];
    const note = (element: XmlElement, depth: number) => {
      for (; counted < element.start; counted++) if (text[counted] === '\n') line++;
      if (depth > LIMITS.nesting) refuseNesting({ file: this.file, line });
      this.lines.set(element, line);
      if (element.attributes.id) this.byId.set(`#${element.attributes.id}`, element);
      for (const child of childrenOf(element)) note(child, depth + 1);
    };
    note(root, 0);
  }

  /** The page's size in cells, and the way from user units to cells. */
  private measure(root: XmlElement, cell: string | number): { matrix: Matrix; size: Point } {
    const { width, height, viewBox, preserveAspectRatio: ratio = '' } = root.attributes;
    const box = numbersIn(viewBox);
    const side = typeof cell === 'number' ? cell * (lengthOf(width)?.[1] ?? 1) : pixelsOf(cell)!;
    const size = [width, height].map((length, axis) => (pixelsOf(length) ?? box[2 + axis]) / side) as Point;
    if (!size.every((length) => length > 0) || box.slice(2).some((length) => length <= 0))
      refuse(
        'bad-file',
        `\`${this.file}\` has no page size`,
        this.placeOf(root),
        'set one in File > Document Properties',
      );
    if (box.length < 4) return { matrix: [1 / side, 0, 0, 1 / side, 0, 0], size };
    const stretched = size.map((length, axis) => length / box[2 + axis]);
    const even = ratio.includes('slice') ? Math.max(...stretched) : Math.min(...stretched);
    const [across, down] = ratio.includes('none') ? stretched : [even, even];
    const align = ['x', 'Y'].map((axis) => (ratio.includes(`${axis}Min`) ? 0 : ratio.includes(`${axis}Max`) ? 1 : 0.5));
    const shift = [across, down].map(
      (scale, axis) => (size[axis] - box[2 + axis] * scale) * align[axis] - box[axis] * scale,
    );
    return { matrix: [across, 0, 0, down, ...shift], size };
  }

  private spend(what: 'elements' | 'points', amount: number, most: number, element: XmlElement): void {
    if ((this.count[what] += amount) > most)
      refuse(
        'too-large',
        `\`${this.file}\` has more than ${grouped(most)} ${what}`,
        this.placeOf(element),
        'simplify it, or split it',
      );
  }

  private visit(element: XmlElement, outer: Context, clone?: XmlElement): void {
    const { name, attributes } = element;
    const data = pathDataOf(element);
    const isGroup = GROUPS.has(name) || (name === 'symbol' && clone !== undefined);
    const isHidden = styleOf(element, 'display') === 'none';
    if (
      (data === undefined && !isGroup && name !== 'use') ||
      (isHidden && attributes['inkscape:groupmode'] !== 'layer')
    )
      return;
    const place = this.placeOf(element);
    this.spend('elements', 1, MOST_ELEMENTS, element);
    if (outer.depth > LIMITS.nesting) refuseNesting(place);
    const own =
      parseTransform(attributes.transform) ??
      refuse(
        'bad-transform',
        `the transform \`${attributes.transform}\` cannot be read`,
        place,
        'remove it, and move the shape again',
      );
    const shift =
      name === 'use' || (name === 'svg' && outer.depth)
        ? ['x', 'y'].map((key) => pixelsOf(attributes[key]) ?? 0)
        : [0, 0];
    const label = attributes['inkscape:label'] ?? (outer.depth === 1 ? attributes.id : undefined);
    const context: Context = {
      matrix: multiply(multiply(outer.matrix, own), translation(shift[0], shift[1])),
      path: isGroup && label ? [...outer.path, label] : outer.path,
      rule: (styleOf(element, 'fill-rule') ?? outer.rule) === 'evenodd' ? 'evenodd' : 'nonzero',
      fill: styleOf(element, 'fill') ?? outer.fill,
      visibility: styleOf(element, 'visibility') ?? outer.visibility,
      inHiddenLayer: outer.inHiddenLayer || isHidden,
      depth: outer.depth + 1,
    };
    this.warnOfEffects(element, outer.depth);
    if (isGroup) for (const child of childrenOf(element)) this.visit(child, context);
    else if (name === 'use') this.visit(this.originalOf(element), context, clone ?? element);
    else if ((context.visibility ?? 'visible') === 'visible') this.addFigure(element, clone ?? element, data!, context);
  }

  private originalOf(clone: XmlElement): XmlElement {
    const link = clone.attributes.href ?? clone.attributes['xlink:href'];
    const help = 'unlink the clone, or delete it';
    return (
      this.byId.get(link) ??
      refuse('bad-file', `a clone stands for \`${link}\`, which is not in this file`, this.placeOf(clone), help)
    );
  }

  private warnOfEffects(element: XmlElement, depth: number): void {
    const effect =
      depth && element.attributes.viewBox
        ? 'viewBox'
        : ['clip-path', 'mask'].find((key) => (styleOf(element, key) ?? 'none') !== 'none');
    const help = 'cut the shape itself, with Path > Intersection, or unlink it';
    if (effect)
      this.report(
        warning('svg-effect', `a shape is read without its \`${effect}\``, { ...this.placeOf(element), help }),
      );
  }

  /** A clone has the shape of its original, and its own name and data. */
  private addFigure(
    shape: XmlElement,
    element: XmlElement,
    data: string,
    { matrix, path, rule, fill, inHiddenLayer }: Context,
  ): void {
    const rings = flattenPath(data, matrix);
    if (typeof rings === 'string')
      refuse('bad-path', `a path cannot be read: ${rings}`, this.placeOf(shape), 'draw it again');
    const points = rings.flat();
    this.spend('points', points.length, MOST_POINTS, element);
    if (!points.flat().every((value) => Math.abs(value) <= LIMITS.coordinate))
      refuse(
        'too-large',
        `a shape lies more than ${grouped(LIMITS.coordinate)} cells away`,
        this.placeOf(element),
        'move it onto the page',
      );
    const isLine = points.length < 3 || (fill === 'none' && !/z/i.test(data));
    if (points.length)
      this.figures.push({ element, line: this.lines.get(element)!, path, rings, rule, isLine, inHiddenLayer });
  }
}
