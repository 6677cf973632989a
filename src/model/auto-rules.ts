// LDtk's auto-layer rules. Their keys are LDtk's own, so that a written project holds them as they were read.
import type { Point } from '../core/geometry.ts';

export interface AutoRule {
  uid: number;
  active: boolean;
  /** The side of the pattern, which is odd. */
  size: number;
  /** Row by row: 0 asks nothing, a value asks for itself, and its negative for any other. See `ANY_VALUE`. */
  pattern: number[];
  /** One of these is picked. In a stamp, the tiles keep the places that they have in their image. */
  tileRectsIds: number[][];
  tileMode: 'Single' | 'Stamp';
  pivotX: number;
  pivotY: number;
  alpha: number;
  chance: number;
  breakOnMatch: boolean;
  flipX: boolean;
  flipY: boolean;
  checker: 'None' | 'Horizontal' | 'Vertical';
  xModulo: number;
  yModulo: number;
  xOffset: number;
  yOffset: number;
  tileXOffset: number;
  tileYOffset: number;
  tileRandomXMin: number;
  tileRandomXMax: number;
  tileRandomYMin: number;
  tileRandomYMax: number;
  /** With null, a pattern that asks about a cell beyond the level does not match. */
  outOfBoundsValue: number | null;
  perlinActive: boolean;
  perlinSeed: number;
  perlinScale: number;
  perlinOctaves: number;
}

/** In a pattern, any value but 0. */
export const ANY_VALUE = 1000001;
/** In a pattern, any value of the group with this uid. */
export const anyValueOf = (group: number) => 1000 * (group + 1);

export interface RuleGroup {
  uid: number;
  name: string;
  color: string | null;
  active: boolean;
  /** Each level turns it on or off, by hand or by its biome. */
  isOptional: boolean;
  usesWizard: boolean;
  rules: AutoRule[];
}

/** What the tileset of an IntGrid's values knows of the rules that read them. */
export interface GridRules {
  /** By the name of the layer that they paint. The first rule is tried first, and drawn on top. */
  layers: { name: string; groups: RuleGroup[] }[];
  valueGroups: { uid: number; identifier: string | null; color: string | null; values: number[] }[];
}

/** How rules made the tiles of one layer of one piece. */
export interface AutoLayer {
  /** The name of the IntGrid that they read, and the id of its tileset, which holds them. */
  source: string;
  values: string;
  /** The id of the tileset that they paint with, and the tiles in a row of it as LDtk counts them. */
  tileset: string;
  columns: number;
  /** Where a tile lies in its cell, in shares of the cell. */
  pivot: Point;
  seed: number;
  /** The uids of the groups that apply here. */
  groups: number[];
  /** A cell with a tile in the layer of this name is left empty. */
  avoids?: string;
  /** The side of the IntGrid's cells, in pixels. */
  grid: number;
  /** The IntGrid's columns and rows, and its corner in the piece's cells. */
  size: Point;
  corner: Point;
  /** For each tile, the uid of its rule and the cell of the IntGrid at which that matched. */
  causes: number[];
}

/** A tile that a rule puts down. */
export interface Match {
  rule: AutoRule;
  /** As LDtk numbers them. */
  id: number;
  /** 1 for x, 2 for y. */
  flips: number;
  /** From the corner of the cell, in pixels. */
  dx: number;
  dy: number;
}
