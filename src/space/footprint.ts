import { placePoint, TOLERANCE, type Vec } from '../core/geometry.ts';
import { cosDegrees, sinDegrees } from '../core/maths.ts';
import { entryOf, memo } from '../core/memo.ts';
import { doorCells, glyphIn, GLYPHS, type Shape } from '../model/shape.ts';
import { runsMatching } from '../play/movement/runs.ts';
import { turnCells, type Variant } from './variants.ts';

/** A position and a turn about the z axis. */
export interface Stand {
  x: number;
  y: number;
  z: number;
  cos: number;
  sin: number;
}

/** A box, by its centre and half its sides. */
export interface Block extends Stand {
  halfX: number;
  halfY: number;
  halfZ: number;
}

/** The room that a variant takes. Cells become a few boxes one unit high, so that one test serves both kinds of piece. */
export interface Footprint {
  blocks: Block[];
  /** What no neighbour may share: all but the walls that `overlap` gives away. */
  core: Block[];
}

export function blockOf(at: Vec, size: Vec, turn = 0): Block {
  const cos = cosDegrees(turn);
  const sin = sinDegrees(turn);
  return { x: at[0], y: at[1], z: at[2], cos, sin, halfX: size[0] / 2, halfY: size[1] / 2, halfZ: size[2] / 2 };
}

const INSIDE = /[^ ]+/g;

/** Runs of cells, each merged with the same run in the rows below. */
function rectangles(rows: string[]): Block[] {
  const blocks: Block[] = [];
  let above = new Map<number, Block>();
  for (let y = 0, end = 0; y < rows.length; y = end) {
    while (rows[end] === rows[y]) end++;
    const row = new Map<number, Block>();
    const runs = runsMatching(rows[y], INSIDE);
    for (let i = 0; i < runs.length; i += 2) {
      const width = runs[i + 1] - runs[i];
      let block = above.get(runs[i]);
      if (block?.halfX !== width / 2) blocks.push((block = blockOf([runs[i] + width / 2, y, 0], [width, 0, 1])));
      block.y += (end - y) / 2;
      block.halfY += (end - y) / 2;
      row.set(runs[i], block);
    }
    above = row;
  }
  return blocks;
}

/** The rows of a shape, with the cells that a neighbour may share as outside. */
function withoutShared({ size, doors }: Shape, cells: string[], overlap: number): string[] {
  const doorways = new Set<number>();
  for (const { at, facing, width } of doors)
    doorCells({ at, facing, width, depth: overlap }).forEach((cell) => doorways.add(cell[1] * size[0] + cell[0]));
  const shared = (x: number, y: number) => {
    if (cells[y][x] !== GLYPHS.solid) return doorways.has(y * size[0] + x);
    for (let dy = -overlap; dy <= overlap; dy++)
      for (let dx = -overlap; dx <= overlap; dx++) if (glyphIn(cells, x + dx, y + dy) === GLYPHS.outside) return true;
    return false;
  };
  return cells.map((row, y) => row.replace(/[^ ]/g, (glyph, x: number) => (shared(x, y) ? GLYPHS.outside : glyph)));
}

const coresOf = memo((_: Shape) => new Map<number, string[]>());

function ofCells({ shape, pose }: Variant, cells: string[], overlap: number): Footprint {
  const blocks = rectangles(cells);
  if (!overlap) return { blocks, core: blocks };
  const core = entryOf(coresOf(shape), overlap, () => withoutShared(shape, shape.cells!, overlap));
  return { blocks, core: rectangles(turnCells(core, pose)) };
}

function ofBoxes({ shape, pose }: Variant): Footprint {
  const blocks = (shape.boxes ?? []).map(({ min, max, turn = 0 }) => {
    const centre = min.map((low, axis) => (low + max[axis]) / 2);
    const sides = min.map((low, axis) => max[axis] - low) as Vec;
    return blockOf(placePoint(pose, centre), sides, pose.turn + (pose.mirror ? -turn : turn));
  });
  return { blocks, core: blocks };
}

const builtFor = memo((_: Variant) => new Map<number, Footprint>());

export const footprintOf = (variant: Variant, overlap: number) =>
  entryOf(builtFor(variant), overlap, () =>
    variant.cells ? ofCells(variant, variant.cells, overlap) : ofBoxes(variant),
  );

