import { type Diagnostic, invalid, warning } from '../../core/diagnostics.ts';
import { own } from '../../core/memo.ts';
import { suggest } from '../../core/words.ts';
import { at } from '../../layouts/shared/faults.ts';
import { REGION_KINDS } from '../../layouts/terrain/rules.ts';
import type { Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { scopesOf } from '../../model/scopes.ts';
import { checkOpen, leftOpen } from '../../model/setting.ts';
import { DUTIES, poolFor, SIGNALS } from './rules.ts';

type Checks = Generator<Diagnostic>;

function* checkSignals(plan: Plan): Checks {
  const sent = Object.entries(plan.objectives ?? {}).flatMap(([id, { stages }]) => [
    id,
    ...stages.flatMap(({ signal = [] }) => signal),
  ]);
  const known = [...SIGNALS, ...sent, ...(plan.director?.signals ?? [])];
  for (const [id, rule] of Object.entries(plan.spawners ?? {})) {
    for (const key of ['start', 'stop'] as const) {
      for (const signal of rule[key].filter((each) => !known.includes(each))) {
        const help = `${suggest(signal, known)} A game's own go in the director's \`signals\``;
        yield warning('unused-signal', `nothing sends \`${signal}\`, which \`${id}\` waits for`, at(rule, key, help));
      }
    }
  }
}

/** Each faction that can come up. In a recipe without any, that is `undefined`. */
export const factionsOf = (plan: Plan) => (plan.factions ? leftOpen(plan, 'faction') : [undefined]);

/** The encounter pools that the director and the spawners draw from. */
export const poolsIn = (plan: Plan, faction?: string) => [
  ...DUTIES.flatMap((duty) => poolFor(plan, faction, duty) ?? []),
  ...Object.values(plan.spawners ?? {}).map(({ encounters }) => encounters),
];

export const unitsIn = (plan: Plan, pool: string) =>
  (own(plan.encounters, pool) ?? []).flatMap(({ squad, weight }) => {
    const units = own(plan.squads, squad)?.units ?? {};
    return Object.keys(units).filter((actor) => weight > 0 && units[actor][1] > 0);
  });

function* checkPools(plan: Plan): Checks {
  const factions = factionsOf(plan);
  const manned = plan.pieces.find(({ garrison }) => garrison?.[1]);
  if (manned && factions.some((faction) => !poolFor(plan, faction, 'guards'))) {
    const help = 'name an encounter pool under `squads`, of the faction or of the director';
    const message = `\`${manned.id}\` has a garrison, and there are no guards`;
    yield invalid('no-squads', message, at(manned, 'garrison', help));
  }
  for (const pool of new Set(factions.flatMap((faction) => poolsIn(plan, faction)))) {
    if (unitsIn(plan, pool).length) continue;
    const help = 'give it a squad with some weight and some units';
    yield invalid('no-squads', `the encounter pool \`${pool}\` gives nobody`, at(plan, 'encounters', help));
  }
}

function* checkDistances({ director }: Plan): Checks {
  const { playerDistance = 0, leash = Infinity } = director ?? {};
  for (const key of ['waves', 'patrols'] as const) {
    const [low, high] = director?.[key]?.distance ?? [playerDistance, Infinity];
    const bar = high < playerDistance ? 'playerDistance' : low >= leash ? 'leash' : undefined;
    if (!bar) continue;
    const help = `keep the \`distance\` of ${key} between \`playerDistance\` and \`leash\``;
    yield invalid('bad-director', `\`${bar}\` leaves ${key} nowhere to appear`, at(director, bar, help));
  }
}

export function* checkForces(plan: Plan): Checks {
  yield* checkOpen(plan, 'faction');
  yield* checkPools(plan);
  yield* checkDistances(plan);
  yield* checkSignals(plan);
}

export function* checkWeather(plan: Plan): Checks {
  const { weather, skies, biomes = {} } = plan;
  const areas = scopesOf(plan).filter(({ kind }) => kind === 'section' || kind === 'room');
  const regions = regionOf(plan).land ? [...REGION_KINDS] : areas.map(({ key }) => key);
  for (const [name, rule] of Object.entries(weather ?? {})) {
    for (const region of rule.regions?.filter((each) => !regions.includes(each)) ?? []) {
      const message = `\`${name}\` keeps to \`${region}\`, which is no region`;
      yield warning('unused-region', message, at(rule, 'regions', suggest(region, regions)));
    }
  }
  for (const [id, biome] of Object.entries(weather ? biomes : {})) {
    for (const { name } of biome.weather?.pool.filter((entry) => !own(weather, entry.name)) ?? []) {
      const help = suggest(name, Object.keys(weather!), 'add it to `weather`');
      const message = `\`${id}\` rolls \`${name}\`, which \`weather\` lacks`;
      yield warning('unused-weather', message, at(biome, 'weather', help));
    }
  }
  const rolled = ['default', ...Object.values(biomes).flatMap(({ sky = [] }) => sky.map(({ name }) => name))];
  for (const [name, rule] of Object.entries(skies ?? {})) {
    if (!rolled.includes(name))
      yield warning('unused-sky', `no biome rolls the sky \`${name}\``, at(rule, '', suggest(name, rolled)));
  }
}
