// Where a body among modules can climb: at the meshes of ladders, and under a hatch, whatever is drawn there.
import { Cuboid } from '@dimforge/rapier3d-compat';
import type { Level } from 'levelwright';
import { type Mesh, Quaternion, type Vector3 } from 'three';
import { toWorld } from './model.ts';
import { Solids } from './solids.ts';

/** In metres: how far from its skin a body has a hold, and so how far above a ladder's top its feet get. */
const GRASP = 0.25;
const UPRIGHT = new Quaternion();

export class Ladders {
  private readonly rungs: Solids;
  private readonly reach: Cuboid;
  private readonly hatches: { at: Vector3; radius: number }[];

  /** The body's measures are in metres. */
  constructor(level: Level, meshes: Mesh[], radius: number, height: number) {
    this.rungs = new Solids(meshes);
    this.reach = new Cuboid(radius + GRASP, height / 2 + GRASP, radius + GRASP);
    this.hatches = level.links
      .filter(({ facing }) => toWorld(level, facing).y)
      .map(({ at, width }) => ({ at: toWorld(level, at), radius: (width * level.unit) / 2 }));
  }

  /** `isClear` says whether nothing solid lies within so many metres above the body's middle. */
  holds(middle: Vector3, isClear: (rise: number) => boolean): boolean {
    const isUnder = ({ at, radius }: Ladders['hatches'][number]) =>
      Math.hypot(at.x - middle.x, at.z - middle.z) < radius &&
      middle.y - at.y < this.reach.halfExtents.y &&
      (at.y <= middle.y || isClear(at.y - middle.y));
    this.rungs.addNear(middle);
    return this.hatches.some(isUnder) || this.rungs.world.intersectionWithShape(middle, UPRIGHT, this.reach) !== null;
  }

  dispose(): void {
    this.rungs.world.free();
  }
}
