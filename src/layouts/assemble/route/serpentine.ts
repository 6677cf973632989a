import type { Point } from '../../../core/geometry.ts';
import { clamp, sum } from '../../../core/maths.ts';
import type { Node } from '../node.ts';
import type { Search } from '../search.ts';
import type { Strand } from './roll.ts';

/** In pieces: the narrowest lane that a path can keep to, and how far ahead on it the path aims. */
const LEAST_LANE = 3;
const AHEAD = 3;

const piecesOf = ({ size, counter }: Strand) => size / counter.pace;

/** Leads a path to and fro over the whole of its `bounds` at an even pace, so that all of it has room at its sides. */
export class Serpentine {
  private readonly sections: Strand[];
  private readonly lanes: number;
  /** The width and length of a lane. */
  private readonly lane: number;
  private readonly run: number;
  private readonly flips: Point;

  constructor({ random, board }: Search, strands: Strand[], [width, height]: number[]) {
    this.sections = strands.filter(({ role }) => role === 'path');
    const length = sum(this.sections.map((section) => piecesOf(section) * section.counter.pool.stride));
    this.lanes = Math.max(1, Math.round(Math.min(length / width, height / (LEAST_LANE * board.kit.scale))));
    this.lane = height / this.lanes;
    this.run = clamp(width - this.lane / 2, width / 2, width);
    this.flips = [random.pick([1, -1]), random.pick([1, -1])];
  }

  /** Where the path should head from this piece, measured from its start. */
  aimOf(section: Strand, node: Node): Point {
    const { sections, run, lane, lanes, flips } = this;
    const placed = sum(sections.slice(0, section.index).map(piecesOf)) + node.step + AHEAD;
    const gone = Math.min(1, placed / sum(sections.map(piecesOf))) * (lanes * (run + lane) - lane);
    const nth = Math.floor(gone / (run + lane));
    const along = gone - nth * (run + lane);
    const x = Math.min(along, run);
    return [flips[0] * (nth % 2 ? run - x : x), flips[1] * (nth * lane + along - x)];
  }
}
