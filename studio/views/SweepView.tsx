import { signal } from '@preact/signals';
import type { Bundle, Diagnostic } from 'levelwright';
import type { Summary } from 'levelwright/sweep';
import { basename } from 'pathe';
import { useEffect, useRef } from 'preact/hooks';
import { Field, Working } from '../panels/controls.tsx';
import { counted } from '../small.ts';
import { asked } from '../state/level.ts';
import { recipe, source } from '../state/project.ts';
import { download, showView } from '../state/ui.ts';
import type { Asked, Subject } from '../work/asked.ts';
import { LANES } from '../work/use-job.ts';

interface Sweep {
  recipe?: string;
  bundle: Bundle;
  total: number;
  /** How to ask for one of its seeds. */
  askFor(seed: string): Asked;
  summary?: Summary;
  page?: string;
  faults?: Diagnostic[];
  /** Ends it, and reports on the seeds so far. */
  stop?: () => void;
}

// Kept out of the component, so that a sweep goes on while its seeds are looked at.
const range = signal<[number, number]>([1, 200]);
const sweep = signal<Sweep | undefined>(undefined);

/** In the report, each command that makes a seed becomes a button that opens it. */
const BRIDGE = `<script>new MutationObserver(() => document.querySelectorAll('#about code').forEach((code) => {
  const button = document.createElement('button'), seed = code.textContent.split(' ').at(-1);
  button.textContent = 'Open seed ' + seed;
  button.style.margin = '6px 6px 0 0';
  button.onclick = () => parent.postMessage({ seed }, '*');
  code.replaceWith(button);
})).observe(document.querySelector('#about'), { childList: true })</script>`;

const update = (change: Partial<Sweep>) => (sweep.value = { ...sweep.value!, ...change });
const onFaults = (faults: Diagnostic[]) => update({ faults, stop: undefined });

function start({ bundle, request: { options }, campaign }: Subject): void {
  const [seeds, from, before] = [range.value, source.value, asked.value];
  const name = campaign ? `${bundle.name}.yaml` : basename(from.recipe);
  function stop() {
    const { summary } = update({ stop: undefined });
    withdraw();
    if (!summary) return void (sweep.value = undefined);
    LANES.sweep.run({
      name: 'report',
      input: { summary, recipe: name },
      bundle,
      source: from,
      onResult: (page) => update({ page }),
      onFaults,
    });
  }
  const withdraw = LANES.sweep.run({
    name: 'sweep',
    input: { seeds, options },
    bundle,
    source: from,
    onNews: (summary) => update({ summary }),
    onResult: stop,
    onFaults,
  });
  // Without the page's pins and rerolls, as it was swept.
  const askFor = (seed: string): Asked =>
    campaign
      ? { seed: before.seed, options: before.options, mission: campaign.mission.number, missionSeed: seed }
      : { seed, options };
  sweep.value = { recipe: recipe.value, bundle, total: seeds[1] - seeds[0] + 1, askFor, stop };
}

const doneIn = ({ summary }: Sweep) => (summary ? summary.ranges[0][1] - summary.ranges[0][0] + 1 : 0);

function progressOf(current: Sweep | undefined): string {
  if (!current || current.faults)
    return 'A sweep makes, verifies and measures a range of seeds. Its report shows which fail, which pieces go unused, and what the levels are like to walk.';
  const done = doneIn(current);
  const failed = done - (current.summary?.marks.outcome.ok?.levels ?? 0);
  const sofar = `${done} of ${counted(current.total, 'seed')} swept, and ${failed || 'none'} failed.`;
  return current.stop ? sofar : `${sofar} Drawing the report…`;
}

export function SweepView(subject: Subject) {
  const { bundle, campaign } = subject;
  const frame = useRef<HTMLIFrameElement>(null);
  const current = sweep.value?.recipe === recipe.value ? sweep.value : undefined;
  useEffect(() => {
    const onMessage = ({ source: sender, data }: MessageEvent) => {
      if (sender !== frame.current?.contentWindow) return;
      asked.value = sweep.value!.askFor(String(data.seed));
      showView('map');
    };
    addEventListener('message', onMessage);
    return () => removeEventListener('message', onMessage);
  }, []);

  function submit(event: Event) {
    event.preventDefault();
    if (current?.stop) current.stop();
    else start(subject);
  }

  return (
    <div class="sheet" aria-busy={current && !current.page && !current.faults}>
      <form class="bar" onSubmit={submit}>
        <h2>{campaign ? `Sweep of ${bundle.name}` : 'Sweep'}</h2>
        {current?.stop && <progress aria-label="Seeds swept" max={current.total} value={doneIn(current)} />}
        {current && current.bundle.hash !== bundle.hash && (
          <span class="warn">
            {campaign ? `The report is of ${current.bundle.name}, as it was swept.` : 'The recipe has changed since.'}
          </span>
        )}
        {['From seed', 'to'].map((label, end) => (
          <Field label={label}>
            <input
              type="number"
              required
              min={end ? range.value[0] : 0}
              max={1e9}
              value={range.value[end]}
              onChange={(event) =>
                (range.value = range.value.with(end, event.currentTarget.valueAsNumber) as [number, number])
              }
            />
          </Field>
        ))}
        <button class="primary">{current?.stop ? 'Stop' : 'Run sweep'}</button>
        <button
          type="button"
          disabled={!current?.page}
          onClick={() => download(`${current!.bundle.name}-sweep.html`, current!.page!)}
        >
          Download report
        </button>
      </form>
      {current?.faults && <Working text="" faults={current.faults} />}
      {current?.page ? (
        <iframe ref={frame} title="Sweep report" sandbox="allow-scripts" srcdoc={current.page + BRIDGE} />
      ) : (
        <p class="empty">{progressOf(current)}</p>
      )}
    </div>
  );
}
