// Labels the doors of a route: a section's first piece is its gate, or else the last pieces of the section before.
import type { Diagnostic } from '../../core/diagnostics.ts';
import { entryOf, memo, own } from '../../core/memo.ts';
import type { Gating } from '../../layouts/assemble/gating.ts';
import type { Node, Purpose } from '../../layouts/assemble/node.ts';
import { routeKitOf } from '../../layouts/assemble/route/counter.ts';
import { type ChainSpec, type RoutePlan, sectionSpecsOf, specsOf } from '../../layouts/assemble/route/spec.ts';
import type { Loop } from '../../layouts/assemble/schema.ts';
import type { LoopDoor, Port, Template } from '../../layouts/assemble/template.ts';
import { namedLocks } from '../locks/rules.ts';
import { PieceJudge, type Label, labelFor, someWay } from './judge.ts';
import { FindingOrder, type Held, heldOf, holdsAll } from './order.ts';
import { noGate } from './refusals.ts';
import { ChainPlace } from './chain-place.ts';

/** What the player holds along one section, branch or loop. */
interface Labels {
  /** At the door by which they come to it, within it, and at the door by which a loop comes back. */
  head: Label;
  inner: Held;
  end?: Label;
  /** At the last doors of a section, from the very last, where those are gates of the next. */
  tail: Held[];
  /** Where they may have to go back through it: what they hold besides by then. */
  back?: Held;
}

type Way = Parameters<ChainPlace['takesCap']>;

const titleOf = ({ parent, name, area }: ChainSpec) => (parent ? name : `\`${area}\``);
const specOf = ({ culprit }: Purpose) => culprit as ChainSpec;

export class RouteGating implements Gating {
  readonly order: FindingOrder;
  private readonly judge: PieceJudge;
  private readonly plan: RoutePlan;
  private readonly sections: ChainSpec[];
  private readonly placed = new WeakMap<Node, [ChainPlace, entry: Port | undefined, Purpose]>();
  private settled?: { labels: Map<ChainSpec, Labels>; faults: Diagnostic[] };

  constructor(plan: RoutePlan) {
    [this.plan, this.sections] = [plan, sectionSpecsOf(plan)];
    const within = (held: Held) =>
      specsOf(plan).reduce((found, spec) => {
        const gives = heldOf(plan, spec.rules.gives);
        if (!holdsAll(held, this.neededUpTo(this.before(spec)))) return found;
        // What it needs itself may lie before its gate.
        const lacking = heldOf(plan, spec.rules.needs) & ~held;
        return found | (lacking ? (holdsAll(gives, lacking) ? lacking : 0) : gives);
      }, 0);
    this.order = new FindingOrder(plan, within);
    this.judge = new PieceJudge(this.order, specsOf(plan).map(this.sureIn));
  }

  get faults() {
    return (this.settled ??= this.settle()).faults;
  }

  /** A gate of a side way could lie within it or before it. Several abilities could share gates otherwise. */
  get isForced() {
    return this.order.bits.length === 1 && specsOf(this.plan).every(({ parent, rules }) => !parent || !rules.needs);
  }

  /** What the player holds at the goal. */
  get atGoal() {
    return this.sureIn(this.sections.at(-1));
  }

  private before = (spec: ChainSpec): ChainSpec | undefined => spec.parent ?? this.sections[spec.section - 1];
  private neededBy = memo(
    (spec: ChainSpec): Held => heldOf(this.plan, spec.rules.needs) | this.neededUpTo(this.before(spec)),
  );
  private neededUpTo = (spec?: ChainSpec): Held => (spec ? this.neededBy(spec) : 0);
  private sureIn = (spec?: ChainSpec) => this.order.implied(this.neededUpTo(spec));
  private labelsOf = (spec: ChainSpec) => (this.settled ??= this.settle()).labels.get(spec)!;

  private poolOf({ pieces }: ChainSpec, doors = 2) {
    return routeKitOf(this.plan).poolOf(pieces, ({ ports }) => ports.length >= doors);
  }

