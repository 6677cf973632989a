import { diagramOfFloors } from '../diagram/index.ts';
import { floorsOf } from '../floors.ts';
import { paintWorld } from '../world/paint.ts';
import type { Painter, Writer } from '../writer.ts';
import { paintArt } from './art.ts';
import { rasterize } from './diagram.ts';
import { encodePng } from './encode.ts';
import { sideBySide } from './floors.ts';
import { paintTerrain } from './terrain.ts';

const paintFloor: Painter = async (floor) =>
  (await paintTerrain(floor)) ?? (await paintWorld(floor)) ?? paintArt(floor);

/** The real art where there is some, and a diagram where there is none. */
export const writePng: Writer = async (writing) => {
  const floors = floorsOf(writing);
  const arts = await Promise.all(floors.map(paintFloor));
  const pictures = [];
  if (!arts.some(Boolean)) pictures.push(await rasterize(diagramOfFloors(floors)));
  else
    for (const [index, floor] of floors.entries())
      pictures.push(arts[index] ?? (await rasterize(diagramOfFloors([floor]))));
  const picture = sideBySide(pictures);
  return [{ path: `${writing.name}.png`, content: encodePng(picture) }];
};
