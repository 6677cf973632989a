import { Images } from '../art/images.ts';
import { artSceneOf } from '../art/scene.ts';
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
    const content = textOf(mapJson(sceneWithPhysics(scene, writing.plan), images));
    return [{ path: `${writing.name}.${extension}`, content }, ...images.copies.values()];
  };

/** Only XML gives the members of a class their types. */
function plain(this: Json, key: string, value: unknown): unknown {
  if (key === 'members' && this.type === 'class') return undefined;
  return value instanceof Uint32Array ? Array.from(value) : value;
}

export const writeTmx = writerOf('tmx', mapXml);
export const writeTmj = writerOf('tmj', (map) => `${JSON.stringify(map, plain)}\n`);
