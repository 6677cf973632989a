import { biomeOf } from '../../features/biomes/rules.ts';
import { pieceOf } from '../../model/plan.ts';
import { diagramOfFloors } from '../diagram/index.ts';
import { floorsOf } from '../floors.ts';
import { paintWorld } from '../world/paint.ts';
import type { Painter, Writer } from '../writer.ts';
import { paintArt } from './art.ts';
import { rasterize } from './diagram.ts';
import { encodePng } from './encode.ts';
import { sideBySide } from './floors.ts';
import { paintTerrain } from './terrain.ts';

/** The glTF library loads only for a level that has meshes or rock. */
const paintIfMeshed: Painter = async (floor) => {
  const { plan, level } = floor;
  const shapes = level.pieces.map((placement) => pieceOf(plan, placement).shape);
  const isMeshed = plan.dress || biomeOf(plan, level.biome)?.rock || shapes.some(({ mesh, rock }) => mesh || rock);
  return isMeshed ? (await import('../render/paint.ts')).paintMeshes(floor) : undefined;
};

const paintFloor: Painter = async (floor) =>
  (await paintTerrain(floor)) ?? (await paintWorld(floor)) ?? (await paintArt(floor)) ?? paintIfMeshed(floor);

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

export const writeDiagramPng: Writer = async (writing) => [
  { path: `${writing.name}.diagram.png`, content: encodePng(await rasterize(diagramOfFloors(floorsOf(writing)))) },
];
