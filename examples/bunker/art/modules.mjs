// The bunker's floor plans. Sides are counted clockwise from the north one. Doors lie on even metres, so loops can close.
import { bounds, fitting, glow, room, sockets } from './room.mjs';
import { plus, turned } from './solid.mjs';

// prettier-ignore
const rectangle = (width, depth, x = 0, z = 0) => [[x, 0, z], [x + width, 0, z], [x + width, depth, z], [x, depth, z]];
const line = (from, to) => (shell) => shell.box('yellow', plus(from, [-0.05, -0.05, 0]), plus(to, [0.05, 0.05, 0.01]));

/** Two legs, 3 m long down the middle, that meet at 30 degrees. */
function bend() {
  const reach = 2 * Math.tan(Math.PI / 12);
  const onward = (along, across) => plus([3, 2], turned([along, across], 30));
  return room('bend link', {
    outline: [[0, 0], [3 + reach, 0], onward(3, -2), onward(3, 2), [3 - reach, 4], [0, 4]], // prettier-ignore
    floor: 'plate',
    doors: [[5, 2], [2, 2]], // prettier-ignore
    lamps: [[0, 2]],
    pipes: [0, 1],
    nodes: [bounds([0, 0], [3 + reach, 4]), bounds(onward(-reach, -2), [3 + reach, 4], 30)],
  });
}

