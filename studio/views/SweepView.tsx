import { computed, signal } from '@preact/signals';
import { type Bundle, type Diagnostic, planOf } from 'levelwright';
import type { Summary } from 'levelwright/sweep';
import { basename } from 'pathe';
import { Field, Prose, Working } from '../panels/controls.tsx';
import { counted } from '../small.ts';
import { hasMistake, subject } from '../state/level.ts';
import { recipe, source } from '../state/project.ts';
import { asked, askInstead } from '../state/request.ts';
import { download, showView, view } from '../state/ui.ts';
import type { Asked, Subject } from '../work/asked.ts';
import { LANES } from '../work/use-job.ts';
import { Report } from './Report.tsx';

interface Sweep {
  recipe?: string;
  bundle: Bundle;
  basis: ReturnType<typeof basisOf>;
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
const ofRecipe = computed(() => (sweep.value?.recipe === recipe.value ? sweep.value : undefined));

/** All that a report depends on, by the words for it. Line numbers are left out, so that a new comment outdates nothing. */
const basisOf = ({ bundle, request, campaign }: Subject) => ({
  'the mission': campaign?.mission.number,
  'the recipe': bundle.hash,
  'an option': JSON.stringify(planOf(bundle, request.seed, request.options).options),
  '`expect` or `pacing`': JSON.stringify(bundle.sweep, (key, value) => (key === '$at' ? undefined : value)),
});

function changeSince({ basis }: Sweep, shown: Subject): string | undefined {
  const now = basisOf(shown);
  return (Object.keys(now) as (keyof typeof now)[]).find((name) => now[name] !== basis[name]);
}

const update = (change: Partial<Sweep>) => (sweep.value = { ...sweep.value!, ...change });
const onFaults = (faults: Diagnostic[]) => update({ faults, stop: undefined });

function start(shown: Subject): void {
  const {
    bundle,
    request: { options },
    campaign,
  } = shown;
  const [seeds, from, before] = [range.value, source.value, asked.value];
  const earlier = sweep.value?.page === undefined ? undefined : sweep.value;
  const name = campaign ? `${bundle.name}.yaml` : basename(from.recipe);
  function stop() {
    const { summary } = update({ stop: undefined });
    withdraw();
    if (!summary) return void (sweep.value = earlier);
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
  sweep.value = { recipe: recipe.value, bundle, basis: basisOf(shown), total: seeds[1] - seeds[0] + 1, askFor, stop };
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

function openSeed(seed: string): void {
  askInstead(sweep.value!.askFor(seed));
  showView('map');
}

/** It lies hidden behind the other views, so that the reader comes back to their place in it. */
export function KeptReport() {
  const page = ofRecipe.value?.page;
  const isShown = view.value === 'sweep' && subject.value !== undefined;
  return page === undefined ? null : <Report page={page} isShown={isShown} onSeed={openSeed} />;
}

export function SweepView(shown: Subject) {
  const { bundle, campaign } = shown;
  const current = ofRecipe.value;
  const change = current && changeSince(current, shown);

  function submit(event: Event) {
    event.preventDefault();
    if (current?.stop) current.stop();
    else start(shown);
  }

  return (
    <div class="sheet sweep" aria-busy={current && !current.page && !current.faults}>
      <form class="bar" onSubmit={submit}>
        <h2>{campaign ? `Sweep of ${bundle.name}` : 'Sweep'}</h2>
        {current?.stop && <progress aria-label="Seeds swept" max={current.total} value={doneIn(current)} />}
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
        <button
          class="primary"
          disabled={hasMistake.value && !current?.stop}
          // The second click of a double click would stop what the first began.
          onClick={(event) => event.detail > 1 && event.preventDefault()}
        >
          {current?.stop ? 'Stop' : 'Run sweep'}
        </button>
        <button
          type="button"
          disabled={!current?.page}
          onClick={() => download(`${current!.bundle.name}-sweep.html`, current!.page!)}
        >
          Download report
        </button>
      </form>
      {change && (
        <p class="banner warn outdated" role="status">
          <Prose text={`This sweep is out of date: ${change} has changed since. Run it again.`} />
        </p>
      )}
      {current?.faults && <Working text="" faults={current.faults} />}
      {!current?.page && <p class="empty">{progressOf(current)}</p>}
    </div>
  );
}
