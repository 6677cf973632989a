// The rules: the hero takes a step, then the monsters do. Nothing here knows of Phaser.
import { composeNav, distanceField, findPath, navCellAt, navCentreOf, pieceAt, setDoor, stepToward } from 'levelwright';
import { Inventory } from 'levelwright/runtime';

export const FULL_HEALTH = 10;
const MONSTERS = new Map(Object.entries({ bat: 1, slime: 1, skeleton: 1, ghost: 1, cultist: 2, lich: 4 }));
/** In steps. */
const HEARING = 7;
/** In the nav grid's order: east, south, west, north. */
const SIDES = ['1,0', '0,1', '-1,0', '0,-1'];

export class Crawl {
  health = FULL_HEALTH;
  gold = 0;
  turn = 0;
  visited = new Set();

  constructor(bundle, level) {
    this.bundle = bundle;
    this.level = level;
    this.grid = composeNav(bundle, level);
    this.inventory = new Inventory(level);
    const centred = (at) => navCentreOf(this.grid, navCellAt(this.grid, at));
    this.hero = centred(level.start);
    // What was drawn in a room is already among its art.
    this.actors = level.actors
      .filter(({ source }) => source !== 'drawn')
      .map((actor) => ({ ...actor, at: centred(actor.at), health: MONSTERS.get(actor.actor) }));
  }

  get won() {
    return this.sameCell(this.hero, this.level.goal);
  }

  get monsters() {
    return this.actors.filter(({ health }) => health > 0);
  }

  sameCell(a, b) {
    return navCellAt(this.grid, a) === navCellAt(this.grid, b);
  }

  monsterAt(point) {
    return this.monsters.find(({ at }) => this.sameCell(at, point));
  }

  step([x, y]) {
    const to = [this.hero[0] + x, this.hero[1] + y, 0];
    this.unlock([x, y]);
    if (!findPath(this.grid, this.hero, to, { limit: 1 })) return;
    const monster = this.monsterAt(to);
    if (monster) monster.gone = --monster.health === 0;
    else this.enter(to);
    this.actors = this.actors.filter(({ gone }) => !gone);
    this.moveMonsters();
  }

  enter(point) {
    this.hero = point;
    const room = pieceAt(this.bundle, this.level, point);
    if (!this.visited.has(room)) this.health = Math.min(FULL_HEALTH, this.health + 2);
    this.visited.add(room);
    for (const thing of this.actors.filter(({ at }) => this.sameCell(at, point))) {
      thing.gone = true;
      if (thing.actor === 'potion') this.health = FULL_HEALTH;
      if (thing.actor === 'chest') this.gold += 25;
      if (thing.opens) this.inventory.pickUp(thing);
    }
  }

  /** Opens a locked door that the hero walks into, if they have its key. A key that is `usedUp` is spent on it. */
  unlock([x, y]) {
    const { grid, inventory } = this;
    const step = [navCellAt(grid, this.hero), SIDES.indexOf(`${[x, y]}`)].join();
    grid.doors.forEach(({ state, steps }, link) => {
      const gate = this.level.links[link];
      if (state !== 'locked' || !steps.some((each) => each.join() === step) || !inventory.canOpen(gate)) return;
      inventory.open(gate);
      setDoor(grid, link, 'open');
    });
  }

  /** They act on every second turn. One search serves them all. */
  moveMonsters() {
    if (this.turn++ % 2) return;
    const toHero = distanceField(this.grid, [this.hero], { limit: HEARING });
    for (const monster of this.monsters) {
      const next = stepToward(this.grid, toHero, monster.at);
      if (!next || this.monsterAt(next)) continue;
      if (this.sameCell(next, this.hero)) this.health--;
      else monster.at = next;
    }
  }
}
