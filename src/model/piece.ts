import type { Located } from './origin.ts';
import type { DecorPieceKeys } from '../features/decor/rules.ts';
import type { MissionPieceKeys } from '../features/missions/rules.ts';
import type { PartPieceKeys } from '../features/parts/rules.ts';
import type { TerrainPieceKeys } from '../layouts/terrain/rules.ts';
import type { TilesPieceKeys } from '../layouts/tiles/rules.ts';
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
