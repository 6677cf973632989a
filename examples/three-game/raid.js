// The rules. Only what the culling keeps awake is thought about, and the respawner keeps robots coming.
import { createCulling, createRespawner, Inventory } from 'levelwright/runtime';

export const PULSE = { reach: 3.5, seconds: 0.5 };
const SPEED = { player: 6, robot: 2.2 };
const [SIGHT, TOUCH] = [9, 1.2];

export class Raid {
  health = 100;
  sincePulse = PULSE.seconds;
  destroyed = 0;
  respawned = 0;

  constructor(bundle, level, bunker) {
    this.bunker = bunker;
    this.culling = createCulling(bundle, level, { depth: 2 });
    this.inventory = new Inventory(level);
    this.feet = bunker.toScene(level.start);
    this.goal = bunker.toScene(level.goal);
    // More robots come only to a level that has one to copy.
    this.robot = bunker.actors.get(level.actors.find(({ actor }) => actor === 'robot')?.id);
    this.respawner = this.robot && createRespawner(this.culling, { actors: 'robot', cap: 8 });
  }

  get won() {
    return this.feet.distanceTo(this.goal) < TOUCH;
  }

  update(seconds, heading, fires) {
    this.feet = this.bunker.walk(this.feet, heading.clone().setLength(SPEED.player * seconds));
    this.health = Math.min(100, this.health + 3 * seconds);
    this.sincePulse = fires && this.sincePulse >= PULSE.seconds ? 0 : this.sincePulse + seconds;

    const change = this.culling.update(this.bunker.toLevel(this.feet));
    const { spawned = [], despawned = [] } = this.respawner?.update(change) ?? {};
    for (const actor of spawned) this.addRobot(actor);
    for (const id of despawned) this.forget(id);
    for (const id of this.culling.awake().actors) this.act(this.culling.actor(id), seconds);
    for (const gate of this.bunker.gates) this.tryGate(gate);
  }

  /** A key that is `usedUp` is spent on the gate that the player walks up to. Any other opens its gates at once. */
  tryGate(gate) {
    const { bunker, inventory } = this;
    if (bunker.gapTo(gate, this.feet) < TOUCH && inventory.canOpen(gate)) inventory.open(gate);
    if (inventory.isOpen(gate)) bunker.open(gate);
  }

  act({ id, actor, opens }, seconds) {
    const node = this.bunker.actors.get(id);
    const toPlayer = this.feet.clone().sub(node.position);
    if (opens && toPlayer.length() < TOUCH) {
      this.inventory.take(opens);
      this.remove(id);
    }
    if (actor !== 'robot' || toPlayer.length() > SIGHT || Math.abs(toPlayer.y) > 2) return;
    if (this.sincePulse === 0 && toPlayer.length() < PULSE.reach) {
      this.destroyed++;
      this.remove(id);
    } else if (toPlayer.length() < TOUCH) {
      this.health -= 30 * seconds;
    } else {
      node.rotation.set(0, Math.atan2(-toPlayer.z, toPlayer.x), 0);
      node.position.copy(this.bunker.walk(node.position, toPlayer.setLength(SPEED.robot * seconds)));
      this.culling.moveActor(id, this.bunker.toLevel(node.position));
    }
  }

  addRobot({ id, at }) {
    const node = this.robot.clone();
    node.position.copy(this.bunker.toScene(at));
    this.bunker.root.add(node);
    this.bunker.actors.set(id, node);
    this.respawned++;
  }

  remove(id) {
    this.culling.removeActor(id);
    this.forget(id);
  }

  forget(id) {
    this.bunker.actors.get(id).removeFromParent();
    this.bunker.actors.delete(id);
  }
}