  private settle() {
    const labels = new Map<ChainSpec, Labels>();
    const faults: Diagnostic[] = [];
    for (const spec of specsOf(this.plan)) {
      const has = spec.parent ? labels.get(spec.parent)!.inner : this.sureIn(this.before(spec));
      const mine: Labels = { head: labelFor(has), inner: has | this.sureIn(spec), tail: [] };
      labels.set(spec, mine);
      const fault =
        spec.role === 'loop' ? this.gateLoop(spec, mine) : this.gateChain(spec, mine, labels.get(this.before(spec)!));
      if (fault) faults.push(fault);
    }
    for (const spec of specsOf(this.plan)) this.keepWaysBack(spec, labels);
    return { labels, faults };
  }

  /** Shares the gates of a section or branch between its first piece and those before it. */
  private gateChain(spec: ChainSpec, mine: Labels, earlier?: Labels): Diagnostic | undefined {
    const [{ has }, { inner }, before] = [mine.head, mine, this.before(spec)];
    if (has === inner) return undefined;
    const left = this.judge.leftBy(this.poolOf(spec), has, inner);
    // A dead end of one piece has no second door to keep the player from.
    const [least, most] = spec.parent || spec === this.sections.at(-1) ? spec.size : [2, 2];
    for (const head of most === 1 ? [inner] : least === 1 ? [inner, left] : [left]) {
      const tail = head === has ? [] : before && this.approach(spec, earlier!, has, head);
      if (!tail || !before) continue;
      if (!spec.parent) earlier!.tail = tail;
      mine.head = labelFor(head);
      return undefined;
    }
    if (!before || (most > 1 && left === inner)) return noGate(this.order, inner & ~has, spec.rules, titleOf(spec));
    const why = most > 1 ? 'whose first piece is another gate' : 'which is one piece with no way on';
    return noGate(
      this.order,
      (most > 1 ? left : inner) & ~has,
      spec.rules,
      titleOf(before),
      ` before ${spec.name}, ${why}`,
    );
  }

  /** The labels of the doors that lead up to a chain, from the nearest. A branch has just one, in the piece that it leaves. */
  private approach(spec: ChainSpec, earlier: Labels, has: Held, head: Held): Held[] | undefined {
    const before = this.before(spec)!;
    const isFirstTaken = !before.section || earlier.head.has !== has;
    const room = spec.parent ? 1 : Math.min(before.size[0] - Number(isFirstTaken), before.byLength ? 1 : Infinity);
    const tail: Held[] = [];
    for (
      let wants = head;
      wants !== has;
      wants = this.judge.leftBy(this.poolOf(before, spec.parent ? 3 : 2), has, wants)
    )
      if (tail.includes(wants) || tail.push(wants) > room) return undefined;
    return tail;
  }

  /** A loop can be entered from both ends, and must lead round no gate of the path. */
  private gateLoop(spec: ChainSpec, mine: Labels): Diagnostic | undefined {
    const { needs, oneWay, lock } = spec.rules as Loop;
    const from = mine.head.has;
    const to = spec.rejoin === undefined ? from : this.sureIn(this.sections[spec.rejoin]);
    const keptIn = own(namedLocks(this.plan.layout), lock!)?.key?.in;
    // A lock whose key lies past the gates is as good as they are.
    const isLocked = keptIn?.every((id) =>
      holdsAll(this.sureIn(this.sections.find(({ area }) => area === id)), from | to),
    );
    if (!needs?.length) {
      mine.inner = from & to;
      if (oneWay || isLocked) mine.head = { has: from, wants: mine.inner };
    }
    mine.end = { has: to, wants: mine.inner | (isLocked ? 0 : to) };
    if (!holdsAll(mine.inner, mine.end.wants)) mine.back = 0;
    const inner = labelFor(mine.inner);
    for (const [near, far] of [
      [mine.head, inner],
      [inner, mine.end],
    ]) {
      const lacking = (far.wants & ~near.has) | (near.wants & ~far.has);
      const place = new ChainPlace(this.judge, { from: near, to: far, back: mine.back, flow: 'along' });
      if (!lacking || someWay(this.poolOf(spec), (...way) => place.suits(...way))) continue;
      const cure = holdsAll(from, to) ? 'make it `oneWay`' : 'let it `rejoin` sooner';
      const why = needs?.length ? ' at each of its ends' : `, so the loop would lead round those of the path: ${cure}`;
      return noGate(this.order, lacking, spec.rules, titleOf(spec), why);
    }
  }

