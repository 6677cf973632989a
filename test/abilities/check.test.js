import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bakeRecipe, levelwright, namesIn, scratch } from '../helpers.js';
import { routeOf, SIDE } from './kit.js';

const recipe = routeOf(SIDE, { id: 'low', pieces: 2, gives: 'boots' }, { id: 'high', pieces: 2, needs: 'boots' });

test('`check` lists and draws the gates of each ability', () => {
  const folder = scratch({ 'keep.json': JSON.stringify({ format: 1, ...recipe }) });
  const { stdout } = levelwright(['check', 'keep.json', '--out', 'why', '--json'], folder);
  expect(JSON.parse(stdout).gates).toEqual({ boots: ['perch', 'wall'], cape: ['spikes'] });
  expect(namesIn(join(folder, 'why')).filter((name) => name.endsWith('.gate.svg'))).toEqual(
    ['perch-boots', 'spikes-cape', 'wall-boots'].map((name) => `keep-${name}.gate.svg`),
  );
});

test('baking tries a few players for each ability, and not every combination', async () => {
  const changes = [{ step: 1 }, { slope: 50 }, { climbs: true }, { drops: true }, { height: 1 }, { radius: 0.3 }];
  const abilities = Object.fromEntries(changes.map((change, i) => [`a${i}`, change]));
  const sections = [{ id: 'all', pieces: 2, gives: Object.keys(abilities) }];
  const pieces = SIDE.pieces.slice(0, 1);
  const { findings } = await bakeRecipe({ ...SIDE, abilities, pieces, layout: { kind: 'route', sections } });
  // One with none, one with all, and one without each.
  expect(Object.keys(findings.answers).length).toBeLessThanOrEqual(changes.length + 2);
});
