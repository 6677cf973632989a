// Past a one-way link or a drop there is no way back, so a mission's places must lie in an order that can be played.
import { flood } from '../../../core/flood.ts';
import type { Vec } from '../../../core/geometry.ts';
import { fault, type Faults } from '../../../verify/check.ts';
import { placesOf } from '../../../verify/places.ts';
import type { Placed, Scene } from '../../../verify/scene.ts';
import { leadsOn } from '../../../verify/scene.ts';
import { extracts, isPlaceless, type Objective } from '../rules.ts';

/** Somewhere that the player must be. A stage has two steps: its `target`, then its `to`. */
interface Stop {
  objective: Objective;
  step: number;
  at: Vec;
  home: Placed;
}

function stopsOf({ level, all, path }: Scene, objective: Objective): Stop[] {
  const { targets, stages } = objective;
  const carried = new Set<string | undefined>();
  const stopsAt = (name: string | undefined, step: number): Stop[] => {
    const named = name === undefined ? [objective] : targets.filter(({ role }) => role === name);
    if (named.length) return named.map(({ at }) => ({ objective, step, at, home: all[objective.in!] }));
    return name === 'start' || name === 'goal'
      ? [{ objective, step, at: level[name]!, home: path.at(name === 'start' ? 0 : -1)! }]
      : [];
  };
  return stages.flatMap((stage, index) => {
    const first = isPlaceless(stage) || carried.has(stage.target) ? [] : stopsAt(stage.target, 2 * index);
    if (stage.to === undefined) return first;
    carried.add(stage.target);
    return [...first, ...stopsAt(stage.to, 2 * index + 1)];
  });
}

/** Stages go in order, deliveries wait for the core, and an extraction waits for everything. */
function precedes({ objective: first, step }: Stop, { objective: second, step: later }: Stop): boolean {
  if (first === second) return step < later;
  const isLeaving = extracts({ stages: second.stages.slice(0, (later >> 1) + 1) });
  return !extracts(first) && (isLeaving || (first.slot === 'core' && second.slot === 'delivery'));
}

function* checkTour(scene: Scene): Faults {
  const { plan, level } = scene;
  if (!level.objectives || !level.path.length) return;
  const places = placesOf(scene);
  const stops = level.objectives
    .flatMap((objective) => stopsOf(scene, objective))
    .map((stop) => {
      const pieces = flood([stop.home], ({ ends }) => ends.filter(leadsOn).map(({ to }) => to));
      // What hangs out of reach is dealt with from anywhere in its piece.
      return { ...stop, pieces, spots: places?.placesAt(stop.at) ?? [] };
    });
  const leads = (from: (typeof stops)[number], to: typeof from) =>
    from.spots.length && to.spots.length
      ? from.spots.every((spot) => to.spots.some((other) => places!.from(spot).has(other)))
      : from.pieces.has(to.home);
  for (const first of stops) {
    const cutOff = stops.find((second) => !leads(first, second) && (precedes(first, second) || !leads(second, first)));
    if (cutOff) {
      const message = `no way leads from \`${first.objective.id}\` at [${first.at}] on to \`${cutOff.objective.id}\` at [${cutOff.at}]`;
      yield fault('wrong-objective', message, plan.objectives![first.objective.id]);
    }
  }
}

export const tourVerifier = { play: [checkTour] };
