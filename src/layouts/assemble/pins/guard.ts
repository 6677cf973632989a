import { distance, TOLERANCE } from '../../../core/geometry.ts';
import { entryOf } from '../../../core/memo.ts';
import type { Board, Trailed } from '../board.ts';
import { type Port, sameHeading } from '../template.ts';
import type { Node } from '../node.ts';
import type { Offers } from '../pool.ts';
import { mayJoin, type SlotPin } from './table.ts';

/** Holds one search to the pins. */
export class PinGuard {
  private readonly board: Board;
  private readonly count: number;
  /** By group: how far it lies from where it was pinned, once its first piece stands. */
  private readonly shifts = new Map<string, Trailed<number[] | undefined>>();
  /** By piece of the kit: how many pins that name it are still to be placed. */
  private readonly reserved: Trailed<number>[];

  constructor(board: Board, pins: SlotPin[]) {
    this.board = board;
    this.count = pins.length;
    this.reserved = board.kit.pieces.map(({ id }) => ({
      value: pins.filter(({ rules }) => rules.piece === id).length,
    }));
  }

  /** What the pins leave of the offers at a door. */
  narrow(offers: Offers, pin: SlotPin | undefined, parent: Node | undefined, out: Port | undefined): Offers {
    if (parent && !mayJoin(parent.pin, out!, pin)) return [];
    if (!pin) return offers;
    return offers.map((offer) => {
      const candidates = offer?.filter(
        ({ template, port }) => pin.takes(template) && (!port || mayJoin(pin, port, parent?.pin)),
      );
      const { turn } = pin.rules;
      if (!candidates?.length) return undefined;
      return !parent && candidates[0].template.free && turn !== undefined
        ? candidates.filter(({ spin }) => !spin).map((candidate) => ({ ...candidate, spin: turn }))
        : candidates;
    });
  }

  /** Whether a placed piece lies as its pin asks, or, with none, leaves enough of itself for those that name it. */
  admits(node: Node, pin: SlotPin | undefined): boolean {
    const { board } = this;
    const { template } = node;
    const reserved = this.reserved[template.kitIndex];
    node.pin = pin;
    if (pin?.rules.piece !== undefined) board.set(reserved, reserved.value - 1);
    if (board.uses[template.kitIndex] + reserved.value > (template.piece.max ?? Infinity)) return false;
    if (!pin) return true;
    const { turn = node.angle } = pin.rules;
    if (template.free && !sameHeading(turn, node.angle)) return false;
    return [...pin.groups].every(([group, { at }]) => {
      const shift = [node.x, node.y, node.z].map(
        (value, axis) => value + template.variant.pose.at[axis] - (at![axis] ?? 0),
      );
      const first = entryOf(this.shifts, group, () => ({ value: undefined }));
      if (!first.value) board.set(first, shift);
      return distance(shift, first.value!) <= 3 * TOLERANCE;
    });
  }

  get isMet(): boolean {
    const pinned = this.board.nodes.slice(0, this.board.count).filter(({ pin }) => pin);
    const isJoined = (node: Node) =>
      (node.pin!.rules.doors ?? []).every(
        (door) => node.template.ports[door] && node.isJoined(node.template.ports[door]),
      );
    return pinned.length === this.count && pinned.every(isJoined);
  }
}
