// The C library: engines/c, QuickJS translated from its WebAssembly, and our script as QuickJS's bytecode.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { CompileFlags, EvalFlags, QuickJS } from 'quickjs-wasi';
import type { OutputFile } from '../../formats/writer.ts';
import { filesIn, PACKAGE } from '../package-files.ts';
import { chunkList, wasmAsC } from './translate.ts';

const NOTICE = '/* Written by `levelwright embed`. LICENSES.txt has the terms. */\n';

/** The script's value, which levelwright.c calls. */
const ENTRY = `;((session) => async (request, isBundle) => {
  const { text, bytes, opens } = await session.reply(isBundle ? { do: 'open', bundle: request } : request);
  return [text, bytes ?? new Uint8Array(0), Boolean(opens)];
})(new Levelwright.Session());`;

const textAt = (path: string) => readFileSync(join(PACKAGE, path), 'utf8');

const licensesText = (engineFolder: string) =>
  [
    textAt('dist/levelwright-embed.licenses.txt'),
    `== quickjs-wasi ==\n\n${readFileSync(join(engineFolder, 'LICENSE'), 'utf8')}`,
    textAt('dist/quickjs.licenses.txt'),
  ].join('\n');

async function bytecodeOf(script: string, wasm: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  const engine = await QuickJS.create({ wasm });
  const bare = CompileFlags.STRIP_SOURCE | CompileFlags.STRIP_DEBUG;
  const bytecode = engine.compile(script, 'levelwright.js', EvalFlags.TYPE_GLOBAL, bare);
  engine.dispose();
  return bytecode;
}

/** All that `embed` writes. lw_quickjs.c does not depend on the script, so a build can keep its object. */
export async function cLibraryFiles(): Promise<OutputFile[]> {
  const wasmFile = createRequire(import.meta.url).resolve('quickjs-wasi/quickjs.wasm');
  const wasm = readFileSync(wasmFile);
  const { header, source } = wasmAsC(wasm, textAt('engines/c/levelwright.c'));
  const script = await bytecodeOf(textAt('dist/levelwright-embed.min.js') + ENTRY, wasm);
  const generated = {
    'lw_quickjs.h': `${NOTICE}#include "lw_machine.h"\n${header}`,
    'lw_quickjs.c': `${NOTICE}#define LW_TRANSLATED\n#include "lw_quickjs.h"\n${source}`,
    'lw_script.c': `${NOTICE}#include "lw_machine.h"\n${chunkList('lw_script', [{ at: 0, bytes: script }])}`,
    'LICENSES.txt': licensesText(dirname(wasmFile)),
  };
  return [...filesIn('engines/c'), ...Object.entries(generated).map(([path, content]) => ({ path, content }))];
}
