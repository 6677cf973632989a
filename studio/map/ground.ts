// The overlays that are painted on the ground: collision, nav and masks.
import { type Collision, type CollisionShapes, GLYPHS, NAV, type NavGrid, type Shape } from 'levelwright';
import { diagram } from 'levelwright/formats';
import { memo } from '../small.ts';
import type { Survey } from '../work/tasks.ts';
import type { Mark } from './canvas.ts';
import { boundsIn, pieceIn, type Scene, SIGNAL } from './scene.ts';

const CELL_TINTS = new Map<number, number[]>([
  [GLYPHS.solid.charCodeAt(0), [255, 70, 110, 130]],
  [GLYPHS.platform.charCodeAt(0), [76, 201, 240, 190]],
  [GLYPHS.ladder.charCodeAt(0), [255, 210, 63, 170]],
  [GLYPHS.hazard.charCodeAt(0), [255, 140, 0, 190]],
  [GLYPHS.water.charCodeAt(0), [40, 110, 255, 150]],
  [GLYPHS.harmful.charCodeAt(0), [143, 201, 58, 170]],
  [GLYPHS.breakable.charCodeAt(0), [200, 140, 255, 190]],
]);
const [WALKABLE, BLOCKED] = [
  [61, 220, 151, 120],
  [255, 159, 67, 170],
];

type Tint = (cell: number) => number[] | undefined;

function imageMark({ width, height, cells }: Collision, tintOf: Tint, [x, y] = [0, 0], spacing = 1): Mark {
  const data = new Uint8Array(4 * width * height);
  cells.forEach((cell, index) => {
    const tint = tintOf(cell);
    if (tint) data.set(tint, 4 * index);
  });
  const bounds: Mark['bounds'] = { min: [x, y, 0], max: [x + width * spacing, y + height * spacing, 0] };
  return { image: { width, height, data }, bounds, color: SIGNAL.plain };
}

const navTint: Tint = (cell) => (cell & NAV.walkable ? WALKABLE : cell & NAV.blocked ? BLOCKED : undefined);

const collisionMark = memo((collision: Collision) => imageMark(collision, (cell) => CELL_TINTS.get(cell)));
const navMark = memo((nav: NavGrid) =>
  imageMark(nav, navTint, [nav.origin[0] - nav.spacing / 2, nav.origin[1] - nav.spacing / 2], nav.spacing),
);

/** What no cell shows: the outline of rock, and walls of no thickness. */
const edgeMark = memo(({ cave, walls }: CollisionShapes): Mark => {
  const path = [...cave, ...walls].map(diagram.polygonPath).join('');
  return { figure: [{ path, stroke: SIGNAL.fault, pixels: 2 }], color: SIGNAL.fault };
});

export const maskNames = (scene: Scene) =>
  [...new Set(scene.level.pieces.flatMap((_, index) => Object.keys(pieceIn(scene, index).shape.masks ?? {})))].sort();

/** A level may have many more masks than there are colours of marks. Steps of the golden angle keep hues apart. */
export const maskColor = (names: string[], name: string) =>
  `hsl(${(names.indexOf(name) * 137.5) % 360} 80% ${50 + 12 * (names.indexOf(name) % 2)}%)`;

const maskMarks = memo((scene: Scene): Mark[] => {
  const names = maskNames(scene);
  const figureOf = memo(({ masks = {} }: Shape) =>
    Object.entries(masks).map(([name, runs]) => {
      let path = '';
      for (let i = 0; i < runs.length; i += 3)
        path += diagram.rectanglePath({ x: runs[i], y: runs[i + 1], width: runs[i + 2] });
      return { path, fill: maskColor(names, name), opacity: 0.55 };
    }),
  );
  return scene.level.pieces.map((pose, index) => {
    return { figure: figureOf(pieceIn(scene, index).shape), pose, bounds: boundsIn(scene)[index], color: SIGNAL.plain };
  });
});

export const groundMarks = (scene: Scene, on: string[], { collision, shapes, nav }: Survey): Mark[] =>
  [collision && collisionMark(collision), shapes && edgeMark(shapes), nav && navMark(nav)]
    .filter((mark) => mark !== undefined)
    .concat(on.includes('masks') ? maskMarks(scene) : []);
