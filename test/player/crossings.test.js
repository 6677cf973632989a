import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { crossingsOf } from '../../src/play/crossings.ts';
import { variantOf } from '../../src/space/variants.ts';
import { crossing, planWith, rows, variantIn } from './kit.js';

const jumper = (up, across, more) => ({ height: 2, jump: { up, across }, ...more });
const repeat = (count, row) => new Array(count).fill(row).join(' ');
const BACK = { from: 'right', to: 'left' };

/** A way out that lies `rise` cells above the way in. */
const ledge = (rise) =>
  `####### ${repeat(3, '#.....#')} #.....+ #.....+ ${repeat(rise - 2, '#...###')} +...### +...### #######`;

/** A level way over a pit of hazards, under `headroom` cells of air. */
function gap(width, headroom = 9) {
  const [wall, air] = ['#', '.'].map((glyph) => glyph.repeat(width + 2));
  const pit = (glyph) => `##${glyph.repeat(width)}##`;
  return `#${wall}# ${repeat(headroom - 2, `#${air}#`)} +${air}+ +${air}+ ${pit('.')} ${pit('.')} ${pit('^')} #${wall}#`;
}

describe('without a player', () => {
  test('doors are joined through open cells, side by side', async () => {
    expect(await crossing('##### +...+ #####')).toBe('safe');
    expect(await crossing('##### +.#.+ #####')).toBe('stopped');
    expect(await crossing('##### +.### ##..+ #####')).toBe('stopped');
    expect(await crossing('##### +=.H+ #####')).toBe('safe');
    expect(await crossing('##### +.^.+ #####')).toBe('stopped');
  });

  test("another door's cells are no way through, since it may be walled", async () => {
    expect(await crossing('#+++# +.#.+ #####')).toBe('stopped');
    expect(await crossing('#+++# +.#.+ #####', undefined, { to: 'up' })).toBe('safe');
  });

  test('rock blocks, however thin', async () => {
    const doors = [
      { at: [0, 2], width: 2 },
      { at: [6, 2], width: 2 },
    ];
    const piece = (foot) => ({
      size: [6, 4],
      doors,
      rock: [
        [
          [3, 0],
          [3.02, 0],
          [2.02, foot],
          [2, foot],
        ],
      ],
    });
    expect(await crossing(piece(4))).toBe('stopped');
    expect(await crossing(piece(3.5))).toBe('safe');
  });
});

