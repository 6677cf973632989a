import { diagramOf } from '../diagram/index.ts';
import { paintWorld } from '../world/paint.ts';
import type { Writer } from '../writer.ts';
import { paintArt } from './art.ts';
import { rasterize } from './diagram.ts';
import { encodePng } from './encode.ts';
import { paintTerrain } from './terrain.ts';

/** The real art where there is some, and a diagram where there is none. */
export const writePng: Writer = async (writing) => {
  const art = (await paintTerrain(writing)) ?? (await paintWorld(writing)) ?? (await paintArt(writing));
  const picture = art ?? (await rasterize(diagramOf(writing.plan.bundle, writing.level)));
  return [{ path: `${writing.name}.png`, content: encodePng(picture) }];
};
