import { type Placement, type Plan, planOf } from 'levelwright';
import { diagram } from 'levelwright/formats';
import { useCallback, useEffect, useMemo, useState } from 'preact/hooks';
import { Board } from '../map/Board.tsx';
import type { Camera } from '../map/camera.ts';
import { drawLevel, tint } from '../map/level.ts';
import { drawFigures, drawMarks } from '../map/canvas.ts';
import { marksOf } from '../map/overlays.ts';
import { boundsIn, type Ink, INKS, looseLevel, type Scene, sceneOf, SIGNAL } from '../map/scene.ts';
import { IconButton, Working } from '../panels/controls.tsx';
import { clamp, counted, memo } from '../small.ts';
import { useKeys } from '../state/keys.ts';
import { scene } from '../state/level.ts';
import { theme } from '../state/ui.ts';
import type { Subject } from '../work/asked.ts';
import { LANES, useJob } from '../work/use-job.ts';
import { captionOf, type Frame, framesOf, placementsOf } from './timeline.ts';

const SPEEDS = [2, 8, 30, 120, 500, 2000, 10_000];

const FINISHED_OVERLAYS = ['locks', 'resources', 'sites', 'actors', 'objectives'];

const TINTS = { placed: tint(0, 2.5), taken: tint(0.3, 2) };

const looseScene = (plan: Plan, seed: string, placements: Placement[]) =>
  sceneOf(plan.bundle, looseLevel(plan, { seed }, placements), undefined, plan);

/** A placement lies on the board for many frames. */
const markerOf = memo((plan: Plan) => {
  const empty = looseScene(plan, '', []);
  return memo((placement: Placement) => diagram.pieceMark(empty, placement));
});

function boundsAround(plan: Plan, seed: string, placements: Placement[]) {
  const all = boundsIn(looseScene(plan, seed, placements));
  const corner = (end: 'min' | 'max') =>
    [0, 1].map((axis) => all.reduce((best, each) => Math[end](best, each[end][axis]), all[0]?.[end][axis] ?? 0));
  return { min: corner('min'), max: corner('max') };
}

function drawFrame(
  pen: CanvasRenderingContext2D,
  camera: Camera,
  plan: Plan,
  { top, event }: Frame,
  before: Frame | undefined,
  ink: Ink,
): void {
  const marks = [
    ...placementsOf(top).map(markerOf(plan)),
    ...(event.type === 'place' ? [TINTS.placed(plan, event.placement, ink.chosen)] : []),
    ...placementsOf(before?.top, top?.depth).map((taken) => TINTS.taken(plan, taken, SIGNAL.fault)),
  ];
  drawFigures(pen, camera, marks, ink);
}

function drawFinished(pen: CanvasRenderingContext2D, camera: Camera, finished: Scene, ink: Ink): void {
  drawLevel(pen, camera, finished, ink, false);
  drawMarks(
    pen,
    marksOf(finished, FINISHED_OVERLAYS, {}, () => false),
    camera.project,
    diagram.iconRadius(camera.scale),
  );
}

/** The frames of each try, since every try has coordinates of its own. */
function triesOf(frames: Frame[]): number[] {
  return [0, ...frames.flatMap(({ event }, index) => (event.type === 'restart' ? index + 1 : [])), frames.length];
}

/** How many pieces lay on the board, step by step: every dip is a backtrack. */
function DepthChart({ frames }: { frames: Frame[] }) {
  const stride = Math.ceil(frames.length / 1200);
  const depths = frames.flatMap(({ top }, index) => (index % stride ? [] : (top?.depth ?? 0)));
  const most = Math.max(1, ...depths);
  return (
    <svg viewBox={`0 0 ${Math.max(1, depths.length - 1)} ${most}`} preserveAspectRatio="none" aria-hidden="true">
      <path d={`M0 ${most}${depths.map((depth, x) => `L${x} ${most - depth}`).join('')}V${most}Z`} />
    </svg>
  );
}

interface Props {
  plan: Plan;
  /** The one that settled the plan. */
  seed: string;
  frames: Frame[];
  isCut: boolean;
  finished?: Scene;
}

