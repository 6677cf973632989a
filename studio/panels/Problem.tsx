import type { Diagnostic } from 'levelwright';
import { ask, asked, baked, faults, outcome } from '../state/level.ts';
import { isEditing } from '../state/ui.ts';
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

/** Why there is no level. */
export function Failure() {
  const [first, ...more] = faults.value;
  if (!first) return null;
  const { level, seed, faults: failed } = outcome.value ?? {};
  const isBaked = baked.value?.loaded !== undefined;
  const budget = asked.value.budget ?? 1;
  const [title, shown] = !isBaked
    ? ['The recipe has a mistake', 'This is the last level that it gave.']
    : failed
      ? [`Seed ${seed} gives no level`, 'This is the best try, with the conflict in red.']
      : ['This level fails its checks', ''];
  return (
    <div class="failure" role="alert">
      <div class="heading">
        <h2>{title}</h2>
        <span class="faint grow">{level && shown}</span>
        {first.kind === 'budget' && budget < 100 && (
          <button onClick={() => ask({ budget: budget * MORE_STEPS })}>Search {MORE_STEPS}× as long</button>
        )}
      </div>
      {!isEditing.value && [first, ...more.slice(0, 9)].map((each) => <Problem diagnostic={each} />)}
    </div>
  );
}
