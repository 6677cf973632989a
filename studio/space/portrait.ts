// Meshes seen from straight above, to stand in for the art of a small level.
import type { Level } from 'levelwright';
import { DirectionalLight, HemisphereLight, NeutralToneMapping, OrthographicCamera, Scene, WebGLRenderer } from 'three';
import type { Art } from '../work/tasks.ts';
import { Model } from './model.ts';

const SIDE = 512;

let renderer: WebGLRenderer | undefined;

export async function portraitOf({ size, unit }: Level, glb: Uint8Array): Promise<Art> {
  const model = await Model.of(glb);
  const [across, down] = size.map((side) => side * unit);
  const [top, bottom] = [model.bounds.max.y + 1, model.bounds.min.y - 1];
  const camera = new OrthographicCamera(0, across, 0, -down, 0, top - bottom);
  camera.position.y = top;
  camera.rotation.x = -Math.PI / 2;
  const sun = new DirectionalLight('#fff4e0', 2.4);
  sun.position.set(-0.6, 0.7, -0.4);

  renderer ??= Object.assign(new WebGLRenderer({ canvas: new OffscreenCanvas(1, 1), alpha: true, antialias: true }), {
    toneMapping: NeutralToneMapping,
  });
  const scale = SIDE / Math.max(across, down);
  renderer.setSize(Math.ceil(across * scale), Math.ceil(down * scale), false);
  renderer.render(new Scene().add(model.root, sun, new HemisphereLight('#e4ecff', '#6b6358', 1.4)), camera);
  const image = (renderer.domElement as unknown as OffscreenCanvas).transferToImageBitmap();
  model.dispose();
  return { image, isometric: false };
}
