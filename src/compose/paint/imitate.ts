// Paints a cell as the rooms paint cells that have the same walls and floor around them. So a shut door or a corridor gets
// the wall's face, its corners and its shadow with no rules to write.
import { NO_POSE, nestPose, type Pose, SIDES, turnVector } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import type { LevelCanvas } from './canvas.ts';
import { usualStacksIn, type Example, type Examples, type Nearest, valuesIn } from './examples.ts';
import type { ArtKit } from './kit.ts';
import { COSTS, costBetween, FLOOR, isWall, withoutVoid, statesIn } from './patterns.ts';
import type { Repaints } from './repaints.ts';
import { isRunAgain } from './rules/page.ts';
import { EMPTY, isData, pointOfCell, stackAt, type Study, studyOf } from './study.ts';
import { commonest, lotAt } from './tally.ts';

/** What it costs to borrow. A flipped tile is better than a wrong corner, and one of another style is worse than two wrong sides. */
const BORROWING = { sameLook: 2.5, mirrored: 10, turned: 12, otherLook: 130 };
/** Ornaments keep this many cells apart. */
const SPACING = 2;

const POSES = [0, 90, 180, 270].flatMap((turn) => [false, true].map((mirror): Pose => ({ ...NO_POSE, turn, mirror })));
const axesOf = memo((pose: Pose) => [turnVector(pose, [1, 0]), turnVector(pose, [0, 1])] as const);
const within = memo((outer: Pose) => POSES.map((inner) => nestPose(outer, inner)));

/** Where examples may come from, and what that costs. */
type Sources = [Examples, number][];

interface Found {
  nearest: Nearest;
  cost: number;
  pose: Pose;
}

function search(sources: Sources, pattern: number, values: string): Omit<Found, 'pose'> | undefined {
  let best;
  for (const [examples, price] of sources) {
    if (best && best.cost <= price) break;
    const nearest = examples.nearest(pattern, values);
    if (nearest.cost + price < (best?.cost ?? Infinity)) best = { nearest, cost: nearest.cost + price };
  }
  return best;
}

/** The layers of a piece that follow its walls, and its decor. */
const layersIn = memo((kit: ArtKit) =>
  memo(({ painting }: Study) => {
    const keys = painting.layers
      .filter((layer) => layer.layer.kind === 'tiles' && !isData(layer) && !isRunAgain(painting, layer))
      .map(({ key }) => key);
    return { regular: keys.filter((key) => !kit.decor.has(key)), decor: keys.filter((key) => kit.decor.has(key)) };
  }),
);

/** The examples that have only floor and usual tiles. One of them gives all of a cell's layers, so that they agree. */
const typicalOf = memo((kit: ArtKit) =>
  memo((like: Study) =>
    memo((nearest: Nearest) => {
      const typical = nearest.examples.filter(({ study, cell }) =>
        layersIn(kit)(like).regular.every((key) => {
          const stack = stackAt(study, key, cell);
          return usualStacksIn(nearest, key).has(stack) || kit.floorsOf(key).of(stack);
        }),
      );
      return typical.length ? typical : nearest.examples;
    }),
  ),
);

export class Imitator {
  private readonly canvas: LevelCanvas;
  private readonly kit: ArtKit;
  private readonly repaints: Repaints;
  private readonly adorned = new Set<number>();

  constructor(canvas: LevelCanvas, kit: ArtKit, repaints: Repaints) {
    this.canvas = canvas;
    this.kit = kit;
    this.repaints = repaints;
  }

  /** Paints the cells that nobody drew. Each floor is laid outward from one cell, so that its pattern keeps in step. */
  paintBlanks(): void {
    const { blanks, states, cellAt } = this.canvas;
    const laid = new Set<number>();
    for (const [first, like] of blanks) {
      if (isWall(states[first])) this.paintBlank(first, like);
      if (isWall(states[first]) || laid.has(first)) continue;
      const floor = new Set([first]);
      for (const cell of floor) {
        laid.add(cell);
        this.paintBlank(cell, blanks.get(cell)!);
        const [x, y] = pointOfCell(this.canvas, cell);
        for (const next of SIDES.map(([dx, dy]) => cellAt(x + dx, y + dy)))
          if (blanks.has(next) && !isWall(states[next])) floor.add(next);
      }
    }
  }

  private paintBlank(cell: number, like: Example): void {
    const { kit } = this;
    const { regular, decor } = layersIn(kit)(like.study);
    if (!regular.length && !decor.length) return;
    const look = kit.lookOf(like.study);
    const found = this.find(
      [
        [look, 0],
        [kit.all, BORROWING.otherLook],
      ],
      cell,
      like.study,
      NO_POSE,
    );
    if (found) this.copy(found, cell, like, this.layersFor(cell, like, found), NO_POSE);
    if (this.canvas.states[cell] <= FLOOR && decor.length) this.adorn(cell, look, decor);
  }

