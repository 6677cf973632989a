import { filled, type Rings, within } from '../../core/clip.ts';
import { type Polygon, signedArea } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import { grouped } from '../../core/words.ts';
import { LIMITS } from '../../model/limits.ts';
import { refuse, refuseNesting } from '../refuse.ts';
import { refuseTangles } from '../tangles.ts';
import { type Tag, tagsIn } from '../xml.ts';
import { svgDocumentOf, type SvgDocument } from './document.ts';
import { flattenPath, MOST_ROCK_POINTS } from './flatten.ts';
import { type Affine, composeAffine, parseTransform, translation } from './matrix.ts';
import { pathDataOf, pixelsOf, styleOf } from './outlines.ts';
import { pagesOf } from './pages.ts';
import { CLIP_LOSS, type Loss, lossesOn, lossOfElement, lossOfSheet } from './unread.ts';

/** Where in a file something is. */
export interface InLayer {
  /** The labels of its layers and groups, from the outermost. */
  path: string[];
  isHidden: boolean;
}

/** A shape, group or clone that has a label or data. The figures of a group share one. */
export interface Thing {
  name?: string;
  attributes: Record<string, string>;
}

/** One shape of a file, in cells. */
export interface Figure extends InLayer {
  /** Of its element, such as `rect`. */
  kind: string;
  line: number;
  thing?: Thing;
  rings: Polygon[];
  /** Worked out only for rock and clips, since a sketch or a traced photograph would take long. */
  region(): Rings;
  /** It is open and has no fill, so it encloses nothing. */
  isLine: boolean;
  stroke: number;
}

export interface Unread extends InLayer {
  line: number;
  loss: Loss;
}

const INHERITED = ['fill', 'fill-rule', 'clip-rule', 'stroke', 'stroke-width', 'visibility'] as const;

/** What an element takes from those around it. */
interface Context extends InLayer {
  matrix: Affine;
  style: Partial<Record<(typeof INHERITED)[number], string>>;
  clip?: Rings;
  thing?: Thing;
  /** The clone that stands for this element, or for one around it. */
  clone?: Tag;
  /** Within a clip, figures go here. */
  clipFigures?: Figure[];
  depth: number;
}

/** Of one file, with every clone counted. */
const MOST = { elements: 100_000, points: 1_000_000 };

const GROUPS = ['svg', 'g', 'a', 'switch'];

/** Inkscape keeps the operand of a live boolean operation in the drawing, and hides it by this filter. */
const OPERAND_FILTER = '#selectable_hidder_filter';

const labelOf = (tag: Tag) => tag.attributes['inkscape:label'] ?? tagsIn(tag, 'title')[0]?.text.trim();
const linkIn = (tag: Tag, property: string) => /#[^'")\s]+/.exec(styleOf(tag, property) ?? '')?.[0];

const isStraight = (ring: Polygon) =>
  ring.slice(2).every((point, i) => Math.abs(signedArea([ring[0], ring[i + 1], point])) < 1e-9);

function thingOf(tag: Tag, parent: Tag, outer: Thing | undefined): Thing | undefined {
  const name = labelOf(tag);
  const attributes = Object.fromEntries(Object.entries(tag.attributes).filter(([key]) => key.startsWith('data-')));
  if (name === undefined && !Object.keys(attributes).length) return outer;
  // A clone has the name and data of its original, under its own.
  const clone = parent.name === 'use' ? thingOf(parent, tag, undefined) : undefined;
  return { name: clone?.name ?? name, attributes: { ...attributes, ...clone?.attributes } };
}

class Reading {
  readonly figures: Figure[] = [];
  readonly unread: Unread[] = [];
  private readonly count = { elements: 0, points: 0 };
  private readonly document: SvgDocument;

  constructor(document: SvgDocument) {
    this.document = document;
  }

  private placeOf = ({ line }: Tag) => ({ file: this.document.file, line });

  lose(loss: Loss | undefined, { line }: Tag, { path, isHidden }: InLayer): void {
    if (loss) this.unread.push({ loss, line, path, isHidden });
  }

  private spend(what: keyof typeof MOST, amount: number, tag: Tag): void {
    if ((this.count[what] += amount) <= MOST[what]) return;
    const message = `\`${this.document.file}\` has more than ${grouped(MOST[what])} ${what}`;
    refuse('too-large', message, this.placeOf(tag), 'simplify it, or split it');
  }

