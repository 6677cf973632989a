import { pieceUnder } from '../compose/queries.ts';
import { refuseInput } from '../core/diagnostics.ts';
import { type Coordinates, distance, type Vec } from '../core/geometry.ts';
import { own } from '../core/memo.ts';
import { bundleBehind, portalNamed } from '../features/portals/rules/whole.ts';
import type { Bundle } from '../model/bundle.ts';
import { groupedByPiece } from '../model/by-piece.ts';
import type { Actor, Level } from '../model/level.ts';
import { ActorsByPiece, type RosterState } from './actors-by-piece.ts';
import { depthsFrom, neighboursOf } from './neighbours.ts';
import { checkAtLeast, checkedPoint, checkState, entriesOf, type Positions } from './settings.ts';

export interface CullingOptions {
  /** Pieces this many links from a player wake. 2 by default. */
  depth?: number;
  /** They sleep only beyond this many. `depth + 1` by default, and at least that, or a door would make them flicker. */
  keep?: number;
  /** From `save`. */
  state?: CullingState;
}

/** Indexes into the level's pieces, and actors' ids. */
export interface Members {
  pieces: number[];
  actors: string[];
}

export interface Change {
  woke: Members;
  slept: Members;
  /** By the id of a portal, what changed behind it. Only a level with portals has this. */
  behind?: Record<string, Change>;
  /** The portals that players are near, and whose levels have not been made. */
  due?: string[];
}

export interface TrackedPlayer {
  id: string;
  at: Vec;
  /** The last piece that it was seen in. */
  piece?: number;
}

export interface CullingState extends RosterState {
  fingerprint: string;
  players: TrackedPlayer[];
  awake: number[];
  /** Actors that have changed pieces since the last update, and whether that update left them awake. */
  strayed: [id: string, wasAwake: boolean][];
  /** Links to the nearest player by way of each portal, and of the start. */
  entries?: Entry[];
  behind?: Record<string, CullingState>;
}

type Entry = [piece: number, depth: number];

/** In metres. On open land, a player this near a portal is as good as in its piece. */
const BY_PORTAL = 30;

const ascending = (a: number, b: number) => a - b;

/** Follows players from piece to piece. After setting up, no call costs more in a larger level, but `save`. */
export class Culling {
  readonly bundle: Bundle;
  readonly level: Level;
  /** As of the last update. */
  players: readonly TrackedPlayer[];
  private readonly depth: number;
  private readonly keep: number;
  private readonly neighbours: number[][];
  private readonly parts: number[][];
  private readonly roster: ActorsByPiece;
  private readonly awakePieces: Set<number>;
  private readonly strayed: Map<string, boolean>;
  private depths = new Map<number, number>();
  private homes = '';
  private entries: Entry[];
  /** For each portal, the links through it to the nearest player. */
  private fromBehind: number[] = [];
  private readonly startPiece?: number;
  private readonly further = new Map<string, Culling>();
  private readonly restored: CullingState['behind'];

  constructor(bundle: Bundle, level: Level, { depth = 2, keep = depth + 1, state }: CullingOptions) {
    checkAtLeast('depth', depth, 0);
    checkAtLeast('keep', keep, depth + 1);
    if (state) checkState(state, level);
    [this.bundle, this.level, this.depth, this.keep] = [bundle, level, depth, keep];
    this.neighbours = neighboursOf(bundle, level);
    this.parts = groupedByPiece(level, level.pieces.keys(), (index) => level.pieces[index].parent);
    this.roster = new ActorsByPiece(level, state);
    this.awakePieces = new Set(state?.awake);
    this.strayed = new Map(state?.strayed);
    this.players = state?.players ?? [];
    this.startPiece = level.entrance && (level.path[0] ?? this.locate(level.start!));
    [this.entries, this.restored] = [state?.entries ?? [], state?.behind];
    for (const { id } of level.portals ?? []) this.behind(id);
    this.measure(this.entries);
    // Builds the look-up table now, and not in the middle of play.
    this.locate([0, 0, 0]);
  }

  /** Takes one position, a list of them, or a mapping from players' ids. Everything starts asleep. */
  update(positions: Positions): Change {
    this.follow(entriesOf(positions));
    return this.settle(Infinity);
  }

  /** The culling of the level behind a portal, if that has been made. This one updates it. */
  behind(id: string): Culling | undefined {
    const { level } = portalNamed(this.level, id);
    if (level && this.further.get(id)?.level !== level) {
      const options = { depth: this.depth, keep: this.keep, state: own(this.restored, id) };
      this.further.set(id, new Culling(bundleBehind(this.bundle, this.level, id), level, options));
    }
    return level && this.further.get(id);
  }

  /** Hands each level its players, and gives the links from this one's start to the nearest in it or behind it. */
  private follow(entries: ReturnType<typeof entriesOf>): number {
    const { portals = [], entrance, start } = this.level;
    for (const [, , [id]] of entries) if (id !== undefined) portalNamed(this.level, id);
    this.players = entries.flatMap(([id, position, behind]) => {
      if (behind.length) return [];
      const at = checkedPoint(position);
      // A doorway may lie between two pieces.
      return { id, at, piece: this.locate(position) ?? this.players.find((player) => player.id === id)?.piece };
    });
    if (!portals.length && !entrance) return Infinity;
    this.fromBehind = portals.map(({ id }) => {
      const gone = entries.filter(([, , [first]]) => first === id);
      const depth = this.behind(id)?.follow(gone.map(([player, at, way]) => [player, at, way.slice(1)]));
      return 1 + (depth ?? (gone.length ? 0 : Infinity));
    });
    this.measure(this.entriesFrom(Infinity));
    return start ? this.depthAt(start, this.startPiece) : Infinity;
  }

