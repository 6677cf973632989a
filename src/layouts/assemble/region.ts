import type { Describer } from '../../model/region.ts';
import { areasAlong } from '../shared/region.ts';
import type { GraphRules, RouteRules } from './schema.ts';

const SLOT = ['area', 'rule', 'chain', 'within', 'link', 'step', 'cap'];
const pinKeys = { may: [...SLOT, 'of', 'length', 'sides', 'group', 'at', 'doors', 'joins'] };

const route: Describer<RouteRules> = {
  joins: 'doors',
  pinKeys,
  describe: (layout) => ({
    ...layout,
    links: [],
    areas: layout.sections.flatMap((section) => areasAlong(section, 'section', section.id)),
  }),
};

const graph: Describer<GraphRules> = {
  joins: 'doors',
  pinKeys,
  describe: (layout) => ({
    ...layout,
    areas: Object.entries(layout.rooms).flatMap(([id, room]) => areasAlong({ ...room, pieces: [1, 1] }, 'room', id)),
  }),
};

export const assembleDescribers = { route, graph };