  /** A group is visited as one if it is `linked`, as a symbol or clip is. */
  visit(tag: Tag, parent: Tag, outer: Context, linked = false): void {
    const { name, attributes } = tag;
    const data = pathDataOf(tag);
    const isGroup = GROUPS.includes(name) || (linked && (name === 'symbol' || name === 'clipPath'));
    const isLayer = isGroup && (attributes['inkscape:groupmode'] === 'layer' || outer.depth === 1);
    if (styleOf(tag, 'display') === 'none' && !isLayer) return;
    if (linkIn(tag, 'filter') === OPERAND_FILTER) return;
    this.spend('elements', 1, tag);
    if (data === undefined && !isGroup && name !== 'use') return this.lose(lossOfElement(tag), tag, outer);
    if (outer.depth > LIMITS.nesting) refuseNesting(this.placeOf(tag));

    const label = labelOf(tag) ?? (isLayer ? attributes.id : undefined);
    const context: Context = {
      ...outer,
      matrix: composeAffine(outer.matrix, this.transformOf(tag, outer.depth)),
      style: Object.fromEntries(INHERITED.map((key) => [key, styleOf(tag, key) ?? outer.style[key]])),
      path: isGroup && label && outer.depth ? [...outer.path, label] : outer.path,
      isHidden: outer.isHidden || styleOf(tag, 'display') === 'none',
      thing: isLayer || !outer.depth ? undefined : thingOf(tag, parent, outer.thing),
      depth: outer.depth + 1,
    };
    context.clip = this.clipOf(tag, context);
    if (outer.depth) for (const loss of lossesOn(tag, data !== undefined)) this.lose(loss, tag, context);

    if (isGroup) for (const child of tag.children) this.visit(child, tag, context);
    else if (name === 'use') this.visit(this.originalOf(tag), tag, { ...context, clone: outer.clone ?? tag }, true);
    else if ((context.style.visibility ?? 'visible') === 'visible') this.addFigure(tag, data!, context);
  }

  private transformOf(tag: Tag, depth: number): Affine {
    const { transform, x, y } = tag.attributes;
    const help = 'remove it, and move the shape again';
    const own =
      parseTransform(transform) ??
      refuse('bad-transform', `the transform \`${transform}\` cannot be read`, this.placeOf(tag), help);
    const isMoved = tag.name === 'use' || (tag.name === 'svg' && depth > 0);
    return isMoved ? composeAffine(own, translation(pixelsOf(x) ?? 0, pixelsOf(y) ?? 0)) : own;
  }

  private originalOf(clone: Tag): Tag {
    const { href } = clone.attributes;
    const message = `a clone stands for \`${href}\`, which is not in this file`;
    const help = 'unlink the clone, or delete it';
    return this.document.byId.get(href) ?? refuse('bad-file', message, this.placeOf(clone), help);
  }

  /** What its own clip, and those around it, leave of an element. */
  private clipOf(tag: Tag, context: Context): Rings | undefined {
    const link = linkIn(tag, 'clip-path');
    const clip = this.document.byId.get(link ?? '');
    if (clip?.name !== 'clipPath' || clip.attributes.clipPathUnits === 'objectBoundingBox') {
      if ((styleOf(tag, 'clip-path') ?? 'none') !== 'none') this.lose(CLIP_LOSS, tag, context);
      return context.clip;
    }
    const clipFigures: Figure[] = [];
    this.visit(clip, tag, { ...context, style: {}, clipFigures }, true);
    return filled(clipFigures.flatMap(({ region }) => region()));
  }

  private addFigure(tag: Tag, data: string, context: Context): void {
    const { matrix, style, clip, clipFigures, path, isHidden, thing, clone = tag } = context;
    const drawn = flattenPath(data, matrix);
    if (typeof drawn === 'string')
      refuse('bad-path', `a path cannot be read: ${drawn}`, this.placeOf(tag), 'draw it again');
    const points = drawn.flat();
    this.spend('points', points.length + sum(clip?.map(({ length }) => length) ?? []), clone);
    if (!points.every(([x, y]) => Math.max(Math.abs(x), Math.abs(y)) <= LIMITS.coordinate)) {
      const message = `a shape lies more than ${grouped(LIMITS.coordinate)} cells away`;
      refuse('too-large', message, this.placeOf(clone), 'move it onto the page');
    }
    const rule = style[clipFigures ? 'clip-rule' : 'fill-rule'] === 'evenodd' ? 'evenodd' : 'nonzero';
    const region = () => {
      if (points.length > MOST_ROCK_POINTS) {
        const message = `a shape has ${grouped(points.length)} points, and rock may have ${grouped(MOST_ROCK_POINTS)}`;
        refuse('too-large', message, this.placeOf(clone), 'use Path > Simplify');
      }
      refuseTangles(drawn, this.placeOf(clone));
      return clip ? within(filled(drawn, rule), clip) : filled(drawn, rule);
    };
    const isLine = drawn.every(isStraight) || (style.fill === 'none' && !/z/i.test(data));
    if (clip && isLine) this.lose(CLIP_LOSS, tag, context);
    const rings = clip && !isLine ? region() : drawn;
    if (!rings.length) return;
    const scale = Math.sqrt(Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]));
    const stroke = (style.stroke ?? 'none') === 'none' ? 0 : (pixelsOf(style['stroke-width']) ?? 1) * scale;
    const figure = { kind: clip ? 'path' : tag.name, line: clone.line, path, isHidden, thing };
    (clipFigures ?? this.figures).push({ ...figure, rings, region, isLine, stroke });
  }
}

/** `cell` is the side of a cell: a length such as `5mm`, or a number in the unit of the page's width. */
export function readSvg(bytes: Uint8Array, file: string, cell: string | number) {
  const document = svgDocumentOf(bytes, file);
  const { root } = document;
  const { pages, matrix } = pagesOf(document, cell);
  const reading = new Reading(document);
  const top = { matrix, style: {}, path: [], isHidden: false, depth: 0 };
  for (const sheet of [root, ...tagsIn(root, 'defs')].flatMap((holder) => tagsIn(holder, 'style')))
    reading.lose(lossOfSheet(sheet), sheet, top);
  reading.visit(root, root, top);
  return { pages, figures: reading.figures, unread: reading.unread };
}
