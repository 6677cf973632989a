// A platformer's hero in Rapier, and a pilot who steers it along a route. It has the abilities of a recipe's `player`
// and no others: it runs, jumps from walkable ground, cuts a jump short, steers in the air and climbs ladders.
// Given the keys, it also jumps in the air, dashes and swims.
import RAPIER from '@dimforge/rapier2d-compat';

await RAPIER.init();

const [GRAVITY, TICK, SKIN, DASH_PACE] = [30, 1 / 120, 0.01, 24];

/** The route stands on whole bands, so up to this much above the true ground. */
const ABOVE = 0.3;
const NEAR = 0.03;

const clamp = (value, most) => Math.max(-most, Math.min(most, value));
const overlaps = ({ x: left, y: top, width, height }, x0, y0, x1, y1) =>
  x1 > left && x0 < left + width && y1 > top && y0 < top + height;

export const HURT = 'it touched a hazard';

/** y runs down, as in the level. `x` and `y` are the middle of the feet. */
export class Hero {
  constructor(player, shapes, [x, y]) {
    Object.assign(this, { player, shapes, x, y: y - 2 * SKIN, fallSpeed: 0, onLadder: false, platforms: new Map() });
    this.leap = Math.sqrt(2 * GRAVITY * player.jump.up);
    this.run = player.jump.across / ((2 * this.leap) / GRAVITY);
    const world = (this.world = new RAPIER.World({ x: 0, y: 0 }));
    const line = (points) => world.createCollider(RAPIER.ColliderDesc.polyline(new Float32Array(points.flat())));
    for (const ring of [...shapes.rock, ...shapes.outlines]) line([...ring, ring[0]]);
    shapes.walls.forEach(line);
    this.locks = new Map(shapes.doors.flatMap(({ lock, segment }) => (lock ? [[line(segment).handle, lock]] : [])));
    this.keys = new Set();
    for (const { x: left, y: top, width } of shapes.platforms)
      this.platforms.set(
        line([
          [left, top],
          [left + width, top],
        ]).handle,
        top,
      );
    this.box = world.createCollider(RAPIER.ColliderDesc.cuboid(player.radius - SKIN, player.height / 2 - SKIN));
    world.step();
    const controller = (this.controller = world.createCharacterController(SKIN));
    controller.setUp({ x: 0, y: -1 });
    controller.setMaxSlopeClimbAngle((player.slope * Math.PI) / 180);
    controller.setMinSlopeSlideAngle((player.slope * Math.PI) / 180);
    controller.enableAutostep(player.step, 0.05, false);
  }

  get centre() {
    return { x: this.x, y: this.y - this.player.height / 2 };
  }

  /** A platform holds only feet that are above it, and a locked door only who has not got its key. */
  blocks = ({ handle }) =>
    this.platforms.has(handle)
      ? !this.onLadder && this.y <= this.platforms.get(handle) + 4 * SKIN
      : !this.keys.has(this.locks.get(handle));

  get isStanding() {
    const hit = this.world.castShape(this.centre, 0, { x: 0, y: 1 }, this.box.shape, 0, 5 * SKIN, true, undefined, undefined, this.box, undefined, this.blocks); // prettier-ignore
    return (
      hit !== null &&
      this.fallSpeed >= 0 &&
      Math.abs(hit.normal1.y) >= Math.cos((this.player.slope * Math.PI) / 180) - 0.01
    );
  }

  get isAtLadder() {
    return [...this.shapes.ladders, ...(this.player.swims ? this.shapes.water : [])].some((ladder) =>
      overlaps(ladder, this.x - NEAR, this.y - 0.1, this.x + NEAR, this.y + 0.1),
    );
  }

  jump() {
    if (!this.isStanding && !this.onLadder) throw new Error('there is nothing to jump from');
    [this.fallSpeed, this.onLadder] = [-this.leap, false];
  }

  jumpInAir() {
    if (!(this.airJumps-- > 0)) throw new Error('it has no jump left');
    [this.fallSpeed, this.onLadder] = [-this.leap, false];
  }

  /** Level, towards `x`, for as far as a dash goes. */
  dash(x) {
    if (!this.hasDash) throw new Error('it has no dash left');
    const to = this.x + clamp(x - this.x, this.player.dash);
    for (let ticks = Math.ceil(Math.abs(to - this.x) / (DASH_PACE * TICK)); ticks > 0; ticks--)
      this.move(clamp(to - this.x, DASH_PACE * TICK), 0);
    [this.fallSpeed, this.onLadder, this.hasDash] = [0, false, false];
  }

  move(x, y) {
    this.box.setTranslation(this.centre);
    this.controller.computeColliderMovement(this.box, { x, y }, undefined, undefined, this.blocks);
    const moved = this.controller.computedMovement();
    this.x += moved.x;
    this.y += moved.y;
    const { radius, height, swims } = this.player;
    const touches = (hazard) =>
      overlaps(hazard, this.x - radius + SKIN, this.y - height, this.x + radius - SKIN, this.y - SKIN);
    if (this.shapes.hazards.some(touches) || (!swims && this.shapes.water.some(touches))) throw new Error(HURT);
    return moved;
  }

