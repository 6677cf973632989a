import { bakeRecipe, generating } from './assembly.mjs';
import { dungeonPeer } from './dungeon-peer.mjs';
import { race, table } from './measure.mjs';

const door = (x, y, facing, z = 0) => ({ at: [x, y, z], facing, width: 1.6 });
const box = (left, top, right, bottom, height = 3.2) => [[left, top, 0], [right, bottom, height]]; // prettier-ignore
const module = (id, boxes, doors) => ({ id, turn: 'free', mirror: true, boxes, doors });

const pieces = [
  module('tunnel', [box(0, 0, 6.4, 2.8)], [door(0, 1.4, 180), door(6.4, 1.4, 0)]),
  module('hall', [box(0, 0, 10.5, 7.7)], [door(0, 2.1, 180), door(10.5, 5, 0), door(4, 0, 270), door(7.2, 7.7, 90)]),
  module('ell', [box(0, 0, 8.6, 3.6), box(0, 3.6, 3.6, 9)], [door(8.6, 1.8, 0), door(1.8, 9, 90), door(0, 1.8, 180)]),
  module('elbow', [box(0, 0, 2.8, 2.8)], [door(0, 1.4, 180), door(4.2, 2.2, 35)]),
  module('ramp', [box(0, 0, 9, 2.8, 6.8)], [door(0, 1.4, 180), door(9, 1.4, 0, 3.6)]),
];

/** Four fifths of the modules lie on the path, and the rest on branches of two. */
const bunkerOf = (count) => {
  const section = { id: 'bunker', pieces: count * 0.8, branches: [{ count: count / 10, pieces: 2 }] };
  return bakeRecipe({ pieces, layout: { kind: 'route', sections: [section] } });
};

const counts = [50, 500, 5000];
const bundles = await Promise.all(counts.map(bunkerOf));
const contestants = Object.fromEntries(counts.map((count, index) => [count, generating(bundles[index])]));
const times = race({ ...contestants, peer: dungeonPeer(500) }, { batchMs: 150 });
table(
  'Free modules with branches; 500 of them should cost less than 500 rooms of @mikewesthad/dungeon',
  counts.map((count) => ({
    modules: String(count),
    ms: times[count],
    'µs a module': (1000 * times[count]) / count,
    'peer ms': count === 500 ? times.peer : '',
    'times as fast': count === 500 ? times.peer / times[count] : '',
  })),
);
