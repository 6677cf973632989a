// The renderer, its camera and its light. Marks are drawn over it on a flat canvas.
import type { Level } from 'levelwright';
import {
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  NeutralToneMapping,
  PerspectiveCamera,
  PointLight,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three';
import { penFor, type Projector, type Spot } from '../map/camera.ts';
import { drawMarks, type Mark } from '../map/canvas.ts';
import { type Model, toWorld } from './model.ts';

/** Each lamp costs every pixel, so only the nearest shine. */
const LAMPS = 6;

export class Stage {
  readonly camera = new PerspectiveCamera(40);
  readonly world = new Scene();
  readonly renderer: WebGLRenderer;
  private readonly overlay: HTMLCanvasElement;
  private readonly sky = new HemisphereLight('#e4ecff', '#6b6358');
  private readonly sun = new DirectionalLight('#fff4e0');
  private readonly lamps = Array.from({ length: LAMPS }, () => new PointLight());

  constructor(canvas: HTMLCanvasElement, overlay: HTMLCanvasElement) {
    this.overlay = overlay;
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.toneMapping = NeutralToneMapping;
    this.sun.position.set(-0.45, 0.8, 0.55);
    this.world.add(this.sky, this.sun, ...this.lamps);
  }

  /** Plain daylight; or, given where the player is, the level's own lamps. Haze hides what lies beyond `sight`. */
  light(level: Level, background: string, player?: Spot, sight?: number): void {
    const away = ({ at }: { at: Spot }) => Math.hypot(...at.map((value, axis) => value - player![axis]));
    const lit = player
      ? (level.lights ?? []).filter(({ type }) => type !== 'directional').sort((a, b) => away(a) - away(b))
      : [];
    [this.sky.intensity, this.sun.intensity] = lit.length ? [1, 0.9] : [1.3, 2];
    this.lamps.forEach((lamp, index) => {
      lamp.visible = index < lit.length;
      if (!lamp.visible) return;
      const { at, color, intensity, range = 0 } = lit[index];
      lamp.position.copy(toWorld(level, at));
      Object.assign(lamp, { intensity, distance: range * level.unit }).color.set(color);
    });
    this.world.background = new Color(background);
    this.world.fog = sight ? new Fog(background, sight * 0.3, sight) : null;
  }

  projector(level: Level): Projector {
    const { clientWidth, clientHeight } = this.overlay;
    return (point) => {
      const { x, y, z } = toWorld(level, point).project(this.camera);
      return Math.abs(z) > 1 ? undefined : [((x + 1) * clientWidth) / 2, ((1 - y) * clientHeight) / 2];
    };
  }

  rayAt([x, y]: Spot): Raycaster {
    const raycaster = new Raycaster();
    raycaster.setFromCamera(
      new Vector2((2 * x) / this.overlay.clientWidth - 1, 1 - (2 * y) / this.overlay.clientHeight),
      this.camera,
    );
    return raycaster;
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.overlay;
    if (!this.renderer.getSize(new Vector2()).equals(new Vector2(width, height)))
      this.renderer.setDrawingBufferSize(width, height, Math.min(2, devicePixelRatio));
    this.camera.aspect = width / height;
  }

  /** Puts the camera where it sees all of a model, and gives the point that it looks at. */
  frame(model: Model, { view }: Level): Vector3 {
    const { camera } = this;
    const target = model.bounds.getCenter(new Vector3());
    this.resize();
    camera.fov = 40;
    camera.position
      .copy(view === 'side' ? new Vector3(0.08, 0.12, 1) : new Vector3(0.25, 1.05, 0.8))
      .normalize()
      .add(target);
    camera.lookAt(target);
    const [slope, inverse] = [Math.tan((camera.fov * Math.PI) / 360) * 0.9, camera.quaternion.clone().invert()];
    const needed = model.corners().reduce((most, corner) => {
      const { x, y, z } = corner.sub(target).applyQuaternion(inverse);
      return Math.max(most, z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope);
    }, 1);
    camera.translateZ(needed - 1);
    return target;
  }

  /** `away` is the distance to what is being looked at. */
  draw(model: Model, level: Level, marks: Mark[], away: number): void {
    this.resize();
    Object.assign(this.camera, {
      near: away / 40,
      far: away + 2 * model.bounds.getSize(new Vector3()).length(),
    }).updateProjectionMatrix();
    this.renderer.render(this.world, this.camera);
    drawMarks(penFor(this.overlay), marks, this.projector(level), 6.5, away < 500 * level.unit);
    const { triangles, calls } = this.renderer.info.render;
    Object.assign(this.overlay.dataset, { triangles, calls });
  }

  dispose(): void {
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}
