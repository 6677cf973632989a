import { expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeWith } from './kit.js';

test('the start leaves the only spot of its room to a portal', async () => {
  const kit = {
    view: 'side',
    player: { height: 1 },
    pieces: [
      { id: 'shaft', map: ['####', '#H##', '#H##', '#H.+', '####'] },
      { id: 'hall', map: ['#####', '#...#', '+...#', '#####'] },
    ],
    layout: { kind: 'graph', rooms: { a: { use: 'shaft' }, b: { use: 'hall' } }, links: [['a', 'b']] },
  };
  const bundle = await bakeWith(
    { ...kit, portals: { down: { to: 'b.yaml', in: 'a' } } },
    { 'b.yaml': { format: 1, ...kit } },
  );
  const level = generate(bundle, { seed: 1 });
  expect(level.start).not.toEqual(level.portals[0].at);
  expect(verify(bundle, level)).toEqual([]);
});
