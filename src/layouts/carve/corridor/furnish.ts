// In side view, a corridor gets the least that lets the player through: nothing, ledges, or a ladder in each shaft.
import { entryOf } from '../../../core/memo.ts';
import { memoByStem, type Plan } from '../../../model/plan.ts';
import { GLYPHS } from '../../../model/shape.ts';
import { crossingsOf } from '../../../play/crossings.ts';
import { variantOf } from '../../../space/variants.ts';
import { doorsOf, draw, type CorridorCells, asShape } from './draw.ts';
import { sweptBy, legsOf, type CorridorPath, sideOfLeg } from './path.ts';

/** An upright leg: its cells in the drawing, and the column from which the way goes on at its top. */
interface Shaft {
  left: number;
  top: number;
  bottom: number;
  width: number;
  column: number;
  /** The row in which the floor of the leg at its top lies. */
  landing: number;
}

function shaftsOf(path: CorridorPath, width: number, { left, top }: CorridorCells): Shaft[] {
  return sweptBy(path, width).flatMap((box, leg) => {
    const side = sideOfLeg(path, leg);
    if (!(side & 1)) return [];
    const upper = side === 1 ? leg - 1 : leg + 1;
    const turns = upper >= 0 && upper < legsOf(path);
    const goesRight = turns && (sideOfLeg(path, upper) === 0) === (side === 3);
    const shaft = { left: box.left - left, top: box.top - top, bottom: box.bottom - top, width };
    return { ...shaft, column: shaft.left + (goesRight ? width - 1 : 0), landing: shaft.top + (turns ? width : 0) };
  });
}

type Furniture = (rows: string[][], shaft: Shaft, jump: number) => void;

/** Half as wide as the shaft, so that the way down is open too; on alternate sides, and a jump apart. */
const ledges: Furniture = (rows, { left, width, column, landing, bottom }, jump) => {
  const half = width >> 1;
  for (let y = landing, isRight = column > left; jump > 1 && y < bottom - 1; y += jump, isRight = !isRight) {
    const from = isRight ? left + width - half : left;
    rows[y].fill(GLYPHS.platform, from, from + half);
  }
};

const ladder: Furniture = (rows, { column, landing, bottom }) => {
  for (let y = landing; y < bottom; y++) rows[y][column] = GLYPHS.ladder;
};

const ladders: Furniture = (rows, { left, width, top, bottom }) => {
  for (let y = top; y < bottom; y++) rows[y].fill(GLYPHS.ladder, left, left + width);
};

const FURNITURE: Furniture[] = [() => {}, ledges, ladder, ladders];

/** Corridors of one shape come up again and again, and following the player through one takes a millisecond or so. */
const SHAPES_KEPT = 4096;
const verdictsOf = memoByStem((_: Plan) => new Map<string, number>());

/** The corridor as it is drawn, unless the player cannot take it from its start to its end, and if it is not one-way, back. */
export function furnish(plan: Plan, path: CorridorPath, width: number, isOneWay: boolean): CorridorCells | undefined {
  const { player, view } = plan;
  if (!player) return draw(path, width);
  const withFurniture = (furniture: Furniture) => {
    const drawing = draw(path, width);
    for (const shaft of shaftsOf(path, width, drawing)) furniture(drawing.rows, shaft, Math.floor(player.jump.up));
    return drawing;
  };
  const isPassable = (furniture: Furniture) => {
    const { safe } = crossingsOf(plan, variantOf(asShape(withFurniture(furniture), doorsOf(path, width)), 0, false));
    return safe(0, 1) && (isOneWay || safe(1, 0));
  };
  const key = `${width} ${isOneWay} ${path.map((value, index) => value - path[index & 1])}`;
  const choice = view === 'side' ? FURNITURE : FURNITURE.slice(0, 1);
  const found = entryOf(verdictsOf(plan), key, () => choice.findIndex(isPassable), SHAPES_KEPT);
  return found < 0 ? undefined : withFurniture(FURNITURE[found]);
}
