import { distance, TOLERANCE } from '../../../core/geometry.ts';
import { entryOf } from '../../../core/memo.ts';
import type { Board, Cell } from '../board.ts';
import { type Port, sameHeading } from '../mould.ts';
import type { Node } from '../node.ts';
import type { Offers } from '../pool.ts';
import { mayJoin, type Pin } from './table.ts';

/** Holds one search to the pins. */
export class Keeper {
  private readonly board: Board;
  private readonly count: number;
  /** By group: how far it lies from where it was pinned, once its first piece stands. */
  private readonly shifts = new Map<string, Cell<number[] | undefined>>();
  /** By piece of the kit: how many pins that name it are still to be placed. */
  private readonly reserved: Cell<number>[];

  constructor(board: Board, pins: Pin[]) {
    this.board = board;
    this.count = pins.length;
    this.reserved = board.kit.pieces.map(({ id }) => ({
      value: pins.filter(({ rules }) => rules.piece === id).length,
    }));
  }

  /** What the pins leave of the offers at a door. */
  narrow(offers: Offers, pin: Pin | undefined, parent: Node | undefined, out: Port | undefined): Offers {
    if (parent && !mayJoin(parent.pin, out!, pin)) return [];
    if (!pin) return offers;
    return offers.map((offer) => {
      const entries = offer?.filter(
        ({ mould, port }) => pin.takes(mould) && (!port || mayJoin(pin, port, parent?.pin)),
      );
      const { turn } = pin.rules;
      if (!entries?.length) return undefined;
      return !parent && entries[0].mould.free && turn !== undefined
        ? entries.map((entry) => ({ ...entry, spin: turn }))
        : entries;
    });
  }

  /** Whether a placed piece lies as its pin asks, or, with none, leaves enough of itself for those that name it. */
  admits(node: Node, pin: Pin | undefined): boolean {
    const { board } = this;
    const { mould } = node;
    const reserved = this.reserved[mould.stock];
    node.pin = pin;
    if (pin?.rules.piece !== undefined) board.set(reserved, reserved.value - 1);
    if (board.uses[mould.stock] + reserved.value > (mould.piece.max ?? Infinity)) return false;
    if (!pin) return true;
    const { turn = node.angle } = pin.rules;
    if (mould.free && !sameHeading(turn, node.angle)) return false;
    return [...pin.groups].every(([group, { at }]) => {
      const shift = [node.x, node.y, node.z].map(
        (value, axis) => value + mould.variant.pose.at[axis] - (at![axis] ?? 0),
      );
      const first = entryOf(this.shifts, group, () => ({ value: undefined }));
      if (!first.value) board.set(first, shift);
      return distance(shift, first.value!) <= 3 * TOLERANCE;
    });
  }

  get isMet(): boolean {
    const pinned = this.board.nodes.slice(0, this.board.count).filter(({ pin }) => pin);
    const isJoined = (node: Node) =>
      (node.pin!.rules.doors ?? []).every((door) => node.mould.ports[door] && node.isJoined(node.mould.ports[door]));
    return pinned.length === this.count && pinned.every(isJoined);
  }
}
