// The camera, the player's figure and the pulse.
import * as three from 'three';
import { PULSE } from './raid.js';

const renderer = new three.WebGLRenderer({ antialias: true });
renderer.toneMapping = three.NeutralToneMapping;
document.body.prepend(renderer.domElement);

const camera = new three.PerspectiveCamera(45);
const EYE = new three.Vector3(0, 19, 7);

function fit() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', fit);
fit();

const part = (geometry, look, [x, y, z]) =>
  new three.Mesh(geometry.translate(x, y, z), new three.MeshStandardMaterial(look));
const player = new three.Group().add(
  part(new three.CapsuleGeometry(0.36, 0.6), { color: '#2f8fe0' }, [0, 0.66, 0]),
  part(new three.SphereGeometry(0.29), { color: '#f2f0e6' }, [0, 1.5, 0]),
  part(new three.BoxGeometry(0.4, 0.15, 0.2), { emissive: '#49e6ff' }, [0, 1.53, 0.22]),
  part(new three.BoxGeometry(0.5, 0.6, 0.26), { color: '#f0a030' }, [0, 0.95, -0.4]),
);
// Seen only where a wall hides the player.
const shadow = { emissive: '#2f8fe0', color: '#000000', depthFunc: three.GreaterDepth, depthWrite: false };
player.children.forEach((each) => (each.renderOrder = 2));
player.add(Object.assign(part(new three.CapsuleGeometry(0.36, 1), shadow, [0, 0.9, 0]), { renderOrder: 1 }));
const pulse = part(new three.RingGeometry(0.92, 1, 48).rotateX(-Math.PI / 2), { emissive: '#49e6ff' }, [0, 0.6, 0]);

const scene = new three.Scene().add(player.add(pulse), new three.HemisphereLight('#dfe8ff', '#60584c', 0.9));
scene.background = new three.Color('#0e0d14');
let shown;

function dispose({ geometry, material }) {
  geometry?.dispose();
  material?.map?.dispose();
  material?.dispose();
}

export function draw({ bunker, culling, feet, sincePulse }, heading) {
  if (shown !== bunker.root) {
    shown?.removeFromParent().traverse(dispose);
    scene.add((shown = bunker.root));
  }
  bunker.show(culling, feet);
  player.position.copy(feet);
  if (heading.length()) player.rotation.y = Math.atan2(heading.x, heading.z);
  const reach = PULSE.reach * (0.3 + (3 * sincePulse) / PULSE.seconds);
  pulse.scale.set(reach, 1, reach);
  pulse.visible = reach <= PULSE.reach;
  camera.position.copy(feet).add(EYE);
  camera.lookAt(feet);
  renderer.render(scene, camera);
}
