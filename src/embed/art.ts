// Gives pieces the tiles of an engine's own scenes, so that its corridors and doors are painted as Tiled's are.
import { z } from 'zod';
import { hashOfBundle } from '../bake/hash.ts';
import { refuseInput } from '../core/diagnostics.ts';
import { entryOf, memo, own } from '../core/memo.ts';
import { type Art, GID_BITS, type Property, type Tileset, type WangSet } from '../model/art.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Shape } from '../model/shape.ts';

const count = z.int().min(0);
const pair = z.tuple([z.number().positive(), z.number().positive()]);

const tile = z.strictObject({
  upright: z.boolean().optional(),
  /** The game acts on it, so it is never strewn as decor. */
  acts: z.boolean().optional(),
  probability: z.number().min(0).optional(),
  terrainSet: z.string().optional(),
  terrains: z.array(count).length(8).optional(),
});
const room = z.strictObject({
  size: pair,
  layers: z.array(z.strictObject({ name: z.string(), tiles: z.array(count) })),
});
const schema = z.strictObject({ cell: pair, tiles: z.array(tile), rooms: z.record(z.string(), room) });

type EngineArt = z.output<typeof schema>;

const TILESET = 'engine';

const refuse = (fault: string, help: string) => refuseInput('bad-request', `\`art\` ${fault}`, help);

function tilesetOf({ cell, tiles }: EngineArt): Tileset {
  const sets = new Map<string, WangSet>();
  const details = tiles.map(({ probability, terrainSet: name = '', terrains, ...flags }, id) => {
    const newSet = (): WangSet => ({ name, type: 'mixed', tile: -1, colors: [], tiles: [] });
    if (terrains) entryOf(sets, name, newSet).tiles.push({ tile: id, colors: terrains });
    const properties = Object.entries(flags).flatMap(([name, value]): Property[] =>
      value ? [{ name, type: 'bool', value }] : [],
    );
    return { id, probability, properties };
  });
  const sheet = { tileSize: cell, count: tiles.length, columns: 0, margin: 0, spacing: 0 };
  return { id: TILESET, name: TILESET, ...sheet, tiles: details, wangSets: [...sets.values()] };
}

function artOf(id: string, shape: Shape, { cell, tiles: known, rooms }: EngineArt): Art {
  const { size, layers } = rooms[id];
  if (!shape.cells || size.some((side, axis) => side !== shape.size[axis]))
    refuse(`of \`${id}\` is ${size.join('×')} cells, and the piece is not`, 'bake it again from the same rooms');
  const isSound = (value: number, i: number) =>
    i % 3 < 2 ? value < size[i % 3] : (value & GID_BITS) > 0 && (value & GID_BITS) <= known.length;
  if (layers.some(({ tiles }) => tiles.length % 3 || !tiles.every(isSound)))
    refuse(`of \`${id}\` has a tile that is unknown, or outside it`, 'list x, y and gid for each');
  return {
    cell,
    tilesets: [{ firstGid: 1, id: TILESET }],
    layers: layers.map(({ name, tiles }) => ({ kind: 'tiles', path: [name], opacity: 1, tiles })),
  };
}

/** Gives bundles these tiles in place of all others, which the engine could not number. */
export function artGiver(given: object): (bundle: Bundle) => Bundle {
  const { data: art, error } = schema.safeParse(given);
  if (!art) return refuse(`is wrong at \`${error.issues[0].path.join('.')}\``, error.issues[0].message);
  const tilesets = [tilesetOf(art)];
  // Pieces may lie within choices, and bundles within bundles.
  return memo((bundle: Bundle) =>
    JSON.parse(JSON.stringify(bundle), (_, value) => {
      if (value?.recipe && value.tilesets) return { ...value, tilesets, hash: hashOfBundle(value) };
      if (!value?.shape?.sockets) return value;
      const drawn = own(art.rooms, value.id) && artOf(value.id, value.shape, art);
      return { ...value, shape: { ...value.shape, art: drawn } };
    }),
  );
}
