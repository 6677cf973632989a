// Every place where the player's body can be, and the moves between them. One move is the generator's own `Survey`'s.
import { flood } from '../core/flood.ts';
import { distance, type Vec } from '../core/geometry.ts';
import { entryOf, memo } from '../core/memo.ts';
import { giftsOf, withAbilities } from '../features/abilities/rules.ts';
import type { Actor, Link } from '../model/level.ts';
import { withModules } from '../model/modules.ts';
import { kitHasRock, type Plan } from '../model/plan.ts';
import { agileBody } from '../play/movement/agile/index.ts';
import { bodyOf } from '../play/movement/body.ts';
import { TOUCH } from '../play/movement/runs.ts';
import { surveyOf } from '../play/movement/survey.ts';
import type { Tread } from '../play/movement/treads.ts';
import { bars, blockedCells } from '../space/blockers.ts';
import { groupBy } from './check.ts';
import { runsOfCells, levelCellsOf } from './ground.ts';
import type { GraphMove } from './moves.ts';
import type { End, Placed, Scene } from './scene.ts';
import { leadsOn } from './scene.ts';

const MOVES = { moves: { space: { agileBody } } };

/** As much of a tread as lies in one piece, so that every door lies between two places. */
export interface TreadPart extends Tread {
  home: Placed;
  /** Its middle: of the feet in side view, and of the body in top view. */
  at: Vec;
  /** The locked hatch that it lies on. */
  lid?: Link;
}

/** From the nearest point of a place, which may be as wide as its room. */
const gapTo = ({ low, high, at }: TreadPart, { door }: End) =>
  distance(door.at, [Math.min(high, Math.max(low, door.at[0])), at[1], 0]);

/** The doors on the shortest way between two places. Of two that lead to one piece, that nearer to both is taken. */
function doorsBetween(from: TreadPart, to: TreadPart): End[] {
  const direct = from.home.ends.filter((end) => end.to === to.home);
  if (direct.length === 1) return direct;
  const ways = new Map<Placed, End[]>([[from.home, []]]);
  const detour = (end: End) => gapTo(from, end) + gapTo(to, end);
  for (const [{ ends }, way] of ways) {
    if (ways.has(to.home)) break;
    for (const end of ends.toSorted((a, b) => detour(a) - detour(b) || Number(leadsOn(b)) - Number(leadsOn(a))))
      if (!ways.has(end.to)) ways.set(end.to, [...way, end]);
  }
  return ways.get(to.home) ?? [];
}

