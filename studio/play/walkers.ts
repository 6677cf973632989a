// Bodies seen from above: among walls, and over land.
import {
  type CollisionShapes,
  heightAt,
  type Level,
  NAV,
  navCellAt,
  type NavGrid,
  type Player,
  type Vec,
} from 'levelwright';
import { type Body, cornersOf, type Intent, pushOut, ringSegments, type Segment, TICK, Walls } from './body.ts';

/** Cells a second. */
const PACE = 7;

/** So that a body as wide as a doorway is not stuck in it. */
const SLIM = 0.9;

export abstract class Upright implements Body {
  at: Vec = [0, 0, 0];
  readonly radius: number;
  readonly height: number;
  isHurt = false;
  isSafe = true;

  constructor({ radius, height }: Player) {
    this.radius = Math.max(0.15, radius * SLIM);
    this.height = height;
  }

  place(at: Vec): void {
    this.at = [...at];
    this.isHurt = false;
  }

  abstract step(intent: Intent, bars: Segment[]): void;
}

export class Walker extends Upright {
  private readonly walls: Walls;

  constructor(player: Player, { outlines, rock, walls, hazards }: CollisionShapes) {
    super(player);
    this.walls = new Walls(
      [...[...outlines, ...rock, ...hazards.map(cornersOf)].flatMap(ringSegments), ...walls],
      this.radius + 1,
    );
  }

  step({ x, y, hurries }: Intent, bars: Segment[]): void {
    const stride = PACE * TICK * (hurries ? 2 : 1);
    this.at = [this.at[0] + x * stride, this.at[1] + y * stride, this.at[2]];
    // Twice, since leaving one wall of a corner may mean entering the other.
    for (let pass = 0; pass < 2; pass++) pushOut(this.at, this.radius, [...bars, ...this.walls.near(this.at)]);
  }
}

/** Goes where the nav grid allows: not through water or buildings, nor up what is too steep. */
export class Rover extends Upright {
  private readonly level: Level;
  private readonly nav: NavGrid;

  constructor(player: Player, level: Level, nav: NavGrid) {
    super(player);
    this.level = level;
    this.nav = nav;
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
