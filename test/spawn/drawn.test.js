import { describe, expect, test } from 'vitest';
import { composeCollision, generate } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { beside, cellOf, CHUNKS, glyphsOf, named, route, soundLevels, walkable } from './kits.js';

const line = (pieces, more) => route([{ id: 'way', use: 'room', pieces, ...more }]);
const room = (map, legend, more) => ({ id: 'room', turn: true, mirror: true, map, legend, ...more });

describe('drawn objects', () => {
  test('are turned and mirrored with their piece, and keep their cell', async () => {
    const pieces = [
      room(['######', '+....+', '#...##', '#.#c##', '######'], { c: { actor: 'chest', data: { gold: 3 } } }),
    ];
    const actors = { chest: { data: { locked: false } }, rat: {} };
    const bundle = await bakeRecipe({ pieces, actors, layout: line(4, { spawn: { rat: { density: 1 } } }) });
    for (const level of soundLevels(bundle, 10)) {
      const glyphAt = glyphsOf(bundle, level);
      expect(named(level, 'chest').map((chest) => chest.in)).toEqual([0, 1, 2, 3]);
      for (const chest of named(level, 'chest')) {
        const { turn, mirror } = level.pieces[chest.in];
        expect(chest).toMatchObject({ source: 'drawn', turn, data: { locked: false, gold: 3 } });
        expect(chest.mirror ?? false).toBe(mirror);
        expect(beside(cellOf(chest.at)).filter((cell) => glyphAt(...cell.split(',').map(Number)) === '#')).toHaveLength(
          3,
        );
        expect(named(level, 'rat').map(({ at }) => cellOf(at))).not.toContain(cellOf(chest.at));
      }
    }
  });

  test('come from parts too, unless a later part buries them', async () => {
    const pieces = [
      room(
        ['######', '+....+', '#v...#', '######'],
        { v: { actor: 'vase' } },
        { parts: [{ use: 'pillar', at: [1, 2] }] },
      ),
      { id: 'pillar', map: ['#u'], legend: { u: { actor: 'urn' } } },
    ];
    const [level] = soundLevels(await bakeRecipe({ pieces, layout: line(2) }), 1);
    expect(level.actors.map((actor) => [actor.actor, actor.in])).toEqual([['urn', 0], ['urn', 1]]); // prettier-ignore
  });

  test('that block keep others out of what they shut off', async () => {
    const pieces = [room(['#####', '+...+', '##b##', '##.##', '#####'], { b: { actor: 'barrel' } })];
    const bundle = await bakeRecipe({
      pieces,
      actors: { barrel: { blocks: true }, rat: {} },
      layout: line(3, { spawn: { rat: { density: 1 } } }),
    });
    for (const level of soundLevels(bundle, 4))
      expect(
        named(level, 'rat')
          .map(({ at }) => cellOf(at))
          .sort(),
      ).toEqual([...walkable(bundle, level, named(level, 'barrel'))].sort());
  });
});

describe('the start and the goal', () => {
  const MAP = ['#######', '#s....#', '+.....+', '#....g#', '#######'];
  const ends = async (legend, pieces = 3) => {
    const level = generate(await bakeRecipe({ pieces: [{ id: 'room', map: MAP, legend }], layout: line(pieces) }), {
      seed: 1,
    });
    const within = (at, index) => at.map((value, axis) => value - level.pieces[index].at[axis]);
    return [within(level.start, level.path[0]), within(level.goal, level.path.at(-1))];
  };

  test.each([
    ['sockets', { s: { socket: ['start'] }, g: { socket: ['goal'] } }],
    ['drawn objects', { s: { actor: 'Start' }, g: { actor: 'goal' } }],
  ])('are where %s say', async (_, legend) => {
    expect(await ends(legend)).toEqual([[1.5, 1.5, 0], [5.5, 3.5, 0]]); // prettier-ignore
  });

  test('are otherwise in the middle of their pieces, or apart in one', async () => {
    const legend = { s: 'open', g: 'open' };
    expect(await ends(legend)).toEqual([[3.5, 2.5, 0], [3.5, 2.5, 0]]); // prettier-ignore
    const [start, goal] = await ends(legend, 1);
    expect(Math.abs(start[0] - goal[0])).toBe(2);
  });

  test('are never in solid rock', async () => {
    const bundle = await bakeRecipe({ pieces: [{ id: 'room', map: ['##', '##'] }], layout: line(1) });
    expect(await refusalOf(() => generate(bundle, { seed: 1 }))).toMatchObject([{ code: 'no-open-cell' }]);
  });

  test('are on the floor in side view', async () => {
    const [level] = soundLevels(
      await bakeRecipe({ view: 'side', pieces: CHUNKS, layout: route([{ id: 'way', pieces: 3 }]) }),
      1,
    );
    expect([level.start[1], level.goal[1]]).toEqual([5, 5]);
  });
});

describe('the collision map', () => {
  const rowsOf = async (recipe, options) => {
    const bundle = await bakeRecipe({ view: 'side', ...recipe });
    const { width, cells } = composeCollision(bundle, generate(bundle, { seed: 1 }), options);
    return String.fromCharCode(...cells).match(new RegExp(`.{${width}}`, 'g'));
  };

  test('walls unused doors, and carries a ladder through a hatch', async () => {
    const pieces = [{ id: 'room', map: ['#+#', '#H#', '#+#'] }];
    expect(await rowsOf({ pieces, layout: line(2) })).toEqual(['###', '#H#', '#H#', '#H#', '#H#', '###']);
  });

  test('has rock as solid cells, unless told not to', async () => {
    const recipe = { pieces: [{ id: 'room', size: [3, 2], rock: [[[0, 1], [2, 1], [2, 2], [0, 2]]] }], layout: line(1) }; // prettier-ignore
    expect(await rowsOf(recipe, { thinWalls: false })).toEqual(['...', '##.']);
    expect(await rowsOf(recipe, { rock: false, thinWalls: false })).toEqual(['...', '...']);
  });
});
