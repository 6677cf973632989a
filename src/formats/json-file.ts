import type { OutputFile } from './writer.ts';

export const jsonFile = (path: string, value: unknown): OutputFile => ({
  path,
  content: `${JSON.stringify(value, null, 2)}\n`,
});
