// The files that are open in the editor: what the disk had, what the designer typed, and what lies between.
import { batch, computed, effect, signal } from '@preact/signals';
import { basename } from 'pathe';
import { disk, drafts, project, recipe, source } from '../state/project.ts';
import { download } from '../state/ui.ts';
import { addressOf } from '../work/source.ts';
import { type SideEffect, TextHistory } from './history.ts';
import { decode, type Decoded, encode, merge } from './text.ts';

interface OnDisk extends Decoded {
  version: string;
}

export interface Document {
  /** From the recipe's folder. */
  path: string;
  /** It changes only through `history`. */
  text: string;
  history: TextHistory;
  /** The version that the edits were made to. */
  base: OnDisk;
  /** A later version on disk, which changes the same lines as the edits do. */
  rival?: OnDisk;
  /** Why the last save failed. */
  refusal?: string;
  /** It was renamed or removed on disk. */
  isGone?: boolean;
  /** It is a guess, which has never been on disk. */
  isNew?: boolean;
}

export const documents = signal<Document[]>([]);
export const mainPath = computed(() => basename(recipe.value ?? ''));

export const isEdited = ({ text, base }: Document) => text !== base.text;
export const hasEdits = computed(() => documents.value.some(isEdited));
export const isRecipeFile = (path: string) => path === mainPath.value || /\.ya?ml$/i.test(path);
/** Only baking writes this key, and a bundle that is changed is refused. */
const isBaked = ({ text }: Decoded) => text.includes('"$at":');
export const isEditable = ({ path, base }: Document) => base.isExact && isRecipeFile(path) && !isBaked(base);

export const documentAt = (path: string) => documents.value.find((each) => each.path === path);

function change(path: string, changes: Partial<Document>): void {
  documents.value = documents.value.map((each) => (each.path === path ? { ...each, ...changes } : each));
}

/** Gives an open file a new text, as one step that can be undone. */
export const edit = (path: string, text: string, effect?: SideEffect) =>
  batch(() => {
    documentAt(path)!.history.edit(text, effect);
    readEditsNow();
  });

/** Outside the editor, undo and redo are of the file that was last edited. */
let lastEdited = '';
export const undoEdit = () => documentAt(lastEdited)?.history.undo();
export const redoEdit = () => documentAt(lastEdited)?.history.redo();

export function closeDocuments(): void {
  documents.value = [];
  drafts.value = new Map();
}

/** A server on the same machine that is silent for this long will not answer. */
const PATIENCE_MS = 15_000;

const send = (path: string, request?: RequestInit) =>
  fetch(addressOf(source.peek(), path), { ...request, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
    () => undefined,
  );

/** Undefined if it cannot be told what is there. */
async function fetchFile(path: string): Promise<OnDisk | 'gone' | undefined> {
  const response = await send(path);
  if (response?.status === 204) return 'gone';
  if (response?.status !== 200) return undefined;
  return { ...decode(new Uint8Array(await response.arrayBuffer())), version: response.headers.get('ETag') ?? '' };
}

function add(document: Omit<Document, 'history'>): void {
  const history = new TextHistory(document.text, (text, isOwn) => {
    if (isOwn) lastEdited = document.path;
    change(document.path, { text });
  });
  documents.value = [...documents.value, { ...document, history }];
}

export async function openDocument(path: string): Promise<Document | undefined> {
  const within = recipe.peek();
  const base = documentAt(path) ? undefined : await fetchFile(path);
  if (typeof base === 'object' && within === recipe.peek() && !documentAt(path)) add({ path, text: base.text, base });
  return documentAt(path);
}

/** A recipe that was guessed starts as an edit of nothing. */
export function openGuess(): void {
  const { guess } = project.value;
  if (guess === undefined) return;
  add({ path: mainPath.value, text: guess, base: { ...decode(new Uint8Array()), version: '' }, isNew: true });
  readEditsNow();
}

/** Reading and saving take turns, so that an old answer never lands on a newer one. */
let lastTurn: Promise<unknown> = Promise.resolve();
const inTurn = (work: () => Promise<void>) => (lastTurn = lastTurn.then(work, work));

async function refresh(path: string): Promise<void> {
  const [found, document] = [await fetchFile(path), documentAt(path)];
  if (!found || !document) return;
  if (found === 'gone') return change(path, { isGone: !document.isNew, rival: undefined });
  // A guess and another program's recipe have no common past, so they are never joined.
  const isForeign = document.isNew && found.text !== document.text;
  const text = isForeign ? undefined : merge(document.base.text, document.text, found.text);
  if (text === undefined) return change(path, { rival: found, isGone: false });
  batch(() => {
    document.history.takeIn(text);
    change(path, {
      base: found,
      rival: undefined,
      isGone: false,
      isNew: false,
      ...(document.isGone && { refusal: undefined }),
    });
  });
}

export const takeRival = ({ path, rival }: Document) =>
  batch(() => {
    edit(path, rival!.text);
    change(path, { base: rival, rival: undefined, refusal: undefined, isNew: false });
  });

export const downloadCopy = ({ path, text, base }: Document) => download(basename(path), encode(text, base));

async function save(path: string): Promise<void> {
  const document = documentAt(path);
  if (!document || !isEdited(document)) return;
  const { text, base, isNew } = document;
  const headers: HeadersInit = isNew ? { 'If-None-Match': '*' } : { 'If-Match': base.version };
  const response = await send(path, { method: 'PUT', headers, body: encode(text, base) });
  if (response?.ok)
    return change(path, {
      base: { ...base, text, version: response.headers.get('ETag')! },
      rival: undefined,
      refusal: undefined,
      isNew: false,
    });
  change(path, { refusal: response ? `it ${await response.text()}` : 'the studio does not answer' });
  await refresh(path);
}

/** The examples are not the designer's own files, so there a copy is downloaded. */
export async function saveAll(): Promise<void> {
  for (const document of documents.value.filter(isEdited)) {
    if (project.value.writable) inTurn(() => save(document.path));
    else downloadCopy(document);
  }
  await lastTurn;
}

/** The texts that stand in for their files. One that has been edited goes on being read from here, where it follows the disk. */
function newDrafts(): Map<string, string> | undefined {
  const held = drafts.peek();
  const typed = documents.value.filter((each) => !each.isGone && (isEdited(each) || held.has(each.path)));
  const isSame = typed.length === held.size && typed.every(({ path, text }) => held.get(path) === text);
  return isSame ? undefined : new Map(typed.map(({ path, text }) => [path, text]));
}

/** For a change that is no typing, and so need not wait for a pause. */
export const readEditsNow = () => (drafts.value = newDrafts() ?? drafts.peek());

/** How long typing must pause before the level is made again. */
const PAUSE_MS = 150;

export function keepDocumentsFresh(): void {
  disk.subscribe(() => documents.peek().forEach(({ path }) => inTurn(() => refresh(path))));
  effect(() => {
    if (!newDrafts()) return;
    const timer = setTimeout(readEditsNow, PAUSE_MS);
    return () => clearTimeout(timer);
  });
  addEventListener('beforeunload', (event) => hasEdits.value && event.preventDefault());
}
