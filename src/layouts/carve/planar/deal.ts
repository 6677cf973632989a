// Gives each room its piece before anything is placed, so that what fits most easily is not what gets used.
import { entryOf } from '../../../core/memo.ts';
import type { Random } from '../../../core/random.ts';
import type { Piece } from '../../../model/piece.ts';
import { shareOut } from '../../shared/share-out.ts';
import { mostOf, oddsOf } from '../../shared/supply.ts';
import { leastUsed, peersIn } from '../../shared/variety.ts';
import { DoorChooser, leadsRight, suits } from './doors.ts';
import type { CarvedPlan, Junction, PlannedRoom } from './floor.ts';
import type { Work } from '../meter.ts';
import type { CarvedDoorway } from '../corridor/outline.ts';
import type { RoomRule } from './problem.ts';

/** How often, on average, a room's doors may be chosen again before the deal is given up. */
const MENDS = 30;
/** How many cards a room looks through for one that it can take. */
const CARDS_SEEN = 64;

const isAllowed = (rule: RoomRule, piece: Piece) => rule.outlines.has(piece) && rule.oddsHere?.(piece) !== 0;

const mayTake = (floor: CarvedPlan, { rule }: PlannedRoom, piece: Piece) =>
  isAllowed(rule, piece) && floor.usesOf(piece) < mostOf(piece, rule.choice);

const isTooNear = ({ problem, rooms }: CarvedPlan, room: PlannedRoom, piece: Piece) =>
  !!problem.isTooNear?.(room.index, piece, (other) => rooms[other].piece);

const suitsRoom = (floor: CarvedPlan, room: PlannedRoom, piece: Piece) =>
  mayTake(floor, room, piece) && !isTooNear(floor, room, piece) && !floor.shunned.has(piece);

const draw = (floor: CarvedPlan, room: PlannedRoom, random: Random, passes = suitsRoom) =>
  random.weighted(room.rule.choice, (piece) =>
    passes(floor, room, piece) ? (room.rule.oddsHere ?? oddsOf)(piece) : 0,
  );

function inTurnOf(floor: CarvedPlan, room: PlannedRoom, drawn: Piece, random: Random): Piece {
  const { choice } = room.rule;
  const index = choice.indexOf(drawn);
  const isReady = (peer: number) => suitsRoom(floor, room, choice[peer]);
  return choice[leastUsed(index, peersIn(choice)[index], (peer) => floor.usesOf(choice[peer]), isReady, random)];
}

/** A piece that a room may take in place of its own, unless a `min` needs that. */
export const redraw = (floor: CarvedPlan, room: PlannedRoom, random: Random) =>
  floor.usesOf(room.piece) > room.piece.min ? draw(floor, room, random) : undefined;

class Dealer {
  private readonly floor: CarvedPlan;
  private readonly random: Random;
  private readonly chooser: DoorChooser;

  constructor(floor: CarvedPlan, random: Random) {
    this.floor = floor;
    this.random = random;
    this.chooser = new DoorChooser(floor.meter);
  }

  /** Each piece that has a `min` gets its rooms. */
  meetMinima(rooms: PlannedRoom[]): boolean {
    const wishes = this.floor.problem.required.map((piece) => {
      return {
        piece,
        count: piece.min,
        suits: rooms.filter((room) => isAllowed(room.rule, piece) && !isTooNear(this.floor, room, piece)),
      };
    });
    const { holders, unmet } = shareOut(wishes, (_: PlannedRoom) => 1);
    for (const [room, held] of holders) for (const { piece } of held.keys()) this.floor.give(room, piece);
    return !unmet;
  }

  /** Rooms whose pieces can all run out are served before the others can use those up. */
  serveScarce(rooms: PlannedRoom[]): boolean {
    const wishes = rooms
      .filter(
        ({ piece, rule }) =>
          !piece &&
          [...rule.outlines.keys()].every((each) => !isAllowed(rule, each) || mostOf(each, rule.choice) < Infinity),
      )
      .map((room) => {
        const [first, rest] = [
          draw(this.floor, room, this.random, mayTake),
          room.rule.choice.filter((piece) => mayTake(this.floor, room, piece)),
        ];
        return { room, count: 1, suits: first ? [first, ...this.random.shuffle(rest)] : [] };
      });
    const stockOf = (piece: Piece) => (piece.max ?? Infinity) - this.floor.usesOf(piece);
    const { holders, unmet } = shareOut(wishes, stockOf);
    for (const [piece, held] of holders) for (const { room } of held.keys()) this.floor.give(room, piece);
    return !unmet;
  }

