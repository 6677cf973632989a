import type { Carving } from '../assemble/carving.ts';
import { BoardCarver } from './board/carver.ts';
import { checkDoorways, checkStyles } from './check.ts';
import { layOutPlanar } from './planar/index.ts';

export const carve: Carving = {
  checkStyles,
  checkDoorways,
  layOutPlanar,
  carverFor: (search) => new BoardCarver(search),
};
