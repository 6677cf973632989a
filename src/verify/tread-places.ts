// The places of a body that has a size, or moves among rock. One move is the generator's own `Survey`'s.
import type { Point } from '../core/geometry.ts';
import { entryOf } from '../core/memo.ts';
import type { Link } from '../model/level.ts';
import { withModules } from '../model/modules.ts';
import type { Plan } from '../model/plan.ts';
import { agileBody } from '../play/movement/agile/index.ts';
import { bodyOf } from '../play/movement/body.ts';
import { TOUCH } from '../play/movement/runs.ts';
import { surveyOf } from '../play/movement/survey.ts';
import type { Tread } from '../play/movement/treads.ts';
import { levelCellsOf, runsOfCells } from './ground.ts';
import { type BodyPlaces, locksBetween, type PlayerMove, type PlayerPlace } from './passing.ts';
import type { Placed, Scene } from './scene.ts';

const MOVES = { moves: { space: { agileBody } } };

/** As much of a tread as lies in one piece. */
type TreadPart = Tread & PlayerPlace;

export function treadPlaces(scene: Scene, plan: Plan, blocked: Point[]): BodyPlaces {
  const ground = levelCellsOf(scene)!;
  const body = bodyOf(withModules(plan, MOVES));
  const { perCell, legs, halfWidths } = body;
  const survey = surveyOf(body, runsOfCells(scene, ground, body, blocked));
  // A hatch is a floor while it is locked, and for good if it leads only up.
  const lids = new Map<Tread, Link | undefined>();
  for (const link of legs ? scene.level.links : []) {
    const leadsUp = link.oneWay && link.facing[1] < 0;
    if (leadsUp || (link.facing[1] && link.lock !== undefined))
      for (const tread of survey.lidsOn(link)) lids.set(tread, leadsUp ? undefined : link);
  }
  if (lids.size) survey.extend([...lids.keys()]);
  const rise = legs ? 0 : halfWidths.length / 2;
  const ownerOn = (line: number, x: number) =>
    scene.all[ground.owners[Math.floor((line - (rise || 0.5)) / perCell) * ground.width + Math.floor(x)] - 1];

  function partsOf(tread: Tread): TreadPart[] {
    const { kind, line, low, high } = tread;
    const starts = [low];
    for (let x = Math.floor(low) + 1; x < high; x++) if (ownerOn(line, x) !== ownerOn(line, x - 1)) starts.push(x);
    return starts.map((from, i) => {
      const to = starts[i + 1] ?? high;
      const at: TreadPart['at'] = [(from + to) / 2, (line - rise) / perCell, 0];
      const [home, lid] = [ownerOn(line, from), lids.get(tread)];
      return { kind, line, low: from, high: to, home, at, among: places, lid, moves: undefined };
    });
  }
  const parts = new Map<Tread, TreadPart[]>();
  const split = (tread: Tread) => entryOf(parts, tread, () => partsOf(tread));
  const within = (tread: Tread, low: number, high: number) => {
    const all = split(tread);
    if (all.length === 1) return all;
    const [from, to] = [Math.min(low, tread.high), Math.max(high, tread.low)];
    return all.filter((place) => place.high >= from - TOUCH && place.low <= to + TOUCH);
  };

  function findMoves(place: TreadPart): PlayerMove[] {
    const found = new Set<TreadPart>();
    const reach = (tread: Tread, low: number, high = low) => within(tread, low, high).forEach((to) => found.add(to));
    survey.eachTread(
      place.line,
      place.low,
      place.high,
      (tread) => split(tread).includes(place) && reach(tread, place.low, place.high),
    );
    survey.eachWay(
      place,
      (to, way) => (way.move === 'fly' ? reach(to, way.span.low, way.span.high) : reach(to, way.x)),
      { watch: ({ line, low, high }) => places.flown.add(ownerOn(line, (low + high) / 2)) },
    );
    found.delete(place);
    const moves: PlayerMove[] = [];
    for (const to of found) {
      const locked = locksBetween(place, to);
      if (locked) moves.push({ to, locked, lid: to.lid });
    }
    return moves;
  }

  const places: BodyPlaces = {
    falls: Boolean(legs),
    flown: new Set<Placed>(),
    movesFrom: (place: TreadPart) => (place.moves ??= findMoves(place)),
    placeAt(at) {
      const tread = survey.treadAt(at);
      const lid = tread && lids.get(tread);
      // What hangs over a locked hatch is judged with that open.
      if (lid) return places.placeAt([at[0], lid.at[1] + 0.5 / perCell, 0]);
      return tread && within(tread, at[0], at[0])[0];
    },
  };
  return places;
}
