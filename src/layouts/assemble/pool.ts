import { sum } from '../../core/maths.ts';
import type { Piece } from '../../model/piece.ts';
import { mostOf, oddsOf } from '../shared/supply.ts';
import type { Kit } from './kit.ts';
import { type Mould, type Port, sideOf } from './mould.ts';

/** One way to put a piece at a door. */
export interface Entry {
  mould: Mould;
  /** None for the first piece of a level. */
  port?: Port;
  /** The turn of a free piece, where no door sets it. */
  spin: number;
  /** The piece's number in the pool. */
  choice: number;
}

/** Entries, by the number of their piece in the pool. */
export type Offers = (Entry[] | undefined)[];

const QUARTERS = [0, 90, 180, 270];

/** The pieces from which one rule picks. */
export class Pool {
  readonly kit: Kit;
  readonly id: number;
  readonly moulds: Mould[];
  readonly pieces: Piece[];
  /** For each piece, its number in the kit. */
  readonly stocks: number[];
  /** It is not picked once the level has this many of it. */
  readonly limits: number[];
  readonly weights: number[];
  readonly totalWeight: number;
  /** The longer side of its smallest piece. */
  readonly smallest: number;
  /** As of a mould. */
  readonly span: number;
  readonly stride: number;
  private readonly offers: Offers[] = [];

  constructor(kit: Kit, moulds: Mould[], id: number) {
    this.kit = kit;
    this.id = id;
    this.moulds = moulds;
    this.stocks = [...new Set(moulds.map((mould) => mould.stock))];
    this.pieces = this.stocks.map((stock) => kit.pieces[stock]);
    this.weights = this.pieces.map(oddsOf);
    this.limits = this.pieces.map((piece) => mostOf(piece, this.pieces));
    this.totalWeight = sum(this.weights);
    this.smallest = moulds.reduce((least, mould) => Math.min(least, sideOf(mould)), Infinity);
    this.span = moulds.reduce((most, mould) => Math.max(most, mould.span), 0);
    const through = moulds.filter((mould) => mould.stride);
    this.stride = sum(through.map((mould) => mould.stride)) / (through.length || 1);
  }

  /** What can be put at a door of this kind, or at none. */
  offersFor(kind = -1): Offers {
    return (this.offers[kind + 1] ??= this.listOffers(kind));
  }

  private listOffers(kind: number): Offers {
    const offers = this.pieces.map((): Entry[] => []);
    let choice = 0;
    for (const mould of this.moulds) {
      if (mould.stock !== this.stocks[choice]) choice++;
      const ports = kind < 0 ? [undefined] : mould.ports.filter((port) => this.kit.mates[kind].includes(port.kind));
      for (const port of ports)
        for (const spin of mould.free && !port?.upright ? QUARTERS : [0])
          offers[choice].push({ mould, port, spin, choice });
    }
    return offers.map((entries) => (entries.length ? entries : undefined));
  }

  /** The piece at a point, from 0 up to 1, along the sum of the weights. */
  choiceAt(point: number): number {
    let left = point * this.totalWeight;
    let choice = 0;
    while (choice < this.weights.length - 1 && (left -= this.weights[choice]) >= 0) choice++;
    return choice;
  }
}
