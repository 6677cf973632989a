// A level's pieces on a canvas: their art where there is some, or else their shapes.
import { pieceOf, type Placement, type Plan, type Shape } from 'levelwright';
import { diagram } from 'levelwright/formats';
import { memo } from '../small.ts';
import type { Camera } from './camera.ts';
import { drawFigures, inLevel, type Mark } from './canvas.ts';
import type { Ink, Scene } from './scene.ts';

/** Gives marks that lay a colour over a piece, or a line of so many pixels round it. */
export function tint(opacity: number, pixels = 0): (plan: Plan, pose: Placement, color: string) => Mark {
  const figureOf = memo((shape: Shape) => {
    const { floor, outline } = diagram.pathsOf(shape);
    const edge = pixels ? [{ path: outline, stroke: 'currentColor', pixels }] : [];
    return [{ path: floor, fill: 'currentColor', opacity }, ...edge];
  });
  return (plan, pose, color) => ({ figure: figureOf(pieceOf(plan, pose).shape), pose, color });
}

const BASE = Object.entries(diagram.BASE).map(([id, build]) => ({ id, marksOf: memo(build) }));

function drawArt(pen: CanvasRenderingContext2D, camera: Camera, { art, level }: Scene): void {
  const [[left], [, top]] = [camera.project([0, level.size[1]]), camera.project([0, 0])];
  const [[right], [, bottom]] = [camera.project([level.size[0], 0]), camera.project(level.size)];
  // Pixel art stays crisp when it is enlarged.
  pen.imageSmoothingEnabled = art!.isSmooth || (right - left) * devicePixelRatio < art!.image.width * 1.5;
  pen.imageSmoothingQuality = 'medium';
  pen.drawImage(art!.image, left, top, right - left, bottom - top);
}

export function drawLevel(
  pen: CanvasRenderingContext2D,
  camera: Camera,
  scene: Scene,
  ink: Ink,
  showsArt: boolean,
): void {
  const { terrain, size } = scene.level;
  const isPainted = scene.art && (showsArt || terrain);
  if (isPainted) drawArt(pen, camera, scene);
  // Plain green stands for the land until it has been painted.
  else if (terrain)
    inLevel(pen, camera, () => Object.assign(pen, { fillStyle: '#6f7f6a' }).fillRect(0, 0, size[0], size[1]));
  if (isPainted && !terrain) return;
  // A large level has many doorways, so they are not even listed until they can be seen.
  for (const { id, marksOf } of BASE)
    if (id !== 'doorways' || camera.showsDetail) drawFigures(pen, camera, marksOf(scene), ink);
}
