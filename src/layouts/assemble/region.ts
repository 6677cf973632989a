import { memo } from '../../core/memo.ts';
import type { Allotment } from '../../features/inside/rules.ts';
import type { Describer } from '../../model/region.ts';
import { areasAlong, boundedBy } from '../shared/region.ts';
import type { Chain, Corridors, GraphRoom, GraphRules, RouteRules } from './schema.ts';

const SLOT = ['area', 'rule', 'chain', 'within', 'link', 'step', 'cap'];
const pinKeys = { may: [...SLOT, 'of', 'length', 'sides', 'group', 'at', 'doors', 'joins', 'corridors'] };

const carves = (rules: Pick<Corridors, 'carve' | 'use'> | undefined) => Boolean(rules?.carve) && !rules!.use;
const hasCarvedLoop = ({ branches = [], loops = [] }: Chain): boolean =>
  loops.some(carves) || [...branches, ...loops].some(hasCarvedLoop);

const within = <Rules>(layout: Rules, { floor }: Allotment): Rules => ({ ...layout, bounds: floor });

const route: Describer<RouteRules> = {
  joins: 'doors',
  pinKeys,
  within,
  aligned: (layout, bounds) => bounds && boundedBy(layout, bounds),
  describe: (layout) => ({
    ...layout,
    links: [],
    makesShapes: carves(layout.corridors) || layout.sections.some(hasCarvedLoop),
    areas: layout.sections.flatMap((section) => areasAlong(section, 'section', section.id)),
  }),
};

const asChain = memo((room: GraphRoom): Chain => ({ ...room, pieces: [1, 1] }));

/** Until a graph has grown, the rooms of its patterns are named after those, and no level is sure to have them. */
const areasOf = (rooms: GraphRules['rooms'], pattern = '') =>
  Object.entries(rooms).flatMap(([id, room]) => areasAlong(asChain(room), 'room', pattern + id, { certain: !pattern }));

const graph: Describer<GraphRules> = {
  joins: 'doors',
  pinKeys,
  within,
  aligned: (layout, bounds) => bounds && boundedBy(layout, bounds),
  describe: (layout) => ({
    ...layout,
    makesShapes: [layout, ...[layout, ...Object.values(layout.patterns ?? {})].flatMap(({ links }) => links)].some(
      ({ corridors }) => carves(corridors),
    ),
    areas: [
      ...areasOf(layout.rooms),
      ...Object.entries(layout.patterns ?? {}).flatMap(([id, { rooms = {} }]) => areasOf(rooms, `${id}.`)),
    ],
  }),
};

export const assembleDescribers = { route, graph };
