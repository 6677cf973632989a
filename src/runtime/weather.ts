import { pieceUnder } from '../compose/queries.ts';
import { bytesOf, hexOf } from '../core/colors.ts';
import type { Coordinates } from '../core/geometry.ts';
import { clamp, lerp, modulo, sinDegrees, smoothstep } from '../core/maths.ts';
import { own } from '../core/memo.ts';
import type { Spell } from '../features/weather/rules.ts';
import type { SkyLook, SkyValues } from '../features/weather/schema.ts';
import type { Bundle } from '../model/bundle.ts';
import { regionKind } from '../model/land.ts';
import type { Level } from '../model/level.ts';
import { planFor } from '../model/plan.ts';
import { checkedPoint, checkSeconds } from './settings.ts';

export interface Weather {
  /** Undefined where there is none. */
  name?: string;
  /** The one before it, which has faded out when `blend` reaches 1. */
  previous?: string;
  blend: number;
  /** Seconds until the next. */
  left: number;
  data?: unknown;
}

export interface Sky extends SkyValues {
  hour: number;
  /** The sun's height, from -1 at midnight through 0 at 6 and 18 to 1 at noon. */
  sun: number;
  weather?: string;
}

// prettier-ignore
const EARTH = {
  day: { color: '#8fb8e8', rayleigh: 1, mie: 1, fog: 0.05, fogColor: '#c8d6e5', cloud: 0.2, cloudColor: '#ffffff', wetness: 0, stars: 0 },
  dusk: { color: '#e08a5a', rayleigh: 2.5, mie: 2, fog: 0.1, fogColor: '#c98f70', cloud: 0.2, cloudColor: '#f2b48a', wetness: 0, stars: 0.2 },
  night: { color: '#0b1226', rayleigh: 0.2, mie: 0.5, fog: 0.1, fogColor: '#141b2e', cloud: 0.2, cloudColor: '#262d42', wetness: 0.1, stars: 1 },
};

/** Dusk has given way to day or night when the sun is this high or low: two hours from the horizon. */
const TWILIGHT = 0.5;

function regionOf(bundle: Bundle, level: Level, position = level.start): string | undefined {
  if (!position) return undefined;
  if (level.regions) return regionKind(level.regions, position[0], position[1]);
  return level.pieces[pieceUnder(bundle, level, position) ?? -1]?.area;
}

/** The weather so many seconds into a mission, at a place; the start by default. */
export function weatherAt(bundle: Bundle, level: Level, seconds: number, at?: Coordinates): Weather {
  checkSeconds(seconds);
  const plan = planFor(bundle, level);
  const spells = level.weather?.spells;
  if (!spells?.length) return { name: plan.weather ? undefined : level.biome?.weather?.[0], blend: 1, left: Infinity };
  const region = regionOf(bundle, level, at && checkedPoint(at));
  const nameOf = ({ name, regions, elsewhere }: Spell) => (!regions || regions.includes(region!) ? name : elsewhere);
  const time = seconds % spells.at(-1)!.to;
  const index = spells.findIndex(({ to }) => time < to);
  const { from, to } = spells[index];
  const name = nameOf(spells[index]);
  const fade = Math.min(plan.climate?.blend ?? 20, to - from);
  const isFirst = seconds < spells[0].to;
  return {
    name,
    previous: isFirst ? undefined : nameOf(spells.at(index - 1)!),
    blend: isFirst || !fade ? 1 : clamp((time - from) / fade, 0, 1),
    left: to - time,
    data: own(plan.weather, name!)?.data,
  };
}

function mixColors(from: string, to: string, share: number): string {
  const target = bytesOf(to);
  return hexOf(bytesOf(from).map((byte, i) => lerp(byte, target[i], share)));
}

/** A game's own number that one side lacks is 0 there. */
function mix(from: SkyValues, to: SkyValues, share: number): SkyValues {
  const number = (key: 'rayleigh' | 'mie' | 'fog' | 'cloud' | 'wetness' | 'stars') => lerp(from[key], to[key], share);
  const color = (key: 'color' | 'fogColor' | 'cloudColor') => mixColors(from[key], to[key], share);
  const names = Object.keys({ ...from.values, ...to.values });
  return {
    ...{ color: color('color'), rayleigh: number('rayleigh'), mie: number('mie') },
    ...{ fog: number('fog'), fogColor: color('fogColor'), cloud: number('cloud'), cloudColor: color('cloudColor') },
    ...{ wetness: number('wetness'), stars: number('stars') },
    values: Object.fromEntries(
      names.map((name) => [name, lerp(own(from.values, name) ?? 0, own(to.values, name) ?? 0, share)]),
    ),
  };
}

const under = (base: SkyValues, look: SkyLook = {}): SkyValues => ({
  ...base,
  ...look,
  values: { ...base.values, ...look.values },
});

/** The sky so many seconds into a mission: its day, dusk and night blended by the hour, under that place's weather. */
export function skyAt(bundle: Bundle, level: Level, seconds: number, at?: Coordinates): Sky {
  const { name, previous, blend } = weatherAt(bundle, level, seconds, at);
  const { skies, climate, weather } = planFor(bundle, level);
  const rolled = level.biome?.sky;
  const rule = own(skies, rolled?.name ?? 'default') ?? own(skies, 'default');
  const hour = modulo((level.weather?.hour ?? 12) + (24 * seconds) / (climate?.day ?? 7200), 24);
  const sun = sinDegrees((hour - 6) * 15);
  const lookAt = (time: keyof typeof EARTH) =>
    under(
      { ...EARTH[time], ...(time === 'day' && rolled?.color && { color: rolled.color }), values: {} },
      rule?.[time],
    );
  const clear = mix(lookAt('dusk'), lookAt(sun > 0 ? 'day' : 'night'), smoothstep(0, TWILIGHT, Math.abs(sun)));
  const daylight = smoothstep(-TWILIGHT, TWILIGHT, sun);
  const during = (spell?: string) => {
    const sky = under(clear, own(weather, spell!)?.sky);
    // A weather's colours are those of full day: a sandstorm must not light up the night.
    const { color, fogColor, cloudColor } = mix(clear, sky, daylight);
    return { ...sky, color, fogColor, cloudColor };
  };
  return { ...mix(during(previous), during(name), blend), hour, sun, weather: name };
}
