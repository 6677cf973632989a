// From a recipe's files and a request to a level, or to the reason that there is none.
import {
  type Bundle,
  type Diagnostic,
  generateAsync,
  GenerationError,
  type GenerationEvent,
  type Level,
  LevelError,
  readLevelCode,
  type Request,
  REVISION,
  verify,
} from 'levelwright';
import { bake } from 'levelwright/bake';
import { basename } from 'pathe';
import { type Asked, fitted } from './asked.ts';
import type { Context } from './tasks.ts';

export interface Baked {
  stamp: number;
  bundle?: Bundle;
  diagnostics: Diagnostic[];
  /** The files that it read. */
  files: string[];
}

export interface Outcome {
  seed: string;
  /** With `faults`, this is the best try. */
  level?: Level;
  faults?: Diagnostic[];
  milliseconds: number;
}

export type Making = { baked: Baked } | { asked: Asked; isStale: boolean } | { outcome: Outcome };

export const faultsOf = (error: unknown): Diagnostic[] =>
  error instanceof LevelError
    ? error.diagnostics
    : [{ kind: 'invalid', code: 'internal', message: `Levelwright failed: ${(error as Error).message}` }];

export async function tryLevel(bundle: Bundle, request: Asked & Request, signal: AbortSignal): Promise<Outcome> {
  const began = performance.now();
  const made = await generateAsync(bundle, { ...request, signal, slice: 100 }).then(
    (level) => ({ level }),
    (error) => {
      signal.throwIfAborted();
      return { level: error instanceof GenerationError ? error.bestTry : undefined, faults: faultsOf(error) };
    },
  );
  return { seed: request.seed, ...made, milliseconds: performance.now() - began };
}

let baked: Baked | undefined;

async function bakeAgain({ source, files }: Context<Making>): Promise<Baked> {
  const diagnostics: Diagnostic[] = [];
  const bundle = await bake(basename(source.recipe), files, {
    onWarning: (warning) => diagnostics.push(warning),
  }).catch((error) => void diagnostics.push(...faultsOf(error)));
  return { stamp: source.stamp, bundle, diagnostics, files: [...files.asked] };
}

function readCode(bundle: Bundle, code: string, asked: Asked) {
  const { request, revision, hash } = readLevelCode(bundle, code);
  return { asked: { ...asked, ...request }, isStale: revision !== REVISION || !bundle.hash.startsWith(hash) };
}

/** `have` is the stamp of the bake that the page holds. The result is what `verify` finds. */
export async function make(
  { asked, code, have }: { asked: Asked; code?: string; have?: number },
  context: Context<Making>,
) {
  if (baked?.stamp !== context.source.stamp) baked = await bakeAgain(context);
  await context.pause();
  if (baked.stamp !== have) context.tell({ baked });
  const { bundle } = baked;
  if (!bundle) return undefined;
  const read = code === undefined ? undefined : readCode(bundle, code, asked);
  if (read) context.tell(read);
  const outcome = await tryLevel(bundle, fitted(bundle, read?.asked ?? asked), context.signal);
  context.tell({ outcome });
  await context.pause();
  return outcome.faults ? undefined : verify(bundle, outcome.level!);
}

const MOST_EVENTS = 300_000;

export async function record(asked: Asked, { bundle, signal }: Context) {
  const events: GenerationEvent[] = [];
  let total = 0;
  const watch = (event: GenerationEvent) => {
    // A layout may go on to move the very object that it reported.
    if (total++ < MOST_EVENTS) events.push(event.type === 'place' ? structuredClone(event) : event);
  };
  await tryLevel(bundle, { ...asked, watch, explain: false }, signal);
  return { events, total };
}
