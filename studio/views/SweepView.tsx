import { signal } from '@preact/signals';
import type { Bundle, Diagnostic } from 'levelwright';
import { useEffect, useRef } from 'preact/hooks';
import { Field, Working } from '../panels/controls.tsx';
import { asked } from '../state/level.ts';
import { recipe, source } from '../state/project.ts';
import { download, showView } from '../state/ui.ts';
import { fitted } from '../work/asked.ts';
import { LANES } from '../work/use-job.ts';

interface Sweep {
  recipe?: string;
  bundle: Bundle;
  options: Record<string, string>;
  total: number;
  done: number;
  page?: string;
  faults?: Diagnostic[];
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

function start(bundle: Bundle): void {
  const [seeds, { options }] = [range.value, fitted(bundle, asked.value)];
  const update = (change: Partial<Sweep>) => (sweep.value = { ...sweep.value!, ...change });
  const withdraw = LANES.sweep.run({
    ...{ name: 'sweep', input: { seeds, options }, bundle, source: source.value },
    onNews: ({ done, page = sweep.value!.page }) => update({ done, page }),
    onResult: (page) => update({ page, stop: undefined }),
    onFaults: (faults) => update({ faults, stop: undefined }),
  });
  const stop = () => {
    withdraw();
    update({ stop: undefined });
  };
  sweep.value = { recipe: recipe.value, bundle, options, total: seeds[1] - seeds[0] + 1, done: 0, stop };
}

export function SweepView({ bundle }: { bundle: Bundle }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const current = sweep.value?.recipe === recipe.value ? sweep.value : undefined;
  useEffect(() => {
    const onMessage = ({ source: sender, data }: MessageEvent) => {
      if (sender !== frame.current?.contentWindow) return;
      // Without the page's pins, as it was swept.
      asked.value = { seed: String(data.seed), options: sweep.value!.options };
      showView('map');
    };
    addEventListener('message', onMessage);
    return () => removeEventListener('message', onMessage);
  }, []);

  function submit(event: Event) {
    event.preventDefault();
    if (current?.stop) current.stop();
    else start(bundle);
  }

  return (
    <div class="sheet" aria-busy={current?.stop !== undefined}>
      <form class="bar" onSubmit={submit}>
        <h2>Sweep</h2>
        {current?.stop && <progress aria-label="Seeds swept" max={current.total} value={current.done} />}
        {current && current.bundle.hash !== bundle.hash && <span class="warn">The recipe has changed since.</span>}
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
          onClick={() => download(`${bundle.name}-sweep.html`, current!.page!)}
        >
          Download report
        </button>
      </form>
      {current?.faults && <Working text="" faults={current.faults} />}
      {current?.page ? (
        <iframe ref={frame} title="Sweep report" sandbox="allow-scripts" srcdoc={current.page + BRIDGE} />
      ) : (
        <p class="empty">
          {current?.stop
            ? `${current.done} of ${current.total} seeds made, verified and measured.`
            : 'A sweep makes, verifies and measures a range of seeds. Its report shows which fail, which pieces go unused, and what the levels are like to walk.'}
        </p>
      )}
    </div>
  );
}
