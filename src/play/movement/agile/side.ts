import { memo } from '../../../core/memo.ts';
import type { Body } from '../body.ts';
import type { RunField } from '../field.ts';
import { type Flight, landingOf, type Span } from '../flight.ts';
import { leewayFor } from '../leeway.ts';
import { NO_RUNS, overlapOf, subtract, unite } from '../runs.ts';
import { Survey, type Visit, type Way } from '../survey.ts';
import { isPlace, isStopped, type Tread, wallHolds } from '../treads.ts';
import { type Ballistics, soar } from './arcs.ts';
import { steepFinder } from './footholds.ts';
import type { Bound, Agility } from './index.ts';
import { strongerFlight } from './stronger-flight.ts';
import { weakerFlight } from './weaker-flight.ts';

/** Holds on ladders, walls and water are most of a level's treads and seldom decide a gate, so their bound is coarser. */
const FINENESS = { ground: 6, hold: 1 };

/** With each ladder grown to wherever the feet can be while some part of the body touches it. */
function withinGrasp(field: RunField, [aside, up]: Bound['grasp']): RunField {
  const grown = (_: unknown, band: number) =>
    unite(field.ladders.slice(Math.max(0, band - up), band + 1).flat(), aside);
  return { ...field, ladders: field.ladders.map(grown) };
}

/** A survey for a body with legs, and with more moves than walking, climbing and one jump. */
export class SideSurvey extends Survey {
  private readonly moves: Agility;
  private readonly rules: Record<keyof typeof FINENESS, Ballistics>;
  /** The same field, for the body when it crawls. It neither jumps nor steers. */
  private readonly crawler?: Survey;

  constructor(body: Body, field: RunField, marks: Tread[]) {
    const { bound, dash, crawl, wallJumps } = body.moves!;
    super(body, bound ? withinGrasp(field, bound.grasp) : field, marks);
    this.moves = body.moves!;
    const rulesOf = (fineness: number) =>
      bound ? strongerFlight(this, dash, bound, fineness, (tread) => this.isExact(tread)) : weakerFlight(this, dash);
    this.rules = { ground: rulesOf(FINENESS.ground), hold: rulesOf(FINENESS.hold) };
    if (bound?.hasRock) {
      const isSteep = steepFinder(body, field, this.room, bound.gradient);
      for (const tread of this.treads) if (tread.kind === 'ground' && isSteep(tread)) tread.kind = 'steep';
    }
    if (crawl) {
      const legs = { ...this.legs, rise: 0, pace: 0, climbs: false };
      this.crawler = new Survey({ ...body, halfWidths: body.halfWidths.slice(0, crawl), legs }, field, marks);
      this.add(this.crawler.treads.flatMap((tread) => this.lowPartsOf(tread)));
    }
    if (bound?.climbs) this.add(this.besideWalls('wall'));
    else if (wallJumps && !this.legs.climbs) this.add(this.besideWalls('kick'));
  }

  private isExact({ kind, line, low, high }: Tread): boolean {
    if (kind === 'ladder') return !overlapOf(this.field.ladders[line - 1] ?? NO_RUNS, low, high);
    return kind === 'ground' && !this.moves.bound!.hasRock;
  }

  private lowPartsOf({ kind, line, low, high }: Tread): Tread[] {
    const runs = kind === 'ground' ? subtract([low, high], this.room.free[line]) : NO_RUNS;
    return runs.flatMap((low, i): Tread[] => (i % 2 ? [] : [{ kind: 'crawl', line, low, high: runs[i + 1] }]));
  }

  private besideWalls(kind: Tread['kind']): Tread[] {
    const { body, field, room, legs } = this;
    if (!this.moves.bound)
      return room.free.flatMap((_, line) =>
        wallHolds(legs, body, field, room, line).map((hold) => ({ ...hold, kind })),
      );
    // Anything will do that is no hazard.
    const { free } = leewayFor(body, { ...field, hazards: field.hazards.map(() => NO_RUNS) });
    return room.free.flatMap((runs, line) =>
      runs.filter((x, end) => isStopped(free[line], x, end % 2 ? 1 : -1)).map((x) => ({ kind, line, low: x, high: x })),
    );
  }

