import { pieceAt } from 'levelwright';
import { diagram } from 'levelwright/formats';
import { useCallback, useMemo } from 'preact/hooks';
import { Board } from '../map/Board.tsx';
import type { Camera, Spot } from '../map/camera.ts';
import { drawLevel, tint } from '../map/level.ts';
import { groundMarks } from '../map/ground.ts';
import { drawFigures, drawMarks, type Mark, thingAt } from '../map/canvas.ts';
import { marksOf, picturedIn } from '../map/overlays.ts';
import { boundsIn, colorOf, INKS, middleOf, placedIn, type Scene, SIGNAL } from '../map/scene.ts';
import { conflictOf, describe, siteAt, type Thing } from '../map/things.ts';
import { Working } from '../panels/controls.tsx';
import { outcome } from '../state/level.ts';
import { pinned, pinnedByRecipe } from '../state/pins.ts';
import { selection, showsArt, theme } from '../state/ui.ts';
import { useOverlays } from './use-overlays.ts';

const TINTS = { section: tint(0.44, 1.5), pinned: tint(0.15, 2), fault: tint(0.44, 3), chosen: tint(0.13, 2.5) };

/** A ring round the chosen thing, unless that is a piece. */
export function selectionMarks(scene: Scene, thing: Thing | undefined): Mark[] {
  if (!thing || thing.kind === 'piece') return [];
  const { at } = describe(scene, thing);
  const actor = thing.kind === 'actor' ? scene.level.actors[thing.index] : undefined;
  return [
    { at: actor ? diagram.lifted(scene.level, at, actor.normal) : at, icon: 'halo', size: 2.4, color: SIGNAL.plain },
  ];
}

/** Pins from the page are gold, and the recipe's own white. They are all of the first floor. */
export const pinMarks = (scene: Scene): Mark[] =>
  (scene.level.entrance ? [] : [pinnedByRecipe.value, pinned.value]).flatMap(({ pieces, sites }, isOwn) =>
    (sites.length
      ? sites.map((index) => scene.level.sites![index].at)
      : pieces.map((index) => middleOf(boundsIn(scene)[index]))
    ).map((at): Mark => ({ at, icon: 'pin', size: 1.5, color: isOwn ? SIGNAL.pin : SIGNAL.plain })),
  );

/** The smallest part that lies under a point, or else the piece. */
function pieceUnder(scene: Scene, [x, y]: Spot): Thing | undefined {
  const { bundle, level } = scene;
  const part = boundsIn(scene).findLastIndex(
    ({ min, max }, index) =>
      level.pieces[index].role === 'part' && x >= min[0] && x < max[0] && y >= min[1] && y < max[1],
  );
  const index = part < 0 ? pieceAt(bundle, level, [x, y]) : part;
  return index === undefined ? siteAt(level, [x, y]) : { kind: 'piece', index };
}

export function MapView({ scene }: { scene: Scene }) {
  const { plan, level } = scene;
  const { on, survey, faults, isWaiting } = useOverlays(scene, true);
  const [ink, withArt, chosen, failure] = [INKS[theme.value], showsArt.value, selection.value, outcome.value?.faults];
  const marks = useMemo(
    () => marksOf(scene, on, survey, withArt ? picturedIn(scene) : () => false),
    [scene, on, survey, withArt],
  );

  const tints = useMemo(() => {
    const { pieces } = level;
    const sections = on.includes('sections') && withArt && scene.art ? placedIn(level) : [];
    return [
      ...sections.map((placement) => TINTS.section(plan, placement, colorOf(scene, placement))),
      ...(level.entrance ? [] : pinned.value.pieces).map((index) => TINTS.pinned(plan, pieces[index], SIGNAL.pin)),
      ...(failure ? conflictOf(scene, failure) : []).map((index) => TINTS.fault(plan, pieces[index], SIGNAL.fault)),
      ...(chosen?.kind === 'piece' ? [TINTS.chosen(plan, pieces[chosen.index], ink.chosen)] : []),
    ];
  }, [scene, on, withArt, failure, chosen, ink, pinned.value]);

  const draw = useCallback(
    (pen: CanvasRenderingContext2D, camera: Camera) => {
      drawLevel(pen, camera, scene, ink, withArt);
      drawFigures(
        pen,
        camera,
        [...groundMarks(scene, on, survey), ...marks.filter(({ figure }) => figure), ...tints],
        ink,
      );
      drawMarks(
        pen,
        [...marks, ...pinMarks(scene), ...selectionMarks(scene, chosen)],
        camera.project,
        diagram.iconRadius(camera.scale),
        camera.showsDetail,
      );
    },
    [marks, tints],
  );

  function pick(pixel: Spot, camera: Camera) {
    const inSight = marks.filter(({ isDetail }) => !isDetail || camera.showsDetail);
    const reach = Math.max(diagram.iconRadius(camera.scale) + 3, camera.scale * 0.6);
    selection.value = thingAt(inSight, camera.project, pixel, reach) ?? pieceUnder(scene, camera.unproject(pixel));
  }

  return (
    <Board
      label={`Map of seed ${level.seed}`}
      bounds={{ min: [0, 0], max: level.size }}
      subject={`${level.seed} ${level.size}`}
      scene={withArt ? scene : undefined}
      focus={chosen && describe(scene, chosen).at}
      draw={draw}
      onPick={pick}
    >
      {(isWaiting || faults) && <Working text="Working out the overlay" faults={faults} />}
    </Board>
  );
}
