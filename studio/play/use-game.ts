import { type Actor, isInPlay } from 'levelwright';
import { diagram } from 'levelwright/formats';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Mark } from '../map/canvas.ts';
import { objectiveMark, SPAWNER } from '../map/overlays.ts';
import { isModular, type Scene } from '../map/scene.ts';
import { memo } from '../small.ts';
import { isForControl } from '../state/keys.ts';
import { dialog, isPlaying } from '../state/ui.ts';
import type { Survey } from '../work/tasks.ts';
import { LANES, useJob } from '../work/use-job.ts';
import { type Body, type Intent, playerOr } from './body.ts';
import { Game, isPickUp } from './game.ts';
import { Jumper } from './jumper.ts';
import { Rover, Walker } from './walkers.ts';

/** From how many metres. */
const SPAWNERS_SEEN = 120;

export type Pressed = (...codes: string[]) => number;

/** The level without what playing changes, for a picture or meshes that can then stay as they are. */
export const backdropOf = memo((level: Scene['level']) => ({
  ...level,
  start: undefined,
  starts: undefined,
  links: level.links.map(({ lock: _, ...link }) => link),
  actors: level.actors.filter((actor) => !isPickUp(actor)),
}));

function bodyFor({ plan, level }: Scene, { shapes, nav }: Survey): Body {
  const player = playerOr(plan.player, level);
  return nav
    ? new Rover(player, level, nav)
    : level.view === 'side'
      ? new Jumper(player, shapes!)
      : new Walker(player, shapes!);
}

/** A game of the scene, once it can be played. Modules have no cells to stand on, so their view brings `modular`. */
export function useGame(scene: Scene, modular?: () => Body) {
  const { bundle, level } = scene;
  const [round, setRound] = useState(0);
  const input = useMemo(
    () => (isModular(scene) ? undefined : { level, wishes: level.terrain ? { nav: true } : { shapes: true } }),
    [level],
  );
  const { result, faults } = useJob(LANES.survey, 'survey', bundle, input);
  const game = useMemo(() => {
    const body = input ? result && bodyFor(scene, result) : modular?.();
    return body && new Game(scene, body);
  }, [level, result, modular, round]);
  return { game, faults, restart: () => setRound(round + 1) };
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

/** Calls `onFrame` for each frame while a game is on, with the keys that are down. Keys go by place, not by letter. */
export function useFrames(game: Game | undefined, onFrame: (seconds: number, pressed: Pressed) => void): void {
  const latest = useRef(onFrame);
  latest.current = onFrame;
  useLayoutEffect(() => {
    // A tap may begin and end between two frames.
    const [down, tapped] = [new Set<string>(), new Set<string>()];
    const onKey = (event: KeyboardEvent) => {
      if (event.type === 'keyup') return down.delete(event.code);
      if (isForControl(event) || dialog.value || event.ctrlKey || event.metaKey) return;
      if (event.key === 'Escape' || event.key === 'p') isPlaying.value = false;
      if (/^(Arrow|Space)/.test(event.code)) event.preventDefault();
      down.add(event.code);
      tapped.add(event.code);
    };
    let before: number | undefined;
    let frame = requestAnimationFrame(function next(now) {
      if (!game) return;
      frame = requestAnimationFrame(next);
      latest.current((now - (before ?? now)) / 1000, (...codes) =>
        Number(codes.some((code) => down.has(code) || tapped.has(code))),
      );
      tapped.clear();
      before = now;
    });
    const listening = new AbortController();
    for (const type of ['keydown', 'keyup'] as const) addEventListener(type, onKey, listening);
    addEventListener('blur', () => down.clear(), listening);
    // Space must not press the button that began the game. While the recipe is being typed, the focus stays there.
    if (document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
    return () => {
      cancelAnimationFrame(frame);
      listening.abort();
    };
  }, [game]);
}

/** All that the backdrop leaves out. `isPictured` says who it shows, or is shown in another way. */
export function liveMarks(game: Game, isPictured: (actor: Actor, hasArrived: boolean) => boolean): Mark[] {
  const { scene, gates, keys, operation } = game;
  const { level } = scene;
  const own = level.actors.filter(
    (actor) => !isPickUp(actor) && isInPlay(actor) && game.shows(actor.id) && !isPictured(actor, false),
  );
  const open = operation?.objectives.filter(({ status }) => status === 'active') ?? [];
  const standing = (level.spawners ?? []).filter(
    ({ id, at }) => !operation?.gone.has(id) && game.gapTo(at) * level.unit < SPAWNERS_SEEN,
  );
  return [
    ...gates.map((gate) => diagram.gateMark(scene, gate)!),
    ...standing.map(({ at }) => ({ ...SPAWNER, at })),
    ...[...own, ...game.arrivals.filter((actor) => !isPictured(actor, true)), ...keys].map((actor) =>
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
    ...diagram.landmarks(scene).filter(({ thing }) => thing!.kind === 'goal' && !level.objectives?.length),
  ];
}
