// The chart that is open in the flow editor, and what is chosen in it.
import { computed, signal } from '@preact/signals';
import { regionOf } from 'levelwright';
import { dirname, join } from 'pathe';
import { changeFile } from '../editor/change.ts';
import { documentAt, mainPath } from '../editor/documents.ts';
import { type Data, tableAt, Uneditable } from '../editor/recipe-data.ts';
import { dataOf } from '../editor/yaml-text.ts';
import { baked, plan } from '../state/level.ts';
import { shownPattern } from '../state/ui.ts';
import { chartAt, type ChartLink, type ChartNode, LAYOUT, patternPath, patternsIn, textIn } from './chart.ts';
import { removeLink, removeNode } from './edits.ts';

interface RecipeFile {
  path: string;
  text?: string;
  /** Undefined until it is open, and while its YAML has a mistake. */
  data?: Data;
}

function read(path: string): RecipeFile {
  const text = documentAt(path)?.text;
  try {
    return { path, text, data: text === undefined ? undefined : dataOf(text) };
  } catch (error) {
    if (!(error instanceof Uneditable)) throw error;
    return { path, text };
  }
}

/** The recipe, and those that it extends. */
export const recipeFiles = computed(() => {
  const files = [read(mainPath.value)];
  for (const { path, data } of files) {
    const base = textIn(data?.extends) && join(dirname(path), data!.extends as string);
    const isNew = base && baked.value?.files.includes(base) && !files.some((file) => file.path === base);
    if (isNew) files.push(read(base));
  }
  return files;
});

export const patterns = computed(() => [...new Set(recipeFiles.value.flatMap(({ data }) => patternsIn(data ?? {})))]);

/** It is edited in the nearest file that has its list, since a list replaces those of the files under it. */
export const opened = computed(() => {
  const scope = patterns.value.includes(shownPattern.value) ? patternPath(shownPattern.value) : LAYOUT;
  const having = (...keys: string[]) =>
    recipeFiles.value.find(({ data }) => keys.some((key) => key in tableAt(data, scope)));
  const file = having('links', 'sections') ?? having('rooms');
  if (!file || !recipeFiles.value[0].data) return undefined;
  return { file: file.path, text: file.text!, chart: chartAt(file.data!, scope) };
});

export const keyOf = (part: ChartNode | ChartLink) => ('id' in part ? `node ${part.id}` : `link ${part.path}`);

export const chosenKey = signal('');
export const chosen = computed(() => {
  const { nodes = [], links = [] } = opened.value?.chart ?? {};
  return [...nodes, ...links].find((part) => keyOf(part) === chosenKey.value);
});

/** One edit of the open chart's file. `thenChoose` is the key of what it makes. */
export function changeChart(change: (text: string) => string, thenChoose = chosenKey.value): boolean {
  const isDone = changeFile(opened.value!.file, change);
  if (isDone) chosenKey.value = thenChoose;
  return isDone;
}

export function removeChosen(): void {
  const [part, scope] = [chosen.value, opened.value?.chart.path];
  if (!part || ('id' in part && part.kind === 'end')) return;
  changeChart((text) => ('id' in part ? removeNode(text, scope!, part) : removeLink(text, scope!, part.path!)), '');
}

/** Only pieces of cells get corridors that nobody drew. */
export const canCarve = computed(() => plan.value?.pieces.every(({ shape }) => shape.cells) ?? false);

/** Doors that were drawn seldom meet where a loop closes. Those that may be anywhere do, and so do those on a grid. */
export const loopsNeedCarving = computed(() => {
  if (!canCarve.value) return false;
  const { pieces, layout } = plan.value!;
  const hasGrid = regionOf({ layout }).grid?.some((side) => side > 1);
  return !hasGrid && pieces.some(({ shape }) => shape.doors.some(({ optional }) => !optional));
});
