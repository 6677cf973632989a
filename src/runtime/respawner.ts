import { refuseInput } from '../core/diagnostics.ts';
import { own } from '../core/memo.ts';
import { Random, type Range, streamOf } from '../core/random.ts';
import { suggest } from '../core/words.ts';
import type { Actor } from '../model/level.ts';
import { type Plan, planFor, seedOf } from '../model/plan.ts';
import type { Ground } from '../space/spots/ground.ts';
import { actorAt, NO_NEEDS } from '../space/spots/index.ts';
import type { Change, Culling } from './culling.ts';
import { enemySpots, groundFor } from './enemy-spots.ts';
import { type Crowd, hasRoom, mayAppear, type PlacementRules, placementRules } from './placement-rules.ts';
import { checkAtLeast, checkState } from './settings.ts';

export interface RespawnerOptions extends Partial<PlacementRules> {
  /** Actors that the recipe declares: one, a list, or a mapping to weights. Those of the level count as enemies too. */
  actors: string | string[] | Record<string, number>;
  /** How many each piece gets: a number, or the least and the most. 1 by default. */
  count?: number | Range;
  /** From `save`. */
  state?: RespawnerState;
}

export interface RespawnerState {
  fingerprint: string;
  random: number[];
  /** How many it has made. */
  made: number;
  /** Those that it has not taken away. */
  about: string[];
}

export interface Respawns {
  /** They are awake, and known to the culling. */
  spawned: Actor[];
  /** Enemies of its own that fell asleep. They are gone, so that their numbers never grow. */
  despawned: string[];
}

function weightsOf({ actors }: RespawnerOptions, plan: Plan): Map<string, number> {
  const isMapping = typeof actors === 'object' && !Array.isArray(actors);
  const weights = new Map(isMapping ? Object.entries(actors) : [actors ?? []].flat().map((name) => [name, 1]));
  for (const [name, weight] of weights) {
    if (!own(plan.actors, name)) {
      const message = `the recipe has no actor \`${name}\``;
      refuseInput('unknown-actor', message, suggest(name, Object.keys(plan.actors), 'declare it under `actors`'));
    }
    checkAtLeast(name, weight, 0);
  }
  if (![...weights.values()].some(Boolean))
    refuseInput('bad-setting', 'the respawner has no `actors`', 'name at least one, with some weight');
  return weights;
}

/** Keeps enemies coming, out of sight: in the furthest of the pieces that wake. */
export class Respawner {
  private readonly culling: Culling;
  private readonly ground: Ground;
  private readonly weights: Map<string, number>;
  private readonly count: Range;
  private readonly rules: PlacementRules;
  private readonly random: Random;
  private readonly about: Set<string>;
  private made: number;

  constructor(culling: Culling, options: RespawnerOptions) {
    const { bundle, level } = culling;
    const { count = 1, state } = options;
    const plan = planFor(bundle, level);
    if (state) checkState(state, level);
    this.culling = culling;
    this.weights = weightsOf(options, plan);
    this.count = typeof count === 'number' ? [count, count] : count;
    checkAtLeast('count', this.count[0], 0);
    checkAtLeast('count', this.count[1], this.count[0]);
    this.rules = placementRules(options, level.unit);
    this.random = state
      ? new Random(state.random)
      : streamOf(seedOf(level, 'actors'), 'respawns', ...this.weights.keys());
    this.about = new Set(state?.about);
    this.made = state?.made ?? 0;
    this.ground = groundFor(plan, level);
  }

  /** Takes what the culling's last update returned. */
  update({ woke }: Change): Respawns {
    const { culling } = this;
    const despawned: string[] = [];
    for (const id of this.about) {
      if (culling.isActorAwake(id)) continue;
      if (culling.actor(id)) despawned.push(id);
      culling.removeActor(id);
      this.about.delete(id);
    }
    const pieces = this.random.shuffle(this.furthest(woke.pieces));
    if (!pieces.length) return { spawned: [], despawned };
    const crowd = this.crowd();
    return { spawned: pieces.flatMap((piece) => this.fill(piece, crowd)), despawned };
  }

  /** Plain JSON. Save the culling with it, which knows where the enemies are. */
  save(): RespawnerState {
    return {
      fingerprint: this.culling.level.fingerprint,
      random: this.random.save(),
      made: this.made,
      about: [...this.about],
    };
  }

  /** Never a piece that a player is in. */
  private furthest(woken: number[]): number[] {
    const { culling } = this;
    const depth = woken.reduce((most, piece) => Math.max(most, culling.depthOf(piece) ?? 0), 1);
    return woken.filter((piece) => culling.depthOf(piece) === depth && culling.level.pieces[piece].role !== 'part');
  }

  private crowd(): Crowd {
    const { culling, weights } = this;
    const awake = culling.awake().actors.map((id) => culling.actor(id)!);
    return {
      players: culling.players.map(({ at }) => at),
      enemies: awake.filter(({ actor }) => weights.has(actor)).map(({ at }) => at),
      others: awake.filter(({ actor }) => !weights.has(actor)).map(({ at }) => at),
    };
  }

  private fill(piece: number, crowd: Crowd): Actor[] {
    const { random, weights, rules } = this;
    const room = this.ground.room(piece);
    const spawned: Actor[] = [];
    for (let left = random.roll(this.count); left > 0 && hasRoom(rules, crowd); left--) {
      const [name] = random.weighted([...weights], ([, weight]) => weight)!;
      const { needs = NO_NEEDS } = this.ground.plan.actors[name];
      const found = random.shuffle(enemySpots(this.ground, room, needs)).find(({ at }) => mayAppear(rules, crowd, at));
      if (!found) continue;
      const actor = { ...actorAt(this.ground, room, found.spot, found.at, name), id: `${name}:respawn:${this.made++}` };
      this.culling.addActor(actor);
      this.about.add(actor.id);
      crowd.enemies.push(actor.at);
      spawned.push(actor);
    }
    return spawned;
  }
}

export const createRespawner = (culling: Culling, options: RespawnerOptions) => new Respawner(culling, options);
