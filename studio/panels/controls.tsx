// Small parts that every panel and view uses.
import type { Diagnostic, Place } from 'levelwright';
import { diagram } from 'levelwright/formats';
import type { ComponentChildren, ComponentType } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { reveal } from '../state/ui.ts';

const ICONS = {
  left: 'M10 3L5 8l5 5',
  right: 'M6 3l5 5-5 5',
  close: 'M4 4l8 8M12 4l-8 8',
  plus: 'M8 3v10M3 8h10',
  minus: 'M3 8h10',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  play: 'M4.5 2.5l9 5.5-9 5.5z',
  pause: 'M5 3v10M11 3v10',
  dice: 'M4 2h8a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM5 5h.6v.6H5zM7.7 7.7h.6v.6h-.6zM10.4 10.4h.6v.6h-.6z',
  code: 'M5.5 4l-4 4 4 4M10.5 4l4 4-4 4',
  export: 'M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11',
  theme: 'M13.5 9.5A6 6 0 1 1 6.5 2.2a5 5 0 0 0 7 7.3z',
  help: 'M5.5 5.7a2.5 2.5 0 1 1 3.7 2.2C8.4 8.4 8 8.9 8 10M8 13h.01',
  undo: 'M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7',
  redo: 'M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3',
  pin: 'M5.5 2h5l-.5 4.5 2.5 3h-9l2.5-3zM8 9.5V14',
};

export const Icon = ({ name }: { name: keyof typeof ICONS }) => (
  <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={ICONS[name]} />
  </svg>
);

interface IconButtonProps {
  icon: keyof typeof ICONS;
  label: string;
  keys?: string;
  onClick(): unknown;
}

export const IconButton = ({ icon, label, keys, onClick }: IconButtonProps) => (
  <button
    type="button"
    class="square"
    aria-label={label}
    title={keys ? `${label} (${keys})` : label}
    onClick={() => onClick()}
  >
    <Icon name={icon} />
  </button>
);

export const Zoom = ({ zoom, fit }: { zoom(factor: number): void; fit(): void }) => (
  <div class="zoom">
    <IconButton icon="plus" label="Zoom in" keys="+" onClick={() => zoom(1.4)} />
    <IconButton icon="minus" label="Zoom out" keys="-" onClick={() => zoom(1 / 1.4)} />
    <IconButton icon="fit" label="Show it all" keys="F" onClick={fit} />
  </div>
);

export const Field = ({ label, children }: { label: string; children: ComponentChildren }) => (
  <label class="field">
    <span>{label}</span>
    {children}
  </label>
);

interface CheckProps {
  label: string;
  isOn: boolean;
  disabled?: boolean;
  onChange(isOn: boolean): unknown;
}

/** It shows what the recipe has, so a refused edit leaves it as it was. */
export const Check = ({ label, isOn, disabled, onChange }: CheckProps) => (
  <label>
    <input
      type="checkbox"
      checked={isOn}
      disabled={disabled}
      onChange={({ currentTarget }) => {
        currentTarget.checked = isOn;
        onChange(!isOn);
      }}
    />
    {label}
  </label>
);

export const Swatch = ({ icon = 'square', color }: diagram.Look) => (
  <svg class="swatch" viewBox="-1.3 -1.3 2.6 2.6" aria-hidden="true">
    <path d={diagram.ICONS[icon]} fill={color} fill-rule="evenodd" />
  </svg>
);

/** A message, with the names between its backticks set as code. */
export const Prose = ({ text }: { text: string }) => (
  <>{text.split('`').map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>
);

export function PlaceLink({ place: { file, line } }: { place: Place }) {
  if (file === undefined) return null;
  if (/\.(glb|png|jpe?g|bin)$/i.test(file)) return <span class="place">{file}</span>;
  return (
    <button class="place" title="Show in the editor" onClick={() => reveal({ file, line })}>
      {line ? `${file}:${line}` : file}
    </button>
  );
}

function factText(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'number') return String(Number(value.toFixed(2)));
  if (Array.isArray(value)) return value.map(factText).join(', ');
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

export const Facts = ({ facts }: { facts: Record<string, unknown> }) => (
  <dl>
    {Object.entries(facts).map(
      ([name, value]) =>
        factText(value) && (
          <>
            <dt>{name}</dt>
            <dd>{factText(value)}</dd>
          </>
        ),
    )}
  </dl>
);

/** Says what is being waited for, or why it did not come. */
export const Working = ({ text, faults }: { text: string; faults?: Diagnostic[] }) => (
  <p class={faults ? 'working bad' : 'working'} role="status" aria-busy={!faults}>
    {faults ? <Prose text={faults[0].message} /> : `${text}…`}
  </p>
);

/** A component whose code is fetched when it is first shown. */
export function lazily<Props extends object>(load: () => Promise<{ default: ComponentType<Props> }>) {
  let Loaded: ComponentType<Props> | undefined;
  return function Lazy(props: Props) {
    const [faults, setFaults] = useState<Diagnostic[]>();
    useEffect(() => {
      if (Loaded) return;
      load().then(
        (module) => {
          Loaded = module.default;
          setFaults([]);
        },
        ({ message }) => setFaults([{ kind: 'invalid', code: 'internal', message }]),
      );
    }, []);
    return Loaded ? <Loaded {...props} /> : <Working text="Loading" faults={faults} />;
  };
}
