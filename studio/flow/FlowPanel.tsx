// The keys of what is chosen in the flow editor, or else of the whole chart.
import type { ComponentChildren } from 'preact';
import { isChoice, type Path, valueAt } from '../editor/recipe-data.ts';
import { linesIn } from '../editor/yaml-text.ts';
import { Check, IconButton, PlaceLink } from '../panels/controls.tsx';
import { plan } from '../state/level.ts';
import { shownPattern } from '../state/ui.ts';
import { type Chart, type ChartLink, type ChartNode, keyPlacesOf, lockInto, locksOf, textIn } from './chart.ts';
import { keepPlace } from './ChartBoard.tsx';
import * as edits from './edits.ts';
import { Amount, Flag, Name, Names, Pick, setKey } from './fields.tsx';
import {
  canCarve,
  changeChart,
  chosen,
  chosenKey,
  loopsNeedCarving,
  opened,
  patterns,
  recipeFiles,
  removeChosen,
} from './state.ts';

/** Sets and tags first, since they name many pieces at once. */
function pieceNames(): string[] {
  const { pieces = [], sets = {} } = plan.value ?? {};
  const groups = [...Object.keys(sets), ...pieces.flatMap(({ tags }) => tags)].filter((name) => !name.startsWith('$'));
  return [...new Set([...groups.sort(), ...pieces.map(({ id }) => id)])];
}

const PieceNames = ({ label, none, node, name }: { label: string; none: string; node: ChartNode; name: string }) => (
  <Names
    {...{ label, none }}
    value={node.rule[name]}
    offered={pieceNames()}
    onToggle={(piece) => changeChart((text) => edits.toggleName(text, [...node.path, name], piece))}
  />
);

const idsOf = ({ nodes }: Chart, ...kinds: string[]) =>
  nodes.flatMap(({ id, kind }) => (kinds.includes(kind) ? id : []));

function KeyFields({ chart, lock }: { chart: Chart; lock: string }) {
  const places = keyPlacesOf(chart, lock);
  return (
    <Pick
      label="Key in"
      value={places.join(', ')}
      offered={[
        ['', 'anywhere fair'],
        ...(places.length > 1 ? [places.join(', ')] : []),
        ...idsOf(chart, 'room', 'section'),
      ]}
      onChange={(id) => changeChart((text) => edits.placeKey(text, chart.path, lock, id || undefined))}
    />
  );
}

function RoomFields({ chart, node }: { chart: Chart; node: ChartNode }) {
  const { id, rule, path } = node;
  const others = idsOf(chart, 'room', 'end').filter((other) => other !== id);
  const isEnd = (key: 'start' | 'goal') => (
    <Check
      label={key === 'start' ? 'Start' : 'Goal'}
      isOn={chart[key] === id}
      disabled={chart[key] === id}
      onChange={() => setKey([...chart.path, key], id)}
    />
  );
  return (
    <>
      <Pick
        label="Link to"
        offered={[['', 'a room…'], ...others]}
        onChange={(to) => changeChart((text) => edits.addLink(text, chart.path, id, to, loopsNeedCarving.value))}
      />
      {node.kind === 'room' && (
        <div class="checks">
          {chart.kind === 'graph' && [isEnd('start'), isEnd('goal')]}
          <Flag label="Secret" value={rule.secret} path={[...path, 'secret']} />
          <Check
            label="No keys"
            isOn={rule.keys === false}
            onChange={(isOn) => setKey([...path, 'keys'], isOn ? false : undefined)}
          />
        </div>
      )}
    </>
  );
}