  private entriesFrom(fromFront: number): Entry[] {
    const ends = (this.level.portals ?? []).map((portal, index) => [portal.in, this.fromBehind[index]]);
    return [...ends, [this.startPiece, fromFront]].filter(
      (end): end is Entry => end[0] !== undefined && end[1]! <= this.keep,
    );
  }

  private depthAt(at: Vec, piece: number | undefined): number {
    const { terrain, unit } = this.level;
    if (terrain && this.players.some((player) => distance(player.at, at) * unit <= BY_PORTAL)) return 0;
    return (piece === undefined ? undefined : this.depthOf(piece)) ?? Infinity;
  }

  /** Wakes and puts to sleep, now that it is known how near the players in the level in front are. */
  private settle(fromFront: number): Change {
    this.entries = this.entriesFrom(fromFront);
    this.measure(this.entries);

    const change: Change = { woke: { pieces: [], actors: [] }, slept: { pieces: [], actors: [] } };
    for (const piece of this.awakePieces) if (this.depthOf(piece) === undefined) change.slept.pieces.push(piece);
    for (const [piece, depth] of this.depths) {
      if (depth <= this.depth && !this.awakePieces.has(piece)) change.woke.pieces.push(...this.withParts(piece));
    }
    for (const piece of change.slept.pieces) this.awakePieces.delete(piece);
    for (const piece of change.woke.pieces) this.awakePieces.add(piece);

    for (const members of [change.woke, change.slept]) {
      members.actors = members.pieces
        .sort(ascending)
        .flatMap((piece) => this.roster.idsIn(piece).filter((id) => !this.strayed.has(id)));
    }
    for (const [id, wasAwake] of this.strayed) {
      if (this.isActorAwake(id) !== wasAwake) change[wasAwake ? 'slept' : 'woke'].actors.push(id);
    }
    this.strayed.clear();
    for (const { id, at, in: piece } of this.level.portals ?? []) {
      const [further, depth] = [this.behind(id), 1 + this.depthAt(at, piece)];
      change.behind = { ...change.behind, ...(further && { [id]: further.settle(depth) }) };
      if (!further && depth <= this.keep) (change.due ??= []).push(id);
    }
    return change;
  }

  isAwake(piece: number): boolean {
    return this.awakePieces.has(piece);
  }

  /** An actor that is in no piece never sleeps. */
  isActorAwake(id: string): boolean {
    const actor = this.roster.get(id);
    return actor !== undefined && (actor.in === undefined || this.isAwake(actor.in));
  }

  /** All that is awake, such as to set up a scene after restoring. */
  awake(): Members {
    const pieces = [...this.awakePieces].sort(ascending);
    return { pieces, actors: [...pieces, undefined].flatMap((piece) => this.roster.idsIn(piece)) };
  }

  /** The links between a piece and the nearest player. Undefined beyond `keep`. */
  depthOf(piece: number): number | undefined {
    return this.depths.get(this.wholeOf(piece));
  }

  actor(id: string): Actor | undefined {
    return this.roster.get(id);
  }

  /** Without `in`, its piece is looked up. It starts awake if that piece is. */
  addActor(actor: Actor): void {
    if (this.roster.get(actor.id))
      refuseInput('repeated-id', `there is an actor \`${actor.id}\` already`, 'give each an id of its own');
    const at = checkedPoint(actor.at);
    this.roster.put({ ...actor, at, in: actor.in ?? this.locate(at) });
  }

  /** If that wakes it or puts it to sleep, the next update says so. */
  moveActor(id: string, position: Coordinates): void {
    const actor =
      this.roster.get(id) ?? refuseInput('unknown-actor', `there is no actor \`${id}\``, 'add it with `addActor`');
    const at = checkedPoint(position);
    const piece = this.locate(position) ?? actor.in;
    if (piece !== actor.in && !this.strayed.has(id)) this.strayed.set(id, this.isActorAwake(id));
    this.roster.put({ ...actor, at, in: piece });
  }

  removeActor(id: string): void {
    this.roster.remove(id);
    this.strayed.delete(id);
  }

  /** Plain JSON. */
  save(): CullingState {
    const { level, players, roster, awakePieces, strayed, entries, further } = this;
    const awake = [...awakePieces].sort(ascending);
    return {
      fingerprint: level.fingerprint,
      players: [...players],
      awake,
      strayed: [...strayed],
      ...roster.save(),
      ...(entries.length > 0 && { entries }),
      ...(further.size > 0 && { behind: Object.fromEntries([...further].map(([id, each]) => [id, each.save()])) }),
    };
  }

  private locate(position: Coordinates): number | undefined {
    return pieceUnder(this.bundle, this.level, position);
  }

  /** Searches the links again only when a player has changed pieces. */
  private measure(entries: Entry[]): void {
    const homes = this.players.flatMap(({ piece }) => piece ?? []);
    const key = JSON.stringify([homes, entries]);
    if (this.homes === key) return;
    this.homes = key;
    this.depths = depthsFrom(this.neighbours, homes, this.keep);
    for (const [entry, far] of entries)
      for (const [piece, depth] of depthsFrom(this.neighbours, [this.wholeOf(entry)], this.keep - far))
        this.depths.set(piece, Math.min(far + depth, this.depths.get(piece) ?? Infinity));
  }

  private wholeOf(piece: number): number {
    const parent = this.level.pieces[piece]?.parent;
    return parent === undefined ? piece : this.wholeOf(parent);
  }

  private withParts(piece: number): number[] {
    return [piece, ...this.parts[piece].flatMap((part) => this.withParts(part))];
  }
}

/** Tells a game which pieces and actors to wake and put to sleep as its players move. */
export const createCulling = (bundle: Bundle, level: Level, options: CullingOptions = {}) =>
  new Culling(bundle, level, options);
