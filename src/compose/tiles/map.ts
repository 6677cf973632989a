import type { Point } from '../../core/geometry.ts';
import type { GroupLayer, LayerBase, NumberedTileset, ObjectLayer, Projection } from '../../model/art.ts';

/** Tiles that are stacked, or lie off the grid, take further layers after the first. All of them have one `path`. */
interface Sheet {
  /** No other layer of the map has it. */
  name: string;
  /** It holds more tiles of the layer before it. */
  continues?: true;
}

export interface GridLayer extends LayerBase, Sheet {
  kind: 'tiles';
  /** Row by row, with Tiled's flip flags; 0 is no tile. */
  gids: Uint32Array;
  /** In pixels. */
  offset?: Point;
  /** It is an IntGrid. */
  values?: true;
}

export type MapLayer = GridLayer | (ObjectLayer & Sheet) | (GroupLayer & Sheet);

/** The art of a level, as one map. */
export interface TileMap extends Projection {
  /** In cells. */
  width: number;
  height: number;
  /** All of the bundle's, so that a tile has the same gid in every level. */
  tilesets: NumberedTileset[];
  /** From the bottom up; a group comes before the layers in it. */
  layers: MapLayer[];
}

/** Gives each name once: `Walls`, then `Walls 2`. */
export function namer(taken: Iterable<string> = [], joint = ' '): (name: string) => string {
  const used = new Set(taken);
  return (name) => {
    let unique = name;
    for (let n = 2; used.has(unique); n++) unique = `${name}${joint}${n}`;
    used.add(unique);
    return unique;
  };
}
