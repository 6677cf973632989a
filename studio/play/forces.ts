// A level's director, and the enemies that it has sent.
import { heightAt, type Vec } from 'levelwright';
import { createDirector, type Director, type DirectorReport, type GameEvent } from 'levelwright/runtime';
import type { Scene } from '../map/scene.ts';
import { distance } from './body.ts';

/** In metres: how fast an enemy comes, and how near. */
const [ENEMY_PACE, ENEMY_GAP] = [3.5, 5];

export class Forces {
  readonly director: Director;
  private readonly scene: Scene;
  /** Where each enemy is heading. */
  private readonly aims = new Map<string, Vec>();

  constructor(scene: Scene) {
    this.scene = scene;
    this.director = createDirector(scene.bundle, scene.level);
  }

  get sent() {
    return [...this.aims.keys()].flatMap((id) => this.director.living.get(id) ?? []);
  }

  send(event: GameEvent): void {
    this.hear(this.director.send(event));
  }

  pass(seconds: number, player: Vec): void {
    this.march(seconds, player);
    this.hear(this.director.tick(seconds, player));
  }

  private hear(reports: DirectorReport[]): void {
    for (const report of reports) {
      if (report.type === 'spawn') this.aims.set(report.id, report.to);
      if (report.type === 'despawn') this.aims.delete(report.id);
    }
  }

  /** Over open land, enemies walk straight on. Between walls they keep their places. */
  private march(seconds: number, player: Vec): void {
    const { level } = this.scene;
    for (const { id, at, cause } of level.terrain ? this.sent : []) {
      const aim = cause === 'patrol' ? this.aims.get(id)! : player;
      const share = Math.min(1, (ENEMY_PACE * seconds) / level.unit / distance(at, aim));
      const [x, y] = [0, 1].map((axis) => at[axis] + (aim[axis] - at[axis]) * share);
      if (distance(at, aim) * level.unit > ENEMY_GAP) this.director.move(id, [x, y, heightAt(level, x, y)]);
    }
  }
}
