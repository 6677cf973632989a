import { isDecoration, type StageName } from 'levelwright';
import { useMemo } from 'preact/hooks';
import { OVERLAYS } from '../map/overlays.ts';
import type { Scene } from '../map/scene.ts';
import { counted, own } from '../small.ts';
import { floors, floorScene } from '../state/floors.ts';
import { loaded, outcome, scene, subject } from '../state/level.ts';
import { pinned, unpinAll, writePins } from '../state/pins.ts';
import {
  ask,
  asked,
  goToSeed,
  keep,
  LONGEST_SEED,
  randomSeed,
  rerollStage,
  setOption,
  stepSeed,
} from '../state/request.ts';
import { overlays, showsArt, showsLevel, socketsFor, view } from '../state/ui.ts';
import { fitted, isCampaign, type Loaded, presetIn } from '../work/asked.ts';
import { Field, IconButton, lazily } from './controls.tsx';
import { Floors } from './Floors.tsx';
import { Inspector } from './Inspector.tsx';
import { Legend } from './Legend.tsx';
import { Missions } from './Missions.tsx';

const FlowPanel = lazily(() => import('../flow/FlowPanel.tsx'));

function Seed() {
  return (
    <section>
      <h3>
        <label for="seed">{isCampaign(loaded.value) ? 'Campaign seed' : 'Seed'}</label>
      </h3>
      <div class="stepper">
        <IconButton icon="left" label="Previous seed" keys="←" onClick={() => stepSeed(-1)} />
        <input
          id="seed"
          title="A seed, or paste a level code"
          maxLength={LONGEST_SEED}
          autocomplete="off"
          spellcheck={false}
          value={asked.value.seed}
          onInput={(event) => goToSeed(event.currentTarget.value)}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
        />
        <IconButton icon="right" label="Next seed" keys="→" onClick={() => stepSeed(1)} />
        <IconButton icon="dice" label="Random seed" keys="R" onClick={() => goToSeed(randomSeed())} />
      </div>
    </section>
  );
}

function Options({ of }: { of: Loaded }) {
  const { options } = fitted(of, asked.value);
  const settled = presetIn(of, options);
  const inOrder = (values: string[]) =>
    values.every((value) => !isNaN(Number(value))) ? values.toSorted((a, b) => Number(a) - Number(b)) : values;
  if (!Object.keys(of.options).length) return null;
  return (
    <section>
      <h3>Options</h3>
      {Object.entries(of.options).map(([name, values]) => (
        <Field label={name}>
          <select
            name={name}
            disabled={settled.has(name)}
            title={settled.has(name) ? 'Another option sets this one' : undefined}
            value={settled.get(name) ?? own(options, name) ?? values[0]}
            onChange={(event) => setOption(name, event.currentTarget.value)}
          >
            {inOrder(values).map((value) => (
              <option value={value}>{value}</option>
            ))}
          </select>
        </Field>
      ))}
    </section>
  );
}

/** The stages that have put something in this level. */
function stagesOf({ level, plan }: Scene): StageName[] {
  const { actors, pieces } = level;
  const has: Partial<Record<StageName, unknown>> = {
    layout: true,
    parts: pieces.some(({ role }) => role === 'part'),
    locks: actors.some(({ opens, gives }) => (opens ?? gives) !== undefined),
    resources: level.deposits?.length,
    actors: actors.some(
      ({ source, opens, gives }) =>
        source === 'creature' || source === 'threat' || (!source && (opens ?? gives) === undefined),
    ),
    props: plan.props?.length || actors.some(isDecoration),
    lights: plan.lights?.length || plan.pieces.some(({ lights }) => lights?.length),
    scatter: level.terrain && level.scatter?.length,
    land: level.terrain,
    biome: level.biome,
    objectives: level.objectives?.length,
  };
  return (Object.keys(has) as StageName[]).filter((stage) => has[stage]);
}

