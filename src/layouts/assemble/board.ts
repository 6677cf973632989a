import { TOLERANCE } from '../../core/geometry.ts';
import { cosDegrees, modulo, sinDegrees, tidy } from '../../core/maths.ts';
import type { Job } from '../../model/job.ts';
import type { Placement } from '../../model/level.ts';
import { type Block, blockOf, blocksMeet, Extent, ORIGIN, type Stand } from '../../space/footprint.ts';
import { Buckets } from './buckets.ts';
import type { Kit } from './kit.ts';
import { clash, type Port, sameHeading } from './template.ts';
import { type Joint, Node, type Purpose } from './node.ts';
import { placementOf } from './output.ts';
import { stepAfter } from './pins/table.ts';
import type { Candidate } from './pool.ts';
import type { Carver } from './carving.ts';
import type { Style } from '../carve/rules.ts';

/** Why a try failed. */
export type FailureCause = 'overlap' | 'bounds' | 'hook' | 'doors' | 'limit' | 'loop' | 'room' | 'pin' | 'apart';

/** A value that goes back to what it was when the search does. */
export interface Trailed<Value> {
  value: Value;
}

const PLACED: Trailed<unknown> = { value: 'placed' };
const JOINED: Trailed<unknown> = { value: 'joined' };

type Hooks = Pick<Job, 'accept' | 'watch'>;

/** The pieces placed so far, and a trail by which any number of changes can be taken back. */
export class Board {
  readonly kit: Kit;
  /** The first `count` are placed. */
  readonly nodes: Node[] = [];
  count = 0;
  /** What they cover. */
  area = 0.5;
  readonly joints: Joint[] = [];
  readonly buckets: Buckets;
  /** How often each piece of the kit is placed. */
  readonly uses: number[];
  /** Why `place` last refused. */
  cause: FailureCause = 'overlap';
  /** Only where the recipe carves. */
  carver: Carver | undefined = undefined;
  /** The piece that was last in the way, and most likely is again. */
  private lastHit = 0;
  private readonly bounds: number[] | undefined;
  private readonly hooks: Hooks;
  private readonly placements: Placement[] = [];
  private readonly trail: Trailed<unknown>[] = [];
  private readonly formerValues: unknown[] = [];
  private readonly spot = blockOf([0.5, 0.5, 0.5], [0.01, 0.01, 0.01]);
  private readonly spots = [this.spot];
  private readonly scratch = new Extent();

  constructor(kit: Kit, expected: number, bounds: number[] | undefined, hooks: Hooks) {
    this.kit = kit;
    this.bounds = bounds;
    this.hooks = hooks;
    this.buckets = new Buckets(kit.scale * 2, expected);
    this.uses = kit.pieces.map(() => 0);
  }

  get mark(): number {
    return this.trail.length;
  }

  set<Value>(cell: Trailed<Value>, value: Value): void {
    this.trail.push(cell);
    this.formerValues.push(cell.value);
    cell.value = value;
  }

  undo(mark: number): void {
    const before = this.count;
    while (this.trail.length > mark) {
      const cell = this.trail.pop()!;
      if (cell === PLACED) {
        const node = this.nodes[--this.count];
        this.buckets.remove(node);
        this.uses[node.template.kitIndex]--;
        this.area -= node.template.area;
        if (node.placement) this.placements.pop();
      } else if (cell === JOINED) {
        const { from, to } = this.joints.pop()!;
        from.used = from.used!.before;
        to.used = to.used!.before;
        from.wants++;
        to.wants++;
      } else cell.value = this.formerValues.pop();
    }
    if (this.count < before) this.hooks.watch?.({ type: 'remove', count: before - this.count });
  }

  /** Puts a piece at the door `out` of `parent` and joins the two, if it fits. With `carve`, a corridor may lie between. */
  place(
    candidate: Candidate,
    site: Purpose,
    parent: Node | undefined,
    out: Port | undefined,
    carve?: Style,
  ): Node | undefined {
    const node = (this.nodes[this.count] ??= new Node(this.count, candidate.template, site));
    node.template = candidate.template;
    node.site = site;
    node.parent = parent;
    if (!this.stand(node, candidate, out)) return this.refuse('doors');
    if (carve ? !this.standOff(node, out!, candidate.port!, carve) : !this.fits(node, out)) return undefined;
    node.used = node.exit = node.entry = node.onward = node.placement = undefined;
    node.wants = 0;
    node.step = stepAfter(site, parent);
    const { accept, watch } = this.hooks;
    if (accept || watch) {
      const placement = placementOf(node, ORIGIN);
      if (accept && !accept(placement, this.placements)) return this.refuse(accept.isBounds ? 'bounds' : 'hook');
      this.placements.push((node.placement = placement));
      watch?.({ type: 'place', placement });
    }
    this.count++;
    this.uses[node.template.kitIndex]++;
    this.area += node.template.area;
    this.buckets.add(node);
    this.trail.push(PLACED);
    if (parent) this.join(parent, out!, node, candidate.port!);
    return node;
  }

  join(from: Node, out: Port, to: Node, into: Port): void {
    const joint = this.joints.push({ from, out, to, into }) - 1;
    from.used = { port: out, joint, before: from.used };
    to.used = { port: into, joint, before: to.used };
    from.wants--;
    to.wants--;
    this.trail.push(JOINED);
  }

