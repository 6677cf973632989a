import { distance, type Vec } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import type { Site } from '../../layouts/terrain/rules.ts';
import { groundSpots } from '../../layouts/terrain/standing.ts';
import type { Actor, Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { landWalking } from '../../play/land-reach.ts';
import { groundOf } from '../../space/spots/ground.ts';
import { ELBOW_ROOM } from '../../space/spots/index.ts';
import { sampleClaimer } from './land-blockers.ts';
import type { SpawnOrder } from './orders.ts';

/** Whether a spot has others on all eight sides. A blocker that stands alone on such a one can be walked round. */
function openness(spots: Vec[]): (at: Vec) => boolean {
  const all = new Set(spots.map(([x, y]) => `${x} ${y}`));
  const stride = spots.reduce(
    (least, [x], i) => Math.min(least, Math.abs(x - spots.at(i - 1)![0]) || Infinity),
    Infinity,
  );
  return ([x, y]) =>
    [-stride, 0, stride].every((dy) => [-stride, 0, stride].every((dx) => all.has(`${x + dx} ${y + dy}`)));
}

/** Puts actors on the open land of a site, or of the whole map. */
export function placeOnLand(
  plan: Plan,
  level: Level,
  random: Random,
  { actor, needs, blocks }: SpawnOrder,
  site: Site | undefined,
  count: (spots: number) => number,
): Actor[] {
  const spots = groundSpots(plan, level, site).slice();
  const wanted = count(spots.length);
  const isOpen = blocks ? openness(spots) : () => true;
  const claim = blocks ? sampleClaimer(plan, level, landWalking(plan, level)) : () => true;
  const ends = [level.start, level.goal].filter((end) => !!end);
  const byLandmark = (at: Vec) => ends.some((end) => distance(end, at) < ELBOW_ROOM);
  const apart = Math.max(needs.apart ?? 0, blocks ? 2 : 0.5);
  const data = own(plan.actors, actor)?.data;
  const ground = groundOf(plan, level);
  const placed: Actor[] = [];
  random.shuffle(spots);
  const put = (at: Vec) => {
    if (!isOpen(at) || !ground.crowd.hasRoom(at, apart) || !claim(at)) return;
    placed.push({
      id: '',
      actor,
      at: [...at],
      turn: 0,
      ...(site?.piece !== undefined && { in: site.piece }),
      ...(data !== undefined && { data }),
    });
    ground.admit(placed.at(-1)!, needs.apart);
  };
  for (const isByLandmark of blocks ? [false] : [false, true])
    for (let i = 0; i < spots.length && placed.length < wanted; i++)
      if (byLandmark(spots[i]) === isByLandmark) put(spots[i]);
  return placed;
}
