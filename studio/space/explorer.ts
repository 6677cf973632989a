// A body among modules. Their floors, stairs and walls are only in their meshes, so Rapier's character controller moves it.
import { type Collider, ColliderDesc, type KinematicCharacterController, Ray } from '@dimforge/rapier3d-compat';
import type { Level, Player, Vec } from 'levelwright';
import { Vector3 } from 'three';
import type { Spot } from '../map/camera.ts';
import { type Intent, pushOut, type Segment, TICK } from '../play/body.ts';
import { Upright } from '../play/walkers.ts';
import { Ladders } from './ladders.ts';
import { fromWorld, type Surfaces, toWorld } from './model.ts';
import { Solids } from './solids.ts';

/** In metres and seconds. The gap is what the controller keeps between the body and all else. */
const [PACE, CLIMB, GRAVITY, FASTEST_FALL, JUMP, STEP, GAP] = [5, 3, 22, 40, 0.95, 0.55, 0.02];
/** In radians. It is more than the generator's usual 45°, since a capsule meets the edge of a stair more steeply. */
const STEEPEST = 1.05;
/** The shares of the body's height at which it looks for a thing, which may lie under a shelf or in a crate. */
const LIFTS = [0.1, 0.5];
/** In cells. A thing may stand half a cell from the edge of its piece, and so in the thickness of a wall. */
const IN_WALL = 0.45;
const [UP, DOWN] = [new Vector3(0, 1, 0), new Vector3(0, -1, 0)];

export class Explorer extends Upright {
  private fallSpeed = 0;
  private readonly level: Level;
  private readonly leap: number;
  private readonly solids: Solids;
  private readonly ladders: Ladders;
  private readonly capsule: Collider;
  private readonly controller: KinematicCharacterController;

  constructor(player: Player, level: Level, { solids, ladders }: Surfaces) {
    super(player);
    this.level = level;
    // The usual radius is in cells, and a kit's cell may be several metres.
    this.radius = Math.min(this.radius, this.height / 4);
    this.leap = Math.sqrt(2 * GRAVITY * (level.view === 'side' ? player.jump.up * level.unit + GAP : JUMP));
    const { world } = (this.solids = new Solids(solids));
    const [radius, height] = [this.radius * level.unit, this.height * level.unit];
    this.ladders = new Ladders(level, ladders, radius, height);
    this.capsule = world.createCollider(ColliderDesc.capsule(height / 2 - radius - GAP, radius));
    this.controller = world.createCharacterController(GAP);
    this.controller.enableAutostep(STEP, GAP, false);
    this.controller.enableSnapToGround(STEP);
    this.controller.setMaxSlopeClimbAngle(STEEPEST);
    this.controller.setMinSlopeSlideAngle(STEEPEST);
  }

  /** On the floor, even if a pad or a rug lies a little above the point. */
  override place(at: Vec): void {
    const knee = this.above(at, 0).addScaledVector(DOWN, -STEP);
    this.solids.addNear(knee);
    super.place(fromWorld(this.level, knee.addScaledVector(DOWN, this.gapAlong(knee, DOWN, STEP))));
    [this.fallSpeed, this.isSafe] = [0, false];
  }

  sees(point: Spot): boolean {
    const eye = this.above(this.at, 0.8);
    const slack = this.above(point, 0)
      .sub(eye)
      .setY(0)
      .clampLength(0, IN_WALL * this.level.unit);
    return LIFTS.some((share) => {
      const way = this.above(point, share).sub(eye).sub(slack);
      const length = way.length();
      return this.gapAlong(eye, way.normalize(), length) === length;
    });
  }

  step({ x, y, jumps, hurries }: Intent, bars: Segment[]): void {
    const { level, controller, capsule } = this;
    if (!x && !y && !jumps && this.isSafe) return;
    const stride = (PACE * TICK * (hurries ? 2 : 1)) / level.unit;
    const aim: Vec = [this.at[0] + x * stride, this.at[1] + (level.view === 'side' ? 0 : y * stride), this.at[2]];
    pushOut(aim, this.radius, bars);
    const middle = this.above(this.at, 0.5);
    this.solids.addNear(middle);
    const hasHold = this.ladders.holds(middle, (rise) => this.gapAlong(middle, UP, rise) === rise);
    const climbs = jumps || (level.view === 'side' && y < 0);
    if (jumps && this.isSafe) this.fallSpeed = -this.leap;
    this.fallSpeed = Math.min(this.fallSpeed + GRAVITY * TICK, !hasHold ? FASTEST_FALL : climbs ? -CLIMB : CLIMB);

    const wanted = this.above(aim, 0.5)
      .sub(middle)
      .addScaledVector(DOWN, this.fallSpeed * TICK);
    capsule.setTranslation(middle);
    controller.computeColliderMovement(capsule, wanted);
    const moved = new Vector3().copy(controller.computedMovement());
    if (level.view === 'side') moved.z = 0;
    this.at = fromWorld(level, this.above(this.at, 0).add(moved));

    const isRising = this.fallSpeed < 0;
    this.isSafe = !isRising && controller.computedGrounded();
    const hasHitHead = isRising && moved.y < wanted.y / 2;
    if (this.isSafe || hasHitHead) this.fallSpeed = 0;
    this.isHurt = middle.y < this.solids.bottom - 10;
  }

  /** The physics worlds lie outside JavaScript's memory. */
  dispose(): void {
    this.solids.world.free();
    this.ladders.dispose();
  }

  /** In the world, a share of the body's height above a point of the level. */
  private above(at: Spot, share: number): Vector3 {
    return toWorld(this.level, at).addScaledVector(DOWN, -share * this.height * this.level.unit);
  }

  private gapAlong(from: Vector3, way: Vector3, most: number): number {
    const hit = this.solids.world.castRay(new Ray(from, way), most, true, undefined, undefined, this.capsule);
    return hit?.timeOfImpact ?? most;
  }
}
