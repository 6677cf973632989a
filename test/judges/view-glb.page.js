// The half of view-glb.js that runs in the browser.
import * as three from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const renderer = new three.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
const vector = (values) => new three.Vector3(...values);

function cameraFor(bounds, { from, at, direction = [0.35, 1, 0.75], zoom = 1, fov = from ? 65 : 30, width, height }) {
  const reach = bounds.getSize(new three.Vector3()).length() || 1;
  const target = at ? vector(at) : bounds.getCenter(new three.Vector3());
  const camera = new three.PerspectiveCamera(fov, width / height);
  camera.position.copy(from ? vector(from) : vector(direction).normalize().add(target));
  camera.lookAt(target);
  if (!from) {
    // Back off until every corner is in the picture.
    const slope = Math.tan((fov * Math.PI) / 360) * zoom;
    const inverse = camera.quaternion.clone().invert();
    const needs = Array.from({ length: 8 }, (_, n) => {
      const corner = vector(['x', 'y', 'z'].map((axis, bit) => bounds[n & (1 << bit) ? 'max' : 'min'][axis]));
      const { x, y, z } = corner.sub(target).applyQuaternion(inverse);
      return z / zoom + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope;
    });
    camera.translateZ(Math.max(...needs) - 1);
  }
  const away = camera.position.distanceTo(target);
  Object.assign(camera, { near: from ? Math.max(0.05, reach / 5000) : away / 20, far: away + reach * 2 });
  camera.updateProjectionMatrix();
  return { camera, target, reach };
}

function addDaylight(scene, { target, reach }, { ambient = 1.1, sun = 2, shadows = false }) {
  const light = new three.DirectionalLight(0xfff4e0, sun);
  light.position.copy(vector([-0.45, 0.8, 0.55]).multiplyScalar(reach).add(target));
  light.target.position.copy(target);
  light.castShadow = renderer.shadowMap.enabled = shadows;
  light.shadow.mapSize.set(4096, 4096);
  light.shadow.normalBias = reach / 2000;
  Object.assign(light.shadow.camera, {
    left: -reach / 2,
    right: reach / 2,
    top: reach / 2,
    bottom: -reach / 2,
    far: reach * 3,
  });
  scene.add(light, light.target, new three.HemisphereLight(0xdfe8ff, 0x60584c, ambient));
}

globalThis.renderGlb = async (base64, given) => {
  const options = { width: 1200, height: 800, background: '#1b1e24', lights: 24, exposure: 1, ...given };
  const { scene: model } = await new GLTFLoader().parseAsync(Uint8Array.fromBase64(base64).buffer, '');
  const scene = new three.Scene().add(model);
  scene.background = new three.Color(options.background);
  if (options.fog) scene.fog = new three.Fog(options.background, ...options.fog);
  const bounds = new three.Box3().setFromObject(model, true);
  const framing = cameraFor(bounds, options);

  const lights = [];
  model.traverse((node) => {
    node.castShadow = node.receiveShadow = node.isMesh === true;
    if (options.hide && new RegExp(options.hide).test(node.name)) node.visible = false;
    if (node.isLight) lights.push(node);
  });
  const away = (light) => light.getWorldPosition(new three.Vector3()).distanceTo(framing.target);
  for (const light of lights.sort((a, b) => away(a) - away(b)).slice(options.lights)) light.visible = false;
  addDaylight(scene, framing, options);

  renderer.toneMapping = three.NeutralToneMapping;
  renderer.toneMappingExposure = options.exposure;
  renderer.setSize(options.width, options.height);
  renderer.render(scene, framing.camera);
  const { triangles, calls } = renderer.info.render;
  return {
    png: renderer.domElement.toDataURL(),
    triangles,
    calls,
    bounds: { min: bounds.min.toArray(), max: bounds.max.toArray() },
  };
};
