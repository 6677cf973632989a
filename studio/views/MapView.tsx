import { pieceAt } from 'levelwright';
import { useCallback, useMemo } from 'preact/hooks';
import { Board } from '../map/Board.tsx';
import type { Camera, Spot } from '../map/camera.ts';
import { drawLevel, inLevel, type Wash, washShape } from '../map/diagram.ts';
import { drawGround } from '../map/ground.ts';
import { drawMarks, type Mark, radiusFor, thingAt } from '../map/marks.ts';
import { lifted, marksOf, picturedIn } from '../map/overlays.ts';
import { boundsIn, colorOf, INKS, middleOf, type Scene, SIGNAL } from '../map/scene.ts';
import { conflictOf, describe, type Thing } from '../map/things.ts';
import { Working } from '../panels/controls.tsx';
import { outcome } from '../state/level.ts';
import { pinned, pinnedByRecipe } from '../state/pins.ts';
import { selection, showsArt, theme } from '../state/ui.ts';
import { useOverlays } from './use-overlays.ts';

/** Below this many pixels a cell, small marks would only hide the level. */
const DETAIL_SCALE = 1.2;

/** A ring round the chosen thing, unless that is a piece. */
export function selectionMarks(scene: Scene, thing: Thing | undefined): Mark[] {
  if (!thing || thing.kind === 'piece') return [];
  const { at } = describe(scene, thing);
  const actor = thing.kind === 'actor' ? scene.level.actors[thing.index] : undefined;
  return [{ at: actor ? lifted(scene.level, at, actor.normal) : at, glyph: 'halo', size: 2.4, color: SIGNAL.plain }];
}

/** Pins from the page are gold, and the recipe's own white. */
export const pinMarks = (scene: Scene): Mark[] =>
  [pinnedByRecipe.value, pinned.value].flatMap(({ pieces, sites }, isOwn) =>
    (sites.length
      ? sites.map((index) => scene.level.sites![index].at)
      : pieces.map((index) => middleOf(boundsIn(scene)[index]))
    ).map((at): Mark => ({ at, glyph: 'pin', size: 1.5, color: isOwn ? SIGNAL.pin : SIGNAL.plain })),
  );

/** The smallest part that lies under a point, or else the piece. */
function pieceUnder(scene: Scene, [x, y]: Spot): Thing | undefined {
  const { bundle, level } = scene;
  const part = boundsIn(scene).findLastIndex(
    ({ min, max }, index) =>
      level.pieces[index].role === 'part' && x >= min[0] && x < max[0] && y >= min[1] && y < max[1],
  );
  const index = part < 0 ? pieceAt(bundle, level, [x, y]) : part;
  if (index !== undefined) return { kind: 'piece', index };
  const site = level.sites?.findIndex(({ at, radius }) => Math.hypot(at[0] - x, at[1] - y) <= radius) ?? -1;
  return site < 0 ? undefined : { kind: 'site', index: site };
}

export function MapView({ scene }: { scene: Scene }) {
  const { plan, level } = scene;
  const { on, survey, faults, isWaiting } = useOverlays(scene, true);
  const [ink, withArt, chosen, failure] = [INKS[theme.value], showsArt.value, selection.value, outcome.value?.faults];
  const marks = useMemo(
    () => marksOf(scene, on, survey, withArt ? picturedIn(scene) : () => false),
    [scene, on, survey, withArt],
  );

  const washes = useMemo(() => {
    const each = (pieces: number[], wash: (index: number) => Wash) =>
      pieces.map((index) => ({ index, wash: wash(index) }));
    const whole = level.pieces.flatMap(({ role }, index) => (role === 'part' ? [] : index));
    const tint = (index: number) => colorOf(scene, level.pieces[index]);
    return [
      ...each(on.includes('sections') && withArt && scene.art ? whole : [], (index) => ({
        fill: `${tint(index)}70`,
        stroke: tint(index),
        width: 1.5,
      })),
      ...each(pinned.value.pieces, () => ({ fill: `${SIGNAL.pin}26`, stroke: SIGNAL.pin })),
      ...each(failure ? conflictOf(scene, failure) : [], () => ({
        fill: `${SIGNAL.fault}70`,
        stroke: SIGNAL.fault,
        width: 3,
      })),
      ...each(chosen?.kind === 'piece' ? [chosen.index] : [], () => ({
        fill: `${ink.chosen}22`,
        stroke: ink.chosen,
        width: 2.5,
      })),
    ];
  }, [scene, on, withArt, failure, chosen, ink, pinned.value]);

  const draw = useCallback(
    (pen: CanvasRenderingContext2D, camera: Camera) => {
      drawLevel(pen, camera, scene, ink, withArt);
      drawGround(pen, camera, scene, on, survey);
      inLevel(pen, camera, () =>
        washes.forEach(({ index, wash }) => washShape(pen, plan, level.pieces[index], wash, camera.scale)),
      );
      drawMarks(
        pen,
        [...marks, ...pinMarks(scene), ...selectionMarks(scene, chosen)],
        camera.project,
        radiusFor(camera.scale),
        camera.scale > DETAIL_SCALE,
      );
    },
    [marks, washes],
  );

  function pick(pixel: Spot, camera: Camera) {
    const inSight = marks.filter(({ isDetail }) => !isDetail || camera.scale > DETAIL_SCALE);
    const reach = Math.max(radiusFor(camera.scale) + 3, camera.scale * 0.6);
    selection.value = thingAt(inSight, camera.project, pixel, reach) ?? pieceUnder(scene, camera.unproject(pixel));
  }

  return (
    <Board
      label={`Map of seed ${level.seed}`}
      bounds={{ min: [0, 0], max: level.size }}
      subject={level.seed}
      scene={withArt ? scene : undefined}
      focus={chosen && describe(scene, chosen).at}
      draw={draw}
      onPick={pick}
    >
      {(isWaiting || faults) && <Working text="Working out the overlay" faults={faults} />}
    </Board>
  );
}