/** For the player of one plan, who gains nothing. */
function placesFor(scene: Scene, plan: Plan) {
  const { level } = scene;
  const ground = levelCellsOf(scene)!;
  // Who has no size needs no finer look than the cells.
  const body = plan.player || kitHasRock(plan) ? bodyOf(withModules(plan, MOVES)) : { ...bodyOf(plan), perCell: 1 };
  const { perCell, legs, halfWidths } = body;
  // Only a gate that was drawn may bar the way.
  const inTheWay = level.actors.filter(({ actor, source }) => source !== 'drawn' || bars(plan, actor));
  const survey = surveyOf(body, runsOfCells(scene, ground, body, blockedCells(plan, inTheWay)));
  // A hatch is a floor while it is locked, and for good if it leads only up.
  const lids = new Map<Tread, Link | undefined>();
  for (const link of legs ? level.links : []) {
    const leadsUp = link.oneWay && link.facing[1] < 0;
    if (leadsUp || (link.facing[1] && link.lock !== undefined))
      for (const tread of survey.lidsOn(link)) lids.set(tread, leadsUp ? undefined : link);
  }
  if (lids.size) survey.extend([...lids.keys()]);
  const rise = legs ? 0 : halfWidths.length / 2;
  const ownerOn = (line: number, x: number) => ground.ownerAt(x, (line - (rise || 0.5)) / perCell)!;

  const split = memo((tread: Tread): TreadPart[] => {
    const { kind, line, low, high } = tread;
    const starts = [low];
    for (let x = Math.floor(low) + 1; x < high; x++) if (ownerOn(line, x) !== ownerOn(line, x - 1)) starts.push(x);
    return starts.map((from, i) => {
      const to = starts[i + 1] ?? high;
      return {
        kind,
        line,
        low: from,
        high: to,
        home: ownerOn(line, from),
        at: [(from + to) / 2, (line - rise) / perCell, 0],
        lid: lids.get(tread),
      };
    });
  });
  const within = (tread: Tread, low: number, high: number) => {
    const all = split(tread);
    if (all.length === 1) return all;
    const [from, to] = [Math.min(low, tread.high), Math.max(high, tread.low)];
    return all.filter((place) => place.high >= from - TOUCH && place.low <= to + TOUCH);
  };

  /** The pieces that the body has come through in the air. */
  const flown = new Set<Placed>();
  const movesFrom = memo((place: TreadPart): GraphMove<TreadPart>[] => {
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
      { watch: ({ line, low, high }) => flown.add(ownerOn(line, (low + high) / 2)) },
    );
    found.delete(place);
    const moves: GraphMove<TreadPart>[] = [];
    for (const to of found) {
      const doors = to.home === place.home ? [] : doorsBetween(place, to);
      const locked = doors.map(({ link }) => link).filter(({ lock }) => lock !== undefined);
      if (doors.every(leadsOn)) moves.push({ to, locked, lid: to.lid });
    }
    return moves;
  });

  return {
    falls: Boolean(legs),
    flown,
    movesFrom,
    /** Where a body that is put at a point comes to rest. */
    placeAt(at: Vec): TreadPart | undefined {
      const tread = survey.treadAt(at);
      return tread && within(tread, at[0], at[0])[0];
    },
  };
}

const placesBy = memo((scene: Scene) => memo((plan: Plan) => placesFor(scene, plan)));

/** For a player who may pick these abilities up. Each body that they can have has places of its own. */
export function placesWith(scene: Scene, gifts: Actor[], bound?: 'stronger') {
  type Places = ReturnType<typeof placesFor>;
  const [holdings, bodies] = [new Map<Places, string[]>(), new Map<TreadPart, Places>()];
  const arrive = (held: string[], at: Vec): TreadPart[] => {
    const places = placesBy(scene)(held.length || bound ? withAbilities(scene.plan, held, bound) : scene.plan);
    const place = places.placeAt(at);
    entryOf(holdings, places, () => held);
    return place ? (bodies.set(place, places), [place]) : [];
  };
  const giftsBy = memo((places: Places) => groupBy(gifts, ({ at }) => places.placeAt(at)));
  const movesFrom = memo((place: TreadPart): GraphMove<TreadPart>[] => {
    const places = bodies.get(place)!;
    const moves = places.movesFrom(place);
    for (const { to } of moves) bodies.set(to, places);
    const gains = giftsBy(places)
      .get(place)
      ?.flatMap(({ gives, at }) => arrive([...holdings.get(places)!, gives!], at));
    return gains ? [...moves, ...gains.map((to) => ({ to, locked: [] }))] : moves;
  });
  const [start]: (TreadPart | undefined)[] = arrive([], scene.level.start!);
  /** All that can be reached from a place with every lock open. */
  const from = memo((first: TreadPart) =>
    flood([first], (place) => movesFrom(place).flatMap(({ to, lid }) => (lid ? [] : to))),
  );
  const reached = start ? from(start) : new Set<TreadPart>();
  const all = [...holdings.keys()];
  return {
    start,
    reached,
    from,
    movesFrom,
    falls: all[0].falls,
    isFlown: (placed: Placed) => all.some(({ flown }) => flown.has(placed)),
    /** The ways in which the player can come to be at a point. */
    placesAt: (at: Vec) => all.map(({ placeAt }) => placeAt(at)!).filter((place) => reached.has(place)),
  };
}

/** Undefined where there is no grid to move on. */
export const placesOf = memo((scene: Scene) => levelCellsOf(scene) && placesWith(scene, giftsOf(scene.level)));
