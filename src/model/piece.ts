import type { Located } from './origin.ts';
import type { DecorPieceKeys } from './rules/decor.ts';
import type { MissionPieceKeys } from './rules/missions.ts';
import type { PartPieceKeys } from './rules/parts.ts';
import type { TerrainPieceKeys } from './rules/terrain.ts';
import type { TilesPieceKeys } from './rules/tiles.ts';
import type { Shape } from './shape.ts';

/** A hand-made block of level: a shape, and the rules for using it. */
export interface Piece
  extends Located, PartPieceKeys, TilesPieceKeys, DecorPieceKeys, TerrainPieceKeys, MissionPieceKeys {
  id: string;
  tags: string[];
  /** Shared among its distinct variants. */
  weight: number;
  /** How often it appears in one level. */
  min: number;
  max?: number;
  turn: boolean | 'free';
  mirror: boolean;
  shape: Shape;
  data?: unknown;
}
