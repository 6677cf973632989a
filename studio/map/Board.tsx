// A canvas that can be panned and zoomed, by pointer and by keyboard. It draws only when something has changed.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Zoom } from '../panels/controls.tsx';
import { useKeys } from '../state/keys.ts';
import { Camera, penFor, type Spot } from './camera.ts';
import type { Scene } from './scene.ts';

interface Props {
  label: string;
  bounds: { min: Spot; max: Spot };
  /** When this changes, the whole of `bounds` is shown again. Otherwise a view that the user chose is kept. */
  subject: unknown;
  scene?: Scene;
  /** A point to keep in sight. */
  focus?: Spot;
  draw(pen: CanvasRenderingContext2D, camera: Camera): void;
  onPick?(pixel: Spot, camera: Camera): void;
  /** What lies over the canvas, and lets the gestures through that it does not take. */
  over?: ComponentChildren;
  children?: ComponentChildren;
}

/** A drawing that takes longer than this is moved as a picture during a gesture, and made again after it. */
const SLOW_MS = 14;
const REST_MS = 140;

/** A hand that clicks may slip by this many pixels. */
export const SLIP = 4;

class Easel {
  readonly camera = new Camera();
  canvas!: HTMLCanvasElement;
  props!: Props;
  isFitted = true;
  private drawn = { matrix: new DOMMatrix(), milliseconds: 0 };
  private frame = 0;
  private rest?: ReturnType<typeof setTimeout>;

  draw = () => {
    const { camera, canvas, props } = this;
    this.stop();
    camera.aim(canvas, props.scene);
    if (this.isFitted) camera.fit(props.bounds, 36);
    const began = performance.now();
    props.draw(penFor(canvas), camera);
    this.drawn = { matrix: camera.matrix, milliseconds: performance.now() - began };
    canvas.style.transform = '';
    canvas.ariaBusy = 'false';
    canvas.dataset.matrix = String(camera.matrix);
  };

  stop(): void {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.rest);
  }

  move(change: (camera: Camera) => void): void {
    this.isFitted = false;
    this.canvas.ariaBusy = 'true';
    change(this.camera);
    this.stop();
    if (this.drawn.milliseconds < SLOW_MS) return void (this.frame = requestAnimationFrame(this.draw));
    this.canvas.style.transform = String(this.camera.matrix.multiply(this.drawn.matrix.inverse()));
    this.rest = setTimeout(this.draw, REST_MS);
  }

  zoom = (factor: number, about?: Spot) => this.move((camera) => camera.zoom(factor, about));

  fit = () => {
    this.isFitted = true;
    this.draw();
  };
}

export const pixelOf = ({ clientX, clientY, currentTarget }: MouseEvent): Spot => {
  const { left, top } = (currentTarget as Element).getBoundingClientRect();
  return [clientX - left, clientY - top];
};

/** One pointer drags or clicks, and two pinch. */
function gesturesFor(easel: Easel) {
  const pointers = new Map<number, Spot>();
  let travelled = 0;
  return {
    onPointerDown(event: PointerEvent) {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      travelled = pointers.size ? Infinity : 0;
      pointers.set(event.pointerId, pixelOf(event));
    },
    onPointerMove(event: PointerEvent) {
      const [was, is] = [pointers.get(event.pointerId), pixelOf(event)];
      if (!was || (travelled += Math.hypot(is[0] - was[0], is[1] - was[1])) < SLIP) return;
      const other = [...pointers.values()].find((pixel) => pixel !== was);
      const away = ([x, y]: Spot) => Math.hypot(x - other![0], y - other![1]) || 1;
      pointers.set(event.pointerId, is);
      if (other) easel.zoom(away(is) / away(was), other);
      else easel.move((camera) => camera.pan(is[0] - was[0], is[1] - was[1]));
    },
    onPointerUp(event: PointerEvent) {
      if (pointers.delete(event.pointerId) && travelled < SLIP) easel.props.onPick?.(pixelOf(event), easel.camera);
    },
    onPointerCancel: (event: PointerEvent) => pointers.delete(event.pointerId),
    onWheel(event: WheelEvent) {
      event.preventDefault();
      easel.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.0015)), pixelOf(event));
    },
  };
}

export function Board(props: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const easel = useMemo(() => new Easel(), []);
  const gestures = useMemo(() => gesturesFor(easel), []);
  easel.props = props;

  useLayoutEffect(() => {
    const observer = new ResizeObserver(easel.draw);
    observer.observe((easel.canvas = canvas.current!));
    return () => {
      observer.disconnect();
      easel.stop();
    };
  }, []);
  useLayoutEffect(() => void (easel.isFitted = true), [props.subject]);
  useLayoutEffect(() => {
    const { camera, isFitted } = easel;
    const at = props.focus as [number, number, number];
    if (at && !isFitted && !camera.sight()({ min: at, max: at })) camera.centre(at);
  }, [String(props.focus)]);
  useLayoutEffect(easel.draw, [props.draw, props.subject]);

  const pan = (across: number, down: number) => () => easel.move((camera) => camera.pan(across * 80, down * 80));
  useKeys({
    f: easel.fit,
    '+': () => easel.zoom(1.4),
    '=': () => easel.zoom(1.4),
    '-': () => easel.zoom(1 / 1.4),
    w: pan(0, 1),
    a: pan(1, 0),
    s: pan(0, -1),
    d: pan(-1, 0),
  });

  return (
    <div class="board">
      <div class="surface" {...gestures}>
        <canvas ref={canvas} role="img" aria-label={props.label} />
        {props.over}
      </div>
      <Zoom zoom={easel.zoom} fit={easel.fit} />
      {props.children}
    </div>
  );
}
