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
import { basename } from 'pathe';
import { type Asked, fitted, isCampaign, type Loaded, subjectOf } from './asked.ts';
import type { Context } from './tasks.ts';

export interface Baked {
  stamp: number;
  /** Undefined if it has a mistake. */
  loaded?: Loaded;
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

const NO_MISSIONS: Diagnostic = {
  kind: 'invalid',
  code: 'no-such-mission',
  message: 'with this seed and these options, the campaign has no missions',
};

let baked: Baked | undefined;

async function bakeAgain({ source, files }: Context<Making>): Promise<Baked> {
  const diagnostics: Diagnostic[] = [];
  const { bakeAny } = await import('levelwright/bake');
  const loaded = await bakeAny(basename(source.recipe), files, {
    onWarning: (warning) => diagnostics.push(warning),
  }).catch((error) => void diagnostics.push(...faultsOf(error)));
  return { stamp: source.stamp, loaded, diagnostics, files: [...files.asked] };
}

/** The most by which the page multiplies a search's steps. */
export const MOST_BUDGET = 100;

const badCode = (message: string, help: string) =>
  new LevelError({ kind: 'invalid', code: 'bad-level-code', message, help });

/** The request that a code stands for. A code of this very recipe must give the level that it names. */
async function readCode(loaded: Loaded, code: string, signal: AbortSignal): Promise<Making> {
  if (isCampaign(loaded)) throw badCode('a level code names no mission', "open the mission's own recipe for it");
  const { request, revision, hash, check } = readLevelCode(loaded, code);
  const isOfRecipe = revision === REVISION && loaded.hash.startsWith(hash);
  for (const budget of [undefined, MOST_BUDGET]) {
    const asked = { ...request, budget };
    const { level, faults } = await tryLevel(loaded, { ...fitted(loaded, asked), explain: false }, signal);
    const fits = !faults && level!.fingerprint.startsWith(check);
    if (fits || !isOfRecipe) return { asked, isStale: !fits };
    if (faults?.[0].kind !== 'budget') break;
  }
  throw badCode('the code does not fit the level that it gives', 'check it for a typing mistake');
}

/** `have` is the stamp of the bake that the page holds. The result is what `verify` finds. */
export async function make(
  { asked, code, have }: { asked: Asked; code?: string; have?: number },
  context: Context<Making>,
) {
  if (baked?.stamp !== context.source.stamp) baked = await bakeAgain(context);
  await context.pause();
  if (baked.stamp !== have) context.tell({ baked });
  const { loaded } = baked;
  if (!loaded) return undefined;
  if (code !== undefined) {
    const refusal = (error: unknown) => ({ outcome: { seed: asked.seed, faults: faultsOf(error), milliseconds: 0 } });
    context.tell(await readCode(loaded, code, context.signal).catch(refusal));
    return undefined;
  }
  const subject = subjectOf(loaded, asked);
  const outcome = subject
    ? await tryLevel(subject.bundle, subject.request, context.signal)
    : { seed: asked.seed, faults: [NO_MISSIONS], milliseconds: 0 };
  context.tell({ outcome });
  await context.pause();
  return outcome.faults ? undefined : verify(subject!.bundle, outcome.level!);
}

const MOST_EVENTS = 300_000;

export async function record(asked: Asked, { bundle, signal }: Context) {
  const events: GenerationEvent[] = [];
  let total = 0;
  const watch = (event: GenerationEvent) => {
    // A layout may go on to move the very object that it reported.
    if (total++ < MOST_EVENTS) events.push(event.type === 'place' ? structuredClone(event) : event);
  };
  const { level, faults } = await tryLevel(bundle, { ...asked, watch, explain: false }, signal);
  return { events, total, fingerprint: faults ? undefined : level!.fingerprint };
}
