// Looking at a level in 3D. It is drawn only when something has changed.
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Color, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { pixelOf } from '../map/Board.tsx';
import { thingAt } from '../map/canvas.ts';
import { marksOf } from '../map/overlays.ts';
import { colorOf, INKS, type Scene } from '../map/scene.ts';
import type { Thing } from '../map/things.ts';
import { Zoom } from '../panels/controls.tsx';
import { useKeys } from '../state/keys.ts';
import { pinned } from '../state/pins.ts';
import { selection, theme } from '../state/ui.ts';
import { pinMarks, selectionMarks } from '../views/MapView.tsx';
import { useOverlays } from '../views/use-overlays.ts';
import type { Copy, Model } from './model.ts';
import type { Stage } from './stage.ts';

export interface SpaceProps {
  scene: Scene;
  stage: Stage;
  model: Model;
  surface: HTMLElement;
}

const CHOSEN = new Color(0.9, 1.5, 3.2);

function thingOf({ level }: Scene, copy: Copy | undefined): Thing | undefined {
  if (copy?.actor !== undefined) return { kind: 'actor', index: level.actors.findIndex(({ id }) => id === copy.actor) };
  return copy?.piece === undefined ? undefined : { kind: 'piece', index: copy.piece };
}

/** A model that is not current stays on show until the next is built, but nothing in it can be chosen. */
export function Orbit({ scene, stage, model, surface, isCurrent }: SpaceProps & { isCurrent: boolean }) {
  const { level } = scene;
  const { on, survey } = useOverlays(scene, false);
  const chosen = isCurrent ? selection.value : undefined;
  const marks = useMemo(
    () => marksOf(scene, on, survey, ({ id }) => model.actors.has(id) && !level.terrain),
    [model, on, survey],
  );
  const controls = useMemo(
    () => Object.assign(new OrbitControls(stage.camera, surface), { zoomToCursor: true }),
    [stage],
  );
  const latest = useRef({ frame: 0, draw() {}, pick(_event: MouseEvent) {} }).current;

  latest.draw = () =>
    stage.draw(
      model,
      level,
      [...marks, ...(isCurrent ? pinMarks(scene) : []), ...selectionMarks(scene, chosen)],
      controls.getDistance(),
    );
  latest.pick = (event) => {
    if (!isCurrent) return;
    const pixel = pixelOf(event);
    const marked = thingAt(
      marks.filter(({ isHidden }) => !isHidden),
      stage.projector(level),
      pixel,
      10,
    );
    selection.value = marked ?? thingOf(scene, model.hit(stage.rayAt(pixel)));
  };
  function redraw() {
    cancelAnimationFrame(latest.frame);
    latest.frame = requestAnimationFrame(() => latest.draw());
  }
  function fit() {
    controls.target.copy(stage.frame(model, level));
    controls.screenSpacePanning = level.view === 'side';
    controls.update();
    redraw();
  }

  useLayoutEffect(() => {
    const [observer, listening] = [new ResizeObserver(redraw), new AbortController()];
    let pressedAt = [0, 0];
    observer.observe(surface);
    controls.addEventListener('change', redraw);
    surface.addEventListener('pointerdown', ({ x, y }) => (pressedAt = [x, y]), listening);
    surface.addEventListener(
      'click',
      (event) => Math.hypot(event.x - pressedAt[0], event.y - pressedAt[1]) < 4 && latest.pick(event),
      listening,
    );
    return () => {
      cancelAnimationFrame(latest.frame);
      observer.disconnect();
      listening.abort();
      controls.dispose();
    };
  }, [controls]);
  useLayoutEffect(fit, [level.seed, level.view, level.unit, String(level.size)]);
  useLayoutEffect(() => {
    const tints = level.pieces.map((placement) =>
      on.includes('sections') ? new Color(colorOf(scene, placement)).multiplyScalar(2.2) : undefined,
    );
    if (chosen?.kind === 'piece') tints[chosen.index] = CHOSEN;
    stage.light(level, INKS[theme.value].page);
    model.show(
      () => true,
      ({ piece }) => tints[piece ?? -1],
    );
    redraw();
  }, [model, marks, chosen, theme.value, pinned.value]);

  function move(change: (offset: Vector3) => unknown) {
    change(stage.camera.position.sub(controls.target));
    stage.camera.position.add(controls.target);
    controls.update();
  }
  const zoom = (factor: number) => move((offset) => offset.divideScalar(factor));
  const turn = (by: number) => () => move((offset) => offset.applyAxisAngle(stage.camera.up, by));
  const tilt = (by: number) => () =>
    move((offset) => offset.applyAxisAngle(new Vector3(1, 0, 0).applyQuaternion(stage.camera.quaternion), by));
  useKeys({
    f: fit,
    '+': () => zoom(1.4),
    '=': () => zoom(1.4),
    '-': () => zoom(1 / 1.4),
    a: turn(-0.2),
    d: turn(0.2),
    w: tilt(-0.12),
    s: tilt(0.12),
  });
  return <Zoom zoom={zoom} fit={fit} />;
}
