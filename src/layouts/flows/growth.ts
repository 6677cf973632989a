import type { Random } from '../../core/random.ts';
import type { Fragment, Grammar, Production, WrittenLink } from './grammar.ts';
import type { Replacement } from './rules.ts';
import type { Lie, Lies } from './trials.ts';

/** A link of the graph so far that may grow. */
export interface Bud {
  from: number;
  to: number;
  written: WrittenLink;
  lie: Lie;
  /** The id of the replacement that made it. */
  area: string | undefined;
  /** What has been tried here, given the steps so far. */
  banned: Production[];
}

interface Step {
  production: Production;
  bud: Bud;
  /** Where the bud stood, and how many took its place. */
  at: number;
  buds: number;
  id: string;
  /** The buds that got a ban after this step, which holds only as long as the step does. */
  bans: Bud[];
}

/**
 * A graph that is being grown to an exact size, one replacement at a time. A step that is taken back is banned, so no
 * flow comes up twice, and a search that runs out of steps to take back has tried them all.
 */
export class GraphGrowth {
  readonly steps: Step[] = [];
  /** In the order of the graph's links. */
  readonly buds: Bud[] = [];
  readonly names: string[] = [];
  /** By production. */
  readonly uses: number[];
  /** So many steps are pinned, and never taken back. */
  pinned = 0;
  /** By room, how many more links it has doors for. */
  private readonly spare: number[] = [];
  private readonly grammar: Grammar;
  private readonly size: number;

  constructor(grammar: Grammar, size: number) {
    this.grammar = grammar;
    this.size = size;
    this.uses = grammar.productions.map(() => 0);
    this.buds = this.add(grammar.root, grammar.lies, [], undefined);
  }

  /** How many rooms are still to come. */
  get left(): number {
    return this.size - this.names.length;
  }

  get isDone(): boolean {
    return !this.left && this.grammar.productions.every(({ index, min }) => this.uses[index] >= min);
  }

  private add({ names, spare, links }: Fragment, lies: Lies, ends: number[], area: string | undefined): Bud[] {
    const first = this.names.length - ends.length;
    const roomOf = (index: number) => ends[index] ?? first + index;
    names.forEach((name, index) => {
      if (index < ends.length) return void (this.spare[ends[index]] += spare[index]);
      this.names.push(area === undefined ? name : `${area}.${name}`);
      this.spare.push(spare[index]);
    });
    return links
      .filter(({ options }) => options.length)
      .map((written) => ({
        from: roomOf(written.from),
        to: roomOf(written.to),
        written,
        lie: lies[written.index]!,
        area,
        banned: [],
      }));
  }

  replace(bud: Bud, production: Production, id: string): void {
    const [at, buds] = [
      this.buds.indexOf(bud),
      this.add(production, production.fits.get(bud.lie)!, [bud.from, bud.to], id),
    ];
    this.buds.splice(at, 1, ...buds);
    this.uses[production.index]++;
    this.steps.push({ production, bud, at, buds: buds.length, id, bans: [] });
  }

  /** Takes back the last step and bans it. False if there is none. */
  takeBack(): boolean {
    if (this.steps.length <= this.pinned) return false;
    const { production, bud, at, buds, bans } = this.steps.pop()!;
    for (const each of bans) each.banned.pop();
    this.buds.splice(at, buds, bud);
    this.uses[production.index]--;
    this.names.length = this.spare.length = this.names.length - production.rooms;
    this.spare[bud.from] -= production.spare[0];
    this.spare[bud.to] -= production.spare[1];
    bud.banned.push(production);
    this.steps.at(-1)?.bans.push(bud);
    return true;
  }

  /** Whether the pattern works where the bud lies, its rooms have the doors, and it has some weight or is still owed. */
  private allows({ from, to, written, lie, banned }: Bud, production: Production): boolean {
    const { index, spare, min, fits } = production;
    const weight = written.weights[index];
    return (
      weight !== undefined &&
      (weight > 0 || this.uses[index] < min) &&
      this.spare[from] + spare[0] >= 0 &&
      this.spare[to] + spare[1] >= 0 &&
      fits.has(lie) &&
      !banned.includes(production)
    );
  }

  /** A level names a link by its rooms, which means the first between them that may become the pattern. */
  firstBetween(from: number, to: number, { index }: Production): Bud | undefined {
    return this.buds.find((bud) => bud.from === from && bud.to === to && bud.written.weights[index] !== undefined);
  }

  /** False if counting shows that the size or some `min` is out of reach. */
  private isViable(owed: Production[], owedRooms: number): boolean {
    const { uses, left, buds } = this;
    const { most, leadsTo, addsUp } = this.grammar.outlook(uses);
    let [supply, reach] = [0, 0];
    for (const { index, rooms, max } of this.grammar.productions) supply += rooms && rooms * (max - uses[index]);
    if (!addsUp[left - owedRooms] || supply < left) return false;
    for (let at = 0; at < buds.length && reach < left; at++) {
      let best = 0;
      for (const option of buds[at].written.options)
        if (most[option.index] > best && this.allows(buds[at], option)) best = most[option.index];
      reach += best;
    }
    const mayLeadTo = (wanted: Production) =>
      buds.some((bud) => bud.written.options.some((each) => leadsTo[each.index].has(wanted) && this.allows(bud, each)));
    return reach >= left && owed.every(mayLeadTo);
  }

  private budFor(production: Production, random: Random): Bud | undefined {
    const buds = this.buds.filter((bud) => this.allows(bud, production));
    while (buds.length) {
      const [bud] = buds.splice(random.below(buds.length), 1);
      if (this.firstBetween(bud.from, bud.to, production) === bud) return bud;
    }
  }

  /** Picks a pattern by weight, and then any link that it fits. Undefined at a dead end. */
  choose(random: Random): [Bud, Production] | undefined {
    const { uses, left } = this;
    const { productions } = this.grammar;
    const owed = productions.filter(({ index, min }) => uses[index] < min);
    const owedRooms = owed.reduce((total, { index, min, rooms }) => total + (min - uses[index]) * rooms, 0);
    if (!this.isViable(owed, owedRooms)) return undefined;
    const fitting = productions.filter(
      (each) => uses[each.index] < each.max && (owed.includes(each) || each.rooms <= left - owedRooms),
    );
    // What a `min` asks for comes at any point of the growth, and not just when the rooms run out.
    const isOwedFirst = owed.length > 0 && random.chance(left ? Math.max(1, owedRooms) / left : 1);
    for (const list of isOwedFirst ? [owed, fitting] : [fitting]) {
      while (list.length) {
        const production = random.weighted(list, (each) => this.weightOf(each)) ?? random.pick(list);
        const bud = this.budFor(production, random);
        if (bud) return [bud, production];
        list.splice(list.indexOf(production), 1);
      }
    }
  }

  private weightOf({ index, rules }: Production): number {
    return rules.weight || Number(this.buds.some(({ written }) => written.weights[index]));
  }

  /** The first so many steps, as a level lists them. */
  replacements(count = this.steps.length): Replacement[] {
    return this.steps.slice(0, count).map(({ production, bud, id }) => {
      const named = (names: string[]) => Object.fromEntries(names.map((name) => [name, `${id}.${name}`]));
      return {
        id,
        pattern: production.id,
        in: this.names[bud.from],
        out: this.names[bud.to],
        rooms: named(production.names.slice(2)),
        ...(production.locks.length > 0 && { locks: named(production.locks) }),
      };
    });
  }
}
