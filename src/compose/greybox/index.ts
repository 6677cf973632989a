import { tidyVec, unplacePoint, unplaceVector } from '../../core/geometry.ts';
import { thousandths } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { doorsInUse, groupedByPiece } from '../../model/by-piece.ts';
import type { Opening } from '../../model/doorways.ts';
import type { Level, LevelDoor, Placement } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { type Mesh, type MeshInstance, poseWithin } from '../mesh.ts';
import { pavingMesh, roomMeshes, solidBoxes } from './boxes.ts';
import { cellMeshes } from './cells.ts';

/** To a thousandth, so that one piece at many angles is still one mesh. */
const rounded = (vec: number[]) => tidyVec(vec.map(thousandths));

/** In the piece's own space. */
function doorwayOf(placement: Placement, { at, facing, width, depth }: LevelDoor): Opening {
  return { at: rounded(unplacePoint(placement, at)), facing: rounded(unplaceVector(placement, facing)), width, depth };
}

/** Plain floors and walls for the pieces that have no mesh. Pieces that come out alike share theirs. */
export function greyboxMeshes(plan: Plan, level: Level): MeshInstance[] {
  const { pieces } = level;
  const shapeAt = (index: number) => pieceOf(plan, pieces[index]).shape;
  const doorsIn = doorsInUse(level);
  const partsOf = groupedByPiece(level, [...pieces.keys()], (index) => pieces[index].parent);
  const within = (index: number): number[] => partsOf[index].flatMap((part) => [part, ...within(part)]);
  const ownParts = (index: number) =>
    within(index).filter((part) => pieces[part].inner?.of.length === pieces[index].inner?.of.length);
  const hasMesh = (index: number) => shapeAt(index).mesh !== undefined;
  const isGrey = pieces.map(
    (placement, index) =>
      pieceOf(plan, placement).greybox ?? !(shapeAt(index).rock || [index, ...ownParts(index)].some(hasMesh)),
  );
  const isGreyCells = (index: number) => isGrey[index] && shapeAt(index).cells !== undefined;
  const isInlaid = ({ parent }: Placement): boolean =>
    parent !== undefined && (isGreyCells(parent) || isInlaid(pieces[parent]));

  const built = new Map<string, Mesh[]>();
  function meshesOf(placement: Placement, index: number): Mesh[] {
    const shape = shapeAt(index);
    if (!isGrey[index] || (shape.cells && isInlaid(placement))) return [];
    const isSite = placement.role === 'site';
    const isSolid = (placement.role === 'part' && !shape.room) || (isSite && pieceOf(plan, placement).cover);
    if (!shape.cells && isSolid) return [solidBoxes(shape)];
    const doorways = doorsIn[index].map((door) => doorwayOf(placement, door));
    const parts = shape.cells ? within(index).filter(isGreyCells) : [];
    const inlays = parts.map((part) => ({ shape: shapeAt(part), pose: poseWithin(placement, pieces[part]) }));
    const key = JSON.stringify([
      pieceOf(plan, placement).id,
      placement.inner?.of,
      doorways,
      parts.map((part, i) => [pieces[part].piece ?? pieces[part].map, pieces[part].inner, inlays[i].pose]),
    ]);
    return entryOf(built, key, () => {
      const meshes = shape.cells
        ? cellMeshes(plan, shape, placement.inner ? [] : doorways, inlays)
        : isSite
          ? [pavingMesh(plan, shape)]
          : roomMeshes(plan, shape, doorways);
      return meshes.filter(({ indices }) => indices.length > 0);
    });
  }
  return pieces.flatMap((placement, piece) => {
    const { at, turn, mirror } = placement;
    return meshesOf(placement, piece).map((mesh) => ({ mesh, at, turn, mirror, piece }));
  });
}
