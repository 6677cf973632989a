// Plays the studio's game with the keys that a player has.
import { composeNav, findPath } from '../../src/index.ts';
import { TICK } from '../../studio/play/body.ts';

export const IDLE = { x: 0, y: 0, jumps: false, hurries: false };

/** Ticks until `isDone` or the game's end. False if that takes more than so many seconds of the game. */
export function until(game, isDone, intentNow, seconds = 20) {
  for (let ticks = 0; !isDone() && !game.ending; ticks++) {
    if (ticks * TICK > seconds) return false;
    game.advance(TICK, { ...IDLE, ...intentNow() });
  }
  return true;
}

const toward = (gap, within = 0.05) => (Math.abs(gap) < within ? 0 : Math.sign(gap));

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

/** Follows one step of `findRoute`. */
export function follow(game, { move, points }) {
  const { body } = game;
  const steer = (x) => toward(x - body.at[0]);
  const [endX, endY] = points.at(-1);
  const isAt = ([x, y], slack) => !steer(x) && Math.abs(body.at[1] - y) < slack;
  if (move === 'walk')
    return (
      points.every(([x]) =>
        until(
          game,
          () => !steer(x),
          () => ({ x: steer(x) }),
        ),
      ) &&
      until(
        game,
        () => body.isStanding,
        () => ({ x: steer(endX) }),
      )
    );
  if (move === 'climb')
    return points.every(([x, y]) =>
      until(
        game,
        () => isAt([x, y], body.isStanding ? 0.35 : 0.06),
        () => ({ x: steer(x), y: toward(y - body.at[1], 0.03) }),
      ),
    );

  const apex = Math.min(...points.map(([, y]) => y));
  const turn = points.findIndex(([, y]) => y === apex);
  const [rising, falling] = [points.slice(0, turn + 1), points.slice(turn)];
  if (move === 'jump') {
    let [ticks, before] = [0, Infinity];
    const hasPeaked = () => (ticks++ > 2 && body.at[1] >= before) || (before = body.at[1]) < apex - 0.1;
    until(game, hasPeaked, () => ({
      jumps: true,
      x: steer((rising.find(([, y]) => y < body.at[1]) ?? rising.at(-1))[0]),
    }));
  }
  let isHolding = false;
  return until(
    game,
    () => isAt([endX, endY], 0.4) && (body.isStanding || (isHolding && body.isClimbing)),
    () => {
      const ahead = falling.findIndex(([, y]) => y > body.at[1] + 0.05);
      const [x] = falling.at(ahead);
      const isStranded = body.isStanding && body.at[1] < endY - 0.4;
      isHolding = !body.isStanding && body.at[1] > endY - 0.15;
      return {
        x: isStranded ? Math.sign(x - points[0][0] || endX - x) : steer(x),
        y: isHolding ? -1 : Number(isStranded && game.scene.plan.player.drops),
      };
    },
  );
}
