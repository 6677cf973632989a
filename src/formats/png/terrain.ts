import { placePoint } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import type { Level, Placement } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { boxCorners, GLYPHS } from '../../model/shape.ts';
import { isRoom } from '../../space/site-solids.ts';
import { escapeMarkup } from '../text.ts';
import type { Painter, Raster } from '../writer.ts';
import { rasterize } from './diagram.ts';
import { contourStep, paintRelief, roundStep } from './relief.ts';

/** Pixels along the longer side: one a sample, within these. */
const SIDE = { least: 1024, most: 2048 };

const SITE_COLORS = ['#ffffff', '#ffd23f', '#6fe0ff', '#ff7a6b', '#9dff8a', '#e2a6ff'];

type Points = readonly (readonly number[])[];

/** The outlines of a piece's boxes, or of each run of its solid cells. */
function outlinesOf(plan: Plan, placement: Placement): Points[] {
  const { boxes, cells } = pieceOf(plan, placement.piece).shape;
  const runs = (cells ?? []).flatMap((row, y) =>
    [...row.matchAll(new RegExp(`${GLYPHS.solid}+`, 'g'))].flatMap(({ index, 0: run }) => [
      boxCorners({ min: [index, y, 0], max: [index + run.length, y + 1, 0] }),
    ]),
  );
  return (boxes?.map(boxCorners) ?? runs).map((corners) =>
    corners.slice(0, 4).map((corner) => placePoint(placement, corner)),
  );
}

/** What is drawn over the relief: trails, pieces, actors, the sites with their names, and a scale. */
function* marksOf(plan: Plan, level: Level, { height }: Raster, scale: number): Generator<string> {
  const px = (value: number) => (value * scale).toFixed(1);
  const listOf = (points: Points) => points.map(([x, y]) => `${px(x)},${px(y)}`).join(' ');
  const label = (x: string | number, y: string | number, text: string, color: string, anchor = 'middle') =>
    `<text x="${x}" y="${y}" font-size="14" text-anchor="${anchor}" fill="${color}" stroke="#000" stroke-opacity=".7" stroke-width="3" stroke-linejoin="round" paint-order="stroke">${escapeMarkup(text)}</text>`;

  for (const trail of level.trails ?? [])
    yield `<polyline points="${listOf(trail)}" fill="none" stroke="#2b1d10" stroke-opacity=".6" stroke-width="1.3" stroke-dasharray="4 4"/>`;
  for (const placement of level.pieces) {
    const piece = pieceOf(plan, placement.piece);
    const faint = isRoom(piece, placement) ? 0.1 : piece.cover?.kind === 'decoration' ? 0.45 : 1;
    const style = `fill="#2c2f36" fill-opacity="${faint}"`;
    for (const outline of outlinesOf(plan, placement)) yield `<polygon points="${listOf(outline)}" ${style}/>`;
  }
  for (const { at } of level.actors) yield `<circle cx="${px(at[0])}" cy="${px(at[1])}" r="1.8" fill="#e0261c"/>`;

  const kinds = [...new Set(level.sites!.map(({ site }) => site))];
  for (const { site, at, radius } of level.sites!) {
    const color = SITE_COLORS[kinds.indexOf(site) % SITE_COLORS.length];
    const ring = `<circle cx="${px(at[0])}" cy="${px(at[1])}" r="${px(radius)}" fill="none"`;
    yield `${ring} stroke="#000" stroke-opacity=".3" stroke-width="3.5"/>${ring} stroke="${color}" stroke-width="1.5"/>`;
    if (radius * scale > 12) yield label(px(at[0]), Math.max(16, (at[1] - radius) * scale + 4).toFixed(1), site, color);
  }
  for (const [at, color] of [[level.start, '#35d461'], [level.goal, '#ffd23f']] as const)
    if (at) yield `<circle cx="${px(at[0])}" cy="${px(at[1])}" r="4" fill="${color}" stroke="#000"/>`; // prettier-ignore

  const metres = roundStep((80 / scale) * level.unit);
  yield `<rect x="14" y="${height - 16}" width="${px(metres / level.unit)}" height="4" fill="#fff" stroke="#000"/>`;
  const contours = Number((contourStep(level) * level.unit).toPrecision(3));
  yield label(14, height - 24, `${metres} m · contours every ${contours} m`, '#fff', 'start');
}

export const paintTerrain: Painter = async ({ plan, level }) => {
  if (!level.terrain) return undefined;
  const { columns, rows } = level.terrain;
  const scale = clamp(Math.max(columns, rows) - 1, SIDE.least, SIDE.most) / Math.max(level.size[0], level.size[1]);
  const map = paintRelief(plan, level, scale);
  const marks = [...marksOf(plan, level, map, scale)].join('');
  const { data } = await rasterize(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${map.width}" height="${map.height}">${marks}</svg>`,
  );
  // The marks come with their colours already multiplied by their alpha.
  for (let i = 0; i < data.length; i += 4) {
    for (let channel = i; data[i + 3] && channel < i + 3; channel++)
      map.data[channel] = Math.min(255, data[channel] + map.data[channel] * (1 - data[i + 3] / 255) + 0.5);
  }
  return map;
};
