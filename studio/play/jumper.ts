// A body seen from the side. It makes every move that the recipe's `player` can, and forgives a near miss. y runs down.
import type { CollisionShapes, Player, Vec } from 'levelwright';
import type { Spot } from '../map/camera.ts';
import { clamp } from '../small.ts';
import {
  barriersFor,
  type Body,
  DASH_PACE,
  type Intent,
  isInSight,
  overlaps,
  type Rectangle,
  ringSegments,
  type Segment,
  TICK,
  Walls,
} from './body.ts';

/** The body is this much smaller than the player, and jumps this much higher, so that what only just works does. */
const SKIN = 0.02;
/** Seconds that a full jump takes to rise, for each square root of its height. */
const RISE = 0.23;
/** Cells a second, for a player one cell tall. A long jump is slowed to the fastest, since nobody could aim it. */
const [SLOWEST_RUN, FASTEST_RUN, CLIMB_PACE] = [5, 9, 5];
/** How far aside the body is eased, to slip past a corner above or below. */
const NUDGES = Array.from({ length: 12 }, (_, i) => [(i + 1) * SKIN, -(i + 1) * SKIN]).flat();
/** The share of the body, from the top, that a hazard spares, since nobody cuts a jump short to the inch. */
const SPARED = 0.35;
/** How long after running off an edge, or before landing, a jump still counts. */
const GRACE_TICKS = 8;

/** Whether a segment passes through the inside of a box. */
function cuts([[x0, y0], [x1, y1]]: Segment, left: number, top: number, right: number, bottom: number): boolean {
  if (Math.max(x0, x1) <= left || Math.min(x0, x1) >= right || Math.max(y0, y1) <= top || Math.min(y0, y1) >= bottom)
    return false;
  const [across, down] = [x1 - x0, y1 - y0];
  const offCentre = across * ((top + bottom) / 2 - y0) - down * ((left + right) / 2 - x0);
  return Math.abs(offCentre) < (Math.abs(across) * (bottom - top) + Math.abs(down) * (right - left)) / 2;
}

export class Jumper implements Body {
  at: Vec = [0, 0, 0];
  radius = 0;
  height = 0;
  isHurt = false;
  isSafe = false;
  isStanding = false;
  private isClimbing = false;
  private fallSpeed = 0;
  private leftGroundAt = 0;
  private ticksInAir = 0;
  private ticksPressed = 0;
  private dashLeft = 0;
  /** What it can still do before it lands, and the side of the wall that it last jumped off. */
  private spare = { jumps: 0, hasDash: false, wall: 0 };
  /** How many cells of a dash are to go. */
  private dash = 0;
  private facing = 1;
  private wasHurrying = false;
  private near: Segment[] = [];
  private ledges: Segment[] = [];
  private player!: Player;
  private readonly shapes: CollisionShapes;
  private walls!: Walls;
  private hazards!: Rectangle[];
  private readonly tops: Segment[];
  private gravity = 0;
  private pace!: { ground: number; air: number };
  /** A jump of no height is a dash, which holds the body level for so many ticks. */
  private dashTicks = 0;

  constructor(player: Player, shapes: CollisionShapes) {
    const { platforms, ladders } = (this.shapes = shapes);
    this.tops = [...platforms, ...ladders].map(({ x, y, width }) => [
      [x, y],
      [x + width, y],
    ]);
    this.become(player);
  }

  become(player: Player): void {
    const { radius, height, jump } = (this.player = player);
    const { cave, outlines, walls } = this.shapes;
    const { hazards, unbroken } = barriersFor(player, this.shapes);
    this.hazards = hazards;
    [this.radius, this.height] = [radius - SKIN, height - 2 * SKIN];
    this.walls = new Walls(
      [...[...(cave.length ? cave : outlines), ...unbroken].flatMap(ringSegments), ...walls],
      height + radius + player.step + 1,
    );
    const [peak, across, size] = [jump.up || 1, Math.max(jump.across, 1), Math.sqrt(height)];
    const secondsUp = Math.max(RISE * Math.sqrt(peak), across / 2 / (FASTEST_RUN * size));
    const air = across / 2 / secondsUp;
    this.gravity = (2 * peak) / (secondsUp * secondsUp);
    this.pace = { air, ground: Math.max(air, SLOWEST_RUN * size) };
    this.dashTicks = jump.up || !jump.across ? 0 : Math.ceil((2 * secondsUp) / TICK);
  }

  place([x, y]: Vec): void {
    [this.near, this.ledges] = [this.walls.near([x, y]), []];
    // A point on a slope is under the box's middle, and the box rests on its corner.
    let lift = SKIN / 2;
    while (lift < this.height && this.hits(x, y - lift).length) lift += SKIN;
    Object.assign(this, {
      at: [x, y - lift, 0],
      fallSpeed: 0,
      leftGroundAt: y,
      isHurt: false,
      isClimbing: false,
      dashLeft: 0,
      dash: 0,
    });
  }

