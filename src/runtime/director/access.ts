import { pieceUnder } from '../../compose/queries.ts';
import { refuseInput } from '../../core/diagnostics.ts';
import { flood } from '../../core/flood.ts';
import type { Vec } from '../../core/geometry.ts';
import type { Bundle } from '../../model/bundle.ts';
import { outerOf } from '../../model/inner-level.ts';
import type { Level, Link } from '../../model/level.ts';
import { linkPassages, listsBy, type Passage } from '../../play/progress/passages.ts';
import type { Positioned } from '../events.ts';
import type { DirectorState } from './state.ts';

const isBarred = ({ lock, secret }: Link) => lock !== undefined || secret === true;

/** From which pieces an enemy can get to a player: through no locked or secret door, and against no one-way link. */
export class Access {
  private readonly bundle: Bundle;
  private readonly level: Level;
  private readonly state: DirectorState;
  /** By piece, the passages that lead into it. None where every link can be passed both ways. */
  private readonly entrances?: Passage[][];
  private leading?: Set<number>;

  constructor(bundle: Bundle, level: Level, state: DirectorState) {
    [this.bundle, this.level, this.state] = [bundle, level, state];
    if (outerOf(level).links.some((link) => isBarred(link) || link.oneWay))
      this.entrances = listsBy(level.pieces.length, linkPassages(level), 'to');
  }

  /** Notes where the players now are. A door that one has come through is open. */
  follow(players: Positioned[]): void {
    const { bundle, level, state, entrances } = this;
    const before = state.players;
    state.players = players;
    if (!entrances) return;
    if (players.length !== before.length) this.leading = undefined;
    for (const player of state.players) {
      const last = before.find(({ id }) => id === player.id)?.piece;
      // A doorway may lie between two pieces.
      const piece = pieceUnder(bundle, level, player.at) ?? last ?? level.path[0];
      player.piece = piece;
      if (piece === last) continue;
      this.leading = undefined;
      const ways = entrances[piece].flatMap(({ from, link }) => (from === last ? link! : []));
      if (ways.length && !ways.some((link) => this.isOpen(link))) this.open(ways[0]);
    }
  }

  open(link: number): void {
    if (!Number.isInteger(link) || !this.level.links[link])
      refuseInput('bad-event', `there is no link ${link}`, "pass an index into the level's `links`");
    if (!this.isOpen(link)) this.state.opened.push(link);
    this.leading = undefined;
  }

  /** What is in no piece is out in the open. */
  has(piece: number | undefined): boolean {
    const { entrances } = this;
    if (!entrances || piece === undefined) return true;
    this.leading ??= flood(
      this.state.players.map((player) => player.piece!),
      (to) => entrances[to].flatMap(({ from, link }) => (this.isOpen(link!) ? from : [])),
    );
    return this.leading.has(piece);
  }

  hasPoint(at: Vec): boolean {
    return !this.entrances || this.has(pieceUnder(this.bundle, this.level, at));
  }

  private isOpen(link: number): boolean {
    return !isBarred(this.level.links[link]) || this.state.opened.includes(link);
  }
}
