// The overlays that are painted on the ground: collision, nav and masks.
import { type Collision, type CollisionShapes, GLYPHS, NAV, type NavGrid, type Shape } from 'levelwright';
import { memo } from '../small.ts';
import type { Survey } from '../work/tasks.ts';
import type { Camera } from './camera.ts';
import { inLevel, inPiece, trace } from './diagram.ts';
import { boundsIn, pieceIn, type Scene } from './scene.ts';

const CELL_TINTS = new Map<number, number[]>([
  [GLYPHS.solid.charCodeAt(0), [255, 70, 110, 130]],
  [GLYPHS.platform.charCodeAt(0), [76, 201, 240, 190]],
  [GLYPHS.ladder.charCodeAt(0), [255, 210, 63, 170]],
  [GLYPHS.hazard.charCodeAt(0), [255, 140, 0, 190]],
]);
const [WALKABLE, BLOCKED] = [
  [61, 220, 151, 120],
  [255, 159, 67, 170],
];

function imageOf({ width, height, cells }: Collision, tintOf: (cell: number) => number[] | undefined): OffscreenCanvas {
  const pixels = new ImageData(width, height);
  cells.forEach((cell, index) => {
    const tint = tintOf(cell);
    if (tint) pixels.data.set(tint, 4 * index);
  });
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')!.putImageData(pixels, 0, 0);
  return canvas;
}

const collisionImage = memo((collision: Collision) => imageOf(collision, (cell) => CELL_TINTS.get(cell)));
const navImage = memo((nav: NavGrid) =>
  imageOf(nav, (cell) => (cell & NAV.walkable ? WALKABLE : cell & NAV.blocked ? BLOCKED : undefined)),
);

/** What no cell shows: the outline of rock, and walls of no thickness. */
const edgesOf = memo(({ cave, walls }: CollisionShapes) =>
  [...cave, ...walls].reduce((path, points) => trace(path, points), new Path2D()),
);

const masksOf = memo(({ masks = {} }: Shape) =>
  Object.entries(masks).map(([name, runs]) => {
    const path = new Path2D();
    for (let i = 0; i < runs.length; i += 3) path.rect(runs[i], runs[i + 1], runs[i + 2], 1);
    return { name, path };
  }),
);

export const maskNames = (scene: Scene) =>
  [...new Set(scene.level.pieces.flatMap((_, index) => Object.keys(pieceIn(scene, index).shape.masks ?? {})))].sort();

/** A level may have many more masks than there are colours of marks. */
export const maskColor = (names: string[], name: string) =>
  `hsl(${(names.indexOf(name) * 137.5) % 360} 80% ${50 + 12 * (names.indexOf(name) % 2)}%)`;

function drawMasks(pen: CanvasRenderingContext2D, camera: Camera, scene: Scene): void {
  const [isShown, names] = [camera.sight(), maskNames(scene)];
  pen.globalAlpha = 0.55;
  scene.level.pieces.forEach((placement, index) => {
    if (!isShown(boundsIn(scene)[index])) return;
    inPiece(pen, placement, () => {
      for (const { name, path } of masksOf(pieceIn(scene, index).shape))
        Object.assign(pen, { fillStyle: maskColor(names, name) }).fill(path);
    });
  });
}

export function drawGround(
  pen: CanvasRenderingContext2D,
  camera: Camera,
  scene: Scene,
  on: string[],
  { collision, shapes, nav }: Survey,
): void {
  inLevel(pen, camera, () => {
    pen.imageSmoothingEnabled = false;
    if (collision) pen.drawImage(collisionImage(collision), 0, 0);
    if (shapes) Object.assign(pen, { strokeStyle: '#ff466e', lineWidth: 2 / camera.scale }).stroke(edgesOf(shapes));
    if (nav) {
      const { origin, spacing, width, height } = nav;
      pen.drawImage(navImage(nav), origin[0] - spacing / 2, origin[1] - spacing / 2, width * spacing, height * spacing);
    }
    if (on.includes('masks')) drawMasks(pen, camera, scene);
  });
}
