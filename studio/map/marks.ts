// Icons, lines and labels over a level. They keep their size on screen, and serve the map and the 3D view alike.
import { diagram } from 'levelwright/formats';
import { clamp, entryOf, offsetFrom } from '../small.ts';
import type { Projector, Spot } from './camera.ts';
import type { Thing } from './things.ts';

/** Outlines within a circle of radius 1. */
export const GLYPH = {
  ...diagram.ICONS,
  pin: 'M-.5-1h1l-.1 .8l.45 .5h-.73L0 1.1L-.12 .3h-.73l.45-.5Z',
  ring: 'M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0M-.5 0a.5 .5 0 1 0 1 0a.5 .5 0 1 0-1 0',
  halo: 'M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0M-.85 0a.85 .85 0 1 0 1.7 0a.85 .85 0 1 0-1.7 0',
};
export type Glyph = keyof typeof GLYPH;

export interface Mark {
  color: string;
  /** Where its icon and label are. */
  at?: Spot;
  glyph?: Glyph;
  /** A share of the usual size. */
  size?: number;
  /** A point that the icon points at. */
  toward?: Spot;
  label?: string;
  line?: Spot[];
  /** In pixels. */
  width?: number;
  isDashed?: boolean;
  /** It can be clicked, but the art already shows it. */
  isHidden?: boolean;
  /** It is left out when seen from far off. */
  isDetail?: boolean;
  thing?: Thing;
}

const SHADE = '#101218';
const paths = new Map<Glyph, Path2D>();

export const ringAround = ([x, y, z]: Spot, radius: number): Spot[] =>
  Array.from({ length: 49 }, (_, i) => [
    x + radius * Math.cos((i * Math.PI) / 24),
    y + radius * Math.sin((i * Math.PI) / 24),
    z,
  ]);

/** The radius of an icon where a cell takes this many pixels. */
export const radiusFor = (scale: number) => clamp(scale * 0.42, 3.5, 9);

function drawLine(pen: CanvasRenderingContext2D, { line, color, width = 2, isDashed }: Mark, project: Projector): void {
  pen.beginPath();
  let isDown = false;
  for (const point of line!.map(project)) {
    if (point) pen[isDown ? 'lineTo' : 'moveTo'](...point);
    isDown = point !== undefined;
  }
  pen.setLineDash(isDashed ? [5, 6] : []);
  for (const [strokeStyle, lineWidth] of [
    [`${SHADE}90`, width + 2],
    [color, width],
  ])
    Object.assign(pen, { strokeStyle, lineWidth }).stroke();
  pen.setLineDash([]);
}

function drawIcon(
  pen: CanvasRenderingContext2D,
  { glyph, color, size = 1 }: Mark,
  [x, y]: Spot,
  radius: number,
  toward?: Spot,
): void {
  const path = entryOf(paths, glyph!, () => new Path2D(GLYPH[glyph!]));
  pen.save();
  pen.translate(x, y);
  if (toward) pen.rotate(Math.atan2(toward[1] - y, toward[0] - x));
  pen.scale(radius * size, radius * size);
  Object.assign(pen, { fillStyle: color, strokeStyle: SHADE, lineWidth: Math.min(0.5, 2.5 / (radius * size)) }).stroke(
    path,
  );
  pen.fill(path, 'evenodd');
  pen.restore();
}

/** A label that would lie on an earlier one is left out. */
function drawLabels(pen: CanvasRenderingContext2D, labels: [Mark, Spot][], radius: number): void {
  const taken: number[][] = [];
  Object.assign(pen, { font: '500 11px Inter, sans-serif', textAlign: 'center', textBaseline: 'middle' });
  for (const [{ label, color, glyph, size = 1 }, [x, middle]] of labels.slice(0, 400)) {
    const [half, y] = [pen.measureText(label!).width / 2 + 5, glyph ? middle + radius * size + 11 : middle];
    if (
      taken.some(([otherX, otherY, otherHalf]) => Math.abs(x - otherX) < half + otherHalf && Math.abs(y - otherY) < 18)
    )
      continue;
    taken.push([x, y, half]);
    pen.beginPath();
    pen.roundRect(x - half, y - 8.5, 2 * half, 17, 5);
    Object.assign(pen, { fillStyle: `${SHADE}d8` }).fill();
    Object.assign(pen, { fillStyle: color }).fillText(label!, x, y + 0.5);
  }
}

export function drawMarks(
  pen: CanvasRenderingContext2D,
  marks: Mark[],
  project: Projector,
  radius: number,
  showsDetail = true,
): void {
  const { clientWidth, clientHeight } = pen.canvas;
  const shown = marks.filter(({ isHidden, isDetail }) => !isHidden && (showsDetail || !isDetail));
  Object.assign(pen, { lineJoin: 'round', lineCap: 'round' });
  for (const mark of shown) if (mark.line) drawLine(pen, mark, project);
  const labels: [Mark, Spot][] = [];
  for (const mark of shown) {
    const point = mark.at && project(mark.at);
    if (!point || Math.min(point[0], point[1], clientWidth - point[0], clientHeight - point[1]) < -20) continue;
    if (mark.glyph) drawIcon(pen, mark, point, radius, mark.toward && project(mark.toward));
    if (mark.label) labels.push([mark, point]);
  }
  drawLabels(pen, labels, radius);
}

/** What the nearest mark within reach of a pixel stands for. An icon goes before a line. */
export function thingAt(marks: Mark[], project: Projector, pixel: Spot, reach: number): Thing | undefined {
  let best: { thing?: Thing; away: number } = { away: reach };
  for (const { thing, at, line = [] } of marks) {
    if (!thing) continue;
    const [point, points] = [at && project(at), line.map(project)];
    let away = point ? Math.hypot(pixel[0] - point[0], pixel[1] - point[1]) : Infinity;
    for (let i = 1; i < points.length; i++)
      if (points[i] && points[i - 1])
        away = Math.min(away, reach / 2 + Math.hypot(...offsetFrom([points[i - 1]!, points[i]!], pixel)));
    if (away <= best.away) best = { thing, away };
  }
  return best.thing;
}
