// Notes in a level what it needs from others, and hides the keys that others need from it.
import { outOfBudget } from '../../core/diagnostics.ts';
import type { Vec } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import { at as atRule } from '../../layouts/shared/faults.ts';
import type { Job, Stage } from '../../model/job.ts';
import { type Actor, type Level, pickupsIn } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { openPieces, regionOf } from '../../model/region.ts';
import { Inventory } from '../../play/progress/inventory.ts';
import { mazeOf } from '../../play/progress/maze.ts';
import { leadsTo } from '../../play/progress/one-way.ts';
import { exitsOf, linkPassages, soonest } from '../../play/progress/passages.ts';
import { roam } from '../../play/progress/play-through.ts';
import { placeActors } from '../../space/spots/index.ts';
import { isKeyless, KEY_ACTOR } from '../locks/rules.ts';
import { putDown } from '../missions/ground.ts';
import { pickupsNamed } from './rules/crossing.ts';
import { keysInZones, withoutCarried } from './hubs.ts';
import { noteElsewhere, placePortal } from './place.ts';
import { includesPickup, portalRulesOf, wantedBeyond } from './rules.ts';

/**
 * For an ability that lies in another level, what stands in for placing it: the player gets it at the start, or at a
 * portal, which must then be where the ability could be.
 */
export function giftElsewhere(job: Job, level: Level, gives: string) {
  const { plan } = job;
  const id = portalRulesOf(plan).find(([, rule]) => includesPickup(pickupsNamed(plan, rule.fetch), { gives }))?.[0];
  if (id === undefined && !includesPickup(level.entrance?.carry, { gives })) return undefined;
  return (accept: (at: Vec) => boolean): boolean => {
    const portal =
      id === undefined
        ? undefined
        : (level.portals?.find((each) => each.id === id) ?? placePortal(job, level, id, accept));
    const isFit = id === undefined ? accept(level.start!) : portal !== undefined && accept(portal.at);
    if (isFit) noteElsewhere(level, { gives }, portal);
    return isFit;
  };
}

/** In sight, with no help from beyond, and where the player can come back for it. The ends of side ways come first. */
function hidingPlaces(plan: Plan, level: Level, random: Random): number[] {
  const pieces = random.shuffle(openPieces(plan, level));
  const { path } = level;
  if (!path.length || !level.links.length) return pieces;
  const maze = mazeOf(level.pieces.length, linkPassages(level), path[0], [], {});
  const inSight = roam(maze, keysInZones(maze, level, withoutCarried(level)), new Inventory(), false);
  const exits = exitsOf(level);
  const detours = level.pieces.map(() => 0);
  for (const [piece, way] of soonest(exits, path)) if (way) detours[piece] = detours[way.from] + 1;
  const worthOf = (piece: number) => {
    if (level.pieces[piece].role === 'cap' || piece === path[0] || piece === path.at(-1)) return -2;
    if (level.actors.some((actor) => actor.in === piece && (actor.opens ?? actor.source === 'portal'))) return -1;
    const isEnd = exits[piece].filter(({ to }) => level.pieces[to].role !== 'cap').length === 1;
    return Math.sign(detours[piece]) + Number(isEnd);
  };
  return pieces
    .filter((piece) => inSight.has(maze.zoneOf[piece]) && !isKeyless(regionOf(plan), level, piece))
    .filter((piece) => leadsTo(level, path.at(-1), piece))
    .sort((a, b) => worthOf(b) - worthOf(a));
}

function hideKey(plan: Plan, level: Level, lock: string, random: Random): Actor | undefined {
  const actor = own(plan.actors, lock) ? lock : KEY_ACTOR;
  for (const site of random.shuffle([...(level.sites ?? [])])) {
    const [key] = putDown(plan, level, random, { site, piece: site.piece }, { actor, count: 1 });
    if (key) return (delete key.source, key);
  }
  for (const piece of level.terrain ? [] : hidingPlaces(plan, level, random)) {
    const [key] = placeActors(plan, level, random, { actor, pieces: [piece], blocks: false, choosy: true });
    if (key) return key;
  }
}

export const keyStage: Stage = {
  name: 'carried-keys',
  phase: 'progress',
  after: ['locks', 'finishable', 'gates'],
  run({ plan, stream }, level) {
    for (const { opens } of wantedBeyond(level)) {
      if (opens === undefined || includesPickup(pickupsIn(level), { opens })) continue;
      const key = hideKey(plan, level, opens, stream('locks', 'carried', opens));
      if (!key) {
        const help = 'let more rooms hold keys, or leave a way back to them';
        return outOfBudget(
          'keys-do-not-fit',
          `no safe place was found for the key of \`${opens}\``,
          atRule(plan, 'layout', help),
        );
      }
      Object.assign(key, { id: `${key.actor}!${opens}#0`, opens });
    }
  },
};
