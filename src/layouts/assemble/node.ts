import type { Placement, Role } from '../../model/level.ts';
import type { Area } from '../../schema/area.ts';
import { Extent } from '../../space/footprint.ts';
import type { Culprit } from '../shared/demands.ts';
import { clash, isSound, type LoopDoor, type Template, type Port } from './template.ts';
import type { Gating } from './gating.ts';
import type { SlotPin } from './pins/table.ts';
import type { Style } from '../carve/rules.ts';

/** What a piece is placed for. */
export interface Purpose {
  role: Role;
  area?: string;
  rule?: string;
  chain?: number;
  rules?: Area;
  culprit: Culprit;
  /** Of the corridor that leads to each of its pieces. */
  carve?: Style;
  /** Only where the recipe gives abilities. */
  gating?: Gating;
  /** In the order in which its pieces are placed. */
  pins?: (SlotPin | undefined)[];
}

/** Two doors in use. `from` is where the search came from. */
export interface Joint {
  from: Node;
  out: Port;
  to: Node;
  into: Port;
}

/** A placed piece. The board uses each again once it has been taken back. */
export class Node {
  readonly index: number;
  readonly extent = new Extent();
  template: Template;
  site: Purpose;
  /** The piece that it was put against. */
  parent: Node | undefined = undefined;
  /** How many pieces of its site come before it. */
  step = 0;
  pin: SlotPin | undefined = undefined;
  /** Its depth from start to goal, where some weight depends on that. */
  progress = 0.5;
  // These start as fractions, so that the engine keeps them as floats and never has to reshape the object.
  x = 0.5;
  y = 0.5;
  z = 0.5;
  /** On top of the variant's own turn. */
  angle = 0.5;
  cos = 0.5;
  sin = 0.5;
  /** The last of the doors in use. */
  used: Use | undefined = undefined;
  /** The door kept for the next piece of its chain. */
  exit: Port | undefined = undefined;
  /** As in `isSound`. */
  entry: Port | undefined = undefined;
  onward: Port | undefined = undefined;
  /** How many more doors it must join, if above 0. */
  wants = 0;
  /** Around it and all before it, under `bounds`. */
  hull: Extent | undefined = undefined;
  /** Built only for a hook or a watcher. */
  placement: Placement | undefined = undefined;

  constructor(index: number, template: Template, site: Purpose) {
    this.index = index;
    this.template = template;
    this.site = site;
  }

  xOf(port: Port): number {
    return this.x + port.x * this.cos - port.y * this.sin;
  }

  yOf(port: Port): number {
    return this.y + port.x * this.sin + port.y * this.cos;
  }

  /** How much a door faces along (x, y). */
  faces({ door: { facing } }: Port, x: number, y: number): number {
    return (facing[0] * this.cos - facing[1] * this.sin) * x + (facing[0] * this.sin + facing[1] * this.cos) * y;
  }

  /** At least how far a door is from any door of `target`. */
  gapTo(port: Port, target: Node): number {
    return target.extent.distanceTo(this.xOf(port), this.yOf(port), this.z + port.z) - target.template.overhang;
  }

  isJoined(port: Port): boolean {
    for (let use = this.used; use; use = use.before) if (clash(use.port, port)) return true;
    return false;
  }

  isFree(port: Port): boolean {
    return !this.isJoined(port) && !(this.exit && clash(this.exit, port));
  }

  /** Whether a side chain or a cap may take this door. */
  isSpare(port: Port, loop?: LoopDoor, side?: Purpose): boolean {
    const entry = this.entry ?? (this.onward ? undefined : this.used?.port);
    const isOpen = this.isFree(port) && isSound(this.template, entry, this.onward, port, loop);
    return isOpen && (this.site.gating?.spares(this, port, loop, side) ?? true);
  }
}

export interface Use {
  port: Port;
  /** The index of the joint. */
  joint: number;
  before: Use | undefined;
}
