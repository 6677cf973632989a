import type { Board } from '../../layouts/assemble/board.ts';
import type { Node } from '../../layouts/assemble/node.ts';
import type { Strand } from '../../layouts/assemble/route/roll.ts';
import type { Problem } from '../../layouts/assemble/search.ts';
import { roomsAround } from './rooms.ts';
import { aversionsOf, clashAt, isAmong, type Neighbourhood, placesNear } from './spacing.ts';

/** Holds the search of a route or graph to `apart`. */
export class ApartGuard {
  private readonly problem: Problem;
  private readonly placed: Neighbourhood<Node>;
  private readonly rooms: Neighbourhood<string>;
  /** The board uses its nodes again, so an entry may be stale. */
  private readonly lastIn = new Map<string, Node>();

  constructor(problem: Problem, board: Board) {
    this.problem = problem;
    this.placed = {
      choiceAt: ({ template }) => [template.piece],
      nextTo(node) {
        const joined: Node[] = [];
        for (let use = node.used; use; use = use.before) {
          const { from, to } = board.joints[use.joint];
          if (to.site.role !== 'cap') joined.push(from === node ? to : from);
        }
        return joined;
      },
    };
    this.rooms = roomsAround(problem.plan, (id) => {
      const node = this.lastIn.get(id);
      const isThere = node && node.index < board.count && node.site.role === 'room' && node.site.area === id;
      return isThere ? node.template.piece : undefined;
    });
  }

  admits(node: Node): boolean {
    const { role, area } = node.site;
    if (role === 'corridor' || role === 'cap') return true;
    if (role !== 'room') return this.isClear(node) && this.leavesRoomAhead(node);
    this.lastIn.set(area!, node);
    return !clashAt(this.problem.plan, this.rooms, area!, node.template.piece);
  }

  /** A loop that has just closed at this piece brings those around it nearer to each other. */
  admitsShortcut(node: Node): boolean {
    const reach = Math.max(0, ...aversionsOf(this.problem.plan).map(({ rule }) => rule.pieces));
    return [node, ...placesNear(node, reach, this.placed.nextTo).keys()].every((each) => this.isClear(each));
  }

  private isClear(node: Node): boolean {
    return !clashAt(this.problem.plan, this.placed, node, node.template.piece);
  }

  /** A later section may be sure to bring what this piece shuns. Found only there, that would take a long way back. */
  private leavesRoomAhead(node: Node): boolean {
    return aversionsOf(this.problem.plan).every(({ rule, mine, theirs }) => {
      if (!mine.has(node.template.piece)) return true;
      let [root, between] = [node, 0];
      for (; root.site.role !== 'path'; root = root.parent!) between++;
      const own = root.site as Strand;
      between += own.size - root.step - 1;
      for (const { role, size, spec } of this.problem.strands!.slice(own.index + 1)) {
        if (role !== 'path' || between >= rule.pieces) break;
        if (size && isAmong(spec.pieces, theirs)) return false;
        between += size;
      }
      return true;
    });
  }
}