// prettier-ignore
export const MODULES = [
  room('lift start', {
    outline: rectangle(8, 8), wall: 'rustWall', doors: [[1, 4]], lamps: [[0, 4], [2, 4]], pipes: [3], along: [[0, 6.4, 'console']],
    nodes: [fitting('platform', [2.6, 4]), glow('#ffe2b0', [2.6, 4, 3], 14), ...sockets('start', [2.6, 4, 0, 0.06]), ...sockets('stock', [6.9, 7], [5.8, 7], [1, 1])],
  }),
  room('exit goal', {
    outline: [[0, 0], [7, 0], [10, 2.5], [10, 5.5], [7, 8], [0, 8]], wall: 'blueWall', doors: [[5, 4]], lamps: [[0, 2], [4, 5]],
    along: [[1, 1.95, 'console'], [3, 1.95, 'console']],
    nodes: [fitting('pad', [6, 4]), glow('#57ff8c', [6, 4, 2.2], 16), ...sockets('goal', [6, 4, 0, 0.09]), ...sockets('post', [2.5, 1.4, 180], [2.5, 6.6, 180])],
  }),
  room('passage link', {
    outline: rectangle(8, 4), doors: [[3, 2], [1, 2]], lamps: [[2, 4]], pipes: [0], detail: line([0.6, 2], [7.4, 2]),
    nodes: [...sockets('post', [3, 3, 180]), ...sockets('stock', [5, 0.95])],
  }),
  room('airlock link', { outline: rectangle(4, 4), floor: 'plate', doors: [[3, 2], [1, 2]], lamps: [[0, 2]] }),
  room('corner link', { outline: [[0, 0], [2.8, 0], [4, 1.2], [4, 4], [0, 4]], doors: [[4, 2], [3, 2]], lamps: [[1, 0.85]] }),
  bend(),
  room('stairs link', {
    outline: [[0, 0, 0], [2, 0, 0], [10, 0, 4], [12, 0, 4], [12, 4, 4], [10, 4, 4], [2, 4, 0], [0, 4, 0]], wall: 'rustWall',
    floors: [['plate', rectangle(2, 4)], [undefined, [[2, 0, 0], [10, 0, 4], [10, 4, 4], [2, 4, 0]]], ['plate', rectangle(2, 4, 10, 4)]],
    doors: [[7, 2], [3, 2]], lamps: [[0, 1.2], [4, 1.2]], pipes: [1],
    detail(shell) {
      for (let step = 0; step < 20; step++) {
        const [x, z] = [2 + step * 0.4, (step + 1) * 0.2];
        shell.face('plate', rectangle(0.34, 3.8, x + 0.06, z).map((corner) => plus(corner, [0, 0.1])), [0, 0, 1]);
        shell.face('yellow', rectangle(0.06, 3.8, x, z).map((corner) => plus(corner, [0, 0.1])), [0, 0, 1]);
        shell.face('steel', [[x, 0.1, z - 0.2], [x, 3.9, z - 0.2], [x, 3.9, z], [x, 0.1, z]], [-1, 0, 0]);
      }
    },
  }),
  room('fork link', {
    outline: rectangle(8, 4), doors: [[3, 2], [1, 2], [2, 4]], lamps: [[0, 4]], pipes: [0], detail: line([0.6, 2], [7.4, 2]),
    nodes: sockets('post', [4, 0.95, 90]),
  }),
  room('hub hall', {
    outline: [[3, 0], [9, 0], [12, 3], [12, 9], [9, 12], [3, 12], [0, 9], [0, 3]],
    doors: [[0, 3], [2, 3], [4, 3], [6, 3]], lamps: [[1, 2.1], [3, 2.1], [5, 2.1], [7, 2.1]], along: [[1, 2.1, 'console']],
    nodes: [fitting('pillar', [6, 6]), ...sockets('post', [4, 4, 225], [8, 8, 45]), ...sockets('stock', [2.3, 9.5], [3.2, 10.4], [9.8, 9.8], [2.2, 2.2])],
  }),
  room('store hall', {
    outline: rectangle(12, 8), doors: [[3, 2], [1, 2], [0, 8, 'optional=true']], lamps: [[0, 3], [2, 3], [2, 9]],
    along: [[0, 1.6, 'shelf'], [0, 3.7, 'shelf'], [2, 1.6, 'shelf'], [2, 3.7, 'shelf'], [2, 5.8, 'shelf']],
    nodes: [...sockets('post', [3, 3, 90], [9.5, 5, 180]), ...sockets('stock', [5.5, 3.6], [6.6, 3.6], [6, 4.6], [1, 2.4], [11, 5.4], [5.6, 1])],
  }),
  room('workshop hall', {
    outline: [[0, 0], [12, 0], [12, 6], [6, 6], [6, 12], [0, 12]], wall: 'rustWall', floor: 'plate',
    doors: [[1, 4], [4, 2], [5, 8, 'optional=true']], lamps: [[0, 4], [0, 9], [5, 3]], pipes: [0],
    along: [[0, 4, 'bench'], [0, 9, 'bench'], [5, 3, 'bench'], [0, 1.3, 'tank']],
    nodes: [bounds([0, 0], [12, 6]), bounds([0, 6], [6, 6]), ...sockets('post', [6.5, 2.2, 90], [2.2, 7, 0]), ...sockets('stock', [11, 1], [1, 11], [7.5, 5], [5, 7.4])],
  }),
  room('barracks hall', {
    outline: rectangle(12, 8), wall: 'blueWall', doors: [[3, 4], [1, 4], [2, 2, 'optional=true']], lamps: [[0, 3], [0, 9], [2, 7]],
    along: [...[2, 4, 6, 8, 10].map((middle) => [0, middle, 'bunk']), ...[6, 8, 10].map((middle) => [2, middle, 'bunk'])],
    nodes: [...sockets('post', [7.8, 5.6, 270], [3, 3, 90]), ...sockets('stock', [5, 1], [3, 7], [9, 1])],
  }),
  room('reactor', {
    outline: [[2, 0], [14, 0], [16, 2], [16, 10], [14, 12], [2, 12], [0, 10], [0, 2]], wall: 'rustWall', floor: 'plate',
    doors: [[6, 4], [2, 4], [4, 6]], lamps: [[4, 2], [4, 10]], pipes: [0],
    along: [[0, 1, 'tank'], [0, 2.8, 'tank'], [0, 6, 'console'], [0, 9.2, 'tank'], [0, 11, 'tank']],
    nodes: [fitting('reactor', [8, 6]), ...[-2.6, 2.6].map((x) => glow('#49e6ff', [8 + x, 6, 1.9], 22)),
      ...sockets('post', [4, 8.5, 180], [12, 3.5, 0], [12, 8.5, 0]), ...sockets('stock', [2.4, 10.6], [3.5, 11], [13.6, 10.6], [1, 3])],
  }),
  room('vault prize', {
    outline: rectangle(6, 8), wall: 'blueWall', floor: 'plate', doors: [[3, 4]], along: [[0, 3, 'shelf'], [2, 3, 'shelf'], [1, 4, 'console']],
    nodes: [glow('#ffc933', [3, 4, 2.8], 14), ...sockets('prize', [3.2, 4]), ...sockets('post', [1.5, 2, 90]), ...sockets('stock', [5, 1.2], [5, 6.8], [1, 7])],
  }),
  room('alcove cap', { outline: rectangle(2, 4), doors: [[3, 2]], nodes: sockets('stock', [1.15, 1.3], [1.15, 2.7]) }),
];
