// A level as a three.js scene: what is shown, what is lit, and where one can walk.
import { isInPlay } from 'levelwright';
import { writeLevel } from 'levelwright/formats';
import { Box3, Mesh, MeshStandardMaterial, OctahedronGeometry, PointLight, Raycaster, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const [RADIUS, KNEE, HEAD] = [0.4, 0.55, 2.5];
/** The longest stride, in metres. A longer one would look so far ahead that stairs seemed a wall. */
const STRIDE = 0.1;
const DOWN = new Vector3(0, -1, 0);
/** A fixed number, since three.js compiles its shaders again whenever the number of lights changes. */
const LAMPS = 8;

export async function loadBunker(bundle, level, files) {
  const [glb] = await writeLevel('glb', bundle, level, { files });
  const { scene } = await new GLTFLoader().parseAsync(glb.content.slice().buffer, '');
  return new Bunker(level, scene);
}

/** Stands for an actor that the recipe gives no mesh. */
function plainFigure({ opens }) {
  const look = new MeshStandardMaterial({ emissive: opens ? '#ffc83c' : '#c040c0' });
  return new Mesh(new OctahedronGeometry(0.4).translate(0, 0.9, 0), look);
}

class Bunker {
  pieces = [];
  actors = new Map();
  lights = [];
  bars = [];
  ray = new Raycaster();
  lamps = Array.from({ length: LAMPS }, () => new PointLight());

  constructor(level, root) {
    this.level = level;
    this.root = root;
    root.updateMatrixWorld();
    root.traverse((node) => {
      const { kind, index, id, name } = node.userData;
      if (kind === 'piece') this.pieces[index] = { node, box: new Box3().setFromObject(node) };
      if (kind === 'actor') this.actors.set(id, node);
      if (name === 'locked') this.bars.push(node);
      if (node.isLight) this.lights.push({ light: node, at: node.getWorldPosition(new Vector3()) });
      if (node.isLight) node.visible = false;
    });
    for (const actor of level.actors.filter(isInPlay)) {
      const node = this.actors.get(actor.id);
      if (!node.getObjectByProperty('isMesh', true)) node.add(plainFigure(actor));
    }
    this.gates = level.links.filter(({ lock }) => lock);
    root.add(...this.lamps);
  }

  /** The level has y south and z up, in cells; glTF has y up and z south, in metres. */
  toScene([x, y, z]) {
    return new Vector3(x, z, y).multiplyScalar(this.level.unit);
  }

  toLevel({ x, y, z }) {
    return [x, z, y].map((metres) => metres / this.level.unit);
  }

  open(gate) {
    this.gates = this.gates.filter((each) => each !== gate);
    for (const bars of this.bars) {
      if (this.toScene(gate.at).distanceTo(bars.getWorldPosition(new Vector3())) < 1) bars.removeFromParent();
    }
  }

  /** From the edge of a gate, in metres. */
  gapTo({ at, width }, feet) {
    return this.toScene(at).distanceTo(feet) - (width * this.level.unit) / 2;
  }

  /** Shows what is awake, but for the storey above, which would hide the player. */
  show(culling, feet) {
    const isShown = (index) => culling.isAwake(index) && this.pieces[index].box.min.y < feet.y + HEAD;
    this.pieces.forEach(({ node }, index) => (node.visible = isShown(index)));
    for (const [id, node] of this.actors) node.visible = isShown(culling.actor(id).in);
    const nearest = this.lights
      .filter(({ light }) => isShown(light.userData.in))
      .sort((a, b) => a.at.distanceTo(feet) - b.at.distanceTo(feet));
    this.lamps.forEach((lamp, rank) => {
      const { light, at } = nearest[rank] ?? {};
      lamp.intensity = light?.intensity ?? 0;
      if (!light) return;
      lamp.position.copy(at);
      lamp.color.copy(light.color);
      lamp.distance = light.distance;
    });
  }

  hit(from, direction, far) {
    this.ray.set(from, direction);
    this.ray.far = far;
    const near = this.pieces.filter(({ box }) => box.distanceToPoint(from) <= far).map(({ node }) => node);
    return this.ray.intersectObjects(near)[0];
  }

  /** Where feet end up, or nothing if a wall, a locked gate or a drop is in the way. */
  stride(feet, x, z) {
    const [knee, move] = [feet.clone().setY(feet.y + KNEE), new Vector3(x, 0, z)];
    if (!move.length() || this.hit(knee, move.clone().normalize(), move.length() + RADIUS)) return undefined;
    const to = this.hit(knee.add(move), DOWN, 2 * KNEE)?.point;
    return to && !this.gates.some((gate) => this.gapTo(gate, to) < RADIUS) ? to : undefined;
  }

  /** Goes in short strides, however long the frame, and slides along what is in the way. */
  walk(feet, move) {
    const strides = Math.ceil(move.length() / STRIDE);
    const { x, z } = move.clone().divideScalar(strides);
    for (let taken = 0; taken < strides; taken++) {
      const to = this.stride(feet, x, z) ?? (x && z ? (this.stride(feet, x, 0) ?? this.stride(feet, 0, z)) : undefined);
      if (!to) break;
      feet = to;
    }
    return feet;
  }
}