function RunFields({ chart, node }: { chart: Chart; node: ChartNode }) {
  const { id, kind, rule, path } = node;
  const isSection = kind === 'section';
  const [size, lock] = [
    'length' in rule ? 'length' : 'pieces',
    isSection ? lockInto(chart.rule, id) : textIn(rule.lock),
  ];
  const toggleLock = (text: string) =>
    isSection
      ? edits.toggleSectionLock(text, id)
      : edits.setSideLock(text, path, lock ? undefined : edits.freshLock(chart));
  return (
    <>
      {!rule.carve && (
        <Amount label={size === 'length' ? 'Length' : 'Pieces'} value={rule[size]} path={[...path, size]} />
      )}
      {!isSection && <Amount label="Count" value={rule.count ?? 1} path={[...path, 'count']} />}
      <div class="checks">
        <Check
          label="Locked"
          isOn={lock !== undefined}
          disabled={id === chart.start}
          onChange={() => changeChart(toggleLock)}
        />
        {!isSection && <Flag label="Secret" value={rule.secret} path={[...path, 'secret']} />}
        {kind === 'loop' && <Flag label="One way" value={rule.oneWay} path={[...path, 'oneWay']} />}
      </div>
      {lock !== undefined && <KeyFields chart={chart} lock={lock} />}
    </>
  );
}

function NodeFields({ chart, node }: { chart: Chart; node: ChartNode }) {
  const { id, kind, rule } = node;
  function rename(name: string): boolean {
    if (!chart.nodes.some((other) => other.id === name)) keepPlace(chart, id, name);
    return changeChart((text) => edits.renameNode(text, chart.path, node, name), `node ${name}`);
  }
  return (
    <>
      {(kind === 'room' || kind === 'section') && <Name value={id} onChange={rename} />}
      {kind !== 'end' && !rule.carve && (
        <>
          <PieceNames label="Use" none="any piece" node={node} name="use" />
          <PieceNames label="Except" none="none" node={node} name="except" />
        </>
      )}
      {kind === 'branch' && <PieceNames label="End in" none="the same" node={node} name="end" />}
      {chart.kind === 'route' ? <RunFields chart={chart} node={node} /> : <RoomFields chart={chart} node={node} />}
    </>
  );
}

/** Any other rule for corridors is shown as it is written, and left so until another is picked. */
function Corridors({ value, none, onChange }: { value: unknown; none: string; onChange(value: unknown): unknown }) {
  const kinds: [unknown, string][] = [
    [undefined, none],
    ...(canCarve.value ? [undefined] : pieceNames()).map((use): [unknown, string] => [
      { carve: true, use },
      use ? `carved of ${use}` : 'carved',
    ]),
    ...pieceNames().map((use): [unknown, string] => [{ use, pieces: '0..3' }, `0..3 × ${use}`]),
    [value, 'as written'],
  ];
  const index = kinds.findIndex(([rule]) => JSON.stringify(rule) === JSON.stringify(value));
  const offered = kinds.slice(0, Math.max(index + 1, kinds.length - 1));
  return (
    <Pick
      label="Corridors"
      value={String(index)}
      offered={offered.map(([, title], nth) => [String(nth), title])}
      onChange={(nth) => onChange(kinds[Number(nth)][0])}
    />
  );
}

function LinkFields({ chart, link }: { chart: Chart; link: ChartLink }) {
  const { from, to, rule } = link;
  const [scope, path, lock] = [chart.path, link.path!, textIn(rule.lock)];
  const set = (changes: Record<string, unknown>) => changeChart((text) => edits.setLink(text, scope, path, changes));
  // A link that may grow can have none of these.
  const check = (label: string, key: string, value: unknown = true) => (
    <Check
      label={label}
      isOn={Boolean(rule[key])}
      disabled={isChoice(rule[key]) || (rule.grow !== undefined && !rule[key])}
      onChange={(isOn) => set({ [key]: isOn ? value : undefined })}
    />
  );
  const room = edits.freshNode(chart, 'room');
  const mayGrow = patterns.value.length > 0 && (rule.grow !== undefined || !(rule.lock ?? rule.oneWay ?? rule.secret));
  return (
    <>
      <div class="checks">
        {check('Locked', 'lock', edits.freshLock(chart))}
        {check('One way', 'oneWay')}
        {check('Secret', 'secret')}
      </div>
      {lock !== undefined && (
        <>
          <Pick
            label="Lock"
            value={lock}
            offered={[...locksOf(chart), edits.freshLock(chart)]}
            onChange={(name) => set({ lock: name })}
          />
          <KeyFields chart={chart} lock={lock} />
        </>
      )}
      {mayGrow && (
        <Names
          label="Grows into"
          none="nothing"
          value={rule.grow}
          offered={['any', ...patterns.value]}
          onToggle={(name) => changeChart((text) => edits.toggleGrowth(text, scope, path, name))}
        />
      )}
      <Corridors value={rule.corridors} none="as the others" onChange={(corridors) => set({ corridors })} />
      <div class="row">
        <button onClick={() => set({ from: to, to: from })}>Reverse</button>
        <button onClick={() => changeChart((text) => edits.splitLink(text, scope, path, room), `node ${room}`)}>
          Put a room in it
        </button>
      </div>
    </>
  );
}

