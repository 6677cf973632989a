import type { Vec } from '../core/geometry.ts';
import { memo } from '../core/memo.ts';
import { includesPickup, wantedBeyond } from '../features/portals/rules.ts';
import type { NestedLevel } from '../features/portals/rules/whole.ts';
import type { Actor } from '../model/level.ts';
import { planFor } from '../model/plan.ts';
import { KEY_REACH, Navigator } from './ways.ts';

export interface Waypoint {
  home: NestedLevel;
  at: Vec;
}

const leadsTo = (outer: NestedLevel, { from }: NestedLevel): boolean =>
  !!from && (from === outer || leadsTo(outer, from));

/** Finds the squad its way through all the levels. Where one is barred, it fetches what lies in the others. */
export class Journey {
  readonly navigatorOf = memo(({ bundle, level }: NestedLevel) => new Navigator(planFor(bundle, level), level));
  private readonly levels: NestedLevel[];
  /** The keys and abilities that some other level needs, and that still lie about. */
  private abroad: (Waypoint & { pickup: Actor })[];

  constructor(levels: NestedLevel[]) {
    this.levels = levels;
    this.abroad = levels.flatMap((home) =>
      home.level.actors
        .filter((actor) => includesPickup(wantedBeyond(home.level), actor))
        .map((pickup) => ({ home, at: pickup.at, pickup })),
    );
  }

  /** The points after `from`, to within `reach` of `to`. */
  between(from: Waypoint, to: Waypoint, reach: number): Waypoint[] | undefined {
    const way = [from];
    while (!this.extend(way, to, reach)) {
      const found = this.abroad.find((each) => this.extend(way, each, KEY_REACH));
      if (!found) return undefined;
      this.abroad = this.abroad.filter((each) => each !== found);
      for (const each of this.levels)
        if (includesPickup(each.level.elsewhere, found.pickup)) this.navigatorOf(each).pickUp(found.pickup);
    }
    return way.slice(1);
  }

  /** Goes on as far as it gets, since it picks up keys on the way. True if it arrives. */
  private extend(way: Waypoint[], to: Waypoint, reach: number): boolean {
    for (;;) {
      const { home, at } = way.at(-1)!;
      const deeper = this.levels.find((each) => each.from === home && (each === to.home || leadsTo(each, to.home)));
      const isLast = home === to.home;
      const aim = isLast ? to.at : (deeper?.portal!.at ?? home.level.start!);
      const { points, arrives } = this.navigatorOf(home).between(at, aim, isLast ? reach : KEY_REACH);
      for (const point of points) way.push({ home, at: point });
      if (isLast || !arrives) return arrives;
      way.push(deeper ? { home: deeper, at: deeper.level.start! } : { home: home.from!, at: home.portal!.at });
    }
  }
}