  /**
   * Draws a card by weight for each room, and lets those with the most links pick first. So pieces with few doors go
   * where they fit, and make up for the rooms that they cannot fill.
   */
  dealCards(rooms: PlannedRoom[]): void {
    const decks = new Map<Piece[], Piece[]>();
    const waiting = rooms.filter(({ piece }) => !piece).sort((a, b) => b.joints.length - a.joints.length);
    for (const { rule } of waiting)
      entryOf(decks, rule.choice, () => []).push(this.random.weighted(rule.choice, oddsOf)!);
    for (const room of waiting) {
      const deck = decks.get(room.rule.choice)!;
      const last = deck.length - 1;
      let card = -1;
      for (let seen = 0, next = this.random.below(deck.length); card < 0 && seen <= Math.min(last, CARDS_SEEN); seen++)
        if (!room.rule.oddsHere && suitsRoom(this.floor, room, deck[(next + seen) % deck.length]))
          card = (next + seen) % deck.length;
      // One that lies too near another is mended later.
      const drawn = deck[card] ?? draw(this.floor, room, this.random) ?? draw(this.floor, room, this.random, mayTake)!;
      this.floor.give(room, inTurnOf(this.floor, room, drawn, this.random));
      if (card < 0) continue;
      deck[card] = deck[last];
      deck.pop();
    }
  }

  /** Gives the room the doors that suit the most of its neighbours'. False if it has too few. */
  private fitDoors(room: PlannedRoom): boolean {
    const costOf = (joint: Junction, doorway: CarvedDoorway) =>
      suits(joint, doorway)
        ? 0
        : joint.corridor.rule.suits(doorway) && leadsRight(joint, doorway)
          ? 1 + this.random.float()
          : Infinity;
    let limit = Infinity;
    for (const outline of room.rule.outlines.get(room.piece)!) {
      const cost = this.chooser.choose(room, outline, limit, costOf);
      if (cost === Infinity) continue;
      limit = cost;
      room.stand(outline, 0, 0);
      room.joints.forEach((joint, slot) => (joint.doorway = this.chooser.best[slot]));
      if (!cost) break;
    }
    return limit < Infinity;
  }

  /** Mends rooms until the two doors of every link join. Gives a room that could not be mended. */
  *joinDoors(rooms: PlannedRoom[]): Work<PlannedRoom | undefined> {
    const queue = [...rooms];
    const misfitsOf = ({ joints }: PlannedRoom) => joints.filter((joint) => !suits(joint, joint.doorway));
    for (const [turn, room] of queue.entries()) {
      if (turn >= MENDS * (rooms.length + 10)) return room;
      if (this.floor.meter.spend(1)) yield;
      const hasDoors = !isTooNear(this.floor, room, room.piece) && this.fitDoors(room);
      const misfits = hasDoors ? misfitsOf(room) : [];
      if (hasDoors && !misfits.length) continue;
      // Either end may give way, and a piece that cannot is swapped.
      if (hasDoors && this.random.chance(0.7)) queue.push(...misfits.map(({ far }) => far.room));
      else {
        const other = redraw(this.floor, room, this.random);
        if (other) this.floor.give(room, other);
        else this.trade(room, this.random.pick(rooms), queue);
        queue.push(room);
      }
    }
  }

  private trade(room: PlannedRoom, other: PlannedRoom, queue: PlannedRoom[]): void {
    if (!isAllowed(room.rule, other.piece) || !isAllowed(other.rule, room.piece)) return;
    [room.piece, other.piece] = [other.piece, room.piece];
    queue.push(other);
  }
}

/** Gives every room a piece, and every link two doors that join. Otherwise it says what stood in the way. */
export function* deal(floor: CarvedPlan, random: Random): Work<PlannedRoom | 'limit' | undefined> {
  const dealer = new Dealer(floor, random);
  const rooms = random.shuffle([...floor.rooms]);
  if (!dealer.meetMinima(rooms) || !dealer.serveScarce(rooms)) return 'limit';
  dealer.dealCards(rooms);
  return yield* dealer.joinDoors(rooms);
}
