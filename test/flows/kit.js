import { bakeRecipe } from '../helpers.js';

const anywhere = [{ anywhere: { margin: 1 } }];

/** `cell` has doors for any number of links; the others have just so many. */
const pieces = [
  { id: 'cell', size: [5, 5], doors: anywhere },
  { id: 'one', turn: true, map: ['#+#', '#.#', '###'] },
  { id: 'two', turn: true, map: ['#+#', '#.#', '#+#'] },
  { id: 'three', turn: true, map: ['#+#', '+.+', '###'] },
  { id: 'four', turn: true, map: ['#+#', '+.+', '#+#'] },
];

export const cell = { use: 'cell' };
export const roomsOf = (names, rule = cell) => Object.fromEntries(names.split(' ').map((name) => [name, rule]));
export const growing = (from, to, grow = 'any') => ({ from, to, grow });

export const step = { rooms: roomsOf('a'), links: [growing('in', 'a'), growing('a', 'out')] };

export const lockedDoor = {
  rooms: roomsOf('door den'),
  links: [growing('in', 'door'), growing('door', 'den'), { from: 'door', to: 'out', lock: 'iron' }],
  locks: { iron: { key: { in: 'den' } } },
};

export const twoWays = {
  rooms: roomsOf('fork left right join'),
  links: [
    ['in', 'fork'],
    growing('fork', 'left'),
    ['left', 'join'],
    ['fork', 'right'],
    ['right', 'join'],
    growing('join', 'out'),
  ],
};

export const drop = {
  rooms: roomsOf('ledge'),
  links: [growing('in', 'ledge'), { from: 'ledge', to: 'out', oneWay: true }],
};

export const flowRecipe = (size, patterns, layout = {}, more = {}) => ({
  pieces,
  layout: { kind: 'graph', size, rooms: roomsOf('entry lair'), links: [growing('entry', 'lair')], patterns, ...layout },
  ...more,
});

export const bakeFlow = (...args) => bakeRecipe(flowRecipe(...args));

export const sizeOf = ({ pieces }) => pieces.filter(({ role }) => role === 'room').length;
export const usesOf = ({ grown }, id) => grown.filter(({ pattern }) => pattern === id).length;