  /** Whether a wall jump from here can follow one from there. Between walls that leave no room, it always can. */
  private facesOtherWay(one: Tread, other: Tread): boolean {
    const isStoppedOn = ({ line, low }: Tread, side: number) => isStopped(this.room.free[line], low, side);
    return [-1, 1].some((side) => isStoppedOn(one, side) && isStoppedOn(other, -side));
  }

  private flyAnywhere(from: Tread, meet: (to: Tread, span: Span) => void, flight: Flight = {}): void {
    const { bound, airJumps, dash } = this.moves;
    const isKick = from.kind === 'kick';
    const meetIfAble = (to: Tread, span: Span) => {
      if (to.kind !== 'crawl' && !(isKick && to.kind === 'kick' && !this.facesOtherWay(from, to))) meet(to, span);
    };
    // Who comes off a wall, or through a floor, may have spent their moves in the air already.
    const isSpent = isKick || flight.rise !== undefined;
    if (!bound && (isSpent || !(airJumps || dash))) return super.fly(from, meetIfAble, flight);
    const isSloped = this.legs.lean > 0;
    soar(this, from.kind === 'ground' ? this.rules.ground : this.rules.hold, from, {
      airJumps,
      dash,
      isSloped,
      most: this.legs.rise,
      ...flight,
      meet: meetIfAble,
    });
  }

  private readonly afterKick = memo((kick: Tread) => {
    const found = new Set<Tread>();
    this.flyAnywhere(kick, (to) => found.add(to));
    return [...found];
  });

  /** A wall over spikes is no place to be stuck in: who finds no ground from it falls, and is sent back. */
  private readonly endsWell = memo((first: Tread) => {
    const kicks = new Set([first]);
    for (const kick of kicks) {
      if (this.afterKick(kick).some(({ kind }) => kind !== 'kick')) return true;
      for (const next of this.afterKick(kick)) kicks.add(next);
    }
    return false;
  });

  override fly(from: Tread, meet: (to: Tread, span: Span) => void, flight?: Flight): void {
    // Asking where a wall leads flies again, which a flight of pooled spans does not allow.
    const walls: [Tread, Span][] = [];
    const kept = (span: Span): Span => ({ ...span, from: span.from && kept(span.from) });
    const isPooled = (span: Span) => !('lowest' in span);
    this.flyAnywhere(
      from,
      (to, span) => (to.kind === 'kick' ? walls.push([to, isPooled(span) ? kept(span) : span]) : meet(to, span)),
      flight,
    );
    for (const [to, span] of walls) if (this.endsWell(to)) meet(to, span);
  }

  override eachWay(tread: Tread, visit: Visit, flight?: Flight): void {
    const { kind, line, low, high } = tread;
    if (kind === 'kick') return this.fly(tread, (to, span) => visit(to, { move: 'fly', span }), flight);
    if (kind !== 'crawl') super.eachWay(tread, (to, way) => this.isUpright(to, way) && visit(to, way), flight);
    if (!this.crawler || (kind !== 'ground' && kind !== 'crawl')) return;
    const offer = (to: Tread, way: Way) =>
      to !== tread && to.kind !== 'kick' && isPlace(to) && [kind, to.kind].includes('crawl') && visit(to, way);
    this.eachTread(line, low, high, (to) =>
      offer(to, { move: 'walk', x: (Math.max(low, to.low) + Math.min(high, to.high)) / 2 }),
    );
    this.crawler.eachWay({ kind: 'ground', line, low, high }, (to, way) => {
      if (to.kind === 'mark') return kind === 'crawl' && visit(to, way);
      const [left, right] = way.move === 'fly' ? landingOf(to, way.span) : [way.x, way.x];
      if (to.line !== line) this.eachTread(to.line, left, right, (own) => offer(own, way));
    });
  }

  /** A wall is jumped off only from the air, and a low gap entered only from the ground. */
  private isUpright = ({ kind }: Tread, { move }: Way) => kind !== 'crawl' && (kind !== 'kick' || move === 'fly');

  override treadAt(at: readonly number[]): Tread | undefined {
    const under = this.crawler?.treadAt(at);
    let low: Tread | undefined;
    if (under) this.eachTread(under.line, at[0], at[0], (tread) => tread.kind === 'crawl' && (low = tread));
    return low ?? super.treadAt(at);
  }
}
