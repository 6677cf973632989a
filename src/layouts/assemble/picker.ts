import { depthModuleOf } from '../shared/taste.ts';
import { leastUsed } from '../shared/variety.ts';
import type { GraphPlan } from './graph/network.ts';
import type { Port } from './template.ts';
import type { Node, Purpose } from './node.ts';
import { namesDoors, type SlotPin, pinAt } from './pins/table.ts';
import type { Candidate, Offers, Pool } from './pool.ts';
import type { Search } from './search.ts';
import type { Quota } from './quotas.ts';

/** A quick search gives a piece up after this many of its doors have failed at one place: it is likely too large. */
const CANDIDATES_TRIED = 8;

const NONE: Candidate[] = [];

/** A step by which `count` things are each visited once, far from the one before. */
export const strideOver = (count: number) => (count < 6 ? 1 : count % 5 ? 5 : count % 7 ? 7 : 1);

/** Places, one after another, the pieces that fit at a door. The order follows their weights. */
export class Picker {
  private readonly search: Search;
  private readonly site: Purpose;
  private readonly quota: Quota;
  private readonly offers: Offers;
  private readonly parent: Node | undefined;
  private readonly out: Port | undefined;
  private readonly pin: SlotPin | undefined;
  private readonly mark: number;
  private readonly due: number;
  private readonly depth: number;
  /** The pool's, at this depth. A piece that has none may not stand here. */
  private readonly fairWeights: number[];
  /** Those by which it draws: the same, unless the problem leans. */
  private readonly weights: number[];
  /** Of the corridor before the piece, if that is not the site's. */
  carve: Purpose['carve'];
  private first = -1;
  /** The piece that the weights asked for, and the one being tried: that, or a peer that has waited longer. */
  private drawn = -1;
  private choice = -1;
  /** The piece drawn gives its turn to no other. */
  private insists = false;
  private tried: boolean[] | undefined = undefined;
  /** Listed only when the first piece fails. */
  private others: number[] | undefined = undefined;
  private candidates = NONE;
  private cursor = 0;
  private left = 0;

  constructor(
    search: Search,
    site: Purpose,
    pool: Pool,
    parent?: Node,
    out?: Port,
    offers = pool.offersFor(out?.kind),
    depth?: number,
  ) {
    this.search = search;
    this.site = site;
    this.quota = search.quotas.quotaOf(pool);
    this.pin = search.pinGuard && pinAt(site, parent, out);
    this.offers =
      search.pinGuard?.narrow(
        (parent && search.board.carver?.offersAt(parent, out!, pool)) ?? offers,
        this.pin,
        parent,
        out,
      ) ?? offers;
    this.parent = parent;
    this.out = out;
    this.carve = parent && site.carve;
    this.mark = search.board.mark;
    const { plan } = search.problem;
    const gauge = depthModuleOf(plan);
    const ofRoom = site.role === 'room' ? gauge?.roomDepthsOf(plan as GraphPlan).get(site.area!) : undefined;
    this.depth = depth ?? ofRoom ?? parent?.progress ?? 0;
    this.fairWeights = gauge && !this.pin ? pool.pieces.map((piece) => gauge.oddsAt(piece, this.depth)) : pool.weights;
    const { lean } = search.problem;
    this.weights = lean
      ? this.fairWeights.map((weight, choice) => weight * lean(pool, choice, site))
      : this.fairWeights;
    this.due = pool.choiceAt(search.draw(), this.weights);
  }

  /** Takes back the last piece and all since, and places the next. */
  next(): Node | undefined {
    const { search } = this;
    const { board } = search;
    for (;;) {
      board.undo(this.mark);
      if (!this.left && !this.nextPiece()) return undefined;
      this.left--;
      this.cursor = (this.cursor + strideOver(this.candidates.length)) % this.candidates.length;
      search.steps++;
      const node = board.place(this.candidates[this.cursor], this.site, this.parent, this.out, this.carve);
      if (node) node.progress = this.depth;
      if (!node) search.blame(this.site, board.cause);
      else if (search.pinGuard?.admits(node, this.pin) === false) search.blame(this.site, 'pin');
      else if (search.apartGuard?.admits(node) === false) search.blame(this.site, 'apart');
      else if (search.quotas.take(this.quota, this.drawn, this.due)) return node;
      else search.blame(this.site, 'limit');
    }
  }

  /** After a piece has led nowhere, a quick search may do better with another than with its other doors. */
  moveOn(): void {
    if (this.search.quick && !this.pin && this.search.random.chance(0.5)) this.left = 0;
  }

  private nextPiece(): boolean {
    const { search } = this;
    if (this.choice >= 0) (this.tried ??= new Array<boolean>(this.weights.length).fill(false))[this.choice] = true;
    while (this.drawn < 0 || !this.isOpen(this.drawn)) {
      this.drawn = this.first < 0 ? this.firstChoice() : this.otherChoice();
      if (this.drawn < 0) return false;
      if (this.offers[this.drawn] && !search.quotas.has(this.quota.pool, this.drawn)) search.blame(this.site, 'limit');
    }
    this.choice = this.insists ? this.drawn : this.inTurnOf(this.drawn);
    const offered = this.offers[this.choice]!;
    const candidates = (this.candidates =
      search.withoutTwins && !namesDoors(this.pin) ? search.withoutTwins(offered) : offered);
    const triesAll = !search.quick || this.pin || search.problem.isGuided;
    this.left = triesAll ? candidates.length : Math.min(candidates.length, CANDIDATES_TRIED);
    this.cursor = candidates.length > 1 ? search.random.below(candidates.length) : 0;
    return true;
  }

  private isOpen(choice: number): boolean {
    const { offers, weights, tried, search, quota } = this;
    return !!offers[choice] && weights[choice] > 0 && !tried?.[choice] && search.quotas.has(quota.pool, choice);
  }

  private inTurnOf(drawn: number): number {
    const { peers, kitIndexes } = this.quota.pool;
    const { board, random } = this.search;
    if (peers[drawn].length < 2 || this.search.problem.lean) return drawn;
    // One that is far behind does not catch up in a row.
    const isReady = (peer: number) => this.isOpen(peer) && kitIndexes[peer] !== this.parent?.template.kitIndex;
    return leastUsed(drawn, peers[drawn], (peer) => board.uses[kitIndexes[peer]], isReady, random);
  }

  private firstChoice(): number {
    const { search, quota } = this;
    const { quotas, random } = search;
    // What the weights ask for may be the very piece that keeps failing here.
    const wanders = search.isRetry() && random.chance(0.5);
    const wish = wanders
      ? quota.pool.choiceAt(random.float(), this.weights)
      : quotas.favourite(quota, this.due, random);
    const owed = quotas.owedPiece(quota, this.fairWeights, random);
    this.insists = owed !== undefined || (wanders && search.stalls > 0);
    return (this.first = owed ?? wish);
  }

  private otherChoice(): number {
    this.insists = false;
    const { weights } = this;
    if (!this.others) {
      this.others = [];
      for (let choice = 0; choice < weights.length; choice++)
        if (this.offers[choice] && choice !== this.first) this.others.push(choice);
    }
    const { others } = this;
    if (!others.length) return -1;
    let at = others.indexOf(this.due);
    if (at < 0) {
      let left = 0;
      for (const choice of others) left += weights[choice];
      left *= this.search.random.float();
      for (at = 0; at < others.length - 1 && (left -= weights[others[at]]) >= 0;) at++;
    }
    const choice = others[at];
    others[at] = others[others.length - 1];
    others.pop();
    return choice;
  }
}
