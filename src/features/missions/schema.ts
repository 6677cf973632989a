import { z } from 'zod';
import { data, declares, label, number, object, range, refers, shorthand, weight, whole } from '../../schema/values.ts';
import { seconds } from '../forces/schema.ts';
import { MOST_STAGES, SLOTS, STAGE_TYPES, TERMINALS } from './rules.ts';

const names = z.array(label);
const objectives = z.array(refers('objective'));
const title = label.optional().describe('For the player.');

const stage = object({
  type: label.describe(`${Object.keys(STAGE_TYPES).join(', ')}, or one of the mission's \`stageTypes\`.`),
  title,
  target: label.optional().describe("One of the objective's targets, or `start` or `goal`."),
  to: label.optional().describe('Where the target is delivered or escorted: another target, `start` or `goal`.'),
  actor: z.array(refers('actor')).min(1).optional().describe('Only kills of these count.'),
  count: range(1, 100_000).optional().describe('How many of the targets, or how many kills. All targets by default.'),
  seconds: range(0, 86_400).optional().describe('How long it takes.'),
  radius: number(0.1).optional().describe('How near counts as there, in cells.'),
  terminal: label.optional().describe(`${Object.keys(TERMINALS).join(', ')}, or one of \`terminals\`.`),
  requires: names.optional().describe('Equipment that the squad must hold.'),
  gives: names.optional().describe('Equipment that the squad gets when it is done.'),
  signal: names.optional().describe('Sent when it is done, to start and stop spawners. `alarm` calls reinforcements.'),
  timeLimit: seconds.optional().describe('The objective fails if the stage takes more seconds than this.'),
  data,
});

const target = object({
  count: range(1, 1000).prefault(1),
  actor: refers('actor')
    .optional()
    .describe("Placed at the host's sockets, or on its floor if it has no object for it."),
  protected: z.boolean().optional().describe('The objective fails when one is destroyed.'),
});

const objective = object({
  title,
  tags: z
    .array(declares('objective'))
    .default([])
    .describe('Other names by which pieces, slots and biomes ask for it.'),
  slot: z
    .array(z.enum(SLOTS))
    .min(1)
    .prefault('core' as never)
    .describe('The slots that it can fill.'),
  weight: weight.default(1).describe('How often it is chosen, against the others.'),
  always: z.boolean().optional().describe("It is in every mission, besides its slot's `count`."),
  biomes: z.array(refers('biome')).min(1).optional().describe('Only in these.'),
  factions: z.array(refers('faction')).min(1).optional().describe('Only against these.'),
  at: z.enum(['start', 'goal', 'anywhere']).optional().describe('In place of a piece that `hosts` it.'),
  site: refers('site').optional().describe('In place of a host: at such a site, which is added if there are too few.'),
  targets: z.record(label, shorthand('count', target)).default({}).describe('The things that its stages act on.'),
  stages: z.array(shorthand('type', stage)).min(1).max(MOST_STAGES),
  data,
});

const slot = shorthand(
  'count',
  object({
    count: range(0, 32).prefault(1),
    use: objectives.min(1).optional().describe('Ids or tags of objectives. All that fit the slot if left out.'),
    except: objectives.optional().describe('Ids or tags to leave out.'),
  }),
).optional();

const mission = object({
  core: slot.describe('What must be done. 1 by default.'),
  support: slot.describe('What may be done. 1 by default, if there is any.'),
  delivery: slot.describe('What must be done after the core. 1 by default, if there is any.'),
  equipment: names.optional().describe('What the squad starts with.'),
  stageTypes: names.optional().describe("The game's own stage types."),
  timeLimit: seconds.optional().describe('The mission fails after this many seconds.'),
});

const terminal = object({
  code: whole(1, 64).optional().describe('How many arrows must be entered.'),
  dial: number(0.1, 180).optional().describe('A dial must be set to within this many degrees of a bearing.'),
  seconds: seconds.optional().describe('How long it then works.'),
  stalls: whole(0, 64).optional().describe('How often it stops and must be started again.'),
  attended: z.boolean().optional().describe('It works only while a player is by it.'),
  confirm: z.boolean().optional().describe('It ends with one more press.'),
});

const hosting = object({
  objective: label.describe('An id or tag.'),
  targets: z
    .record(label, label)
    .optional()
    .describe('For a target, what serves it: the name of spawners, drawn objects or parts, or a tag of sockets.'),
});

export const missionPieceKeys = {
  hosts: z.array(shorthand('objective', hosting)).optional().describe('The objectives that it can host.'),
};

export const missionRecipeKeys = {
  objectives: z.record(declares('objective'), objective).optional().describe('The pool that missions are drawn from.'),
  mission: mission.optional().describe('How many objectives fill each slot, and what the squad has.'),
  terminals: z.record(label, terminal).optional().describe('More terminals, or other values for the built-in ones.'),
};

export const missionBiomeKeys = {
  objectives: objectives.optional().describe('Ids or tags of the objectives that it allows. All if left out.'),
};

export type Terminal = z.output<typeof terminal>;
export type StageRule = z.output<typeof stage>;
export type ObjectiveRule = z.output<typeof objective>;
