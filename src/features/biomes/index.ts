import { type Diagnostic, invalid, refuseOn } from '../../core/diagnostics.ts';
import { memo, own } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import { byText, counted } from '../../core/words.ts';
import type { Job } from '../../model/job.ts';
import { placeOf } from '../../model/origin.ts';
import type { Plan } from '../../model/plan.ts';
import { checkOpen, leftOpen, rollOpen } from '../../model/setting.ts';
import { narrowToBiome, type WeightedList, type RolledBiome } from './rules.ts';
import type { Biome, Draw, GroundMaterial } from './schema.ts';

const DRAWS = ['weather', 'creatures', 'extras'] as const;

const sizeOf = (pool: WeightedList) => new Set(pool.filter(({ weight }) => weight > 0).map(({ name }) => name)).size;

function checkPools(id: string, biome: Biome): Diagnostic[] {
  const needs = [
    ...Object.entries(biome.ground ?? {}).map(([zone, pool]) => ({
      key: 'ground',
      what: `ground ${zone}`,
      pool,
      least: 1,
    })),
    ...(['sky', 'lighting'] as const).map((key) => ({ key, what: key, pool: biome[key], least: 1 })),
    ...DRAWS.map((key) => ({ key, what: key, pool: biome[key]?.pool, least: biome[key]?.count?.[0] ?? 0 })),
  ];
  return needs.flatMap(({ key, what, pool, least }) => {
    if (!pool || sizeOf(pool) >= least) return [];
    const message = `\`${id}\` draws ${least} for its ${what}, from a pool of ${counted(sizeOf(pool), 'entry', 'entries')} with any weight`;
    return invalid('small-pool', message, { ...placeOf(biome, key), help: 'add to the pool, or draw fewer' });
  });
}

export const checkBiomes = memo((plan: Plan): Diagnostic[] => [
  ...checkOpen(plan, 'biome'),
  ...Object.entries(plan.biomes ?? {}).flatMap(([id, biome]) => checkPools(id, biome)),
]);

/** The plan as each biome that can come up narrows it, with each of its extras in turn: what baking should check. */
export function plansByBiome(plan: Plan): Plan[] {
  const plans = leftOpen(plan, 'biome').flatMap((id) => {
    const { pool = [], count = [0, 0] } = plan.biomes![id].extras ?? {};
    const names = [...new Set(pool.filter(({ weight }) => weight > 0).map(({ name }) => name))];
    const drawn = names.map((_, first) => [...names, ...names].slice(first, first + Math.min(count[0], names.length)));
    return (drawn.length ? drawn : [undefined]).map((extras) =>
      narrowToBiome(plan, { id, extras: extras?.sort(byText) }),
    );
  });
  return plans.length ? [...new Set(plans)] : [plan];
}

function rollOne<Entry extends { name: string }>(pool: WeightedList<Entry>, random: Random): Entry {
  const { weight, $at, ...entry } = random.weighted(pool, (each) => each.weight)!;
  return entry as unknown as Entry;
}

function rollSome({ pool, count }: Draw, random: Random): string[] {
  const size = sizeOf(pool);
  const wanted = count ? random.roll([count[0], Math.min(count[1], size)]) : size;
  const names: string[] = [];
  while (names.length < wanted)
    names.push(random.weighted(pool, ({ name, weight }) => (names.includes(name) ? 0 : weight))!.name);
  return names.sort(byText);
}

/** Zones take different materials wherever their pools allow it. */
function rollGround({ plan, stream }: Job, pools: NonNullable<Biome['ground']>): RolledBiome['ground'] {
  const ground: [string, GroundMaterial & { name: string }][] = [];
  for (const zone of Object.keys(pools).sort(byText)) {
    const pool = pools[zone];
    const fresh = pool.filter(({ name }) => ground.every(([, taken]) => taken.name !== name));
    const { name } = rollOne(sizeOf(fresh) ? fresh : pool, stream('biome', 'ground', zone));
    const { $at, ...material } = own(plan.materials, name)!;
    ground.push([zone, { name, ...material }]);
  }
  return Object.fromEntries(ground);
}

/** Rolls the level's biome, and narrows the plan to the pieces that it can use. Each pool has its own stream. */
function rollBiome(job: Job): { plan: Plan; biome?: RolledBiome } {
  const { plan, stream } = job;
  refuseOn(checkBiomes(plan));
  const id = rollOpen(plan, 'biome', stream('biome'));
  if (id === undefined) return { plan };

  const rules = plan.biomes![id];
  const biome: RolledBiome = { id };
  if (rules.ground) biome.ground = rollGround(job, rules.ground);
  if (rules.sky) biome.sky = rollOne(rules.sky, stream('biome', 'sky'));
  if (rules.lighting) biome.lighting = rollOne(rules.lighting, stream('biome', 'lighting'));
  for (const key of DRAWS) if (rules[key]) biome[key] = rollSome(rules[key], stream('biome', key));
  if (rules.data !== undefined) biome.data = rules.data;
  return { plan: narrowToBiome(plan, biome), biome };
}

export const biomes = { rollBiome };