describe('in side view', () => {
  test.each([2, 3, 5, 8])('a jump reaches a ledge of %i and no higher', async (up) => {
    expect(await crossing(ledge(up), jumper(up, 3))).toBe('safe');
    expect(await crossing(ledge(up + 1), jumper(up, 3))).toBe('stopped');
  });

  test.each([2, 3, 6, 9])('a jump clears a gap of %i and no wider', async (across) => {
    expect(await crossing(gap(across), jumper(4, across))).toBe('safe');
    expect(await crossing(gap(across + 1), jumper(4, across))).toBe('stopped');
  });

  test('a low ceiling shortens a jump', async () => {
    expect(await crossing(gap(5, 3), jumper(4, 6))).toBe('stopped');
    expect(await crossing(gap(2, 3), jumper(4, 6))).toBe('safe');
  });

  test('the body must fit', async () => {
    const crawl = '##### +.#.+ +...+ #####';
    expect(await crossing(crawl, { height: 1 })).toBe('safe');
    expect(await crossing(crawl, { height: 1.1 })).toBe('stopped');
    const hole = '##### +...# +...# ##.## #...+ #...+ #####';
    expect(await crossing(hole, { radius: 0.5 })).toBe('safe');
    expect(await crossing(hole, { radius: 0.6 })).toBe('stopped');
  });

  test('a step is walked up', async () => {
    const stairs = '###### #....+ #....+ +...## +..### ######';
    expect(await crossing(stairs, { step: 1 })).toBe('safe');
    expect(await crossing(stairs, { step: 0.9 })).toBe('stopped');
  });

  test('a fall may be too far, and is one way', async () => {
    expect(await crossing(ledge(6), { fall: 6 }, BACK)).toBe('safe');
    expect(await crossing(ledge(6), { fall: 5 }, BACK)).toBe('stopped');
  });

  test('a pit with no way out is a risk, unless it kills', async () => {
    const pit = gap(2).replace('##^^##', repeat(3, '##..##'));
    expect(await crossing(pit, jumper(4, 4))).toBe('risky');
    expect(await crossing(pit, jumper(5, 4))).toBe('safe');
    expect(await crossing(pit, jumper(4, 4, { fall: 4 }))).toBe('safe');
  });

  test('a platform is jumped up through, and dropped through only by who can', async () => {
    const piece = '##### #...+ #...+ #===# +...# +...# #####';
    expect(await crossing(piece, jumper(3, 2))).toBe('safe');
    expect(await crossing(piece, jumper(3, 2), BACK)).toBe('stopped');
    expect(await crossing(piece, jumper(3, 2, { drops: true }), BACK)).toBe('safe');
  });

  test('a ladder is climbed, but not across a missing rung', async () => {
    const shaft = (rung) => `##### #...+ #.H## #.H## #.${rung}## #.H## +.H## #####`;
    expect(await crossing(shaft('H'), {})).toBe('safe');
    expect(await crossing(shaft('.'), {})).toBe('stopped');
  });

  test('a climber goes up a wall, but not up hazards', async () => {
    expect(await crossing(ledge(9), { climbs: true })).toBe('safe');
    expect(await crossing(ledge(9).replaceAll('#...###', '#...^##'), { climbs: true })).toBe('stopped');
  });

  test('a door in the ceiling is left only by who gets high enough for the piece above', async () => {
    const above = { map: rows('###### #....# #....# #....+ ##++##') };
    const below = '##++## #....# #....# +....# ######';
    const keys = { to: 'up', others: [above] };
    expect(await crossing(below, { jump: { up: 5, across: 3 } }, keys)).toBe('safe');
    expect(await crossing(below, { jump: { up: 3, across: 3 } }, keys)).toBe('stopped');
  });

  const ramp = (rise) => ({
    size: [10, 20],
    rock: [
      [
        [0, 19],
        [2, 19],
        [7, 19 - rise],
        [10, 19 - rise],
        [10, 20],
        [0, 20],
      ],
    ],
    doors: [
      { at: [0, 17], width: 4 },
      { at: [10, 17 - rise], width: 4 },
    ],
  });

  test.each([
    [2, 22],
    [5, 45],
    [8, 58],
  ])('a ramp that rises %i in 5 needs a slope of %i', async (rise, slope) => {
    expect(await crossing(ramp(rise), { height: 1.8, slope })).toBe('safe');
    expect(await crossing(ramp(rise), { height: 1.8, slope: slope - 2 })).toBe('stopped');
    expect(await crossing(ramp(rise), { height: 1.8, slope: slope - 2 }, BACK)).toBe('safe');
  });

  test('small jumps do not get up a slope that is too steep', async () => {
    expect(await crossing(ramp(8), jumper(2, 4))).toBe('stopped');
    expect(await crossing(ramp(8), jumper(2, 4, { climbs: true }))).toBe('safe');
  });
});

describe('in top view', () => {
  const TOP = { view: 'top' };
  const neck = '####### +..#..+ +.....+ +.....+ +..#..+ #######';

  test('the radius must fit', async () => {
    expect(await crossing(neck, { radius: 1 }, TOP)).toBe('safe');
    expect(await crossing(neck, { radius: 1.1 }, TOP)).toBe('stopped');
  });

  test('hazards block', async () => {
    expect(await crossing('##### +.^.+ #####', {}, TOP)).toBe('stopped');
  });
});

describe('on any map', () => {
  const row = fc
    .array(fc.constantFrom(...'......##=H^'), { minLength: 7, maxLength: 7 })
    .map((glyphs) => glyphs.join(''));
  const maps = fc
    .tuple(fc.array(row, { minLength: 7, maxLength: 7 }), fc.nat(6), fc.nat(6))
    .map(([inner, left, right]) => [
      '#'.repeat(11),
      ...inner.map((each, y) => `${y === left ? '+' : '#'}.${each}.${y === right ? '+' : '#'}`),
      '#'.repeat(11),
    ]);
  const players = fc.record({
    step: fc.nat(1),
    jump: fc.record({ up: fc.nat(4), across: fc.nat(5) }),
    climbs: fc.boolean(),
  });
  function verdicts(plan, variant, way = 1) {
    const doors = [way, -way].map((x) => variant.doors.findIndex(({ facing }) => facing[0] === x));
    return [doors, doors.toReversed()].flatMap((pair) =>
      ['reaches', 'safe'].map((test) => crossingsOf(plan, variant)[test](...pair)),
    );
  }

  test('a mirror changes nothing, and what a player crosses, open cells join', () =>
    fc.assert(
      fc.asyncProperty(maps, players, async (map, player) => {
        const plan = await planWith([{ map }], { player });
        const found = verdicts(plan, variantIn(plan));
        const mirrored = await planWith([{ map: map.map((row) => [...row].reverse().join('')) }], { player });
        expect(verdicts(mirrored, variantIn(mirrored), -1)).toEqual(found);
        expect(verdicts(plan, variantOf(plan.pieces[0].shape, 0, true), -1)).toEqual(found);
        if (found.includes(true)) expect(await crossing({ map })).toBe('safe');
      }),
      { seed: 1, numRuns: 100 },
    ));
});
