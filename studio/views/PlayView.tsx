// Playing on the map.
import { useMemo, useRef, useState } from 'preact/hooks';
import { Camera, penFor } from '../map/camera.ts';
import { drawLevel, tint } from '../map/level.ts';
import { drawFigures, drawMarks, inLevel } from '../map/canvas.ts';
import { picturedIn } from '../map/overlays.ts';
import { boundsIn, INKS, type Scene } from '../map/scene.ts';
import { Working } from '../panels/controls.tsx';
import type { Game } from '../play/game.ts';
import { gistOf, hintsFor, Hud } from '../play/Hud.tsx';
import { bareLadders } from '../play/rungs.ts';
import { backdropOf, intentOf, liveMarks, useFrames, useGame } from '../play/use-game.ts';
import { clamp } from '../small.ts';
import { showsArt, theme } from '../state/ui.ts';
import { LANES, useJob } from '../work/use-job.ts';

/** How many of its own heights the player sees up and down the screen. */
const SIGHT = { top: 26, side: 17 };

const dimmed = tint(0.66);

function drawPlayer(pen: CanvasRenderingContext2D, { body, scene }: Game): void {
  const {
    at: [x, y],
    radius,
    height,
  } = body;
  pen.beginPath();
  if (scene.level.view === 'side') pen.roundRect(x - radius, y - height, 2 * radius, height, radius * 0.7);
  else pen.arc(x, y, Math.max(radius, 0.38), 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: '#101218', lineWidth: 0.24 }).stroke();
  Object.assign(pen, { strokeStyle: '#fff', lineWidth: 0.12, fillStyle: '#3f86ff' }).fill();
  pen.stroke();
}

function drawGame(canvas: HTMLCanvasElement, camera: Camera, game: Game, backdrop: Scene): void {
  const { plan, level } = game.scene;
  const [pen, ink, withArt] = [penFor(canvas), INKS[theme.value], showsArt.value];
  camera.aim(canvas, withArt ? backdrop : undefined);
  const { width, height } = camera;
  camera.scale = height / (SIGHT[level.view] * (level.view === 'side' ? game.body.height : 1));
  // It stops at the level's edges, so that the screen is not half empty there.
  const halves = [width, height].map((side, axis) => Math.min(side / 2 / camera.scale - 2, level.size[axis] / 2));
  const kept = halves.map((half, axis) => clamp(game.body.at[axis], half, level.size[axis] - half));
  camera.centre(camera.tilt.isIdentity ? kept : game.body.at);
  drawLevel(pen, camera, backdrop, ink, withArt);
  const isInSight = camera.sight();
  const asleep = level.pieces.filter(
    ({ role }, index) => isInSight(boundsIn(backdrop)[index]) && !game.floor.culling.isAwake(index) && role !== 'part',
  );
  const shades = asleep.map((placement) => dimmed(plan, placement, INKS.dark.page));
  drawFigures(pen, camera, [...(withArt ? bareLadders(backdrop) : []), ...shades], ink);
  const isPictured = picturedIn(backdrop);
  drawMarks(
    pen,
    liveMarks(game, (actor, hasArrived) => withArt && !hasArrived && isPictured(actor)),
    camera.project,
    9,
  );
  inLevel(pen, camera, () => drawPlayer(pen, game));
}

export function PlayView({ scene }: { scene: Scene }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { game, faults } = useGame(scene);
  const input = useMemo(() => ({ level: backdropOf(scene.level) }), [scene.level]);
  const { result: art = scene.art } = useJob(LANES.play, 'paint', scene.bundle, input);
  const backdrop = useMemo(() => ({ ...scene, art }), [scene, art]);
  const seen = useMemo(() => ({ camera: new Camera(), as: '' }), [game, backdrop]);
  const [gist, setGist] = useState('');

  const heading = art?.isometric && showsArt.value ? -Math.PI / 4 : 0;
  useFrames(
    game,
    (_, pressed) => intentOf(pressed, scene.level.view === 'side', heading),
    () => {
      setGist(gistOf(game!));
      const as = [
        game!.body.at,
        game!.floor.changes,
        game!.operation?.mission.time,
        canvas.current!.clientWidth,
        canvas.current!.clientHeight,
        theme.value,
      ].join();
      if (as !== seen.as) drawGame(canvas.current!, seen.camera, game!, backdrop);
      seen.as = as;
    },
  );

  return (
    <div class="board">
      <div class="surface" tabIndex={-1}>
        <canvas ref={canvas} role="img" aria-label="The game" />
      </div>
      {game ? <Hud game={game} hints={hintsFor(game)} gist={gist} /> : <Working text="Getting ready" faults={faults} />}
    </div>
  );
}
