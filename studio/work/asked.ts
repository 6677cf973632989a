import { type Bundle, type Campaign, type Mission, missionsOf, type Request } from 'levelwright';
import { clamp, own } from '../small.ts';

/** What the studio was opened on. */
export type Loaded = Bundle | Campaign;

/** The part of a request that the page's controls set. */
export interface Asked extends Pick<Request, 'seeds' | 'budget' | 'pins'> {
  /** In a campaign, these two are the campaign's. */
  seed: string;
  options: Record<string, string>;
  /** From 1. */
  mission?: number;
  /** Stands in for the seed that the campaign gives the mission. */
  missionSeed?: string;
}

/** One level to make. */
export interface Subject {
  bundle: Bundle;
  request: Asked;
  campaign?: { missions: Mission[]; mission: Mission };
}

export const isCampaign = (loaded: Loaded | undefined): loaded is Campaign =>
  loaded !== undefined && 'campaign' in loaded;

/** The options that other options' values have set, by name. */
export function presetIn(loaded: Loaded, options: Asked['options']): Map<string, string> {
  const presets = Object.entries((isCampaign(loaded) ? undefined : loaded.presets) ?? {});
  const chosen = presets.map(([name, byValue]) => own(byValue, own(options, name) ?? loaded.options[name][0]));
  return new Map(chosen.flatMap((preset) => Object.entries(preset?.options ?? {})));
}

/** Leaves out the options and values that an edit has taken away, and those that a preset has taken over. */
export function fitted(loaded: Loaded, asked: Asked): Asked {
  const known = Object.entries(asked.options).filter(([name, value]) => own(loaded.options, name)?.includes(value));
  const preset = presetIn(loaded, Object.fromEntries(known));
  return { ...asked, options: Object.fromEntries(known.filter(([name]) => !preset.has(name))) };
}

/** Undefined if a campaign has no missions for this seed. A shorter one than was asked for gives its last. */
export function subjectOf(loaded: Loaded, asked: Asked): Subject | undefined {
  const { mission: number = 1, missionSeed, ...request } = fitted(loaded, asked);
  if (!isCampaign(loaded)) return { bundle: loaded, request };
  const missions = missionsOf(loaded, request);
  const mission = missions[clamp(number, 1, missions.length) - 1];
  if (!mission) return undefined;
  const { bundle, seed, options } = mission;
  return { bundle, request: { ...request, seed: missionSeed ?? seed, options }, campaign: { missions, mission } };
}
