import type { Diagnostic } from 'levelwright';
import { type Format, formatsFor } from 'levelwright/formats';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Scene } from '../map/scene.ts';
import { mismatch } from '../state/pins.ts';
import { source } from '../state/project.ts';
import { dialog, download } from '../state/ui.ts';
import { LANES } from '../work/use-job.ts';
import { IconButton } from './controls.tsx';
import { Problem } from './Problem.tsx';

function Dialog({ title, children }: { title: string; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current!.showModal(), []);
  const close = () => element.current!.close();
  return (
    <dialog
      ref={element}
      aria-label={title}
      onClose={() => (dialog.value = undefined)}
      onClick={({ target }) => target === element.current && close()}
    >
      <div>
        <div class="heading">
          <h2>{title}</h2>
          <IconButton icon="close" label="Close" keys="Esc" onClick={close} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

const ABOUT: Partial<Record<Format, string>> = {
  json: 'The level as data',
  txt: 'A map in letters',
  svg: 'A diagram',
  flow: 'A diagram of rooms and links',
  png: 'A picture',
  diagram: 'A diagram, as a PNG',
  tmx: 'Tiled, as XML',
  tmj: 'Tiled, as JSON',
  ldtk: 'An LDtk project',
  glb: 'A glTF scene',
  'godot-glb': 'A glTF scene, lit for Godot',
  nav: 'A grid for pathfinding',
  navmesh: 'A navigation mesh',
  collision: 'Shapes for physics',
  splat: 'Ground material maps',
  r16: 'Raw 16-bit heights',
  heights: 'Heights as a PNG',
  unreal: 'A landscape for Unreal',
  unity: 'A terrain for Unity',
  godot: 'A heightmap for Godot',
  packages: 'What to load, and when',
};

export function ExportDialog({ scene: { bundle, level } }: { scene: Scene }) {
  const [state, setState] = useState<{ text?: string; diagnostics?: Diagnostic[] }>({});
  function write(format: Format) {
    setState({ text: `Writing ${format}…` });
    LANES.errand.run({
      name: 'write',
      input: { level, format },
      bundle,
      source: source.value,
      onResult({ name, bytes, warnings }) {
        download(name, bytes);
        setState({ text: `Downloaded ${name}`, diagnostics: warnings });
      },
      onFaults: (diagnostics) => setState({ diagnostics }),
    });
  }
  return (
    <Dialog title={`Export seed ${level.seed}`}>
      {mismatch.value && <p class="warn">{mismatch.value.reason}</p>}
      <div class="formats">
        {formatsFor(bundle, level).map((format) => (
          <button data-format={format} onClick={() => write(format)}>
            <b>{format}</b>
            <span>{ABOUT[format]}</span>
          </button>
        ))}
      </div>
      <p class="faint" role="status">
        {state.text ?? 'A format with several files comes as a zip.'}
      </p>
      {state.diagnostics?.map((each) => (
        <Problem diagnostic={each} />
      ))}
    </Dialog>
  );
}

const KEYS = {
  Anywhere: {
    '← →': 'Previous and next seed',
    R: 'Random seed',
    '[ ]': 'Previous and next mission',
    '1 8': 'First to last view',
    E: 'Editor',
    'Ctrl S': 'Save',
    'Ctrl Z': 'Undo an edit',
    'Ctrl V': 'Open a level code',
    P: 'Play',
    X: 'Export',
    T: 'Theme',
  },
  'Map and 3D': {
    'W A S D': 'Pan, or orbit',
    '+ -': 'Zoom',
    F: 'Show it all',
    V: 'Art or diagram',
    ', .': 'Choose a piece',
    '< >': 'Choose an actor',
    K: 'Pin the piece',
    'PgUp PgDn': 'Previous and next floor',
    Esc: 'Choose nothing',
  },
  Flow: { Delete: 'Remove what is chosen' },
  Replay: { Space: 'Run or pause', ', .': 'One step', B: 'Next backtrack', 'Home End': 'First and last step' },
  Play: {
    'W A S D': 'Move; the arrows too',
    Space: 'Jump; in 3D, climb',
    Shift: 'Hurry',
    'Q E': 'Turn, in 3D',
    F: 'Act, or take a portal',
    G: 'Let time pass quickly',
    Esc: 'Stop',
  },
};

export const KeysDialog = () => (
  <Dialog title="Keyboard">
    <div class="keys">
      {Object.entries(KEYS).map(([title, keys]) => (
        <section>
          <h3>{title}</h3>
          <dl>
            {Object.entries(keys).map(([names, action]) => (
              <>
                <dt>
                  {names.split(' ').map((name) => (
                    <kbd>{name}</kbd>
                  ))}
                </dt>
                <dd>{action}</dd>
              </>
            ))}
          </dl>
        </section>
      ))}
    </div>
  </Dialog>
);
