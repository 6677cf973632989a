import type { Carving } from '../assemble/carving.ts';
import { BoardCarver } from './board/carver.ts';
import { checkDoorways, checkStyles } from './check.ts';
import { layOutPlanar } from './planar/index.ts';
import { tablesOfPlanar } from './planar/problem.ts';

export const carve: Carving = {
  checkStyles,
  checkDoorways,
  tablesOfPlanar,
  layOutPlanar,
  carverFor: (search) => new BoardCarver(search),
};