/** Whether two sets of blocks overlap by more than a touch. Two boxes are apart if one of their sides' axes parts them. */
export function blocksMeet(first: Block[], at: Stand, second: Block[], other: Stand): boolean {
  for (let i = 0; i < first.length; i++) {
    const a = first[i];
    const x = at.x + a.x * at.cos - a.y * at.sin - other.x;
    const y = at.y + a.x * at.sin + a.y * at.cos - other.y;
    const aCos = a.cos * at.cos - a.sin * at.sin;
    const aSin = a.sin * at.cos + a.cos * at.sin;
    for (let j = 0; j < second.length; j++) {
      const b = second[j];
      if (Math.abs(at.z + a.z - other.z - b.z) >= a.halfZ + b.halfZ - TOLERANCE) continue;
      const dx = x - b.x * other.cos + b.y * other.sin;
      const dy = y - b.x * other.sin - b.y * other.cos;
      const bCos = b.cos * other.cos - b.sin * other.sin;
      const bSin = b.sin * other.cos + b.cos * other.sin;
      const along = Math.abs(aCos * bCos + aSin * bSin);
      const across = Math.abs(aSin * bCos - aCos * bSin);
      if (
        Math.abs(dx * aCos + dy * aSin) < a.halfX + b.halfX * along + b.halfY * across - TOLERANCE &&
        Math.abs(dy * aCos - dx * aSin) < a.halfY + b.halfX * across + b.halfY * along - TOLERANCE &&
        Math.abs(dx * bCos + dy * bSin) < b.halfX + a.halfX * along + a.halfY * across - TOLERANCE &&
        Math.abs(dy * bCos - dx * bSin) < b.halfY + a.halfX * across + a.halfY * along - TOLERANCE
      )
        return true;
    }
  }
  return false;
}

/** A box along the axes. */
export class Extent {
  left = 0.5;
  top = 0.5;
  floor = 0.5;
  right = 0.5;
  bottom = 0.5;
  roof = 0.5;

  /** Becomes the box around some blocks. */
  wrap(blocks: Block[], at: Stand): this {
    let left = Infinity;
    let top = Infinity;
    let floor = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    let roof = -Infinity;
    const { x: atX, y: atY, z: atZ, cos: atCos, sin: atSin } = at;
    for (let i = 0; i < blocks.length; i++) {
      const block = blocks[i];
      const x = atX + block.x * atCos - block.y * atSin;
      const y = atY + block.x * atSin + block.y * atCos;
      const cos = Math.abs(block.cos * atCos - block.sin * atSin);
      const sin = Math.abs(block.sin * atCos + block.cos * atSin);
      const halfX = block.halfX * cos + block.halfY * sin;
      const halfY = block.halfX * sin + block.halfY * cos;
      left = Math.min(left, x - halfX);
      right = Math.max(right, x + halfX);
      top = Math.min(top, y - halfY);
      bottom = Math.max(bottom, y + halfY);
      floor = Math.min(floor, atZ + block.z - block.halfZ);
      roof = Math.max(roof, atZ + block.z + block.halfZ);
    }
    this.left = left;
    this.top = top;
    this.floor = floor;
    this.right = right;
    this.bottom = bottom;
    this.roof = roof;
    return this;
  }

  /** Becomes another box, moved. */
  shift(other: Extent, { x, y, z }: Stand): void {
    this.left = other.left + x;
    this.top = other.top + y;
    this.floor = other.floor + z;
    this.right = other.right + x;
    this.bottom = other.bottom + y;
    this.roof = other.roof + z;
  }

  /** Becomes the box around two others. */
  span(a: Extent, b: Extent): this {
    this.left = Math.min(a.left, b.left);
    this.top = Math.min(a.top, b.top);
    this.floor = Math.min(a.floor, b.floor);
    this.right = Math.max(a.right, b.right);
    this.bottom = Math.max(a.bottom, b.bottom);
    this.roof = Math.max(a.roof, b.roof);
    return this;
  }

  /** Whether the two overlap once this one has grown by `margin`. */
  meets(other: Extent, margin: number): boolean {
    return (
      this.left - margin < other.right &&
      other.left < this.right + margin &&
      this.top - margin < other.bottom &&
      other.top < this.bottom + margin &&
      this.floor - margin < other.roof &&
      other.floor < this.roof + margin
    );
  }

  distanceTo(x: number, y: number, z: number): number {
    const dx = Math.max(0, this.left - x, x - this.right);
    const dy = Math.max(0, this.top - y, y - this.bottom);
    const dz = Math.max(0, this.floor - z, z - this.roof);
    return Math.sqrt(dx * dx + dy * dy + dz * dz);
  }
}

export const ORIGIN: Stand = blockOf([0, 0, 0], [0, 0, 0]);
