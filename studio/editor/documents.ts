// The files that are open in the editor: what the disk had, what the designer typed, and what lies between.
import { computed, effect, signal } from '@preact/signals';
import { basename } from 'pathe';
import { disk, drafts, project, recipe, source } from '../state/project.ts';
import { download, reveal } from '../state/ui.ts';
import { addressOf } from '../work/source.ts';
import { decode, type Decoded, encode, merge } from './text.ts';

interface OnDisk extends Decoded {
  version: string;
}

export interface Document {
  /** From the recipe's folder. */
  path: string;
  text: string;
  /** The version that the edits were made to. */
  base: OnDisk;
  /** A later version on disk, which changes the same lines as the edits do. */
  rival?: OnDisk;
  /** Why the last save failed. */
  refusal?: string;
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

export const edit = (path: string, text: string) => change(path, { text });

export function closeDocuments(): void {
  documents.value = [];
  drafts.value = new Map();
}

async function fetchFile(path: string): Promise<OnDisk | undefined> {
  const response = await fetch(addressOf(source.peek(), path)).catch(() => undefined);
  if (response?.status !== 200) return undefined;
  return { ...decode(new Uint8Array(await response.arrayBuffer())), version: response.headers.get('ETag') ?? '' };
}

export async function openDocument(path: string): Promise<Document | undefined> {
  const within = recipe.peek();
  const base = documentAt(path) ? undefined : await fetchFile(path);
  if (base && within === recipe.peek() && !documentAt(path))
    documents.value = [...documents.value, { path, text: base.text, base }];
  return documentAt(path);
}

/** Reading and saving take turns, so that an old answer never lands on a newer one. */
let lastTurn: Promise<unknown> = Promise.resolve();
const inTurn = (work: () => Promise<void>) => (lastTurn = lastTurn.then(work, work));

async function refresh(path: string): Promise<void> {
  const [found, document] = [await fetchFile(path), documentAt(path)];
  if (!found || !document) return;
  const text = merge(document.base.text, document.text, found.text);
  change(path, text === undefined ? { rival: found } : { text, base: found, rival: undefined });
}

export const takeRival = ({ path, rival }: Document) =>
  change(path, { text: rival!.text, base: rival, rival: undefined, refusal: undefined });

export const downloadCopy = ({ path, text, base }: Document) => download(basename(path), encode(text, base));

async function save(path: string): Promise<void> {
  const document = documentAt(path);
  if (!document || !isEdited(document)) return;
  const { text, base } = document;
  const request = { method: 'PUT', headers: { 'If-Match': base.version }, body: encode(text, base) };
  const response = await fetch(addressOf(source.peek(), path), request).catch(() => undefined);
  if (response?.ok)
    return change(path, {
      base: { ...base, text, version: response.headers.get('ETag')! },
      rival: undefined,
      refusal: undefined,
    });
  change(path, { refusal: response ? `it ${await response.text()}` : 'the studio has stopped' });
  reveal({ file: path });
  await refresh(path);
}

/** The examples are not the designer's own files, so there a copy is downloaded. */
export function saveAll(): void {
  for (const document of documents.value.filter(isEdited)) {
    if (project.value.writable) inTurn(() => save(document.path));
    else downloadCopy(document);
  }
}

/** How long typing must pause before the level is made again. */
const PAUSE_MS = 150;

export function keepDocumentsFresh(): void {
  disk.subscribe(() => documents.peek().forEach(({ path }) => inTurn(() => refresh(path))));
  effect(() => {
    // A file that has been edited goes on being read from here, where it follows the disk.
    const typed = documents.value.filter((each) => isEdited(each) || drafts.peek().has(each.path));
    if (typed.every(({ path, text }) => drafts.peek().get(path) === text)) return;
    const timer = setTimeout(() => (drafts.value = new Map(typed.map(({ path, text }) => [path, text]))), PAUSE_MS);
    return () => clearTimeout(timer);
  });
  addEventListener('beforeunload', (event) => hasEdits.value && event.preventDefault());
}
