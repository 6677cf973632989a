// A level's pieces on a canvas: their art where there is some, or else their shapes.
import { doorCells, pieceOf, type Placement, type Plan, type Pose, type Shape } from 'levelwright';
import { diagram } from 'levelwright/formats';
import { memo } from '../small.ts';
import type { Camera, Spot } from './camera.ts';
import { boundsIn, colorOf, type Ink, type Scene } from './scene.ts';

type Pen = CanvasRenderingContext2D;

export function trace(path: Path2D, points: Spot[], isClosed = true): Path2D {
  points.forEach(([x, y], i) => (i ? path.lineTo(x, y) : path.moveTo(x, y)));
  if (isClosed) path.closePath();
  return path;
}

const pathsOf = memo((shape: Shape) => {
  const { floor, outline, fills } = diagram.pathsOf(shape);
  return {
    floor: new Path2D(floor),
    outline: new Path2D(outline),
    fills: fills.map(({ glyph, path }) => ({ glyph, path: new Path2D(path) })),
  };
});

/** Draws in the level's own coordinates. */
export function inLevel(pen: Pen, camera: Camera, draw: () => void): void {
  const { a, b, c, d, e, f } = camera.matrix;
  pen.save();
  pen.transform(a, b, c, d, e, f);
  draw();
  pen.restore();
}

export function inPiece(pen: Pen, { at, turn, mirror }: Pose, draw: () => void): void {
  const [cos, sin, side] = [Math.cos((turn * Math.PI) / 180), Math.sin((turn * Math.PI) / 180), mirror ? -1 : 1];
  pen.save();
  pen.transform(cos * side, sin * side, -sin, cos, at[0], at[1]);
  draw();
  pen.restore();
}

export function drawShape(pen: Pen, plan: Plan, placement: Placement, color: string, ink: Ink, scale: number): void {
  const { shape } = pieceOf(plan, placement.piece);
  const { floor, outline, fills } = pathsOf(shape);
  inPiece(pen, placement, () => {
    pen.fillStyle = shape.boxes && placement.role === 'part' ? ink.wall : color;
    pen.fill(floor);
    // From far off, only the floors can be told apart.
    const pixels = scale * Math.max(shape.size[0], shape.size[1]);
    if (pixels < 2) pen.fillRect(0, 0, 2 / scale, 2 / scale);
    if (pixels < 12) return;
    for (const { glyph, path } of fills) {
      pen.fillStyle = diagram.CELL_COLORS[glyph] ?? ink.wall;
      pen.fill(path);
    }
    if (placement.role === 'part') return;
    const isWall = shape.boxes || (shape.thin && !shape.rock);
    pen.lineWidth = Math.min(isWall ? 2 : 1, scale / 3) / scale;
    pen.strokeStyle = isWall ? ink.edge : `${ink.edge}80`;
    pen.stroke(outline);
  });
}

export interface Wash {
  fill?: string;
  stroke?: string;
  width?: number;
}

/** Lays a colour over a piece, or a line round it. */
export function washShape(
  pen: Pen,
  plan: Plan,
  placement: Placement,
  { fill, stroke, width = 2 }: Wash,
  scale: number,
): void {
  const { floor, outline } = pathsOf(pieceOf(plan, placement.piece).shape);
  inPiece(pen, placement, () => {
    Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: width / scale, lineCap: 'square' });
    if (fill) pen.fill(floor);
    if (stroke) pen.stroke(outline);
  });
}

/** Walls the unused doors, and then opens the others. */
function drawDoorways(pen: Pen, scene: Scene, isShown: boolean[], ink: Ink, scale: number): void {
  const { plan, level } = scene;
  for (const isOpen of [false, true]) {
    for (const door of level.doors) {
      if (!isShown[door.piece] || (door.link !== undefined) !== isOpen) continue;
      const { cells, thin } = pieceOf(plan, level.pieces[door.piece].piece).shape;
      pen.fillStyle = pen.strokeStyle = isOpen ? colorOf(scene, level.pieces[door.piece]) : ink.wall;
      pen.lineWidth = 3 / scale;
      const path = new Path2D();
      if (!cells || thin) pen.stroke(trace(path, diagram.endsOf(door), false));
      else {
        for (const [x, y] of doorCells(door)) path.rect(x, y, 1, 1);
        pen.fill(path);
      }
    }
  }
}

const orderOf = memo(diagram.drawingOrder);

function drawArt(pen: Pen, camera: Camera, { art, level }: Scene): void {
  const [[left], [, top]] = [camera.project([0, level.size[1]]), camera.project([0, 0])];
  const [[right], [, bottom]] = [camera.project([level.size[0], 0]), camera.project(level.size)];
  // Pixel art stays crisp when it is enlarged.
  pen.imageSmoothingEnabled = art!.isSmooth || (right - left) * devicePixelRatio < art!.image.width * 1.5;
  pen.imageSmoothingQuality = 'medium';
  pen.drawImage(art!.image, left, top, right - left, bottom - top);
}

export function drawLevel(pen: Pen, camera: Camera, scene: Scene, ink: Ink, showsArt: boolean): void {
  const { plan, level, art } = scene;
  if (art && (showsArt || level.terrain)) drawArt(pen, camera, scene);
  if (art && showsArt && !level.terrain) return;
  const isShown = boundsIn(scene).map(camera.sight());
  inLevel(pen, camera, () => {
    if (level.terrain && !art) {
      pen.fillStyle = '#6f7f6a';
      pen.fillRect(0, 0, level.size[0], level.size[1]);
    }
    for (const index of orderOf(level)) {
      const placement = level.pieces[index];
      if (!isShown[index]) continue;
      if (level.terrain && placement.role !== 'part')
        washShape(pen, plan, placement, { fill: '#00000020' }, camera.scale);
      else drawShape(pen, plan, placement, colorOf(scene, placement), ink, camera.scale);
    }
    if (camera.scale > 1.5) drawDoorways(pen, scene, isShown, ink, camera.scale);
  });
}
