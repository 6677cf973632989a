import { own } from '../../core/memo.ts';
import { fault, type Faults, isAbout, isInRange } from '../../verify/check.ts';
import type { Scene } from '../../verify/scene.ts';

/** The hour suits the climate, and spells that suit the biome follow each other to the end of its period. */
function* checkWeather({ plan, level: { weather, biome } }: Scene): Faults {
  const { hour = [8, 16], period = 3600 } = plan.climate ?? {};
  const wrong = (message: string, rule = plan.climate) => fault('wrong-weather', message, rule);
  if (!weather !== !(plan.weather ?? plan.skies ?? plan.climate))
    return yield wrong('the level and its recipe do not both have weather');
  if (!weather) return;
  const allows = (name: string) => {
    const rule = own(plan.weather, name);
    return rule?.weight && (biome?.weather?.includes(name) ?? true) && (rule.biomes?.includes(biome?.id ?? '') ?? true);
  };
  if (!isAbout(weather.hour, hour)) yield wrong(`the hour cannot be ${weather.hour}`);
  let end = 0;
  for (const { name, elsewhere, from, to, regions } of weather.spells) {
    const rule = own(plan.weather, name);
    if (!allows(name) || !allows(elsewhere ?? name) || String(regions) !== String(rule!.regions))
      yield wrong(`the spell of \`${name}\` at ${from} s does not suit its biome or regions`, rule);
    else if (from !== end || !isInRange(to - from, rule!.lasts))
      yield wrong(`\`${name}\` cannot last from ${from} to ${to} s`, rule);
    end = to;
  }
  if (end < period && Object.keys(plan.weather ?? {}).some(allows))
    yield wrong(`the weather ends at ${end} s, before its period`);
}

export const weatherVerifier = { contents: [checkWeather] };
