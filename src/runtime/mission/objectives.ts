import { refuseInput } from '../../core/diagnostics.ts';
import type { Objective } from '../../features/missions/rules.ts';
import { levelsOf, type NestedLevel } from '../../features/portals/rules/whole.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Level } from '../../model/level.ts';

export interface HeldObjective extends Objective {
  home: NestedLevel;
}

/** Ids are each level's own, so in a whole they follow the portals that lead to it. */
export const idBehind = (way: readonly string[], id: string) => [...way, id].join('/');

/** The objectives of a level and of all behind its portals, which make one mission. */
export const objectivesOfWhole = (bundle: Bundle, level: Level): HeldObjective[] =>
  levelsOf(bundle, level).flatMap((home) => {
    const {
      way,
      level: { portals = [], objectives = [] },
    } = home;
    const unmade = portals.find((portal) => portal.mission && !portal.level);
    if (unmade) {
      const message = `the level behind \`${idBehind(way, unmade.id)}\` has objectives, and has not been made`;
      refuseInput('level-not-made', message, "generate without `later`, or make it and set the portal's `level`");
    }
    return objectives.map(({ id, title = way.length ? id : undefined, targets, ...objective }) => ({
      ...objective,
      id: idBehind(way, id),
      title,
      targets: targets.map((target) => ({ ...target, id: idBehind(way, target.id) })),
      home,
    }));
  });