  private fits(node: Node, out: Port | undefined): boolean {
    const { parent } = node;
    if (node.angle) node.extent.wrap(node.template.blocks, node);
    else node.extent.shift(node.template.extent, node);
    this.cause = 'bounds';
    if (this.bounds && !this.inBounds(node, this.bounds)) return false;
    this.cause = 'overlap';
    if (parent && (this.collides(node, parent) || !this.isClear(parent, out!, node))) return false;
    return !this.carver || this.carver.admits(node);
  }

  private standOff(node: Node, out: Port, into: Port, carve: Style): boolean {
    return this.carver!.standOff(node, out, into, carve, () => this.fits(node, out));
  }

  private refuse(cause: FailureCause): undefined {
    this.cause = cause;
  }

  private stand(node: Node, { template, port, spin }: Candidate, out: Port | undefined): boolean {
    const { parent } = node;
    node.angle = node.sin = node.x = node.y = node.z = 0;
    node.cos = 1;
    if (this.kit.free) {
      const heading = parent ? parent.angle + out!.heading : 0;
      const angle = heading + (port?.upright ? 180 - port.heading : spin);
      if (template.free) {
        node.angle = tidy(modulo(angle, 360));
        if (node.angle === 360) node.angle = 0;
        node.cos = cosDegrees(node.angle);
        node.sin = sinDegrees(node.angle);
      } else if (port?.upright && !sameHeading(angle, 0)) return false;
    }
    if (!parent) return true;
    const x = parent.xOf(out!) - node.xOf(port!);
    node.y = parent.yOf(out!) - node.yOf(port!);
    node.x = x;
    node.z = parent.z + out!.z - port!.z;
    return true;
  }

  private inBounds(node: Node, bounds: number[]): boolean {
    const hull = (node.hull ??= new Extent()).span(node.extent, this.nodes[this.count - 1]?.hull ?? node.extent);
    return (
      hull.right - hull.left <= bounds[0] + TOLERANCE &&
      hull.bottom - hull.top <= bounds[1] + TOLERANCE &&
      (bounds.length < 3 || this.kit.onCells || hull.roof - hull.floor <= bounds[2] + TOLERANCE)
    );
  }

  private collides(node: Node, parent: Node): boolean {
    if (node.extent.meets(parent.extent, -TOLERANCE) && this.overlaps(node, parent)) return true;
    const last = this.nodes[Math.min(this.lastHit, this.count - 1)];
    if (last !== parent && node.extent.meets(last.extent, -TOLERANCE) && this.overlaps(node, last)) return true;
    for (let i = this.buckets.gather(node.extent, -TOLERANCE) - 1; i >= 0; i--) {
      const other = this.buckets.found[i];
      if (other === parent || other === last || !this.overlaps(node, other)) continue;
      this.lastHit = other.index;
      return true;
    }
    return false;
  }

  private fillsExtent({ template }: Node): boolean {
    return this.kit.onCells && template.blocks.length === 1;
  }

  /** Of two pieces whose extents meet. */
  private overlaps(node: Node, other: Node): boolean {
    const { overlap } = this.kit;
    if (!overlap && this.fillsExtent(node) && this.fillsExtent(other)) return true;
    if (blocksMeet(node.template.core, node, other.template.blocks, other)) return true;
    if (!overlap) return false;
    if (blocksMeet(node.template.blocks, node, other.template.core, other)) return true;
    for (let use = other.used; use; use = use.before)
      if (blocksMeet(this.doorway(use.port), other, node.template.blocks, node)) return true;
    return false;
  }

  private doorway(port: Port): Block[] {
    return (port.doorway ??= [blockOf([port.x, port.y, 0], [this.kit.overlap, port.door.width, 1], port.heading)]);
  }

  /** Where walls are shared, whether no third piece has its wall in this doorway, and it opens into no other doorway. */
  isClear(from: Node, out: Port, to: Node): boolean {
    if (!this.kit.overlap) return true;
    for (let use = from.used; use; use = use.before) {
      const joint = this.joints[use.joint];
      if ((joint.from === to || joint.to === to) && clash(use.port, out, 1)) return false;
    }
    return !this.isTaken(this.doorway(out), from, from, to);
  }

  private isTaken(box: Block[], at: Stand, except: Node, orExcept?: Node): boolean {
    for (let i = this.buckets.gather(this.scratch.wrap(box, at), -TOLERANCE) - 1; i >= 0; i--) {
      const other = this.buckets.found[i];
      if (other === except || other === orExcept) continue;
      if (this.fillsExtent(other) || blocksMeet(box, at, other.template.blocks, other)) return true;
    }
    return false;
  }

  /** Whether another piece stands right in front of a door, within `depth` of it. */
  isBlocked(node: Node, port: Port, depth: number): boolean {
    const { at, facing, width } = port.door;
    const { spot } = this;
    const near = this.kit.onCells ? 0.25 : width / 4;
    const far = Math.max(near, depth - near);
    spot.x = at[0] + (facing[0] * (near + far)) / 2;
    spot.y = at[1] + (facing[1] * (near + far)) / 2;
    spot.z = at[2] + (this.kit.onCells ? 0 : facing[2] ? facing[2] * near : near);
    spot.cos = facing[2] ? 1 : facing[0];
    spot.sin = facing[2] ? 0 : facing[1];
    spot.halfX = (facing[2] ? 0 : (far - near) / 2) + 0.005;
    spot.halfY = facing[2] ? 0.005 : Math.max(0.005, depth / 2 - 0.05);
    return this.isTaken(this.spots, node, node) || !!this.carver?.blocks(node, port);
  }
}
