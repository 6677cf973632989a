export { levelText } from './plain.ts';
export { type Format, FORMATS, writeLevel, type WriteOptions } from './write.ts';
export type { OutputFile } from './writer.ts';
