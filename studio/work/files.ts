// A project's files over HTTP, from the studio's server or from a static site.
import { LevelError } from 'levelwright';
import type { Files } from 'levelwright/bake';
import { basename, dirname, relative } from 'pathe';
import { addressOf, pathOf, type Source } from './source.ts';

export interface ProjectFiles extends Files {
  /** The paths that were read. */
  asked: Set<string>;
}

let kept = {
  key: '',
  files: new Map<string, Promise<Uint8Array | undefined>>(),
  globs: new Map<string, Promise<string[]>>(),
};

async function request(address: string, path: string, source: Source): Promise<Response> {
  const refusal = (message: string, help?: string) =>
    new LevelError({ kind: 'invalid', code: 'unreadable-file', message, help, file: basename(source.recipe) });
  const response = await fetch(address).catch(() => {
    throw refusal(`\`${path}\` cannot be fetched`, 'is `levelwright studio` still running?');
  });
  if (response.ok) return response;
  const help = response.status === 403 ? 'start the studio with `--root` and a folder that holds it' : undefined;
  throw refusal(`\`${path}\` ${await response.text()}`, help);
}

async function fetchFile(source: Source, path: string): Promise<Uint8Array | undefined> {
  if (source.listing && !source.listing.includes(pathOf(source, path))) return undefined;
  const response = await request(addressOf(source, path), path, source);
  return response.status === 204 ? undefined : new Uint8Array(await response.arrayBuffer());
}

async function fetchGlob(source: Source, pattern: string): Promise<string[]> {
  const from = dirname(source.recipe);
  if (source.listing) {
    const { memoryFiles } = await import('levelwright/bake');
    return memoryFiles(Object.fromEntries(source.listing.map((path) => [relative(`/${from}`, `/${path}`), '']))).glob(
      pattern,
    );
  }
  return (await request(`${source.base}glob?${new URLSearchParams({ from, path: pattern })}`, pattern, source)).json();
}

function once<Value>(known: Map<string, Promise<Value>>, key: string, load: () => Promise<Value>): Promise<Value> {
  if (!known.has(key)) {
    known.set(key, load());
    known.get(key)!.catch(() => known.delete(key));
  }
  return known.get(key)!;
}

/** Unsaved text stands in for its file. All else is fetched once, and again when the disk has changed. */
export function filesOf(source: Source): ProjectFiles {
  const key = `${source.disk} ${source.recipe}`;
  if (kept.key !== key) kept = { key, files: new Map(), globs: new Map() };
  const { files, globs } = kept;
  const asked = new Set<string>();
  const load = (path: string) => once(files, path, () => fetchFile(source, path));
  return {
    asked,
    async read(path) {
      asked.add(path);
      return source.drafts.has(path) ? new TextEncoder().encode(source.drafts.get(path)) : load(path);
    },
    async glob(pattern) {
      const found = await once(globs, pattern, () => fetchGlob(source, pattern));
      // A bake reads these one after another. A bare `*` only looks for a near name.
      if (!pattern.endsWith('*')) found.forEach(load);
      return found;
    },
  };
}
