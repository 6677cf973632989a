import { refuseInput } from '../core/diagnostics.ts';
import { own } from '../core/memo.ts';
import { byText, grouped } from '../core/words.ts';
import { zonesIn } from '../features/biomes/rules.ts';
import type { GroundMaterial } from '../features/biomes/schema.ts';
import { paintMask } from '../features/masks/rules.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { LIMITS } from '../model/limits.ts';
import { pieceOf, type Plan, planFor } from '../model/plan.ts';

export interface GroundLayer extends GroundMaterial {
  /** The zone or fixed material that designers paint. */
  mask: string;
  /** The material that it has in this level. */
  name: string;
}

export interface Splat {
  width: number;
  height: number;
  /** The same masks in the same order for every seed: A, B, C, other zones, then fixed materials. */
  layers: GroundLayer[];
  /** For each layer a byte a cell, row by row. At every cell they add up to exactly 255. */
  planes: Uint8Array[];
}

/** For a zone that the level's biome gives no material. */
const PLAIN = ['#a89f84', '#7d8f5c', '#7f7b78'];
const MOST_LAYERS = 64;

export function groundLayersOf(plan: Plan, level: Level): GroundLayer[] {
  const zones = zonesIn(plan);
  const painted = new Set(plan.pieces.flatMap(({ shape }) => Object.keys(shape.masks ?? {})));
  const fixed = Object.keys(plan.materials ?? {}).filter((name) => painted.has(name) && !zones.includes(name));
  return [...zones, ...fixed.sort(byText)].map((mask, i) => {
    const { $at, ...material } = own(plan.materials, mask) ?? { color: PLAIN[i % PLAIN.length] };
    return { mask, ...(own(level.biome?.ground, mask) ?? { name: mask, ...material }) };
  });
}

/** Whether any of a level's pieces is painted with a ground material. */
export function hasGround(plan: Plan, level: Level): boolean {
  const layers = groundLayersOf(plan, level);
  return level.pieces.some((placement) => layers.some(({ mask }) => own(pieceOf(plan, placement).shape.masks, mask)));
}

/** The layer of each cell. Later layers lie over earlier ones, and what is not painted is A. */
export function groundCells(plan: Plan, level: Level, layers: GroundLayer[]): Uint8Array {
  const [width, height] = level.size.map(Math.ceil);
  const canvas = { width, height, cells: new Uint8Array(width * height) };
  for (const placement of level.pieces) {
    const { shape } = pieceOf(plan, placement);
    if (shape.masks) layers.forEach(({ mask }, layer) => paintMask(canvas, shape, mask, placement, layer));
  }
  return canvas.cells;
}

/** How much of each ground material every cell has. Borders are blended over one cell each way, also between pieces. */
export function composeSplat(bundle: Bundle, level: Level): Splat {
  const plan = planFor(bundle, level);
  const layers = groundLayersOf(plan, level);
  const [width, height] = level.size.map(Math.ceil);
  if (layers.length > MOST_LAYERS || width * height * layers.length > LIMITS.levelCells * 4) {
    const message = `${layers.length} materials over ${width}×${height} cells are past the limits of ${MOST_LAYERS} materials and ${grouped(LIMITS.levelCells * 4)} bytes`;
    refuseInput('too-large', message, 'shrink the level, or paint fewer materials');
  }
  const top = groundCells(plan, level, layers);
  const planes = layers.map(() => new Uint8Array(width * height));
  for (let y = 0, cell = 0; y < height; y++) {
    for (let x = 0; x < width; x++, cell++) {
      for (let dy = -1; dy <= 1; dy++) {
        const row = (y + dy < 0 || y + dy >= height ? y : y + dy) * width;
        for (let dx = -1; dx <= 1; dx++) {
          // Weights of 1, 2, 1 each way; the cell itself gives up one, so that the sum is 255.
          const weight = dx && dy ? 16 : dx || dy ? 32 : 63;
          planes[top[row + (x + dx < 0 || x + dx >= width ? x : x + dx)]][cell] += weight;
        }
      }
    }
  }
  return { width, height, layers, planes };
}
