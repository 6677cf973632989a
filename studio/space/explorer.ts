// A body among modules. Their floors, stairs and walls are only in their meshes, so it feels its way with rays.
import { pieceAt, type Vec } from 'levelwright';
import { type Mesh, Raycaster } from 'three';
import type { Spot } from '../map/camera.ts';
import type { Scene } from '../map/scene.ts';
import { type Intent, playerOr, pushOut, type Segment, TICK } from '../play/body.ts';
import { Upright } from '../play/walkers.ts';
import { toWorld } from './model.ts';

/** In metres and seconds. */
const [PACE, GRAVITY, LEAP, STEP] = [5, 22, 6.5, 0.55];

export class Explorer extends Upright {
  private fallSpeed = 0;
  private piece = 0;
  private readonly scene: Scene;
  private readonly solids: Map<number, Mesh[]>;
  private readonly around = new Map<number, Mesh[]>();
  private readonly raycaster = new Raycaster();

  constructor(scene: Scene, solids: Map<number, Mesh[]>) {
    super(playerOr(scene.plan.player, scene.level));
    this.scene = scene;
    this.solids = solids;
  }

  override place(at: Vec): void {
    super.place(at);
    this.fallSpeed = 0;
  }

  /** The meshes of the piece that it is in, of that one's neighbours, and of their parts. */
  private get near(): Mesh[] {
    const { links, pieces } = this.scene.level;
    if (!this.around.has(this.piece)) {
      const near = new Set([
        this.piece,
        ...links.flatMap(({ from, to }) => (from === this.piece ? to : to === this.piece ? from : [])),
      ]);
      pieces.forEach(({ parent }, index) => near.has(parent!) && near.add(index));
      this.around.set(
        this.piece,
        [...near].flatMap((index) => this.solids.get(index) ?? []),
      );
    }
    return this.around.get(this.piece)!;
  }

  /** How far it is to a surface from a point `lift` above the feet, if within `reach`. */
  private feel(lift: number, way: Spot, reach: number): number {
    const { level } = this.scene;
    this.raycaster.set(toWorld(level, this.at.with(2, this.at[2] + lift)), toWorld(level, way).normalize());
    this.raycaster.far = reach * level.unit;
    return (this.raycaster.intersectObjects(this.near, false)[0]?.distance ?? Infinity) / level.unit;
  }

  step({ x, y, jumps, hurries }: Intent, bars: Segment[]): void {
    const { bundle, level } = this.scene;
    if (!x && !y && !jumps && this.isSafe && this.around.size) return;
    const [step, stride] = [STEP / level.unit, (PACE * TICK * (hurries ? 2 : 1)) / level.unit];
    this.piece = pieceAt(bundle, level, this.at.with(2, this.at[2] + step)) ?? this.piece;
    // One axis at a time, so that it slides along a wall.
    [x, y].forEach((push, axis) => {
      const way = [0, 0, 0].with(axis, Math.sign(push));
      if (Math.abs(push) > 0.01 && this.feel(step, way, this.radius + stride) === Infinity)
        this.at[axis] += push * stride;
    });
    pushOut(this.at, this.radius, bars);

    if (jumps && this.isSafe) this.fallSpeed = -LEAP / level.unit;
    this.fallSpeed += (GRAVITY * TICK) / level.unit;
    const drop = this.fallSpeed * TICK;
    const floor = drop < 0 ? Infinity : this.feel(step, [0, 0, -1], step + drop + (this.isSafe ? step : 0));
    this.isSafe = floor < Infinity;
    this.at[2] += this.isSafe ? step - floor : -drop;
    if (this.isSafe) this.fallSpeed = 0;
    this.isHurt = this.at[2] < -10;
  }
}
