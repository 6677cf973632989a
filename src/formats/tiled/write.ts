import type { Described } from '../../model/art.ts';
import { Images } from '../art/images.ts';
import { artSceneOf, withPathsFrom } from '../art/scene.ts';
import type { Json } from '../json.ts';
import type { Writer } from '../writer.ts';
import { sceneWithPhysics } from './physics.ts';
import { mapJson } from './to-json.ts';
import { mapXml } from './to-xml.ts';

const writerOf =
  (extension: string, textOf: (map: Json) => string): Writer =>
  async (writing) => {
    const scene = artSceneOf(writing, extension);
    const images = await Images.read(writing, scene.isometric);
    const physical = sceneWithPhysics(scene, writing.plan);
    const moved = <Thing extends Described>(thing: Thing) =>
      thing.properties ? { ...thing, properties: withPathsFrom(writing, thing.properties) } : thing;
    const tilesets = physical.tilesets.map(({ firstGid, tileset }) => ({
      firstGid,
      tileset: { ...moved(tileset), tiles: tileset.tiles.map(moved) },
    }));
    const content = textOf(mapJson({ ...physical, tilesets }, images));
    return [{ path: `${writing.name}.${extension}`, content }, ...images.copies.values()];
  };

/** Only XML gives the members of a class their types. */
function plain(this: Json, key: string, value: unknown): unknown {
  if (key === 'members' && this.type === 'class') return undefined;
  return value instanceof Uint32Array ? Array.from(value) : value;
}

export const writeTmx = writerOf('tmx', mapXml);
export const writeTmj = writerOf('tmj', (map) => `${JSON.stringify(map, plain)}\n`);