  /** From the part of the body that is level with it, or nearest to that. A platform is a floor too. */
  sees(point: Spot): boolean {
    const [x, feet] = this.at;
    const hand = [x, clamp(point[1], feet - this.height + SKIN, feet - SKIN)];
    const floors = this.tops.slice(0, this.shapes.platforms.length);
    return isInSight(hand, point, [...this.walls.between(hand, point), ...floors], this.shapes);
  }

  private hits(x: number, y: number, among = this.near): Segment[] {
    return among.filter((segment) => cuts(segment, x - this.radius, y - this.height, x + this.radius, y));
  }

  /** How much of a move up or down from a point is free. */
  private freeDrop(x: number, y: number, by: number): number {
    const among = by > 0 ? [...this.near, ...this.ledges.filter(([[, top]]) => top >= y)] : this.near;
    if (!this.hits(x, y + by, among).length) return by;
    let [free, blocked] = [0, by];
    for (let i = 0; i < 10; i++) {
      const middle = (free + blocked) / 2;
      if (this.hits(x, y + middle, among).length) blocked = middle;
      else free = middle;
    }
    return free;
  }

  /** 0 on ground that holds, and otherwise the way that a body resting here slides. */
  private slideAt(x: number, y: number): number {
    const [aside, gradient] = [0.02, Math.tan((Math.min(89, this.player.slope + 1) * Math.PI) / 180)];
    const below = this.hits(x, y + SKIN);
    if (!below.length || below.some(([[x0, y0], [x1, y1]]) => Math.abs(y1 - y0) <= gradient * Math.abs(x1 - x0)))
      return 0;
    return (
      [-aside, aside].find((by) => !this.hits(x + by, y).length && !this.hits(x + by, y + aside * gradient).length) ?? 0
    );
  }

  private run(by: number): void {
    const [x, y] = [this.at[0] + by, this.at[1]];
    if (!this.hits(x, y).length) return void (this.at[0] = x);
    // Up a step or a slope; in the air, only into a gap that it would pass within this tick.
    const most =
      Math.max(this.isStanding ? this.player.step : Math.abs(this.fallSpeed) * TICK, 2 * Math.abs(by)) + 2 * SKIN;
    for (let lift = SKIN; lift <= most && !this.hits(this.at[0], y - lift).length; lift += SKIN) {
      if (this.hits(x, y - lift).length) continue;
      const landing = y - lift + this.freeDrop(x, y - lift, lift);
      if (!this.slideAt(x, landing)) this.at = [x, landing, 0];
      return;
    }
    // Right up to the wall, where a shaft may begin.
    if (Math.abs(by) > SKIN) this.run(by / 2);
  }

  private isIn(cells: Rectangle[]): boolean {
    const [x, y] = this.at;
    return cells.some((each) => overlaps(each, x - 0.1, y - this.height / 2, x + 0.1, y + 2 * SKIN));
  }

  private isAtWall(side: number): boolean {
    return this.hits(this.at[0] + 0.1 * side, this.at[1]).length > 0;
  }

  private get isSwimming(): boolean {
    return Boolean(this.player.swims) && this.isIn(this.shapes.water);
  }

  private canHold(): boolean {
    return (
      this.isIn(this.shapes.ladders) ||
      this.isSwimming ||
      (this.player.climbs && [-1, 1].some((side) => this.isAtWall(side)))
    );
  }

  /** Spends a wall jump or else a jump in the air, if it has one. */
  private findsJump(): boolean {
    const { spare, player } = this;
    const wall = player.wallJumps && [-1, 1].find((side) => side !== spare.wall && this.isAtWall(side));
    if (!wall && !spare.jumps) return false;
    this.spare = wall ? { ...spare, wall } : { ...spare, jumps: spare.jumps - 1 };
    return true;
  }

  /** It crawls while told to, and until there is room to stand. */
  private crouch(wantsDown: boolean): boolean {
    const { height, crawl = height } = this.player;
    this.height = height - 2 * SKIN;
    const isLow = crawl < height && ((wantsDown && this.isStanding) || this.hits(this.at[0], this.at[1]).length > 0);
    if (isLow) this.height = crawl - 2 * SKIN;
    return isLow;
  }

  /** One tick of a dash, if one is on. Letting go cuts it short. */
  private dashes({ x, hurries }: Intent): boolean {
    if (!this.dash) this.facing = Math.sign(x) || this.facing;
    if (hurries && !this.wasHurrying && this.spare.hasDash) {
      this.dash = this.player.dash! + 2 * SKIN;
      this.spare = { ...this.spare, hasDash: false };
    }
    this.wasHurrying = hurries;
    const stride = hurries ? Math.min(this.dash, DASH_PACE * TICK) : 0;
    this.dash = stride && this.dash - stride;
    if (!stride) return false;
    this.run(this.facing * stride);
    Object.assign(this, { fallSpeed: 0, isStanding: false, isClimbing: false, ticksInAir: Infinity });
    return true;
  }

