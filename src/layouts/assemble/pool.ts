import { sum } from '../../core/maths.ts';
import type { Piece } from '../../model/piece.ts';
import { mostOf, oddsOf } from '../shared/supply.ts';
import { peersIn } from '../shared/variety.ts';
import type { Kit } from './kit.ts';
import { type Template, type Port, longerSideOf } from './template.ts';

/** One way to put a piece at a door. */
export interface Candidate {
  template: Template;
  /** None for the first piece of a level. */
  port?: Port;
  /** The turn of a free piece, where no door sets it. */
  spin: number;
  /** The piece's number in the pool. */
  choice: number;
  /** The last of its pool's `listings` that has it. */
  listedAt?: number;
}

/** Candidates, by the number of their piece in the pool. */
export type Offers = (Candidate[] | undefined)[];

const QUARTERS = [0, 90, 180, 270];

/** The pieces from which one rule picks. */
export class Pool {
  readonly kit: Kit;
  readonly id: number;
  readonly templates: Template[];
  readonly pieces: Piece[];
  /** For each piece, its number in the kit. */
  readonly kitIndexes: number[];
  /** It is not picked once the level has this many of it. */
  readonly limits: number[];
  readonly weights: number[];
  readonly totalWeight: number;
  readonly peers: number[][];
  /** The longer side of its smallest piece. */
  readonly smallest: number;
  /** As of a template. */
  readonly span: number;
  readonly stride: number;
  /** Counts the lists made of its candidates, so that each takes one once without looking through itself. */
  listings = 0;
  private readonly offers: Offers[] = [];

  constructor(kit: Kit, templates: Template[], id: number) {
    this.kit = kit;
    this.id = id;
    this.templates = templates;
    this.kitIndexes = [...new Set(templates.map((template) => template.kitIndex))];
    this.pieces = this.kitIndexes.map((kitIndex) => kit.pieces[kitIndex]);
    this.weights = this.pieces.map(oddsOf);
    this.limits = this.pieces.map((piece) => mostOf(piece, this.pieces));
    this.peers = peersIn(this.pieces);
    this.totalWeight = sum(this.weights);
    this.smallest = templates.reduce((least, template) => Math.min(least, longerSideOf(template)), Infinity);
    this.span = templates.reduce((most, template) => Math.max(most, template.span), 0);
    const through = templates.filter((template) => template.stride);
    this.stride = sum(through.map((template) => template.stride)) / (through.length || 1);
  }

  /** What can be put at a door of this kind, or at none. */
  offersFor(kind = -1): Offers {
    return (this.offers[kind + 1] ??= this.listOffers(kind));
  }

  private listOffers(kind: number): Offers {
    const offers = this.pieces.map((): Candidate[] => []);
    let choice = 0;
    for (const template of this.templates) {
      if (template.kitIndex !== this.kitIndexes[choice]) choice++;
      const ports = kind < 0 ? [undefined] : template.ports.filter((port) => this.kit.mates[kind].includes(port.kind));
      for (const port of ports)
        for (const spin of template.free && !port?.upright ? QUARTERS : [0])
          offers[choice].push({ template, port, spin, choice, listedAt: 0 });
    }
    return offers.map((candidates) => (candidates.length ? candidates : undefined));
  }

  /** The piece at a point, from 0 up to 1, along the sum of the weights. */
  choiceAt(point: number, weights: number[]): number {
    let left = point * (weights === this.weights ? this.totalWeight : sum(weights));
    let choice = 0;
    while (choice < weights.length - 1 && (left -= weights[choice]) >= 0) choice++;
    return choice;
  }
}
