import { placePoint, samePoint, turnVector } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import type { Level, Link } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import type { GraphRules, RouteRules, Slot } from './schema.ts';
import { carveStyleOf, throughCorridors, wayFrom } from '../carve/rules.ts';

export const assembleModuleKeys = { route: ['layout.kind=route'], graph: ['layout.kind=graph'] };

// Names each piece of a finished route or graph by the place that it fills in its recipe, as a pin does.

export const chainKey = ({ area, rule, within = [], chain = 0, link }: Slot) =>
  JSON.stringify([area, rule, rule === undefined ? [] : [...within, chain], link]);
export const slotKey = (slot: Slot) => `${chainKey(slot)} ${slot.step ?? 0} ${slot.cap ?? ''}`;

export function slotText({ area, rule, chain = 0, link, step = 0, cap }: Slot): string {
  const row =
    link !== undefined ? `link ${link}` : rule ? `chain ${chain} of \`${rule}\` in \`${area}\`` : `\`${area}\``;
  return `${cap === undefined ? '' : `the cap on door ${cap} of `}step ${step} of ${row}`;
}

/** A section, chain, room or corridor: its pieces in order. */
export interface SlotRow {
  slot: Slot;
  pieces: number[];
}

export class Slots {
  readonly rows: SlotRow[] = [];
  /** By piece. */
  readonly slots: Slot[] = [];
  readonly rowOf: SlotRow[] = [];
  /** By piece: for each piece that it joins, the index of its own door, and the way of any carved corridor there. */
  readonly joins: { other: number; door: number; way: string | undefined }[][];
  private readonly level: Level;
  private readonly outOf: Link[][];

  constructor(plan: Plan<RouteRules | GraphRules>, whole: Level) {
    const level = (this.level = throughCorridors(whole));
    const { pieces, links } = level;
    this.joins = pieces.map(() => []);
    this.outOf = pieces.map(() => []);
    for (const link of links) if (pieces[link.to].role !== 'cap') this.outOf[link.from].push(link);
    for (const listed of level.doors) {
      const { piece, link, at, facing, width } = listed;
      const pose = pieces[piece];
      if (link === undefined || pose.map) continue;
      const door = pieceOf(plan, pose).shape.doors.findIndex(
        (drawn) =>
          drawn.width === width &&
          samePoint(placePoint(pose, drawn.at), at) &&
          samePoint(turnVector(pose, drawn.facing), facing),
      );
      this.joins[piece].push({ other: links[link].from + links[link].to - piece, door, way: wayFrom(whole, listed) });
    }
    if (plan.layout.kind === 'route') this.readRoute();
    else this.readGraph(plan.layout);
    this.joins.forEach((joins, host) => {
      for (const { other, door } of joins)
        if (pieces[other].role === 'cap' && this.rowOf[host]) this.slots[other] = { ...this.slots[host], cap: door };
    });
  }

  private add(slot: Slot, pieces: number[]): void {
    const row = { slot, pieces };
    this.rows.push(row);
    pieces.forEach((piece, step) => {
      this.rowOf[piece] = row;
      this.slots[piece] = { ...slot, step };
    });
  }

  /** `first`, and the pieces after it for as long as they belong with it. */
  private follow(first: number, belongs: (piece: number) => boolean): number[] {
    const row = new Set([first]);
    for (const piece of row) for (const { to } of this.outOf[piece]) if (belongs(to)) row.add(to);
    return [...row];
  }

  private readRoute(): void {
    const { pieces, path, links } = this.level;
    const sections = new Map<string | undefined, number[]>();
    for (const piece of path) entryOf(sections, pieces[piece].area, () => []).push(piece);
    for (const [area, row] of sections) this.add({ area }, row);
    // A chain has a higher number than the one it leaves, and its first link is the one that names its rule under that one's.
    const starts = links.filter(
      ({ from, to }) => pieces[to].rule?.replace(/\.?\w+\.\d+$/, '') === (pieces[from].rule ?? ''),
    );
    const counts = new Map<string, number>();
    for (const { from, to } of starts.sort((a, b) => pieces[a.to].chain! - pieces[b.to].chain!)) {
      if (this.rowOf[to] || !this.rowOf[from]) continue;
      const [host, { area, rule }] = [this.rowOf[from].slot, pieces[to]];
      const where = { area, rule, ...(host.rule && { within: [...(host.within ?? []), host.chain!] }) };
      const chain = counts.get(chainKey(where)) ?? 0;
      counts.set(chainKey(where), chain + 1);
      this.add(
        { ...where, chain },
        this.follow(to, (piece) => pieces[piece].chain === pieces[to].chain),
      );
    }
  }

  private readGraph({ links, corridors }: GraphRules): void {
    const { pieces } = this.level;
    const rooms = new Map<string | undefined, number>();
    pieces.forEach(({ role, area }, index) => role === 'room' && rooms.set(area, index));
    for (const [area, piece] of rooms) this.add({ area }, [piece]);
    const isCorridor = (piece: number) => pieces[piece].role === 'corridor';
    links.forEach((rule, link) => {
      const own = rule.corridors ?? corridors;
      const [least, most] = carveStyleOf(own)?.length ?? own?.pieces ?? [0, 0];
      const row = (this.outOf[rooms.get(rule.from) ?? -1] ?? [])
        .filter(({ to }) => isCorridor(to) && !this.rowOf[to] && (pieces[to].chain ?? link) === link)
        .map(({ to }) => this.follow(to, isCorridor))
        .find(
          (each) =>
            each.length >= least && each.length <= most && this.outOf[each.at(-1)!][0]?.to === rooms.get(rule.to),
        );
      if (row) this.add({ link }, row);
    });
  }
}
