import { normalize } from 'pathe';
import picomatch from 'picomatch';
import type { Files } from '../model/files.ts';

/** Files held in memory, by their paths from the recipe's folder. */
export function memoryFiles(contents: Record<string, string | Uint8Array>): Files {
  const files = new Map(Object.entries(contents).map(([path, content]) => [normalize(path), content]));
  return {
    async read(path) {
      const content = files.get(normalize(path));
      return typeof content === 'string' ? new TextEncoder().encode(content) : content;
    },
    async glob(pattern) {
      const matches = picomatch(pattern, { nocase: true, windows: false });
      return [...files.keys()].filter((path) => matches(path));
    },
  };
}
