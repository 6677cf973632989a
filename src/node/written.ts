// The record, in an output folder, of what commands wrote there: a line for each file, with its hash and its path.
// Lines are only added, and before their files are in place. So neither an interrupt nor a second command can lose one.
import { createHash } from 'node:crypto';
import { appendFileSync, closeSync, existsSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';

export const RECORD = '.levelwright-written';

/** 64 bits: an edit that leaves them alike will not happen by chance. */
const HASH_DIGITS = 16;

const lineOf = (hash: ReturnType<typeof createHash>, path: string) =>
  `${hash.digest('hex').slice(0, HASH_DIGITS)} ${JSON.stringify(path)}`;

export const lineOfContent = (content: Uint8Array | string, path: string) =>
  lineOf(createHash('sha256').update(content), path);

/** Reads in blocks, since the table of a sweep may be larger than memory. */
export function lineOfFile(file: string, path: string): string {
  const [hash, block, handle] = [createHash('sha256'), Buffer.allocUnsafe(1 << 16), openSync(file, 'r')];
  try {
    for (let size; (size = readSync(handle, block));) hash.update(block.subarray(0, size));
  } finally {
    closeSync(handle);
  }
  return lineOf(hash, path);
}

/** Kept between calls, so that saving many levels one by one reads the record once. */
let lastRead = { file: '', lines: new Set<string>() };

export function isRecorded(folder: string, line: string): boolean {
  const file = join(folder, RECORD);
  if (!existsSync(file)) return false;
  if (lastRead.file !== file || !lastRead.lines.has(line))
    lastRead = { file, lines: new Set(readFileSync(file, 'utf8').split(/\r?\n/)) };
  return lastRead.lines.has(line);
}

/** Each line starts anew, so that one cut short by a full disk spoils no other. */
export const record = (folder: string, lines: string[]) =>
  appendFileSync(join(folder, RECORD), `\n${lines.join('\n')}`);