function Reroll({ scene }: { scene: Scene }) {
  const { seeds = {} } = asked.value;
  const isRerolled = (stage: string) =>
    seeds[stage as StageName] !== undefined && seeds[stage as StageName] !== keep.value?.seeds[stage as StageName];
  return (
    <section>
      <div class="heading">
        <h3>Reroll only</h3>
        {Object.keys(seeds).some(isRerolled) && (
          <button class="link" onClick={() => ask({ seeds: keep.value?.seeds })}>
            Undo rerolls
          </button>
        )}
      </div>
      <div class="chips">
        {stagesOf(scene).map((stage) => (
          <button
            class={isRerolled(stage) ? 'chip on' : 'chip'}
            aria-label={`Reroll ${stage}`}
            onClick={() => rerollStage(stage)}
          >
            {stage}
          </button>
        ))}
      </div>
    </section>
  );
}

function Pins() {
  const { pieces, sites } = pinned.value;
  if (!keep.value && !(outcome.value?.faults && asked.value.pins)) return null;
  return (
    <section aria-label="Pins">
      <div class="heading">
        <h3>
          {sites.length
            ? `${counted(sites.length, 'site')} pinned`
            : pieces.length
              ? `${counted(pieces.length, 'piece')} pinned`
              : 'Pins'}
        </h3>
        <button class="link" onClick={unpinAll}>
          Unpin all
        </button>
      </div>
      <div class="row">
        <button class="primary" title="Any new seed keeps what is pinned" onClick={() => stepSeed(1)}>
          Reroll the rest
        </button>
        <button
          disabled={!keep.value}
          title="Write them, and the seeds that they rest on, in the recipe"
          onClick={writePins}
        >
          To recipe
        </button>
      </div>
    </section>
  );
}

function Overlays({ scene }: { scene: Scene }) {
  const on = overlays.value;
  const offered = useMemo(() => Object.entries(OVERLAYS).filter(([, { has }]) => has(scene)), [scene.level]);
  const toggle = (id: string) => (overlays.value = on.includes(id) ? on.filter((each) => each !== id) : [...on, id]);
  return (
    <section>
      <h3>Overlays</h3>
      <div class="checks">
        {offered.map(([id, { isFlat }]) =>
          isFlat && view.value === 'space' ? null : (
            <label>
              <input type="checkbox" checked={on.includes(id)} onChange={() => toggle(id)} />
              {id[0].toUpperCase() + id.slice(1)}
            </label>
          ),
        )}
      </div>
      {on.includes('sockets') && (
        <Field label="Sockets for">
          <select value={socketsFor.value} onChange={(event) => (socketsFor.value = event.currentTarget.value)}>
            <option value="">as drawn</option>
            {Object.keys(scene.plan.actors).map((name) => (
              <option value={name}>{name}</option>
            ))}
          </select>
        </Field>
      )}
    </section>
  );
}

export function Look() {
  return (
    <div class="segments look" role="group" aria-label="Drawn as">
      {[true, false].map((isArt) => (
        <button
          aria-pressed={showsArt.value === isArt}
          title="Art or diagram (V)"
          onClick={() => (showsArt.value = isArt)}
        >
          {isArt ? 'Art' : 'Diagram'}
        </button>
      ))}
    </div>
  );
}

export function Sidebar() {
  const shown = showsLevel.value ? floorScene.value : undefined;
  return (
    <aside class="sidebar" aria-label="Level">
      <Seed />
      <Pins />
      {view.value === 'flow' && <FlowPanel />}
      {shown && floors.value.length > 1 && <Floors />}
      {shown && <Inspector scene={shown} />}
      {loaded.value && <Options of={loaded.value} />}
      {subject.value?.campaign && <Missions {...subject.value.campaign} />}
      {shown && <Reroll scene={scene.value!} />}
      {shown && <Overlays scene={shown} />}
      {(shown || (view.value === 'replay' && scene.value)) && <Legend scene={shown ?? scene.value!} />}
      {['seeds', 'theatre', 'pieces', 'flow'].includes(view.value) && subject.value?.bundle.assets.length ? (
        <section>
          <h3>Drawn as</h3>
          <Look />
        </section>
      ) : null}
    </aside>
  );
}
