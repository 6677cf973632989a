import type { Diagnostic } from 'levelwright';
import { faults, hasMistake, outcome, subject } from '../state/level.ts';
import { mismatch } from '../state/pins.ts';
import { ask, asked, code } from '../state/request.ts';
import { isEditing, showsLevel, view } from '../state/ui.ts';
import { MOST_BUDGET } from '../work/make.ts';
import { PlaceLink, Prose } from './controls.tsx';

export function Problem({ diagnostic }: { diagnostic: Diagnostic }) {
  const { kind, code, message, notes = [], help } = diagnostic;
  return (
    <div class={kind === 'warning' ? 'problem warning' : 'problem'}>
      <p>
        <span class="kind">
          {kind}[{code}]
        </span>{' '}
        <PlaceLink place={diagnostic} />
      </p>
      <p class="message">
        <Prose text={message} />
      </p>
      {help && (
        <p class="help">
          <Prose text={help} />
        </p>
      )}
      {notes.map((note) => (
        <p class="note">
          <Prose text={note.message} /> <PlaceLink place={note} />
        </p>
      ))}
    </div>
  );
}

const MORE_STEPS = 10;

function headingOf(): [title: string, shown?: string | false] {
  const { level, seed, faults: failed } = outcome.value ?? {};
  if (hasMistake.value) return ['The recipe has a mistake', subject.value && 'All on show is from before the mistake.'];
  if (code.value) return ['This level code gives no level'];
  if (!failed) return ['This level fails its checks'];
  return [
    `Seed ${seed} gives no level`,
    level && showsLevel.value && 'This is the best try, with the conflict in red.',
  ];
}

/** Why there is no level. Views of other seeds, or of the kit, tell only of what concerns them too. */
export function Failure() {
  const [first, ...more] = faults.value;
  const isOfThisSeed = showsLevel.value || view.value === 'replay' || view.value === 'flow';
  if (!first || !(isOfThisSeed || hasMistake.value || code.value || !subject.value)) return null;
  const budget = asked.value.budget ?? 1;
  const [title, shown] = headingOf();
  return (
    <div class="failure" role="alert">
      <div class="heading">
        <h2>{title}</h2>
        <span class="faint grow">{shown}</span>
        {first.kind === 'budget' && budget < MOST_BUDGET && (
          <button onClick={() => ask({ budget: budget * MORE_STEPS })}>Search {MORE_STEPS}× as long</button>
        )}
      </div>
      {!isEditing.value && [first, ...more.slice(0, 9)].map((each) => <Problem diagnostic={each} />)}
    </div>
  );
}

export const Mismatch = () =>
  mismatch.value && showsLevel.value ? (
    <div class="banner" role="status">
      <p class="grow">{mismatch.value.reason}</p>
      <button onClick={mismatch.value.resolve}>Show that level</button>
    </div>
  ) : null;
