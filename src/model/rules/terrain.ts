// UNBUILT
import type { Vec } from '../../core/geometry.ts';
import type { Located } from '../origin.ts';
import type { Area } from './common.ts';

export interface TerrainRules extends Located {
  kind: 'terrain';
  sites: (Area & { id: string })[];
}
export interface TerrainPieceKeys {}
export interface TerrainRecipeKeys {}
export interface TerrainLevelKeys {
  terrain?: { columns: number; rows: number; spacing: number; min: number; max: number; heights: Uint16Array };
  sites?: { site: string; at: Vec; radius: number }[];
  roads?: { width: number; points: Vec[] }[];
  scatter?: { actor: string; points: ArrayLike<number> }[];
}
