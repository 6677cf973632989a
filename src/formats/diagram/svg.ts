// Draws marks as SVG.
import { toBase64 } from '../../core/base64.ts';
import { angleOf } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { encodePng } from '../png/encode.ts';
import type { Layers, Mark, Paint } from './marks.ts';
import { caption, icon, pointsOf, svgScale, short, tag, tooltip, svgTransform } from './markup.ts';
import { iconRadius, INK } from './style.ts';

/** Lines grow thinner with the icons, below this radius in pixels. */
const FULL_LINES = 5;

const HALO = { stroke: INK.page, 'stroke-opacity': 0.7, 'stroke-width': 2.5, 'paint-order': 'stroke' };

/** One pen serves the levels of a page that share a scale, and the figures in `defs`, whose ids have its `prefix`. */
export function svgPen(scale: number, radius = iconRadius(scale), prefix = 'shape') {
  const ids = new Map<Paint[], string>();
  const linePixel = Math.min(1, radius / FULL_LINES) / scale;

  const paths = (figure: Paint[]) =>
    figure.map(({ path: d, fill, stroke, cells = Infinity, pixels = Infinity, opacity }) => {
      const line = stroke && { stroke, 'stroke-width': Math.min(cells, pixels / scale), 'stroke-opacity': opacity };
      return tag('path', { d, ...(line || { fill, 'fill-opacity': opacity }) });
    });

  function* elements(mark: Mark): Generator<string> {
    const { color, image, figure, pose, line, width = 2, at, size = 1, toward, label, title = label } = mark;
    if (image) {
      const [[x, y], [right, bottom]] = [mark.bounds!.min, mark.bounds!.max];
      const href = `data:image/png;base64,${toBase64(encodePng(image))}`;
      yield tag('image', { x, y, width: right - x, height: bottom - y, preserveAspectRatio: 'none', href });
    }
    if (figure && pose) {
      const href = `#${entryOf(ids, figure, () => `${prefix}${ids.size}`)}`;
      yield tag('use', { href, transform: svgTransform(pose.at, pose.turn, pose.mirror), color }, tooltip(title));
    } else if (figure) yield* paths(figure);
    if (line) {
      const dashes = mark.isDashed ? short(5 * linePixel) : undefined;
      const style = { stroke: color, 'stroke-width': width * linePixel, 'stroke-dasharray': dashes };
      yield tag('polyline', { points: pointsOf(line), ...style }, tooltip(mark.icon ? '' : title));
    }
    // An icon needs no label, since the legend and its tooltip name it.
    if (at && mark.icon) {
      const turn = toward && angleOf(toward[0] - at[0], toward[1] - at[1]);
      yield icon(mark, at, (radius * size) / scale, title, turn);
    } else if (at && label) {
      const place = { transform: svgScale(1 / scale), x: at[0] * scale, y: at[1] * scale + 4, 'text-anchor': 'middle' };
      yield caption(label, { ...place, 'font-size': 11 * size, fill: color, ...HALO });
    }
  }

  /** A group in cells, whose corner lies at a pixel, with a group within it for each layer. */
  function draw(layers: Layers, corner = [0, 0]): string {
    const groups = Object.entries(layers).map(([name, marks]) => {
      const drawn = marks.flatMap((mark) => (mark.isHidden ? [] : [...elements(mark)]));
      return drawn.length ? `${tag('g', { class: name }, drawn)}\n` : '';
    });
    const transform = `${svgTransform(corner)} ${svgScale(scale)}`;
    return tag('g', { transform, fill: 'none', 'stroke-linejoin': 'round' }, groups);
  }

  const defs = () => tag('defs', {}, ...[...ids].map(([figure, id]) => `${tag('g', { id }, paths(figure))}\n`));
  return { draw, defs };
}
