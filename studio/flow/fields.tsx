// Controls that each stand for one key of the open chart.
import { isChoice, namesAt, type Path } from '../editor/recipe-data.ts';
import { setAt } from '../editor/yaml-text.ts';
import { Check, Field, Icon, IconButton } from '../panels/controls.tsx';
import { isSaving } from '../state/keys.ts';
import { changeChart } from './state.ts';

export const setKey = (path: Path, value: unknown) => changeChart((text) => setAt(text, path, value));

export const Flag = ({ label, value, path }: { label: string; value: unknown; path: Path }) => (
  <Check
    label={label}
    isOn={value === true}
    disabled={isChoice(value)}
    onChange={(isOn) => setKey(path, isOn || undefined)}
  />
);

interface TextProps {
  label: string;
  value: string;
  /** False if it was refused. */
  onChange(value: string): boolean;
}

/** What is typed counts once the field is left, so saving leaves it first. */
const Typed = ({ label, value, onChange }: TextProps) => (
  <input
    key={value}
    aria-label={label}
    autocomplete="off"
    spellcheck={false}
    defaultValue={value}
    onChange={({ currentTarget }) => onChange(currentTarget.value.trim()) || (currentTarget.value = value)}
    onKeyDown={(event) => (event.key === 'Enter' || isSaving(event)) && event.currentTarget.blur()}
  />
);

export const Name = (props: Omit<TextProps, 'label'>) => (
  <Field label="Name">
    <Typed label="Name" {...props} />
  </Field>
);

/** A number or a range. Its buttons move both ends. */
export function Amount({ label, value, path }: { label: string; value: unknown; path: Path }) {
  const spelt = isChoice(value) ? undefined : String(value ?? '');
  const set = (typed: string) => setKey(path, typed === '' ? undefined : isNaN(Number(typed)) ? typed : Number(typed));
  const step = (by: number) => () =>
    set(
      spelt!
        .split('..')
        .map((end) => Math.max(0, (Number(end) || 0) + by))
        .join('..'),
    );
  return (
    <div class="field">
      <span>{label}</span>
      {spelt === undefined ? (
        <span>varies</span>
      ) : (
        <div class="stepper">
          <IconButton icon="minus" label={`Lower ${label}`} onClick={step(-1)} />
          <Typed label={label} value={spelt} onChange={set} />
          <IconButton icon="plus" label={`Raise ${label}`} onClick={step(1)} />
        </div>
      )}
    </div>
  );
}

interface PickProps {
  label: string;
  value?: string;
  /** Each is a value, or a value and its title. */
  offered: (string | [string, string])[];
  onChange(value: string): unknown;
}

const Options = ({ label, value = '', offered, onChange }: PickProps) => (
  <select
    aria-label={label}
    value={value}
    onChange={({ currentTarget }) => {
      const wanted = currentTarget.value;
      currentTarget.value = value;
      onChange(wanted);
    }}
  >
    {offered
      .map((each) => (typeof each === 'string' ? [each, each] : each))
      .map(([id, title]) => (
        <option value={id}>{title}</option>
      ))}
  </select>
);

export const Pick = (props: PickProps) => (
  <Field label={props.label}>
    <Options {...props} />
  </Field>
);

interface NamesProps {
  label: string;
  value: unknown;
  offered: string[];
  /** What an empty list means. */
  none: string;
  onToggle(name: string): unknown;
}

export function Names({ label, value, offered, none, onToggle }: NamesProps) {
  const names = namesAt(value, []);
  const more = offered.filter((name) => !names.includes(name));
  return (
    <div class="field names">
      <span>{label}</span>
      {isChoice(value) ? (
        <span>varies</span>
      ) : (
        <div class="chips">
          {names.map((name) => (
            <button class="chip" aria-label={`Remove ${name}`} onClick={() => onToggle(name)}>
              <span>{name}</span>
              <Icon name="close" />
            </button>
          ))}
          <Options label={label} offered={[['', names.length ? 'add…' : none], ...more]} onChange={onToggle} />
        </div>
      )}
    </div>
  );
}
