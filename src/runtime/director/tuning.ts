import type { Range } from '../../core/random.ts';
import { factionOf } from '../../features/forces/rules.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { rangeScale } from '../events.ts';
import { type PlacementRules, placementRules } from '../placement-rules.ts';

export type Tuning = ReturnType<typeof tuningOf>;

/** The recipe's `director` and faction, with defaults for the rest. */
export function tuningOf(plan: Plan, level: Level, given: Partial<PlacementRules>) {
  const { director: rules = {} } = plan;
  const faction = factionOf(plan, level.faction);
  const scale = rangeScale(level);
  const metres = (low: number, high: number): Range => [low * scale, high * scale];
  const placement = placementRules(
    {
      cap: given.cap ?? rules.cap ?? 60,
      proximity: given.proximity ?? rules.proximity ?? { radius: 8 * scale, most: 12 },
      playerDistance: given.playerDistance ?? rules.playerDistance ?? 20 * scale,
    },
    level.unit,
  );
  const clear = placement.playerDistance;
  const beyond = ([low, high]: Range): Range => [Math.max(low, clear), Math.max(high, 1.5 * clear)];
  const pressure = {
    high: 10,
    radius: 60 * scale,
    build: 150,
    peak: [30, 45] as Range,
    rest: [45, 75] as Range,
    ...rules.pressure,
  };
  const waves = { every: [25, 40] as Range, distance: beyond(metres(40, 70)), ...rules.waves };
  const patrols = { every: [50, 90] as Range, distance: beyond(metres(80, 120)), most: 2, ...rules.patrols };
  return {
    placement,
    budget: (rules.budget ?? 20) * (faction?.budget ?? 1),
    reserve: faction?.reserve ?? rules.reserve ?? 0,
    difficulty: rules.difficulty ?? 1,
    perPlayer: rules.perPlayer ?? 0.25,
    pressure,
    waves,
    patrols,
    reinforcements: { threat: 10, cooldown: 120, ...rules.reinforcements },
    arrival: faction?.arrival ?? rules.arrival ?? { name: 'ground', warning: 0 },
    leash: rules.leash ?? 1.5 * Math.max(waves.distance[1], patrols.distance[1], pressure.radius),
    /** How far the members of a squad stand from where it arrives. */
    spread: Math.max(6 * scale, 2),
    spawnerRange: 80 * scale,
  };
}
