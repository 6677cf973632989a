import { placePoint } from '../../../core/geometry.ts';
import { memo } from '../../../core/memo.ts';
import { joinsByDoors } from '../../../model/region.ts';
import { GLYPHS, isBarring } from '../../../model/shape.ts';
import { drawnBarriers } from '../../../space/barriers.ts';
import { cellsUnderParts } from '../../../space/furniture.ts';
import { floodFloor, floorOf, indexAt, indexesIn } from '../../../verify/floor.ts';
import { placedGlyphAt, type Placed, type Scene } from '../../../verify/scene.ts';

const underParts = memo(({ plan, level }: Scene) => new Set(cellsUnderParts(plan, level).map(String)));

/** The floor of a piece, and what of it the doors in use lead to past hazards, parts and drawn blockers. */
const reachIn = memo((scene: Scene) =>
  memo((host: Placed) => {
    const [floor, layers] = [floorOf(scene, host), [host, ...host.parts]];
    const { left, top, width, perCell, kinds } = floor;
    const barred = layers.flatMap((placed) => drawnBarriers(scene.plan, placed.source.shape, placed));
    const painted = layers.filter(({ source }) => source.shape.cells);
    for (let y = top; y < top + (kinds.length / width - 2) / perCell; y++) {
      for (let x = left; x < left + (width - 2) / perCell; x++) {
        const isHazard = painted.some((placed) => isBarring(placedGlyphAt(placed, x, y)));
        if (isHazard || (host.parts.length && underParts(scene).has(`${x},${y}`))) barred.push([x, y]);
      }
    }
    return {
      floor,
      reached: floodFloor(
        floor,
        floor.doorways.flat(),
        barred.flatMap((cell) => indexesIn(floor, cell)),
      ),
    };
  }),
);

/** Whether what was drawn at a point may be left out: a part may cover it, its wall be cut, or the way to it be shut. */
export function mayBeCutOff(
  scene: Scene,
  host: Placed,
  { at, turn }: { at: readonly number[]; turn: number },
): boolean {
  const { plan } = scene;
  if (!host.source.shape.cells) return false;
  const [x, y] = placePoint({ at: [at[0], at[1], 0], turn, mirror: false }, [0, plan.view === 'side' ? -0.02 : 0]);
  const cell = [Math.floor(x), Math.floor(y)] as const;
  const isSolid = (placed: Placed) => placed.source.shape.cells && placedGlyphAt(placed, ...cell) === GLYPHS.solid;
  if (host.parts.some(isSolid) || underParts(scene).has(`${cell}`)) return true;
  if (!joinsByDoors(plan)) return false;
  const { floor, reached } = reachIn(scene)(host);
  return isSolid(host) || reached[indexAt(floor, x, y)] !== 1;
}
