// UNBUILT
import type { Located } from '../origin.ts';
export interface TilesRules extends Located {
  kind: 'tiles';
}
export interface TilesPieceKeys {}
