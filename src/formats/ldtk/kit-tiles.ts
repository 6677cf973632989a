import { turnedIn } from '../../compose/tiles/dabs.ts';
import type { MapLayer, TileMap } from '../../compose/tiles/index.ts';
import { type PaintedLayer, paintingsOf } from '../../compose/tiles/painting.ts';
import { placeObject } from '../../compose/tiles/turn.ts';
import type { Pose } from '../../core/geometry.ts';
import { isPaint } from '../../model/art.ts';
import type { Plan } from '../../model/plan.ts';
import { tileOf } from '../../model/tilesets.ts';
import { variantsOf } from '../../space/variants.ts';
import { type PlacedTile, tilesOf } from '../art/sprites.ts';

/** Each distinct tile of a piece's layer as it lies in one pose, in some cell. */
function tilesIn(painted: PaintedLayer, pose: Pose, map: TileMap): PlacedTile[] {
  const base = { name: '', path: [], opacity: 1 };
  const objects = painted.objects
    .filter(isPaint)
    .map((object) => placeObject(object, pose, tileOf(map.tilesets, object.gid!), map));
  const strokes = [...new Set(painted.strokes.map(({ stroke }) => stroke))].map(turnedIn(painted, pose, map));
  const inOneCell = strokes.flatMap(({ gid, offset, alpha }) => {
    const layer: MapLayer = { ...base, kind: 'tiles', gids: Uint32Array.of(gid), offset };
    return Array.from(tilesOf(layer, { ...map, width: 1, height: 1 }), (placed) => ({ ...placed, alpha }));
  });
  return [...inOneCell, ...tilesOf({ ...base, kind: 'objects', objects }, map)];
}

/** The tiles that the pieces can bring to a layer, whichever of them a seed uses and however it turns them. */
export const kitTilesOf = ({ pieces, bundle }: Plan, map: TileMap, path: string[]) =>
  pieces.flatMap((piece) =>
    (paintingsOf(bundle)(piece.shape)?.layers ?? [])
      .filter(({ layer }) => String(layer.path) === String(path) && !(layer.kind === 'tiles' && layer.values))
      .flatMap((painted) => variantsOf(piece).flatMap(({ pose }) => tilesIn(painted, pose, map))),
  );