  /** Repaints a drawn cell if it is no longer what was drawn, or if the rooms would paint it otherwise where it lies now. */
  review(cell: number): void {
    const { kit, canvas, repaints } = this;
    const { painting, pose, changes } = canvas.stamps[canvas.owners[cell]];
    const own: Example = { study: studyOf(painting), cell: canvas.sources[cell] };
    const { regular, decor } = layersIn(kit)(own.study);
    const [was, is] = [
      own.study.field.patternAt(...pointOfCell(own.study, own.cell), kit.faces),
      this.patternAt(cell, pose),
    ];
    const [before, after] = [statesIn(was), statesIn(is)];
    const isChanged = before[0] !== after[0] || canvas.isChanged(cell);
    if (isChanged || changes.has(own.cell)) for (const key of decor) repaints.set(key, cell, EMPTY, pose);
    // A wall that ended at the piece's edge keeps its look beside another piece, and may lose it in rock.
    const isAsDrawn = canvas.isFilled
      ? was === is
      : before.every((state, i) => withoutVoid(state) === withoutVoid(after[i]));
    if (isChanged ? !regular.length && after[0] <= FLOOR : isAsDrawn || !regular.length) return;

    const sources: Sources = [
      [kit.ownOf(own.study), 0],
      [kit.lookOf(own.study), BORROWING.sameLook],
      [kit.all, BORROWING.otherLook],
    ];
    const found = this.find(sources, cell, own.study, pose);
    // Then the flat colour of what it is shows through.
    if (!found && !kit.shown.has(canvas.states[cell])) for (const key of regular) repaints.set(key, cell, EMPTY, pose);
    if (!found) return;
    if (isChanged) return this.copy(found, cell, own, this.layersFor(cell, own, found), pose);
    // One wrong side is no better than another.
    if (found.cost >= COSTS.side && costBetween(after, before) - found.cost < COSTS.side / 2) return;
    const drawnAs = kit.lookOf(own.study).nearest(
      was,
      valuesIn(own.study, (key) => stackAt(own.study, key, own.cell)),
    );
    const differs = (key: string) => {
      const choices = usualStacksIn(found.nearest, key);
      if (found.pose !== within(pose)[0]) return true;
      return !choices.has(stackAt(own.study, key, own.cell)) && !usualStacksIn(drawnAs, key).has(commonest(choices)!);
    };
    this.copy(found, cell, own, regular.filter(differs), pose);
  }

  /** A ladder, a ledge or a pool may be in any layer. */
  private layersFor(cell: number, { study }: Example, { nearest }: Found): string[] {
    const { regular, decor } = layersIn(this.kit)(study);
    if (this.canvas.states[cell] <= FLOOR) return regular;
    const theirs = layersIn(this.kit)(nearest.examples[0].study);
    return [...new Set([...regular, ...decor, ...theirs.regular, ...theirs.decor])];
  }

  private patternAt = (cell: number, pose: Pose) =>
    this.canvas.field.patternAt(...pointOfCell(this.canvas, cell), this.kit.faces, ...axesOf(pose));

  /** An example may be mirrored to fit, and turned if the rooms are. */
  private find(sources: Sources, cell: number, study: Study, outer: Pose): Found | undefined {
    const values = valuesIn(study, (key) => this.repaints.stackAt(key, cell));
    let best: Found | undefined;
    within(outer).forEach((pose, index) => {
      const price = POSES[index].turn ? BORROWING.turned : index && BORROWING.mirrored;
      if ((best && best.cost <= price) || (POSES[index].turn && !this.kit.mayTurn)) return;
      const found = search(sources, this.patternAt(cell, pose), values);
      if (found && found.cost + price < (best?.cost ?? Infinity)) best = { ...found, cost: found.cost + price, pose };
    });
    return best;
  }

  /** Takes the tiles of one example, but for its floor: the cell gets that of the room that it is `like`. */
  private copy({ nearest, pose, cost }: Found, cell: number, like: Example, keys: string[], outer: Pose): void {
    const { canvas, kit, repaints } = this;
    const [x, y] = pointOfCell(canvas, cell);
    const typical = typicalOf(kit)(like.study)(nearest);
    // Examples that are wrong in different ways are no variants, and would make a wall ragged.
    const example = typical[cost < COSTS.corner ? Math.floor(lotAt(x, y, 1) * typical.length) : 0];
    for (const key of keys) {
      const stack = stackAt(example.study, key, example.cell);
      const floors = kit.floorsOf(key);
      // Where the example has no tile on its floor, this room may still have one.
      const isFloor = floors.of(stack) || (stack === EMPTY && canvas.states[cell] === FLOOR);
      // A wall with floor under it may let that show.
      const isStillWall =
        isWall(canvas.states[cell]) && canvas.owners[cell] >= 0 && isWall(like.study.states[like.cell]);
      if ((isFloor || (stack === EMPTY && isStillWall)) && floors.of(repaints.stackAt(key, cell))) continue;
      const floor = isFloor && floors.near(like);
      if (floor) {
        const beside = SIDES.map((side) => turnVector(outer, side)).map(([dx, dy]) => canvas.cellAt(x + dx, y + dy));
        // The rooms at the two ends of a corridor need not be in step.
        const stacks = beside.map((other) =>
          canvas.blanks.has(other) === canvas.blanks.has(cell) ? repaints.stackAt(key, other) : EMPTY,
        );
        repaints.set(key, cell, floors.pick(floor, stacks, lotAt(x, y, 2)), outer);
      } else repaints.set(key, cell, isFloor ? EMPTY : stack, pose);
    }
  }

  private adorn(cell: number, look: Examples, keys: string[]): void {
    const [x, y] = pointOfCell(this.canvas, cell);
    const example = this.kit.ornamentsOf(look)(statesIn(this.patternAt(cell, NO_POSE)), lotAt(x, y, 3));
    if (!example) return;
    for (let v = y - SPACING; v <= y + SPACING; v++) {
      for (let u = x - SPACING; u <= x + SPACING; u++) if (this.adorned.has(this.canvas.cellAt(u, v))) return;
    }
    this.adorned.add(cell);
    for (const key of keys) this.repaints.set(key, cell, stackAt(example.study, key, example.cell), NO_POSE);
  }
}
