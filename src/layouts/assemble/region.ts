import type { Describer } from '../../model/region.ts';
import { areasAlong } from '../shared/region.ts';
import type { Chain, Corridors, GraphRules, RouteRules } from './schema.ts';

const SLOT = ['area', 'rule', 'chain', 'within', 'link', 'step', 'cap'];
const pinKeys = { may: [...SLOT, 'of', 'length', 'sides', 'group', 'at', 'doors', 'joins', 'corridors'] };

const carves = (rules: Pick<Corridors, 'carve' | 'use'> | undefined) => Boolean(rules?.carve) && !rules!.use;
const hasCarvedLoop = ({ branches = [], loops = [] }: Chain): boolean =>
  loops.some(carves) || [...branches, ...loops].some(hasCarvedLoop);

const route: Describer<RouteRules> = {
  joins: 'doors',
  pinKeys,
  describe: (layout) => ({
    ...layout,
    links: [],
    makesShapes: carves(layout.corridors) || layout.sections.some(hasCarvedLoop),
    areas: layout.sections.flatMap((section) => areasAlong(section, 'section', section.id)),
  }),
};

const graph: Describer<GraphRules> = {
  joins: 'doors',
  pinKeys,
  describe: (layout) => ({
    ...layout,
    makesShapes: [layout, ...layout.links].some(({ corridors }) => carves(corridors)),
    areas: Object.entries(layout.rooms).flatMap(([id, room]) => areasAlong({ ...room, pieces: [1, 1] }, 'room', id)),
  }),
};

export const assembleDescribers = { route, graph };