  /** One tick of running towards `x`, and on a ladder of climbing towards `y`. */
  tick(x, y = this.y) {
    this.onLadder &&= this.isAtLadder;
    const wasStanding = this.isStanding;
    const down = this.onLadder ? clamp(y - this.y, 3 * TICK) : (this.fallSpeed + (GRAVITY * TICK) / 2) * TICK;
    if (wasStanding || this.onLadder) [this.airJumps, this.hasDash] = [this.player.airJumps, this.player.dash > 0];
    const moved = this.move(clamp(x - this.x, this.run * TICK), down);
    const isBumped = down < 0 && moved.y > down / 4;
    this.fallSpeed = this.onLadder || isBumped || wasStanding ? 0 : this.fallSpeed + GRAVITY * TICK;
  }

  /** Ticks until `isDone`, for at most 20 seconds. */
  until(isDone, act) {
    for (let ticks = 0; !isDone(); ticks++) {
      if (ticks > 20 / TICK) throw new Error('it got stuck');
      act();
    }
  }
}

const isAt = (hero, [x, y]) => Math.abs(hero.x - x) < NEAR && hero.y > y - ABOVE && hero.y < y + ABOVE + NEAR;

/** Comes to rest at a point, on the ground or on a ladder. */
function settle(hero, point, steer = () => point[0]) {
  const rests = () => {
    hero.onLadder ||= !hero.isStanding && hero.isAtLadder && hero.y > point[1] - 0.15;
    return isAt(hero, point) && (hero.isStanding || hero.onLadder);
  };
  hero.until(rests, () => hero.tick(steer(), point[1]));
}

function walk(hero, points) {
  hero.onLadder = false;
  for (const [x] of points) hero.until(() => Math.abs(hero.x - x) < NEAR, () => hero.tick(x)); // prettier-ignore
  settle(hero, points.at(-1));
}

function climb(hero, points) {
  for (const [x, y] of points) {
    hero.onLadder = hero.isAtLadder;
    hero.until(() => Math.abs(hero.x - x) < NEAR && (Math.abs(hero.y - y) < NEAR || (hero.isStanding && isAt(hero, [x, y]))), () => hero.tick(x, y)); // prettier-ignore
  }
  // Its feet must be clear of the floor that it steps onto.
  hero.move(0, Math.min(0, points.at(-1)[1] - 2 * SKIN - hero.y));
}

/** A flight that `goesOn` ends in the air, where the next move begins. */
function fly(hero, points, move, goesOn) {
  const apex = Math.min(...points.map(([, y]) => y));
  const turn = points.findIndex(([, y]) => y === apex);
  const [rising, falling] = [points.slice(0, turn + 1), points.slice(turn)];
  if (move !== 'fall') {
    if (move === 'jump') hero.jump();
    else hero.jumpInAir();
    hero.until(() => hero.fallSpeed >= 0 || hero.y < apex - 0.05, () => hero.tick((rising.find(([, y]) => y < hero.y) ?? rising.at(-1))[0])); // prettier-ignore
    hero.fallSpeed = Math.max(0, hero.fallSpeed);
  }
  hero.onLadder = false;
  const takeOff = points[0];
  const steer = () => {
    const ahead = falling.findIndex(([, y]) => y > hero.y + 0.05);
    const [x] = falling.at(ahead < 0 ? -1 : ahead);
    // To fall off an edge, go on until the ground ends.
    return move === 'fall' && hero.isStanding && ahead > 0
      ? hero.x + Math.sign(x - takeOff[0] || points.at(-1)[0] - x)
      : x;
  };
  if (!goesOn) return settle(hero, points.at(-1), steer);
  hero.until(
    () => hero.y + hero.fallSpeed * TICK > points.at(-1)[1] - 0.05,
    () => hero.tick(steer()),
  );
}

/** Takes a hero along a route. Gives where it ended, or throws with the step at which it could not follow. */
export function follow(player, shapes, route, abilities = {}) {
  const hero = new Hero(player, shapes, route[0].points[0]);
  try {
    for (const [i, { move, points, key, gives }] of route.entries()) {
      try {
        const goesOn = ['air-jump', 'dash'].includes(route[i + 1]?.move);
        if (move === 'dash') hero.dash(points.at(-1)[0]);
        else ({ walk, climb, swim: climb, jump: fly, fall: fly, 'air-jump': fly })[move](hero, points, move, goesOn);
        if (gives) hero.player = { ...hero.player, ...abilities[gives] };
        if (key) hero.keys.add(key);
      } catch ({ message }) {
        throw new Error(`${message} at ${hero.x.toFixed(2)},${hero.y.toFixed(2)} on the ${move} ${points.map((point) => point.slice(0, 2).map((value) => value.toFixed(2))).join(' ')}`); // prettier-ignore
      }
    }
    return [hero.x, hero.y];
  } finally {
    hero.world.free();
  }
}
