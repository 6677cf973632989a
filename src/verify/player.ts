import type { Vec } from '../core/geometry.ts';
import { type Actor, pickupsIn } from '../model/level.ts';
import { fault, type Faults, groupBy, tooManyOrders } from './check.ts';
import { playEveryOrder } from './moves.ts';
import type { PlayerPlace } from './passing.ts';
import { placesOf } from './places.ts';
import type { Placed, Scene } from './scene.ts';

const pointText = ([x, y]: Vec) => `[${Number(x.toFixed(1))}, ${Number(y.toFixed(1))}]`;

interface Fetch {
  key: Actor;
  spot: PlayerPlace;
}

/** Plays every order of moves. Gives a key that none gets to, and a place from which the point is out of reach. */
export function playTowards(scene: Scene, point: Vec): { lost?: Actor; stuck?: PlayerPlace } | undefined {
  const { level, all } = scene;
  const places = placesOf(scene)!;
  // A key is a node of its own beside its place, so that the player may pass it by.
  const keys = pickupsIn(level).filter(({ opens }) => opens !== undefined);
  const fetches = keys.flatMap((key) => places.placesAt(key.at).map((spot): Fetch => ({ key, spot })));
  const fetchesBy = groupBy(fetches, ({ spot }) => spot);
  // Among one-way links, though, entering a piece takes its keys.
  const keysIn = groupBy(level.links.some(({ oneWay }) => oneWay) ? keys : [], (key) => all[key.in!].host);
  const step = (to: PlayerPlace | Fetch) => ({ to, locked: [] });
  // With nothing to unlock and no move that cannot be taken back, the order of moves does not matter.
  const isFree =
    !places.falls &&
    !keys.length &&
    !level.gated &&
    level.links.every(({ lock, oneWay }) => lock === undefined && !oneWay);
  if (isFree) return {};
  const played = playEveryOrder<PlayerPlace | Fetch>({
    start: places.start!,
    goals: places.placesAt(point),
    usedUp: level.usedUp ?? [],
    keysAt: (node) => ('home' in node ? (keysIn.get(node.home) ?? []) : [node.key]),
    movesFrom: (node) =>
      'home' in node ? [...places.movesFrom(node), ...(fetchesBy.get(node) ?? []).map(step)] : [step(node.spot)],
  });
  if (!played) return undefined;
  const lost = keys.find((key) => !fetches.some((fetch) => fetch.key === key && played.seen.has(fetch)));
  return { lost, stuck: played.stranded?.map((node) => ('home' in node ? node : node.spot))[0] };
}

/** The player can get to every piece and key, and from everywhere to the goal, whatever they do first. */
export function* checkPlayer(scene: Scene): Faults {
  const { plan, level, all, laidOut, path, overlap } = scene;
  const places = placesOf(scene);
  if (!places) return;
  const say = (code: string, what: string, { source }: Placed) =>
    fault(code, `the player ${what}`, plan.player ?? source);
  const [{ start, reached }, goals] = [places, places.placesAt(level.goal!)];
  if (!start) return yield say('no-footing', `has nowhere to stand at the start, in \`${path[0].piece}\``, path[0]);
  // The start may lie in a doorway that its piece shares with the next.
  const entered = new Set([path[0], ...[...reached].map(({ home }) => home)]);
  if (!goals.length) {
    const last = path.findLast((placed) => entered.has(placed)) ?? path[0];
    return yield say('goal-out-of-reach', `gets as far as \`${last.piece}\`, and not to the goal`, last);
  }

  const played = playTowards(scene, level.goal!);
  if (!played) return yield tooManyOrders();
  const { lost, stuck } = played;
  if (lost) return yield say('key-out-of-reach', `cannot get to the key of \`${lost.opens}\``, all[lost.in!]);
  if (stuck) {
    const lacking = goals.some((goal) => places.from(stuck).has(goal)) ? ' without the key that they need' : '';
    const message = `can get stuck in \`${stuck.home.piece}\` at ${pointText(stuck.at)}${lacking}`;
    return yield say('trap', message, stuck.home);
  }
  // A shaft has nowhere to stand, and a very short corridor no floor but in the walls that it shares.
  const isShort = ({ source }: Placed) => Math.min(source.shape.size[0], source.shape.size[1]) <= 2 * overlap;
  const isPassed = (placed: Placed) => placed.ends.length > 1 && (places.isFlown(placed) || isShort(placed));
  for (const placed of laidOut)
    if (
      placed.role !== 'fill' &&
      !entered.has(placed) &&
      !isPassed(placed) &&
      !(placed.role === 'cap' && isShort(placed))
    )
      yield say('piece-out-of-reach', `cannot get into \`${placed.piece}\``, placed);
}
