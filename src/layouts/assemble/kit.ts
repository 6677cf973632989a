import { type Point, TOLERANCE } from '../../core/geometry.ts';
import { modulo, sum, tidy } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { runToEnd, type Stepper } from '../../core/stepper.ts';
import { typesJoin } from '../../model/door-types.ts';
import { withDoors } from '../../model/doorways.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import { doorCells, glyphIn } from '../../model/shape.ts';
import { crossingsOf } from '../../play/crossings.ts';
import { footprintOf } from '../../space/footprint.ts';
import { type Variant, variantsOf } from '../../space/variants.ts';
import { choiceOf } from '../shared/supply.ts';
import { measureTemplate, type Template, isSound, type Port, portOf, sameHeading, longerSideOf } from './template.ts';
import { checkGating, crossingsEver, gatingIn, playersOf } from './gating.ts';
import { Pool } from './pool.ts';
import type { GraphRules, RouteRules } from './schema.ts';

export type AssemblyPlan = Plan<RouteRules | GraphRules>;

export const isAssembled = (plan: Plan): plan is AssemblyPlan =>
  plan.layout.kind === 'route' || plan.layout.kind === 'graph';

/** With `overlap`, a piece is that much larger than its base squares. */
export const fitsGrid = ({ cells, size }: Variant, grid: Point, overlap: number) =>
  !cells || grid.every((side, axis) => (size[axis] - overlap) % side === 0);

const turnsFreely = ({ turn, shape }: Piece) => turn === 'free' && !shape.cells;

const placedVariantsOf = (piece: Piece, grid: Point, overlap: number) =>
  variantsOf(piece).filter((variant) => !(turnsFreely(piece) && variant.pose.turn) && fitsGrid(variant, grid, overlap));

