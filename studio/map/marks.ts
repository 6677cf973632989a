// Icons, lines and labels over a level. They keep their size on screen, and serve the map and the 3D view alike.
import type { Projector, Spot } from './camera.ts';
import type { Thing } from './things.ts';

/** Outlines within a circle of radius 1. */
export const GLYPH = {
  dot: 'M-.85 0a.85 .85 0 1 0 1.7 0a.85 .85 0 1 0-1.7 0',
  triangle: 'M0-1L.95 .75H-.95Z',
  square: 'M-.75-.75h1.5v1.5h-1.5Z',
  star: 'M0-1.1L.3-.35L1.05-.3L.48 .2L.65 .95L0 .55L-.65 .95L-.48 .2L-1.05-.3L-.3-.35Z',
  diamond: 'M0-1.05L.9 0L0 1.05L-.9 0Z',
  wedge: 'M0 1L.95-.75H-.95Z',
  cross: 'M-.33-.95h.66v.62h.62v.66h-.62v.62h-.66v-.62h-.62v-.66h.62Z',
  key: 'M-1.2 0a.62 .62 0 0 1 1.2-.2h1.25v.85h-.35v-.45h-.25v.35h-.33v-.35h-.32a.62 .62 0 0 1-1.2-.2Z',
  lock: 'M-.8-.15h.25v-.35a.55 .55 0 0 1 1.1 0v.35h.25v1.1h-1.6ZM-.25-.15h.5v-.35a.25 .25 0 0 0-.5 0Z',
  arrow: 'M-.7-.9L1 0L-.7 .9L-.3 0Z',
  pin: 'M-.5-1h1l-.1 .8l.45 .5h-.73L0 1.1L-.12 .3h-.73l.45-.5Z',
  flag: 'M-.6 1v-2l1.6 .6l-1.3 .55v.85Z',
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
export const radiusFor = (scale: number) => Math.max(3.5, Math.min(9, scale * 0.42));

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
  const path = paths.get(glyph!) ?? paths.set(glyph!, new Path2D(GLYPH[glyph!])).get(glyph!)!;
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

function distanceToSegment([x, y]: Spot, [fromX, fromY]: Spot, [toX, toY]: Spot): number {
  const [across, down] = [toX - fromX, toY - fromY];
  const share = Math.max(
    0,
    Math.min(1, ((x - fromX) * across + (y - fromY) * down) / (across * across + down * down || 1)),
  );
  return Math.hypot(x - fromX - across * share, y - fromY - down * share);
}

/** What the nearest mark within reach of a pixel stands for. An icon goes before a line. */
export function thingAt(marks: Mark[], project: Projector, pixel: Spot, reach: number): Thing | undefined {
  let best: { thing?: Thing; away: number } = { away: reach };
  for (const { thing, at, line = [] } of marks) {
    if (!thing) continue;
    const [point, points] = [at && project(at), line.map(project)];
    let away = point ? distanceToSegment(pixel, point, point) : Infinity;
    for (let i = 1; i < points.length; i++)
      if (points[i] && points[i - 1])
        away = Math.min(away, reach / 2 + distanceToSegment(pixel, points[i - 1]!, points[i]!));
    if (away <= best.away) best = { thing, away };
  }
  return best.thing;
}
