import { type Bundle, pieceOf, type Placement, placePoint, boxCorners, type Plan, planOf } from 'levelwright';
import { useCallback, useEffect, useMemo, useState } from 'preact/hooks';
import { Board } from '../map/Board.tsx';
import type { Camera } from '../map/camera.ts';
import { drawShape, inLevel, washShape } from '../map/diagram.ts';
import { areaColor, groupOf, INKS, SIGNAL } from '../map/scene.ts';
import { counted, IconButton, Working } from '../panels/controls.tsx';
import { useKeys } from '../state/keys.ts';
import { asked } from '../state/level.ts';
import { theme } from '../state/ui.ts';
import { fitted } from '../work/asked.ts';
import { LANES, useJob } from '../work/use-job.ts';
import { captionOf, type Frame, framesOf, placementsOf } from './timeline.ts';

const SPEEDS = [2, 8, 30, 120, 500, 2000, 10_000];

function boundsAround(plan: Plan, placements: Placement[]) {
  const [min, max] = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ];
  for (const placement of placements) {
    const { boxes, size } = pieceOf(plan, placement.piece).shape;
    for (const corner of (boxes ?? [{ min: [0, 0, 0], max: size }]).flatMap(boxCorners)) {
      const point = placePoint(placement, corner);
      for (const axis of [0, 1])
        [min[axis], max[axis]] = [Math.min(min[axis], point[axis]), Math.max(max[axis], point[axis])];
    }
  }
  return placements.length ? { min, max } : { min: [0, 0], max: [1, 1] };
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

function Replay({ plan, frames, isCut }: { plan: Plan; frames: Frame[]; isCut: boolean }) {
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
    setStep(Math.max(0, Math.min(last, next)));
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
  const draw = useCallback(
    (pen: CanvasRenderingContext2D, camera: Camera) =>
      inLevel(pen, camera, () => {
        const { top, event } = frames[step];
        for (const placement of placementsOf(top))
          drawShape(pen, plan, placement, areaColor(plan, groupOf(plan, placement)), ink, camera.scale);
        if (event.type === 'place')
          washShape(pen, plan, event.placement, { stroke: ink.chosen, width: 2.5 }, camera.scale);
        for (const taken of placementsOf(frames[step - 1]?.top, top?.depth))
          washShape(pen, plan, taken, { fill: `${SIGNAL.fault}50`, stroke: SIGNAL.fault }, camera.scale);
      }),
    [frames, step, ink],
  );

  return (
    <div class="sheet">
      <Board label="The pieces placed so far" bounds={bounds} subject={frames} draw={draw} />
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

export function ReplayView({ bundle }: { bundle: Bundle }) {
  const input = useMemo(() => fitted(bundle, asked.value), [bundle, asked.value]);
  const { result, faults } = useJob(LANES.view, 'record', bundle, input);
  const frames = useMemo(() => result && framesOf(result.events), [result]);
  if (!frames) return <Working text="Recording" faults={faults} />;
  if (!frames.length)
    return <p class="empty">This seed was refused before any piece was placed, so there is nothing to replay.</p>;
  const plan = planOf(bundle, String(input.seeds?.choices ?? input.seed), input.options);
  return <Replay plan={plan} frames={frames} isCut={result!.total > result!.events.length} />;
}
