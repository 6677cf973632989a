import { entryOf } from '../../core/memo.ts';
import type { Flow, LoopDoor, Port, Template } from '../../layouts/assemble/template.ts';
import { type PieceJudge, type Label, type LabelledDoor, labelFor, type DoorNeeded } from './judge.ts';
import type { Held } from './order.ts';

interface Terms {
  /** Of the doors that the chain grows in and out by. */
  from: Label;
  to: Label;
  flow: Flow;
  /** Where the player may have to go back through it: what they hold besides by then. */
  back?: Held;
}

/** One kind of place along a chain of a route, and the pieces that suit it. */
export class ChainPlace {
  private readonly judge: PieceJudge;
  private readonly terms: Terms;
  /** By template, by what is held at the side door, and by the three doors. The search asks at every step. */
  private readonly known: Map<Held, Map<number, boolean>>[] = [];

  constructor(judge: PieceJudge, terms: Terms) {
    [this.judge, this.terms] = [judge, terms];
  }

  /** With `side`, whether it can use that door as well, where the player holds so much. */
  suits(template: Template, from?: Port, to?: Port, side?: Port, held: Held = 0, loop?: LoopDoor): boolean {
    const base = template.ports.length + 1;
    const doors = ((from?.index ?? -1) * base + (to?.index ?? -1)) * base + (side?.index ?? -1);
    const key = 3 * doors + (loop === 'in' ? 1 : loop ? 2 : 0);
    const known = entryOf((this.known[template.id] ??= new Map()), held, () => new Map<number, boolean>());
    return entryOf(known, key, () => this.decide(template, from, to, side && { ...labelFor(held), port: side, loop }));
  }

  /** A cap may lie on either side of a gate. */
  takesCap(template: Template, from: Port | undefined, to: Port | undefined, port: Port): boolean {
    const { terms } = this;
    return this.suits(template, from, to, port, terms.from.has) || this.suits(template, from, to, port, terms.to.has);
  }

  private decide({ variant }: Template, from: Port | undefined, to: Port | undefined, side?: LabelledDoor) {
    const { judge, terms } = this;
    // A gate lies between two doors.
    if (!(from && to) && terms.from.has !== terms.to.has) return false;
    const doors = [from && { ...terms.from, port: from }, to && { ...terms.to, port: to }];
    const [entry, exit] = terms.flow === 'against' ? doors.toReversed() : doors;
    const onward = terms.flow === 'return' ? entry : exit;
    const targets: DoorNeeded[] = onward ? [[onward, 0]] : [];
    if (entry && terms.back !== undefined) targets.push([entry, terms.back]);
    return judge.suits(
      variant,
      [...doors, side].filter((door) => door !== undefined),
      entry,
      targets,
    );
  }
}
