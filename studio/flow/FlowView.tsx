// The recipe's rooms and links, or its sections, to be edited with the mouse. The level stands beside them.
import { diagram } from 'levelwright/formats';
import { useCallback, useEffect, useMemo } from 'preact/hooks';
import { openDocument } from '../editor/documents.ts';
import { EditButtons } from '../editor/EditButtons.tsx';
import { linesIn } from '../editor/yaml-text.ts';
import type { Mark } from '../map/canvas.ts';
import { OVERLAYS } from '../map/overlays.ts';
import { boundsIn, middleOf, type Scene, SIGNAL } from '../map/scene.ts';
import { Thumbnail } from '../map/Thumbnail.tsx';
import { Icon, Prose, Working } from '../panels/controls.tsx';
import { counted } from '../small.ts';
import { useKeys } from '../state/keys.ts';
import { faults, hasMistake, isBusy, scene, soundScene } from '../state/level.ts';
import { shownPattern, showView } from '../state/ui.ts';
import { blamedIn, type Chart } from './chart.ts';
import { ChartBoard, tidy } from './ChartBoard.tsx';
import { addPattern, freshName } from './edits.ts';
import { setKey } from './fields.tsx';
import { addNode } from './gestures.ts';
import { changeChart, chosen, chosenKey, opened, patterns, recipeFiles, removeChosen } from './state.ts';
import { toGraph } from './to-graph.ts';

const HINTS = {
  route: 'Drag a section to reorder. Drag its dot to empty space for a branch, or to a section for a loop.',
  graph: "Drag a room's dot to another room, or to empty space for a new one. Click a link to lock it.",
  pattern: 'This replaces a link that may grow into it. `in` and `out` are the rooms of that link.',
};

function showPattern(name: string): void {
  shownPattern.value = name;
  chosenKey.value = '';
}

function newPattern(): void {
  const name = freshName('pattern', patterns.value);
  showPattern('');
  if (changeChart((text) => addPattern(text, name))) showPattern(name);
}

function Tools({ chart }: { chart: Chart }) {
  const level = !hasMistake.value && !isBusy.value ? soundScene.value?.level : undefined;
  const isRoute = chart.kind === 'route';
  return (
    <div class="bar">
      {patterns.value.length ? (
        <select
          class="title"
          aria-label="Chart"
          value={chart.path[2] ?? ''}
          onChange={({ currentTarget }) => showPattern(currentTarget.value)}
        >
          <option value="">Graph</option>
          <optgroup label="Patterns">
            {patterns.value.map((name) => (
              <option value={name}>{name}</option>
            ))}
          </optgroup>
        </select>
      ) : (
        <h2>{isRoute ? 'Route' : 'Graph'}</h2>
      )}
      <button aria-label={isRoute ? 'Add a section' : 'Add a room'} onClick={() => addNode(chart)}>
        <Icon name="plus" />
        {isRoute ? 'Section' : 'Room'}
      </button>
      {isRoute ? (
        <button
          disabled={!level}
          title="A room for each piece of the level on show"
          onClick={() => changeChart((text) => toGraph(text, level!), '')}
        >
          Turn into a graph
        </button>
      ) : (
        <>
          <button aria-label="Add a pattern" onClick={newPattern}>
            <Icon name="plus" />
            Pattern
          </button>
          <button title="Arrange the rooms anew" onClick={() => tidy(chart)}>
            Tidy
          </button>
        </>
      )}
      {chart.kind === 'graph' && faults.value[0]?.help?.includes('`corridors: { carve: true }`') && (
        <button class="primary" onClick={() => setKey([...chart.path, 'corridors'], { carve: true })}>
          Carve all links
        </button>
      )}
      <span class="grow" />
      <EditButtons />
    </div>
  );
}

/** The pieces of the level that a node stands for, in any use of its pattern. */
function piecesOf({ level }: Scene, chart: Chart, id: string): number[] {
  const uses = level.grown?.filter(({ pattern }) => pattern === chart.path[2]) ?? [];
  const names =
    chart.kind === 'pattern' ? uses.map((use) => (id === 'in' || id === 'out' ? use[id] : use.rooms[id])) : [id];
  return level.pieces.flatMap(({ area, rule, role }, index) => {
    const name = [area, ...(rule?.match(/\w+\.\d+/g) ?? [])].join('/');
    return names.includes(name) && role !== 'part' && role !== 'cap' ? index : [];
  });
}

function Preview({ chart }: { chart: Chart }) {
  const id = chosen.value && 'id' in chosen.value ? chosen.value.id : undefined;
  const marks = useCallback(
    (shown: Scene): Mark[] => [
      ...(id === undefined ? [] : piecesOf(shown, chart, id)).map((index): Mark => {
        return { at: middleOf(boundsIn(shown)[index]), icon: 'halo', size: 4, color: SIGNAL.plain };
      }),
      ...OVERLAYS.locks.marks(shown, {}).map((mark) => ({ ...mark, label: undefined })),
      ...diagram.landmarks(shown),
    ],
    [id, chart],
  );
  const isOutdated = faults.value.length > 0;
  return (
    <button
      class={isOutdated ? 'card preview outdated' : 'card preview'}
      title="Open the map"
      onClick={() => showView('map')}
    >
      <Thumbnail scene={scene.value} marks={marks} />
      <span class="caption">
        <b>{isOutdated ? 'No level' : `Seed ${scene.value?.level.seed ?? ''}`}</b>
      </span>
    </button>
  );
}

export default function FlowView() {
  const [files, open] = [recipeFiles.value, opened.value];
  const unread = files.find(({ text }) => text === undefined)?.path;
  useEffect(() => void (unread !== undefined && openDocument(unread)), [unread]);
  useKeys({ Delete: removeChosen, Backspace: removeChosen, Escape: () => (chosenKey.value = '') });
  // While the next level is made, the faults are of an earlier text, and its lines have moved.
  const found = isBusy.value ? undefined : faults.value;
  const blamed = useMemo(
    () => (open && found?.length ? blamedIn(open.chart, found, open.file, linesIn(open.text)) : new Set<never>()),
    [open, found],
  );
  if (!open && unread !== undefined) return faults.value.length ? null : <Working text="Reading the recipe" />;
  if (!open)
    return (
      <p class="empty">
        {files.every(({ data }) => data)
          ? 'Only a recipe whose layout is one route or graph has a flow to draw.'
          : 'The flow is drawn again once the YAML is mended.'}
      </p>
    );
  const { chart } = open;
  return (
    <div class="sheet flow">
      <Tools chart={chart} />
      <p class="faint hint">
        <Prose text={HINTS[chart.kind]} />
        {chart.varying > 0 && ` Not drawn: ${counted(chart.varying, 'choice')}.`}
      </p>
      <div class="panes">
        <ChartBoard chart={chart} blamed={blamed} />
        <Preview chart={chart} />
      </div>
    </div>
  );
}