  /** The player may walk past an ability, and may find one only after the side way that needs it. */
  private keepWaysBack(spec: ChainSpec, labels: Map<ChainSpec, Labels>): void {
    const specs = specsOf(this.plan);
    const keep = (first: number, last: number, held: Held) => {
      for (const section of this.sections.slice(first, last + 1)) {
        const mine = labels.get(section)!;
        mine.back = (mine.back ?? held) & held;
      }
    };
    for (const bit of this.order.bitsOf(this.sureIn(spec) & ~this.sureIn(this.before(spec)))) {
      const giver = specs.find(({ rules }) => heldOf(this.plan, rules.gives) & bit)!;
      const isShortcut = ({ section, rejoin = Infinity, count }: ChainSpec) =>
        count[0] > 0 && section >= giver.section && rejoin <= spec.section;
      // On the path, an ability is put past the last drop of its section.
      if (!spec.parent) keep(giver.section + Number(!giver.parent), spec.section - 1, 0);
      else if (!specs.some(isShortcut)) keep(spec.section, giver.section, this.order.implied(bit));
    }
  }

  /** By whether the piece is grown first, and by the size left before and after it, as far as those matter. */
  private placesOf = memo((spec: ChainSpec): ChainPlace[][][] => {
    const { head, inner, end, tail, back } = this.labelsOf(spec);
    const [first, last] = spec.flow === 'against' ? [end, head] : [head, end];
    const after = (left: number) => (!left && last) || labelFor(tail[left] ?? inner);
    // Past one gate of the next section there may be another, for an ability that was left behind.
    const backAt = (left: number) => (left < tail.length && (left || this.hasOwnGate(spec.section + 1)) ? 0 : back);
    const lefts = Array.from({ length: tail.length + 2 }, (_, left) => left);
    const known = new Map<string, ChainPlace>();
    const placeOf = (from: Label, left: number) => {
      const terms = { from, to: after(left), back: backAt(left), flow: spec.flow };
      return entryOf(known, JSON.stringify(terms), () => new ChainPlace(this.judge, terms));
    };
    return [false, true].map((isFirst) =>
      lefts.map((before) => lefts.map((left) => placeOf(isFirst ? first! : after(Math.max(before, 1)), left))),
    );
  });

  private hasOwnGate(section: number): boolean {
    const { head, inner } = this.labelsOf(this.sections[section]);
    return head.has !== inner;
  }

  /** Each kind of place along a chain. */
  private kindsOf = memo((spec: ChainSpec) => {
    const along = this.placesOf(spec).flatMap((rows) => rows.map((row, left) => (rows[left + 1] ?? row)[left]));
    return [...new Set(along.reverse())];
  });

  /** Whether a piece can give a door to a loop, whose gates lie within it; or else to a branch, or to a cap. */
  private serves(spec: ChainSpec, place: ChainPlace, way: Way, loop?: LoopDoor, branch?: ChainSpec): boolean {
    if (loop) return place.suits(...way, this.labelsOf(spec).inner, loop);
    return branch ? place.suits(...way, this.labelsOf(branch).head.has) : place.takesCap(...way);
  }

  mayPass(spec: ChainSpec, template: Template, from?: Port, to?: Port, port?: Port, loop?: LoopDoor): boolean {
    const takers = [undefined, ...spec.sides.filter(({ role }) => role === 'branch')];
    return this.kindsOf(spec).some((place) =>
      port
        ? takers.some((branch) => this.serves(spec, place, [template, from, to, port], loop, branch))
        : place.suits(template, from, to),
    );
  }

  passes(node: Node, exit: Port | undefined, before: number, left: number): boolean {
    const rows = this.placesOf(specOf(node.site))[Number(!node.step)];
    const place = rows[Math.min(before, rows.length - 1)][Math.min(left, rows.length - 1)];
    this.placed.set(node, [place, node.used?.port, node.site]);
    return place.suits(node.template, node.used?.port, exit);
  }

  spares(node: Node, port: Port, loop?: LoopDoor, side?: Purpose): boolean {
    const { template, exit, site } = node;
    const [place, entry, placedFor] = this.placed.get(node) ?? [];
    // The pieces of a corridor are laid without asking.
    if (!place || placedFor !== site) return true;
    return this.serves(specOf(site), place, [template, entry, exit, port], loop, side && specOf(side));
  }
}
