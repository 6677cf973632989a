import { invalid, LevelError } from '../../core/diagnostics.ts';
import { entryOf } from '../../core/memo.ts';
import { grouped } from '../../core/words.ts';
import type { Projection } from '../../model/art.ts';
import type { Bundle } from '../../model/bundle.ts';
import { artIdsOf } from '../../model/door-types.ts';
import type { Level } from '../../model/level.ts';
import { LIMITS } from '../../model/limits.ts';
import { placeOf } from '../../model/origin.ts';
import { allPiecesOf, findPiece, type Plan, planFor, memoByStem } from '../../model/plan.ts';
import { mapProperties } from '../../model/tilesets.ts';
import { LevelPainter } from '../paint/index.ts';
import type { Ruled } from '../paint/rules/ruled.ts';
import { type MapLayer, namer, type TileMap } from './map.ts';
import { type Follow, objectsOf } from './objects.ts';
import { mergeLayers, type Painting, paintingsOf, tilesetsOf } from './painting.ts';
import { sheetsOf } from './sheets.ts';
import { type Stamp, stampsOf } from './stamps.ts';

export type { GridLayer, MapLayer, TileMap } from './map.ts';

const lookOf = ({ cell, isometric }: Projection) => `${isometric ? 'isometric ' : ''}${cell.join('×')}`;
const kitsOf = memoByStem((_: Plan) => new Map<string, Painting[]>());

/** The paintings of all pieces that could be on this map, so that its layers are the same for every seed. */
const kitFor = (plan: Plan, projection: Projection) =>
  entryOf(kitsOf(plan), lookOf(projection), () =>
    allPiecesOf(plan).flatMap(({ shape }) =>
      shape.art && lookOf(shape.art) === lookOf(projection) ? paintingsOf(plan.bundle)(shape)! : [],
    ),
  );

function projectionOf(stamps: Stamp[], plan: Plan): Projection {
  const pieceOf = ({ painting }: Stamp) => allPiecesOf(plan).find(({ shape }) => shape.art === painting.art)!;
  const refuse = (stamp: Stamp, fault: string, help: string) =>
    new LevelError(invalid('mixed-art', `\`${pieceOf(stamp).id}\` ${fault}`, { ...placeOf(pieceOf(stamp)), help }));
  // A level of text alone takes its look from a piece that it does not use.
  const sample = allPiecesOf(plan).find(({ shape }) => shape.art)?.shape.art;
  const { cell, isometric, renderOrder, background } = stamps[0]?.painting.art ?? sample ?? { cell: [16, 16] };
  const look = lookOf({ cell, isometric });
  for (const stamp of stamps) {
    const other = lookOf(stamp.painting.art);
    if (other !== look) {
      throw refuse(
        stamp,
        `has ${other} cells, and \`${pieceOf(stamps[0]).id}\` has ${look}`,
        'draw all pieces of a level on one grid',
      );
    }
    if (stamp.pose.turn % 180 && cell[0] !== cell[1] && !isometric) {
      throw refuse(stamp, `is turned, and its ${look} cells are not square`, 'give it `turn: false`');
    }
  }
  return { cell, isometric, renderOrder, background };
}

/** A level's map, with what the writers of files need to know of it. */
export interface LevelArt {
  map: TileMap;
  /** Cells, as y × width + x, of pieces with no art that no other piece shows how to paint. */
  bare: number[];
  /** For the first sheet of each layer that LDtk's rules made. */
  rules: Map<MapLayer, Ruled>;
  /** By the index of a piece. */
  follows: Map<number | undefined, Follow>;
}

/** The tile layers and objects of all the pieces of a level, turned, mirrored and joined into one map. */
export const composeTiles = (bundle: Bundle, level: Level): TileMap => composeArt(bundle, level).map;

export function composeArt(bundle: Bundle, level: Level): LevelArt {
  const plan = planFor(bundle, level);
  const [width, height] = level.size.map(Math.ceil);
  let cells = 0;
  const spend = () => {
    if ((cells += width * height) <= LIMITS.levelCells) return;
    const message = `the layers of a level of ${width}×${height} cells would hold more than ${grouped(LIMITS.levelCells)}`;
    throw new LevelError(invalid('too-large', message, { help: 'give the layout `bounds`, or write `json` or `svg`' }));
  };
  spend();
  const stamps = stampsOf(plan, level);
  const map: TileMap = { ...projectionOf(stamps, plan), width, height, tilesets: tilesetsOf(bundle), layers: [] };
  const kit = kitFor(plan, map);
  const painter = kit.length ? new LevelPainter(plan, level, stamps, kit, map) : undefined;
  const rules: LevelArt['rules'] = new Map();
  const { byLayer: objects, follows } = objectsOf(stamps, map);
  const overlays = artIdsOf(plan).map((id) => findPiece(plan, id)?.shape.art);
  const merged = mergeLayers(kit, ({ art }) => overlays.includes(art));
  const unique = namer();

  for (const painted of merged) {
    const { key } = painted;
    // All pieces share the layer, so it refers to the objects of none.
    const properties =
      painted.layer.properties &&
      mapProperties(painted.layer.properties, (each) => (each.type === 'object' ? { ...each, value: 0 } : each));
    const layer = properties ? { ...painted.layer, properties } : painted.layer;
    const name = layer.path.at(-1)!;
    if (layer.kind !== 'tiles') {
      map.layers.push({
        ...layer,
        name: unique(name),
        ...(layer.kind === 'objects' && { objects: objects.get(key) ?? [] }),
      });
      continue;
    }
    const { tiles, alphas, offset, values, auto, ...base } = layer;
    const { dabs, ruled } = painter!.paint(painted);
    const sheets = sheetsOf(dabs, [width, height], map, spend);
    if (!sheets.length) {
      spend();
      sheets.push({ alpha: 1, offset: [0, 0], gids: new Uint32Array(width * height) });
    }
    const hasTwin = values && merged.some((other) => other.key !== key && other.layer.path.at(-1) === name);
    sheets.forEach((sheet, index) => {
      const shared = { ...base, name: unique(hasTwin ? `${name} values` : name), opacity: base.opacity * sheet.alpha };
      const next: MapLayer =
        'gids' in sheet
          ? {
              ...shared,
              gids: sheet.gids,
              ...(values && { values }),
              ...(sheet.offset.some(Boolean) && { offset: sheet.offset }),
            }
          : { ...shared, kind: 'objects', objects: sheet.objects, ordered: true };
      map.layers.push(index ? { ...next, continues: true } : next);
      if (ruled && !index) rules.set(next, ruled);
    });
  }
  return { map, bare: painter?.bare ?? [], rules, follows };
}