function Replay({ plan, seed, frames, isCut, finished }: Props) {
  const last = frames.length - 1;
  const [isRunning, setRunning] = useState(!matchMedia('(prefers-reduced-motion: reduce)').matches);
  const [wanted, setStep] = useState(isRunning ? 0 : last);
  const [speed, setSpeed] = useState(SPEEDS.find((each) => last / each < 15) ?? SPEEDS.at(-1)!);
  const step = Math.min(last, Math.floor(wanted));
  const [tries, chart] = useMemo(() => [triesOf(frames), <DepthChart frames={frames} />] as const, [frames]);
  const attempt = tries.findLastIndex((first) => first <= step);
  const bounds = useMemo(
    () =>
      boundsAround(
        plan,
        seed,
        frames
          .slice(tries[attempt], tries[attempt + 1])
          .flatMap(({ event }) => (event.type === 'place' ? event.placement : [])),
      ),
    [frames, attempt],
  );
  const backtracks = useMemo(
    () => frames.flatMap(({ event }, index) => (event.type === 'remove' || event.type === 'restart' ? index : [])),
    [frames],
  );

  const runs = isRunning && step < last;
  useEffect(() => {
    if (!runs) return;
    const interval = Math.max(40, 1000 / speed);
    const timer = setInterval(() => setStep((before) => before + (speed * interval) / 1000), interval);
    return () => clearInterval(timer);
  }, [runs, speed]);

  function goTo(next: number) {
    setRunning(false);
    setStep(clamp(next, 0, last));
  }
  function toggle() {
    if (step === last) setStep(0);
    setRunning(!runs);
  }
  const toBacktrack = () => goTo(backtracks.find((index) => index > step) ?? last);
  useKeys({
    ' ': toggle,
    ',': () => goTo(step - 1),
    '.': () => goTo(step + 1),
    b: toBacktrack,
    Home: () => goTo(0),
    End: () => goTo(last),
  });

  const ink = INKS[theme.value];
  const whole = frames[step].event.type === 'finish' ? finished : undefined;
  const draw = useCallback(
    (pen: CanvasRenderingContext2D, camera: Camera) =>
      whole ? drawFinished(pen, camera, whole, ink) : drawFrame(pen, camera, plan, frames[step], frames[step - 1], ink),
    [frames, step, ink, whole],
  );

  return (
    <div class="sheet">
      <Board
        label="The pieces placed so far"
        bounds={whole ? { min: [0, 0], max: whole.level.size } : bounds}
        subject={frames}
        draw={draw}
      />
      <div class="transport">
        <div class="scrubber">
          {chart}
          <input
            type="range"
            aria-label="Step"
            max={last}
            value={step}
            onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
          />
        </div>
        <div class="bar">
          <IconButton icon="left" label="Step back" keys="," onClick={() => goTo(step - 1)} />
          <IconButton icon={runs ? 'pause' : 'play'} label={runs ? 'Pause' : 'Run'} keys="Space" onClick={toggle} />
          <IconButton icon="right" label="Step on" keys="." onClick={() => goTo(step + 1)} />
          <output class="grow">{captionOf(frames[step])}</output>
          <span class="faint" id="steps">
            {step + 1} / {frames.length}
            {isCut && ' (the first of more)'} · {counted(frames[step].top?.depth ?? 0, 'piece')}
          </span>
          <button disabled={!backtracks.length} title="Go to the next (B)" onClick={toBacktrack}>
            {counted(backtracks.length, 'backtrack')}
          </button>
          <select aria-label="Speed" value={speed} onChange={(event) => setSpeed(Number(event.currentTarget.value))}>
            {SPEEDS.map((each) => (
              <option value={each}>{each} steps/s</option>
            ))}
          </select>
        </div>
      </div>
    </div>
  );
}

export function ReplayView({ subject: { bundle, request } }: { subject: Subject }) {
  const { result, faults } = useJob(LANES.view, 'record', bundle, request);
  const frames = useMemo(() => result && framesOf(result.events, result.fingerprint !== undefined), [result]);
  if (!result || !frames) return <Working text="Recording" faults={faults} />;
  if (!frames.length)
    return <p class="empty">This seed was refused before any piece was placed, so there is nothing to replay.</p>;
  const { seed, options, seeds } = request;
  const finished = scene.value?.level.fingerprint === result.fingerprint ? scene.value : undefined;
  return (
    <Replay
      plan={planOf(bundle, seed, options, seeds?.choices?.toString())}
      seed={seed}
      frames={frames}
      isCut={result.total > result.events.length}
      finished={finished}
    />
  );
}
