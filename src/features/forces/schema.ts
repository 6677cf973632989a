import { z } from 'zod';
import {
  data,
  declared,
  label,
  labels,
  number,
  object,
  range,
  refers,
  selection,
  shorthand,
  span,
  vec,
  weight,
  whole,
} from '../../schema/values.ts';

export const seconds = number(0, 86_400);

const multiplier = number(0, 100);
const pool = refers('encounters');
const every = span(1, 86_400).optional().describe('Seconds between two.');
const distance = span(0).optional().describe('How far from a player they appear, in cells.');

const force = {
  squads: shorthand(
    'waves',
    object({
      waves: pool.optional().describe('Sent at the players. It stands in for the others.'),
      patrols: pool.optional(),
      reinforcements: pool.optional(),
      guards: pool.optional().describe('Garrisons.'),
    }),
  )
    .optional()
    .describe('The encounter pool for each duty.'),
  arrival: shorthand(
    'name',
    object({
      name: label.describe('For the game, such as `dropship`.'),
      warning: seconds.default(0).describe('Seconds between the warning and the first unit.'),
      fromSpawners: z.boolean().optional().describe('Out of a standing spawner, where one is near.'),
    }),
  )
    .optional()
    .describe('How waves and reinforcements come.'),
  reserve: number(0, 100_000).optional().describe('Points of threat saved up at the start, for one player.'),
  garrison: multiplier.optional().describe("Multiplies every piece's `garrison`."),
};

const faction = object({
  weight: weight.default(1).describe('How often it is rolled, where no option `faction` chooses.'),
  ...selection,
  budget: multiplier.default(1).describe("Multiplies the director's budget."),
  ...force,
});

const spawner = object({
  encounters: pool.describe('The pool that its squads come from.'),
  count: range(1, 1000).optional().describe('Units a wave. One whole squad by default.'),
  waves: whole(1, 100_000).optional().describe('It is spent after this many.'),
  start: labels.default(['near']).describe('Signals that start it.'),
  stop: z.array(label).default(['far']).describe('Signals that stop it.'),
  range: number(0).optional().describe('Within this many cells, a player is `near` and an `alarm` is heard.'),
  timing: object({
    first: seconds.default(5).describe('From its start to its first wave.'),
    wave: number(0.1, 86_400).default(40).describe('From the end of one wave to the next.'),
    unit: seconds.default(1).describe('Between two units.'),
    cooldown: seconds.default(10).describe('From a stop until it can start again.'),
  }).prefault({}),
  destructible: z.boolean().default(true),
  data,
});

const director = object({
  budget: number(0, 100_000).optional().describe('Points of threat a minute, for one player. 20 by default.'),
  difficulty: number(0.01, 100).optional().describe('Multiplies the budget, reinforcements and `pressure.high`.'),
  perPlayer: multiplier
    .optional()
    .describe('The share that each player after the first adds to those. 0.25 by default.'),
  threat: z
    .record(refers('actor'), number(0.1, 10_000))
    .optional()
    .describe('What each unit costs. Its own `cost` by default.'),
  pressure: object({
    high: number(0.1).optional().describe('The pressure at which a build-up peaks.'),
    radius: number(0.1).optional().describe('Enemies within this many cells of a player press.'),
    build: number(1, 86_400).optional().describe('The most seconds that a build-up takes.'),
    peak: span(1, 86_400).optional().describe('Seconds that a peak lasts.'),
    rest: span(1, 86_400).optional().describe('Seconds that a rest lasts.'),
  }).optional(),
  waves: object({ every, distance }).optional(),
  patrols: object({ every, distance, most: whole(0, 1000).optional().describe('At one time.') }).optional(),
  reinforcements: object({
    threat: number(0, 10_000).optional().describe('Points that an alarm calls in, for one player.'),
    cooldown: seconds.optional().describe('Seconds until another alarm is answered.'),
  }).optional(),
  cap: whole(0, 100_000).optional().describe('The most enemies alive at once.'),
  proximity: object({ radius: number(0), most: whole(0, 100_000) })
    .optional()
    .describe('None appears where `most` are already within `radius` cells.'),
  playerDistance: number(0).optional().describe('None appears within this many cells of a player.'),
  leash: number(0.1).optional().describe('Enemies further than this from every player are taken away.'),
  signals: z.array(label).optional().describe("The game's own signals."),
  ...force,
});

const standing = object({
  spawner: refers('spawner'),
  at: vec.prefault([0, 0] as never),
  lanes: z
    .record(label, vec)
    .optional()
    .describe("Where units come out, in the piece's own space. Beside it by default."),
});

export const forcePieceKeys = {
  spawners: z.array(shorthand('spawner', standing)).optional().describe('The spawners that stand in it.'),
  garrison: range(0, 1000).optional().describe("Points of threat that guard it, before the faction's multiplier."),
};

export const forceRecipeKeys = {
  factions: declared('faction', faction).describe(
    'Enemies, of which each level has one. The option `faction` chooses it.',
  ),
  squads: declared('squad', object({ units: z.record(refers('actor'), range(0, 1000)) })).describe(
    'Rosters: how many of each actor.',
  ),
  encounters: declared(
    'encounters',
    z.array(shorthand('squad', object({ squad: refers('squad'), weight: weight.default(1) }))).min(1),
  ).describe('Pools of squads.'),
  spawners: declared('spawner', spawner).describe('Kinds of spawner, for pieces to hold.'),
  director: director.optional().describe('When enemies come, and how many.'),
};

export type Faction = z.output<typeof faction>;
