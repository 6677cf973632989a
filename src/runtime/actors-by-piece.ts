import { byText } from '../core/words.ts';
import type { Actor, Level } from '../model/level.ts';

/** How the actors differ from the level's own. */
export interface RosterState {
  changed: Actor[];
  removed: string[];
}

/** Which actors are in which piece, as a game adds, moves and removes them. The level is never changed. */
export class ActorsByPiece {
  private readonly actors = new Map<string, Actor>();
  private readonly byPiece = new Map<number | undefined, Set<string>>();
  private readonly original: Map<string, Actor>;

  constructor(level: Level, { changed, removed }: RosterState = { changed: [], removed: [] }) {
    this.original = new Map(level.actors.map((actor) => [actor.id, actor]));
    for (const actor of [...level.actors, ...changed]) this.put(actor);
    for (const id of removed) this.remove(id);
  }

  get(id: string): Actor | undefined {
    return this.actors.get(id);
  }

  /** In the order of their ids, so that a restored game hears of them in the same order. */
  idsIn(piece: number | undefined): string[] {
    return [...(this.byPiece.get(piece) ?? [])].sort(byText);
  }

  put(actor: Actor): void {
    const before = this.actors.get(actor.id);
    this.actors.set(actor.id, actor);
    if (before && before.in === actor.in) return;
    if (before) this.byPiece.get(before.in)!.delete(actor.id);
    this.byPiece.set(actor.in, (this.byPiece.get(actor.in) ?? new Set<string>()).add(actor.id));
  }

  remove(id: string): void {
    const actor = this.actors.get(id);
    if (actor) this.byPiece.get(actor.in)!.delete(id);
    this.actors.delete(id);
  }

  save(): RosterState {
    return {
      changed: [...this.actors.values()].filter((actor) => actor !== this.original.get(actor.id)),
      removed: [...this.original.keys()].filter((id) => !this.actors.has(id)),
    };
  }
}