function PatternFields({ chart: { rule, path } }: { chart: Chart }) {
  const name = path[2] as string;
  // Links in another file would go on naming it.
  const isAlone = recipeFiles.value.filter(({ data }) => valueAt(data, ['layout'])).length === 1;
  function rename(wanted: string): boolean {
    const isDone = changeChart((text) => edits.renamePattern(text, name, wanted));
    if (isDone) shownPattern.value = wanted;
    return isDone;
  }
  return (
    <>
      {isAlone && <Name value={name} onChange={rename} />}
      <Amount label="Weight" value={rule.weight ?? 1} path={[...path, 'weight']} />
      <Amount label="At least" value={rule.min ?? 0} path={[...path, 'min']} />
      <Amount label="At most" value={rule.max} path={[...path, 'max']} />
      {isAlone && <button onClick={() => changeChart((text) => edits.removePattern(text, name))}>Remove</button>}
    </>
  );
}

function LayoutFields({ chart: { kind, rule, path } }: { chart: Chart }) {
  return (
    <>
      {rule.size !== undefined && <Amount label="Rooms" value={rule.size} path={[...path, 'size']} />}
      {kind === 'graph' && (
        <Corridors value={rule.corridors} none="none" onChange={(value) => setKey([...path, 'corridors'], value)} />
      )}
      <Pick
        label="Spread"
        value={textIn(rule.spread)}
        offered={[['', 'as it comes'], 'compact', 'sprawling']}
        onChange={(spread) => setKey([...path, 'spread'], spread || undefined)}
      />
    </>
  );
}

function Panel({
  tag,
  title,
  path,
  children,
}: {
  tag: string;
  title: string;
  path: Path;
  children: ComponentChildren;
}) {
  const { file, text } = opened.value!;
  const part = chosen.value;
  return (
    <section class="inspector" aria-label="Chosen in the flow">
      <div class="heading">
        <span class="tag">{tag}</span>
        <h2>{title}</h2>
        {part && <IconButton icon="close" label="Choose nothing" keys="Esc" onClick={() => (chosenKey.value = '')} />}
      </div>
      {children}
      <div class="row">
        {part && tag !== 'end' && (
          <button title="Delete" onClick={removeChosen}>
            Remove
          </button>
        )}
        <span class="grow" />
        <PlaceLink place={{ file, line: linesIn(text)(path)?.[0] }} />
      </div>
    </section>
  );
}

export default function FlowPanel() {
  const [chart, part] = [opened.value?.chart, chosen.value];
  if (!chart) return null;
  if (!part)
    return (
      <Panel tag={chart.kind} title={String(chart.path.at(-1))} path={chart.path}>
        {chart.kind === 'pattern' ? <PatternFields chart={chart} /> : <LayoutFields chart={chart} />}
      </Panel>
    );
  return 'id' in part ? (
    <Panel tag={part.kind} title={part.parent ? `from ${part.id.split('/')[0]}` : part.id} path={part.path}>
      <NodeFields chart={chart} node={part} />
    </Panel>
  ) : (
    <Panel tag="link" title={`${part.from} → ${part.to}`} path={part.path!}>
      <LinkFields chart={chart} link={part} />
    </Panel>
  );
}
