import { type Actor, type Diagnostic, isInPlay } from 'levelwright';
import { diagram } from 'levelwright/formats';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Mark } from '../map/canvas.ts';
import { objectiveMark, SPAWNER } from '../map/overlays.ts';
import type { Scene } from '../map/scene.ts';
import { memo } from '../small.ts';
import type { Surfaces } from '../space/model.ts';
import { LANES, useJob } from '../work/use-job.ts';
import { bodyFor, wishesFor } from './bodies.ts';
import type { Body, Intent } from './body.ts';
import { isPickUp } from './floor.ts';
import type { Game } from './game.ts';
import { isOn } from './operation.ts';
import { currentGame, type Pressed, showPlayersFloor, takeKeys } from './session.ts';

/** From how many metres. */
const SPAWNERS_SEEN = 120;

/** The level without what playing changes, for a picture or meshes that can then stay as they are. */
export const backdropOf = memo((level: Scene['level']) => ({
  ...level,
  start: undefined,
  starts: undefined,
  links: level.links.map(({ lock: _, ...link }) => link),
  actors: level.actors.filter((actor) => !isPickUp(actor)),
}));

/** The game that is on, once the player has a body on this floor. A view in 3D brings the floor's `surfaces`. */
export function useGame(scene: Scene, surfaces = (): Surfaces => ({ solids: [], ladders: [] })) {
  const { bundle, level } = scene;
  const game = currentGame.value;
  const input = useMemo(() => ({ level, wishes: wishesFor(scene) }), [level]);
  const { result, faults } = useJob(LANES.survey, 'survey', bundle, input);
  const [ready, setReady] = useState<{ body?: Body; faults?: Diagnostic[] }>({});
  const isHere = game?.scene.level === level;
  useLayoutEffect(showPlayersFloor, [game, level]);
  useLayoutEffect(() => {
    if (!isHere || !result) return;
    let isWanted = true;
    const making = bodyFor(scene, result, surfaces);
    making
      .then((body) => {
        if (!isWanted) return;
        game.embody(body);
        setReady({ body });
      })
      .catch(({ message }) =>
        setReady({ faults: [{ kind: 'invalid', code: 'internal', message: `The game cannot start: ${message}` }] }),
      );
    return () => {
      isWanted = false;
      making.then(
        (body) => body.dispose?.(),
        () => {},
      );
    };
  }, [game, isHere, result]);
  return {
    game: isHere && game.isEmbodied && game.body === ready.body ? game : undefined,
    faults: faults ?? ready.faults,
  };
}

/** `heading` is the way that "up" leads, in radians clockwise from up the page. */
export function intentOf(pressed: Pressed, isSide: boolean, heading = 0): Intent {
  const x = pressed('KeyD', 'ArrowRight') - pressed('KeyA', 'ArrowLeft');
  const y = pressed('KeyS', 'ArrowDown') - pressed('KeyW', 'ArrowUp');
  const rest = {
    jumps: pressed('Space') > 0,
    hurries: pressed('ShiftLeft', 'ShiftRight') > 0,
    acts: pressed('KeyF') > 0,
    waits: pressed('KeyG') > 0,
  };
  if (isSide) return { x, y, ...rest };
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)].map((part) => part / (Math.hypot(x, y) || 1));
  return { x: x * cos - y * sin, y: x * sin + y * cos, ...rest };
}

/** Plays a game frame by frame. `steer` says what the keys mean, and `draw` shows what came of it. */
export function useFrames(
  game: Game | undefined,
  steer: (seconds: number, pressed: Pressed) => Intent,
  draw: () => void,
): void {
  const latest = useRef({ steer, draw });
  latest.current = { steer, draw };
  useLayoutEffect(() => {
    if (!game) return;
    let before: number | undefined;
    takeKeys();
    let frame = requestAnimationFrame(function next(now) {
      const seconds = (now - (before ?? now)) / 1000;
      before = now;
      game.advance(seconds, latest.current.steer(seconds, takeKeys()));
      if (!game.isEmbodied) return showPlayersFloor();
      frame = requestAnimationFrame(next);
      latest.current.draw();
    });
    return () => cancelAnimationFrame(frame);
  }, [game]);
}

/** All that the backdrop leaves out. `isPictured` says who it shows, or is shown in another way. */
export function liveMarks(game: Game, isPictured: (actor: Actor, hasArrived: boolean) => boolean): Mark[] {
  const { scene, floor, operation } = game;
  const { gates, keys, exits, gone, arrivals } = floor;
  const { level } = scene;
  const own = level.actors.filter(
    (actor) =>
      !isPickUp(actor) &&
      isInPlay(actor) &&
      actor.source !== 'portal' &&
      floor.shows(actor.id) &&
      !isPictured(actor, false),
  );
  const open = operation?.objectives.filter((each) => each.status === 'active' && isOn(floor, each)) ?? [];
  const standing = (level.spawners ?? []).filter(
    ({ id, at }) => !gone.has(id) && game.gapTo(at) * level.unit < SPAWNERS_SEEN,
  );
  return [
    ...gates.map((gate) => diagram.gateMark(scene, gate)!),
    ...exits.flatMap((exit) => diagram.portalMarks(scene, exit)),
    ...standing.map(({ at }) => ({ ...SPAWNER, at })),
    ...[...own, ...arrivals.filter((actor) => !isPictured(actor, true)), ...keys].map((actor) =>
      diagram.actorMark(scene, actor),
    ),
    ...open.flatMap(({ at, title, slot, radius, targets }): Mark[] => [
      ...targets.map((target) => ({
        ...objectiveMark(slot),
        at: diagram.lifted(level, target.at),
        icon: 'ring' as const,
        size: 1,
      })),
      {
        ...objectiveMark(slot),
        at: diagram.lifted(level, at),
        label: title,
        line: game.gapTo(at) < 4 * radius ? diagram.ringAround(at, radius) : undefined,
        isDashed: true,
      },
    ]),
    ...diagram.landmarks(scene).filter(({ thing }) => thing!.kind === 'goal' && game.isOnLastFloor && !game.hasMission),
  ];
}