/** A door of a very short corridor has behind it only another door, which is wall unless that is used or capped. */
function markShallow(plan: AssemblyPlan, variant: Variant, ports: Port[]): void {
  const { overlap, unused } = plan.layout;
  // Seen from above, a gap that is narrower than the player is as good as wall.
  const players = playersOf(plan).map(({ player }) => player);
  const widths = players.flatMap((player) => [2 * (player?.radius ?? 0), player?.crawl ?? Infinity]);
  const girth = plan.view === 'top' ? Math.min(...widths) : 0;
  const bars = players.some((player) => player?.swims || player?.survives || player?.breaks) ? /[# ^]/ : /[# ^~!%]/;
  const mindsHazards = girth && !players.some((player) => player?.dash);
  const rows = unused === 'wall' ? withDoors(variant, []) : variant.cells!;
  for (const port of ports) {
    const { door } = port;
    const behind = doorCells({ ...door, depth: overlap + 1 }).slice(-door.width);
    const gaps = behind
      .map(([x, y]) => glyphIn(rows, x, y))
      .join('')
      .split(mindsHazards ? bars : /[# ]/);
    port.endsInWall = (door.depth ?? 1) <= overlap && gaps.every(({ length }) => !length || length < girth - TOLERANCE);
  }
}

const MEASURING = { stage: 'check', share: 0 };

function* templatesOf(plan: AssemblyPlan, pieces: Piece[]): Stepper<Template[]> {
  const { grid, overlap } = plan.layout;
  const templates: Template[] = [];
  for (const [kitIndex, piece] of pieces.entries()) {
    const free = turnsFreely(piece);
    for (const variant of placedVariantsOf(piece, grid, overlap)) {
      const ports = variant.doors.map((door, index) => portOf(door, index, overlap));
      const fixed = ports.filter((port) => port.fixed);
      if (overlap && variant.cells) markShallow(plan, variant, ports);
      const crossings = crossingsEver(plan, variant);
      const sizes = measureTemplate(footprintOf(variant, overlap), ports);
      templates.push({ id: templates.length, piece, kitIndex, variant, free, ports, fixed, crossings, ...sizes });
      yield MEASURING;
    }
  }
  return templates;
}

/** The pieces that a layout may place, with their doors sorted into kinds. */
export class Kit {
  readonly pieces: Piece[];
  readonly templates: Template[];
  /** For each kind of door, the kinds that it joins. */
  readonly mates: number[][];
  readonly grid: Point;
  readonly overlap: number;
  readonly onCells: boolean;
  /** Some piece turns freely, so a door's kind says nothing of its heading. */
  readonly free: boolean;
  /** A length in which a typical piece is one or two across. */
  readonly scale: number;
  readonly mostDoors: number;
  private readonly pools = new Map<string, Pool>();

  constructor(plan: AssemblyPlan, pieces: Piece[], templates: Template[]) {
    this.pieces = pieces;
    this.templates = templates;
    this.grid = plan.layout.grid;
    this.overlap = plan.layout.overlap;
    this.onCells = pieces.every((piece) => piece.shape.cells);
    this.free = pieces.some(turnsFreely);
    this.mates = this.sortDoors(plan);
    this.mostDoors = this.templates.reduce((most, { ports }) => Math.max(most, ports.length), 0);
    const sides = this.templates.map(longerSideOf);
    // At least an eighth of the largest piece, so that none covers a great many buckets.
    this.scale = Math.max(sum(sides) / sides.length || 0, sides.reduce((a, b) => Math.max(a, b), 0.08) / 8);
  }

  private sortDoors(plan: AssemblyPlan): number[][] {
    // Doors join only at one place along a base square, which keeps every piece on the grid.
    const placeOf = ({ x, y }: Port) => (this.onCells ? `${modulo(x, this.grid[0])},${modulo(y, this.grid[1])}` : '');
    const kinds = new Map<string, Port>();
    for (const port of this.templates.flatMap((template) => template.ports)) {
      const { width, facing, type = '' } = port.door;
      const key = `${tidy(width)} ${tidy(facing[2])} ${this.free ? '' : port.heading} ${placeOf(port)} ${type}`;
      port.kind = kinds.get(key)?.kind ?? kinds.size;
      if (port.kind === kinds.size) kinds.set(key, port);
    }
    const join = (a: Port, b: Port) =>
      Math.abs(a.door.width - b.door.width) <= TOLERANCE &&
      Math.abs(a.door.facing[2] + b.door.facing[2]) <= TOLERANCE &&
      (this.free || !a.upright || sameHeading(a.heading + 180, b.heading)) &&
      placeOf(a) === placeOf(b) &&
      typesJoin(plan, a.door.type, b.door.type);
    const samples = [...kinds.values()];
    return samples.map((a) => samples.filter((b) => join(a, b)).map((b) => b.kind));
  }

  /** Equal sets of templates give one pool, and so share its tables. */
  poolOf(pieces: Piece[], suits: (template: Template) => boolean = () => true): Pool {
    const wanted = new Set(pieces);
    const templates = this.templates.filter((template) => wanted.has(template.piece) && suits(template));
    return entryOf(
      this.pools,
      templates.map((template) => template.id).join(),
      () => new Pool(this, templates, this.pools.size),
    );
  }
}

/** What a kit of these pieces will ask of each, if `canMakeKit` finds that they can make one. */
export function* tablesOfKit(
  plan: AssemblyPlan,
  used: Piece[],
  canMakeKit: () => boolean,
): Generator<unknown, boolean> {
  for (const piece of new Set([...used, ...capChoiceOf(plan)])) yield variantsOf(piece);
  if (!canMakeKit() || (playersOf(plan).length > 1 && !gatingIn(plan))) return false;
  yield* kitSteps(plan, used);
  yield;
  const isGated = ![...checkGating(plan)].length;
  yield;
  return isGated;
}

export function capChoiceOf(plan: AssemblyPlan): Piece[] {
  const { unused } = plan.layout;
  return typeof unused === 'object' ? choiceOf(plan, { use: unused.cap }) : [];
}

const capPools = memo((plan: AssemblyPlan) =>
  memo((kit: Kit) =>
    kit.poolOf(
      capChoiceOf(plan),
      (template) =>
        template.fixed.length <= 1 &&
        template.ports.some((port) => isCapDoor(template, port) && isNiche(plan, template, port)),
    ),
  ),
);

/** A cap has no second door that would need a cap in turn. */
export const capsOf = (plan: AssemblyPlan, kit: Kit) => capPools(plan)(kit);

/** A cap may lie anywhere, so the player must get out of it whatever abilities they hold. */
const isNiche = (plan: Plan, { variant }: Template, { index }: Port) =>
  !plan.abilities || playersOf(plan).every((each) => crossingsOf(each, variant).safe(index, index));

/** A cap may be a mere doorway. */
export const isCapDoor = (template: Template, port: Port) =>
  (port.fixed || !template.fixed.length) &&
  (!port.endsInWall || template.ports.length === 1) &&
  isSound(template, port, port, port);

/** Bounds memory where each seed picks other pieces. */
const KITS_KEPT = 32;
const kitsOf = memo((_: Piece[]) => new Map<string, Kit>());

/** Plans that differ only in their rooms or sections share a kit. */
function* kitSteps(plan: AssemblyPlan, used: Piece[]): Stepper<Kit> {
  const wanted = new Set([...used, ...capChoiceOf(plan)]);
  const pieces = plan.pieces.filter((piece) => wanted.has(piece));
  const key = JSON.stringify([
    pieces.map(({ id }) => id),
    plan.layout.grid,
    plan.layout.overlap,
    plan.layout.unused === 'wall',
    plan.doors,
    plan.twoWay,
    playersOf(plan).map(({ player }) => player),
  ]);
  const kits = kitsOf(plan.pieces);
  const templates = kits.get(key)?.templates ?? (yield* templatesOf(plan, pieces));
  return entryOf(kits, key, () => new Kit(plan, pieces, templates), KITS_KEPT);
}

export const kitOf = (plan: AssemblyPlan, used: Piece[]) => runToEnd(kitSteps(plan, used));
