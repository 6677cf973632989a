import { paintWorld } from '../world/paint.ts';
import type { Painter, Writer } from '../writer.ts';
import { paintArt } from './art.ts';
import { paintDiagram } from './diagram.ts';
import { encodePng } from './encode.ts';
import { paintTerrain } from './terrain.ts';

/** The real art where there is some, and a diagram where there is none. */
const paintLevel: Painter = async (writing) =>
  (await paintTerrain(writing)) ?? (await paintWorld(writing)) ?? (await paintArt(writing)) ?? paintDiagram(writing);

export const writePng: Writer = async (writing) => [
  { path: `${writing.name}.png`, content: encodePng((await paintLevel(writing))!) },
];
