import type { Point } from '../../core/geometry.ts';
import { refuse } from '../refuse.ts';
import { type Tag, tagsIn } from '../xml.ts';
import type { SvgDocument } from './document.ts';
import { applyMatrix, type Affine, numbersIn } from './matrix.ts';
import { lengthOf, pixelsOf } from './outlines.ts';

export interface Page {
  label?: string;
  attributes: Record<string, string>;
  /** In cells. */
  corner: Point;
  size: Point;
}

/** The way from the user units of an element with a `viewBox` to a viewport of this size. */
function fitted({ attributes }: Tag, size: Point): Affine {
  const { viewBox, preserveAspectRatio: ratio = '' } = attributes;
  const box = numbersIn(viewBox);
  const stretched = size.map((length, axis) => length / box[2 + axis]);
  const even = ratio.includes('slice') ? Math.max(...stretched) : Math.min(...stretched);
  const [across, down] = ratio.includes('none') ? stretched : [even, even];
  const align = ['x', 'Y'].map((axis) => (ratio.includes(`${axis}Min`) ? 0 : ratio.includes(`${axis}Max`) ? 1 : 0.5));
  const shift = [across, down].map(
    (scale, axis) => (size[axis] - box[2 + axis] * scale) * align[axis] - box[axis] * scale,
  );
  return [across, 0, 0, down, ...shift];
}

/** Inkscape has written pages in two ways: as its own element, and as a `view` among the definitions. */
function pageTags(root: Tag): Tag[] {
  const own = root.children.flatMap((child) => tagsIn(child, 'inkscape:page'));
  return own.length ? own : tagsIn(root, 'defs').flatMap((definitions) => tagsIn(definitions, 'view'));
}

/** A file's pages, and the way from its user units to cells. `cell` is a length, or a number in the unit of its width. */
export function pagesOf({ file, root }: SvgDocument, cell: string | number): { pages: Page[]; matrix: Affine } {
  const { width, height, viewBox } = root.attributes;
  const box = numbersIn(viewBox);
  const side = typeof cell === 'number' ? cell * (lengthOf(width)?.[1] ?? 1) : pixelsOf(cell)!;
  const size = [width, height].map((length, axis) => (pixelsOf(length) ?? box[2 + axis]) / side) as Point;
  if (![...size, ...box.slice(2)].every((length) => length > 0)) {
    const help = 'set one in File > Document Properties';
    refuse('bad-file', `\`${file}\` has no page size`, { file, line: root.line }, help);
  }
  const matrix = box.length < 4 ? [1 / side, 0, 0, 1 / side, 0, 0] : fitted(root, size);

  // Pages are in user units, from the corner of the first.
  const scale = matrix.with(4, 0).with(5, 0);
  const pages = pageTags(root).map(({ attributes }): Page => {
    const view = numbersIn(attributes.viewBox);
    const [x, y, across, down] = ['x', 'y', 'width', 'height'].map((key, i) => view[i] ?? Number(attributes[key] ?? 0));
    return {
      label: attributes['inkscape:label'],
      attributes: { ...root.attributes, ...attributes },
      corner: applyMatrix(scale, [x, y]),
      size: applyMatrix(scale, [across, down]),
    };
  });
  return { matrix, pages: pages.length > 1 ? pages : [{ attributes: root.attributes, corner: [0, 0], size }] };
}
