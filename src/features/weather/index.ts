import { byText } from '../../core/words.ts';
import type { Stage } from '../../model/job.ts';
import type { Spell } from './rules.ts';

/** Rolls the hour, and a schedule from the weather that the biome allows. No spell follows itself if another can. */
const stage: Stage = {
  name: 'weather',
  phase: 'looks',
  after: ['foliage', 'lights'],
  run({ plan, stream }, level) {
    const { weather: rules = {}, climate } = plan;
    if (!plan.weather && !plan.skies && !climate) return;
    const { biome } = level;
    const pool = Object.keys(rules)
      .filter((name) => rules[name].weight > 0 && (biome?.weather?.includes(name) ?? true))
      .filter((name) => rules[name].biomes?.includes(biome?.id ?? '') ?? true)
      .sort(byText);
    const random = stream('weather');
    const draw = (names: string[]) => random.weighted(names, (name) => rules[name].weight);
    const hour = Math.round(random.between(climate?.hour ?? [8, 16]) * 100) / 100;
    const spells: Spell[] = [];
    for (let from = 0; pool.length && from < (climate?.period ?? 3600); from = spells.at(-1)!.to) {
      const name = draw(pool.filter((each) => each !== spells.at(-1)?.name)) ?? pool[0];
      const { regions, lasts } = rules[name];
      const elsewhere = regions && draw(pool.filter((each) => !rules[each].regions));
      spells.push({
        name,
        from,
        to: from + random.roll(lasts),
        ...(regions && { regions: [...regions] }),
        ...(elsewhere && { elsewhere }),
      });
    }
    level.weather = { hour, spells };
  },
};

export const weather = { stages: [stage] };
