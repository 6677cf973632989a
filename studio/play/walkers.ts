// Bodies seen from above: among walls, and over land.
import {
  type CollisionShapes,
  heightAt,
  type Level,
  NAV,
  navCellAt,
  type NavGrid,
  type Player,
  setBlocked,
  type Vec,
} from 'levelwright';
import type { Spot } from '../map/camera.ts';
import {
  barriersFor,
  type Body,
  cornersOf,
  DASH_PACE,
  type Intent,
  isInSight,
  overlaps,
  pushOut,
  type Rectangle,
  ringSegments,
  type Segment,
  TICK,
  Walls,
} from './body.ts';

/** Cells a second. */
const PACE = 7;

/** So that a body as wide as a doorway is not stuck in it. */
const radiusOf = (radius: number) => Math.max(0.15, 0.9 * radius);

export abstract class Upright implements Body {
  at: Vec = [0, 0, 0];
  radius: number;
  readonly height: number;
  isHurt = false;
  isSafe = true;

  constructor({ radius, height }: Player) {
    this.radius = radiusOf(radius);
    this.height = height;
  }

  place(at: Vec): void {
    this.at = [...at];
    this.isHurt = false;
  }

  abstract sees(point: Spot): boolean;
  abstract step(intent: Intent, bars: Segment[]): void;
}

export class Walker extends Upright {
  private readonly shapes: CollisionShapes;
  private player!: Player;
  private walls!: Walls;
  private hazards!: Rectangle[];
  private brinks!: Walls;
  /** How many cells of a dash are to go, which way, and whether its key is still down. */
  private dash = { left: 0, x: 0, y: 0, isHeld: false };

  constructor(player: Player, shapes: CollisionShapes) {
    super(player);
    this.shapes = shapes;
    this.become(player);
  }

  become(player: Player): void {
    const { outlines, rock, walls } = this.shapes;
    const { hazards, unbroken } = barriersFor(player, this.shapes);
    [this.player, this.hazards] = [player, hazards];
    this.radius = radiusOf(Math.min(player.radius, (player.crawl ?? Infinity) / 2));
    this.walls = new Walls([...[...outlines, ...rock, ...unbroken].flatMap(ringSegments), ...walls], this.radius + 1);
    this.brinks = new Walls(hazards.map(cornersOf).flatMap(ringSegments), this.radius + 1);
  }

  sees(point: Spot): boolean {
    return isInSight(this.at, point, this.walls.between(this.at, point), this.shapes);
  }

  step({ x, y, hurries, jumps }: Intent, bars: Segment[]): void {
    if (jumps && !this.dash.isHeld && (x || y)) this.dash = { left: this.player.dash ?? 0, x, y, isHeld: true };
    if (!jumps) this.dash = { ...this.dash, left: 0, isHeld: false };
    const dashed = Math.min(this.dash.left, DASH_PACE * TICK);
    const [way, stride] = dashed ? [this.dash, dashed] : [{ x, y }, PACE * TICK * (hurries ? 2 : 1)];
    const [wasX, wasY] = this.at;
    // Only a dash that ends over a hazard leaves the body there.
    this.isHurt = !dashed && !this.isSafe && this.hazards.some((each) => overlaps(each, wasX, wasY, wasX, wasY));
    this.isSafe = !dashed && !this.isHurt;
    this.dash.left -= dashed;
    this.at = [wasX + way.x * stride, wasY + way.y * stride, this.at[2]];
    const near = () => [...bars, ...this.walls.near(this.at), ...(dashed ? [] : this.brinks.near(this.at))];
    // Twice, since leaving one wall of a corner may mean entering the other.
    for (let pass = 0; pass < 2; pass++) pushOut(this.at, this.radius, near());
  }
}

/** Goes where the nav grid allows: not through water or buildings, nor up what is too steep. */
export class Rover extends Upright {
  private readonly level: Level;
  private readonly nav: NavGrid;

  constructor(player: Player, level: Level, nav: NavGrid) {
    super(player);
    this.level = level;
    this.nav = { ...nav, cells: nav.cells.slice() };
  }

  sees(): boolean {
    return true;
  }

  unblock(at: Vec): void {
    setBlocked(this.nav, at, false);
  }

  step({ x, y, hurries }: Intent): void {
    const { nav, level } = this;
    const stride = ((hurries ? 45 : 9) * TICK) / level.unit;
    [x, y].forEach((push, axis) => {
      const next = this.at.with(axis, this.at[axis] + push * stride) as Vec;
      const [from, to] = [navCellAt(nav, this.at), navCellAt(nav, next)];
      const side = axis + (push < 0 ? 2 : 0);
      const isOpen =
        from === to ||
        !(nav.cells[from] & NAV.walkable) ||
        (nav.cells[from] & (1 << side) && nav.cells[to] & NAV.walkable);
      if (isOpen && next[axis] >= 0 && next[axis] <= level.size[axis]) this.at = next;
    });
    this.at[2] = heightAt(level, this.at);
  }
}
