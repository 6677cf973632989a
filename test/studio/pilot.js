// Plays the studio's game with the keys that a player has.
import FlatQueue from 'flatqueue';
import { composeNav, composeShapes, findPath, levelsOf } from '../../src/index.ts';
import { bodyFor, wishesFor } from '../../studio/play/bodies.ts';
import { TICK } from '../../studio/play/body.ts';
import { Game } from '../../studio/play/game.ts';

export const IDLE = { x: 0, y: 0, jumps: false, hurries: false };

/** Gives the player a body on the floor that they are on, as its view does. `surfacesOf` gives a scene's meshes. */
export async function embody(game, surfacesOf) {
  const { scene } = game;
  const { nav, shapes } = wishesFor(scene);
  const survey = {
    nav: nav && composeNav(scene.bundle, scene.level, { unlocked: 'all' }),
    shapes: shapes && composeShapes(scene.bundle, scene.level),
  };
  const surfaces = await surfacesOf?.(scene);
  game.body?.dispose?.();
  game.embody(await bodyFor(scene, survey, () => surfaces));
  return game;
}

export const gameOf = (bundle, level, surfacesOf) => embody(new Game(levelsOf(bundle, level)), surfacesOf);

/** Lets go of the key for acts, and presses it. */
export function act(game) {
  for (const acts of [false, true]) game.advance(0.1, { ...IDLE, acts });
}

/** Ticks until `isDone` or the game's end. False if that takes more than so many seconds of the game. */
export function until(game, isDone, intentNow, seconds = 20) {
  for (let ticks = 0; !isDone() && !game.ending; ticks++) {
    if (ticks * TICK > seconds) return false;
    game.advance(TICK, { ...IDLE, ...intentNow() });
  }
  return true;
}

export function walkAlong(game, points, within = 0.15) {
  const gapTo = (point) => [0, 1].map((axis) => point[axis] - game.body.at[axis]);
  return points.every((point) =>
    until(
      game,
      () => Math.hypot(...gapTo(point)) < within,
      () => {
        const [x, y] = gapTo(point);
        return { x: x / Math.hypot(x, y), y: y / Math.hypot(x, y) };
      },
      150,
    ),
  );
}

/** The points of a walk over the nav grid, with these locks open. */
export const wayTo = (bundle, level, from, to, unlocked = 'all') => {
  const grid = composeNav(bundle, level, { unlocked, blockers: false });
  return findPath(grid, from, to)?.points;
};

/** How long a person holds the keys as they are, at the least. */
const HOLD = Math.round(0.05 / TICK);

const PRESSES = [0, -1, 1].flatMap((y) =>
  [1, -1, 0].flatMap((x) => [false, true].map((jumps) => ({ ...IDLE, x, y, jumps }))),
);

/** Searches for presses of the keys that bring a jumper unhurt to rest at a point, and leaves it there. */
export function reaches(body, aim, most = 4000) {
  const gapOf = ({ at }) => Math.hypot(at[0] - aim[0], at[1] - aim[1]);
  const become = (state) => Object.assign(body, state, { at: [...state.at] });
  const [open, seen] = [new FlatQueue(), new Set()];
  open.push({ state: { ...body }, presses: 0 }, 0);
  for (let tried = 0; open.length && tried < most; tried++) {
    const { state, presses } = open.pop();
    if (gapOf(state) < 0.45 && (state.isStanding || state.isClimbing)) return Boolean(become(state));
    for (const intent of PRESSES) {
      become(state);
      for (let tick = 0; tick < HOLD && !body.isHurt; tick++) body.step(intent, []);
      const { at, fallSpeed, isClimbing, isHurt } = body;
      const key = [at[0] * 10, at[1] * 8, fallSpeed / 2, isClimbing, intent.jumps].map(Math.round).join();
      if (isHurt || seen.has(key)) continue;
      seen.add(key);
      open.push({ state: { ...body }, presses: presses + 1 }, gapOf(body) + presses / 8);
    }
  }
  return false;
}

/** The points of a step of `findRoute` at which a player can rest. */
export const stopsOf = ({ move, points }) =>
  (move === 'walk' ? points.filter((_, i) => i % 8 === 7) : []).concat([points.at(-1)]);