  private steerFall({ y: down, jumps }: Intent): void {
    this.ticksPressed = jumps ? this.ticksPressed + 1 : 0;
    this.isClimbing =
      (this.isClimbing || ((down !== 0 || this.isSwimming) && this.fallSpeed > -CLIMB_PACE)) && this.canHold();
    if (this.isStanding || this.isClimbing) {
      [this.ticksInAir, this.leftGroundAt] = [0, this.at[1]];
      this.spare = { jumps: this.player.airJumps ?? 0, hasDash: Boolean(this.player.dash), wall: 0 };
    }
    const isFresh = jumps && this.ticksPressed <= GRACE_TICKS;
    if (isFresh && (this.ticksInAir++ <= GRACE_TICKS || this.findsJump())) {
      const { up } = this.player.jump;
      this.fallSpeed = up && -Math.sqrt(2 * this.gravity * (up + 4 * SKIN));
      this.dashLeft = this.dashTicks;
      Object.assign(this, { ticksInAir: Infinity, ticksPressed: Infinity, isClimbing: false, isStanding: false });
    } else if (!jumps || this.ticksPressed > GRACE_TICKS) this.ticksInAir++;
    this.dashLeft = jumps ? Math.max(0, this.dashLeft - 1) : 0;
    if (this.isClimbing) this.fallSpeed = down * CLIMB_PACE;
    // Letting go cuts a jump short.
    else if (!jumps && this.fallSpeed < 0) this.fallSpeed *= 0.6;
  }

  private fall(wantsDown: boolean): void {
    const [x, y] = this.at;
    const pull = this.isClimbing || this.dashLeft ? 0 : this.gravity * TICK;
    const wanted = (this.fallSpeed + pull / 2) * TICK;
    // On the ground, it keeps to a slope that falls away.
    const reach = this.isStanding && !this.isClimbing ? Math.max(wanted, 3 * this.pace.ground * TICK) : wanted;
    // What only clips a corner is eased past it: the head always, and the feet when they are meant to go down.
    const nudge =
      (reach < 0 || wantsDown) && this.hits(x, y + reach).length
        ? NUDGES.find((by) => !this.hits(x + by, y + reach).length && !this.hits(x + by, y).length)
        : undefined;
    const free = this.freeDrop((this.at[0] += nudge ?? 0), y, reach);
    const isStopped = free !== reach;
    this.at[1] += isStopped ? free : wanted;
    const slide = isStopped && reach > 0 ? this.slideAt(x, this.at[1]) : 0;
    this.at[0] += slide;
    this.isStanding = isStopped && reach > 0 && !slide;
    this.fallSpeed = isStopped && !slide ? 0 : Math.min(this.fallSpeed + pull, this.height / 2 / TICK, 50);
    if (this.isStanding) this.isClimbing = false;
  }

  step(intent: Intent, bars: Segment[]): void {
    const [x, y] = this.at;
    // A door that shuts on the body does not hold it.
    this.near = [...this.walls.near(this.at), ...bars.filter((bar) => !this.hits(x, y, [bar]).length)];
    const isLow = this.crouch(intent.y > 0);
    if (!this.dashes(intent)) this.move(isLow ? { ...intent, jumps: false } : intent);
    this.feel();
  }

  private move(intent: Intent): void {
    const y = this.at[1];
    this.steerFall(intent);
    this.ledges =
      intent.y > 0 && (this.isClimbing || this.player.drops)
        ? []
        : this.tops.filter(([[, top]]) => Math.abs(top - y) < 2);
    const pace = this.isStanding
      ? this.pace.ground
      : this.isClimbing
        ? CLIMB_PACE * (this.isSwimming ? 1 : 0.6)
        : this.pace.air;
    if (intent.x) this.run(intent.x * pace * TICK);
    this.fall(intent.y > 0);
  }

  private feel(): void {
    const [left, right, feet] = [this.at[0] - this.radius, this.at[0] + this.radius, this.at[1]];
    const touches = (margin: number) =>
      this.hazards.some((hazard) =>
        overlaps(
          hazard,
          left - margin,
          feet - this.height * (1 - SPARED) - margin,
          right + margin,
          feet - SKIN + margin,
        ),
      );
    this.isHurt = touches(0) || (this.isStanding && feet - this.leftGroundAt > (this.player.fall ?? Infinity) + 0.25);
    this.isSafe = this.isStanding && !this.isHurt && !touches(0.6);
  }
}
