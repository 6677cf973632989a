// Draws marks on a canvas. Lines, icons and labels serve the map and the 3D view alike.
import type { Pose } from 'levelwright';
import { diagram } from 'levelwright/formats';
import { entryOf, memo, offsetFrom } from '../small.ts';
import type { Camera, Projector, Spot } from './camera.ts';
import { type Ink, INKS } from './scene.ts';
import type { Thing } from './things.ts';

export type Mark = diagram.Mark;
type Pen = CanvasRenderingContext2D;

const SHADE = INKS.dark.page;

/** In pixels: a smaller figure shows no detail, and none is drawn smaller than a speck. */
const [SMALLEST_DETAILED, SPECK] = [12, 2];

/** Each label is compared with all before it, and a screen has no room for more. */
const MOST_LABELS = 400;

/** How far beyond the canvas, in pixels, an icon may still reach into it. */
const ICON_REACH = 20;

const icons = new Map<string, Path2D>();
const pathOf = memo(({ path }: diagram.Paint) => new Path2D(path));

const canvasOf = memo(({ width, height, data }: NonNullable<Mark['image']>) => {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')!.putImageData(new ImageData(new Uint8ClampedArray(data.buffer as ArrayBuffer), width), 0, 0);
  return canvas;
});

/** Draws in the level's own coordinates. */
export function inLevel(pen: Pen, camera: Camera, draw: () => void): void {
  const { a, b, c, d, e, f } = camera.matrix;
  pen.save();
  pen.transform(a, b, c, d, e, f);
  draw();
  pen.restore();
}

function place(pen: Pen, { at, turn, mirror }: Pose): void {
  const [cos, sin, side] = [Math.cos((turn * Math.PI) / 180), Math.sin((turn * Math.PI) / 180), mirror ? -1 : 1];
  pen.transform(cos * side, sin * side, -sin, cos, at[0], at[1]);
}

function drawFigure(pen: Pen, { figure, pose, bounds, color }: Mark, scale: number, ink: Ink): void {
  const across = bounds && scale * Math.max(bounds.max[0] - bounds.min[0], bounds.max[1] - bounds.min[1]);
  pen.save();
  if (pose) place(pen, pose);
  for (const paint of figure!) {
    const { fill, stroke, cells = Infinity, pixels = Infinity, opacity = 1, isDetail } = paint;
    if (isDetail && across! < SMALLEST_DETAILED) continue;
    const own = (fill ?? stroke) === 'currentColor' ? color : (fill ?? stroke!);
    const themed = own === diagram.INK.wall ? ink.wall : own === diagram.INK.page ? ink.edge : own;
    if (opacity !== pen.globalAlpha) pen.globalAlpha = opacity;
    if (fill) {
      pen.fillStyle = themed;
      pen.fill(pathOf(paint));
      if (pose && across! < SPECK) pen.fillRect(0, 0, SPECK / scale, SPECK / scale);
    } else {
      pen.strokeStyle = themed;
      pen.lineWidth = Math.min(cells, pixels / scale);
      pen.stroke(pathOf(paint));
    }
  }
  pen.restore();
}

/** The images and figures that are in sight, in the colours of a theme. */
export function drawFigures(pen: Pen, camera: Camera, marks: Mark[], ink: Ink): void {
  const isInSight = camera.sight();
  inLevel(pen, camera, () => {
    pen.imageSmoothingEnabled = false;
    for (const mark of marks) {
      if ((mark.bounds && !isInSight(mark.bounds)) || (mark.isDetail && !camera.showsDetail)) continue;
      const { image, figure, bounds } = mark;
      if (figure) drawFigure(pen, mark, camera.scale, ink);
      if (!image) continue;
      const { min, max } = bounds!;
      pen.drawImage(canvasOf(image), min[0], min[1], max[0] - min[0], max[1] - min[1]);
    }
  });
}

function drawLine(pen: Pen, { line, color, width = 2, isDashed }: Mark, project: Projector): void {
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

function drawIcon(pen: Pen, { icon, color, size = 1 }: Mark, [x, y]: Spot, radius: number, toward?: Spot): void {
  const path = entryOf(icons, icon!, () => new Path2D(diagram.ICONS[icon!]));
  pen.save();
  pen.translate(x, y);
  if (toward) pen.rotate(Math.atan2(toward[1] - y, toward[0] - x));
  pen.scale(radius * size, radius * size);
  Object.assign(pen, { fillStyle: color, strokeStyle: SHADE, lineWidth: Math.min(0.5, 2.5 / (radius * size)) });
  pen.stroke(path);
  pen.fill(path, 'evenodd');
  pen.restore();
}

/** A label that would lie on an earlier one is left out. */
function drawLabels(pen: Pen, labels: [Mark, Spot][], radius: number): void {
  const taken: number[][] = [];
  Object.assign(pen, { font: '500 11px Inter, sans-serif', textAlign: 'center', textBaseline: 'middle' });
  for (const [{ label, color, icon, size = 1 }, [x, middle]] of labels.slice(0, MOST_LABELS)) {
    const [half, y] = [pen.measureText(label!).width / 2 + 5, icon ? middle + radius * size + 11 : middle];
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

export function drawMarks(pen: Pen, marks: Mark[], project: Projector, radius: number, showsDetail = true): void {
  const { clientWidth, clientHeight } = pen.canvas;
  const shown = marks.filter(({ isHidden, isDetail }) => !isHidden && (showsDetail || !isDetail));
  Object.assign(pen, { lineJoin: 'round', lineCap: 'round' });
  for (const mark of shown) if (mark.line) drawLine(pen, mark, project);
  const labels: [Mark, Spot][] = [];
  for (const mark of shown) {
    const point = mark.at && project(mark.at);
    if (!point || Math.min(point[0], point[1], clientWidth - point[0], clientHeight - point[1]) < -ICON_REACH) continue;
    if (mark.icon) drawIcon(pen, mark, point, radius, mark.toward && project(mark.toward));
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
    if (away <= best.away) best = { thing: thing as Thing, away };
  }
  return best.thing;
}
