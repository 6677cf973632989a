// What every engine's shell calls: JSON in, JSON out. docs/c.md has the requests.
import { type Diagnostic, invalid, LevelError, refuseInput } from '../core/diagnostics.ts';
import type { Stepper } from '../core/stepper.ts';
import { requestBehind } from '../features/portals/rules/behind.ts';
import { bundleBehind, portalNamed } from '../features/portals/rules/whole.ts';
import { missionNumbered, missionsOf } from '../generate/campaign.ts';
import { generateSteps } from '../generate/index.ts';
import type { Request } from '../generate/request.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Campaign } from '../model/campaign.ts';
import { serializeLevel } from '../model/level-file.ts';
import type { Level } from '../model/level.ts';
import { COMPOSERS, GridPacker } from './grids.ts';
import { type Message, readMessage } from './message.ts';
import { assetPathsOf, openSource } from './source.ts';

export interface Reply {
  text: string;
  /** The grids that `text` points into, for a request with `raw`. */
  bytes?: Uint8Array;
  /** The request replaced what is open, so a shell that has to start again must repeat it. */
  opens?: boolean;
}

type Order = { bundle: Bundle; request: Request };
type Made = { bundle: Bundle; level: Level };

const floorBehind = ({ bundle, level }: Made, id: string): Made => ({
  bundle: bundleBehind(bundle, level, id),
  level:
    portalNamed(level, id).level ??
    refuseInput('bad-request', `the level behind \`${id}\` was left for later`, 'generate it, with `portal`'),
});

// eslint-disable-next-line no-restricted-globals -- the clock decides when to pause, never what is made
const now = () => Date.now();

function diagnosticsOf(error: unknown): Diagnostic[] {
  if (error instanceof LevelError) return error.diagnostics;
  if (error instanceof RangeError && /stack/i.test(error.message))
    return [invalid('too-deep', 'the work went deeper than the stack allows', { help: 'nest less, or allow more' })];
  return [
    invalid('internal', `Levelwright failed: ${error}`, { help: 'check the types of the values in the request' }),
  ];
}

/** Holds one bundle or campaign, and the level last made from it. It never throws: a failure is `{ diagnostics }`. */
export class Session {
  /** Once opening has failed, every request gets the reason. */
  private source: Bundle | Campaign | LevelError = new LevelError(
    invalid('bad-request', 'nothing is open', { help: 'first ask `{"do":"open","bundle":TEXT}`' }),
  );
  private work?: { bundle: Bundle; steps: Stepper<Level> };
  private made?: Made;
  private forPainting?: (bundle: Bundle) => Bundle;
  private queue: Promise<Reply> = Promise.resolve({ text: '' });

  /** Requests are answered in the order asked. */
  ask(request: string): Promise<string> {
    return this.reply(request).then(({ text }) => text);
  }

  /** For a shell that can take bytes. It may pass a request that it has already parsed. */
  reply(request: string | Message): Promise<Reply> {
    return (this.queue = this.queue.then(async () => {
      let opens = false;
      try {
        const message = typeof request === 'string' ? readMessage(request) : request;
        opens = message.do === 'open';
        return opens ? { text: await this.open(message), opens } : await this.answer(message);
      } catch (error) {
        const diagnostics = diagnosticsOf(error);
        if (opens) this.source = new LevelError(diagnostics);
        return { text: JSON.stringify({ diagnostics }), opens };
      }
    }));
  }

  private async open(message: Message): Promise<string> {
    this.work = this.made = undefined;
    const warnings: Diagnostic[] = [];
    const source = await openSource(message, (warning) => warnings.push(warning));
    const withArt = message.art && (await import('./art.ts')).artGiver(message.art);
    // Art makes a symmetric room differ from its mirror image, so it moves seeds. A baked file's must stay.
    const isBaked = message.bundle !== undefined;
    this.forPainting = isBaked ? withArt : undefined;
    const { name, hash, options } = (this.source = withArt && !isBaked ? withArt(source as Bundle) : source);
    return JSON.stringify({ name, hash, options, warnings, assets: assetPathsOf(source) });
  }

  private async answer(message: Message): Promise<Reply> {
    const { source } = this;
    if (source instanceof LevelError) throw source;
    if (message.do === 'bundle') return { text: (await import('./baking.ts')).serializeSource(source) };
    if (message.do === 'generate') this.start(source, message);
    if (message.do === 'generate' || message.do === 'continue') return this.advance(message);
    const { bundle, level } = (message.behind ?? []).reduce(floorBehind, this.lastLevel());
    const packer = new GridPacker(message.raw);
    const shown = message.do === 'tiles' && this.forPainting ? this.forPainting(bundle) : bundle;
    const text = packer.stringify(COMPOSERS[message.do](shown, level, message));
    return { text, bytes: packer.bytes() };
  }

  private lastLevel(): Made {
    return this.made ?? refuseInput('bad-request', 'there is no level yet', 'generate one first');
  }

  private orderOf(source: Bundle | Campaign, { mission, portal, ...message }: Message): Order {
    const request = message as unknown as Request;
    if (portal !== undefined) {
      const { bundle, level } = this.lastLevel();
      const behind = requestBehind(bundle, level, portal);
      return { bundle: behind.bundle, request: { ...request, ...behind.request } };
    }
    if (!('bundles' in source) && mission === undefined) return { bundle: source, request };
    const { bundle, seed, options } = missionNumbered(missionsOf(source as Campaign, request), mission ?? 1);
    return { bundle, request: { ...request, seed, options } };
  }

  private start(source: Bundle | Campaign, message: Message): void {
    const { bundle, request } = this.orderOf(source, message);
    [this.work, this.made] = [{ bundle, steps: generateSteps(bundle, request) }, undefined];
  }

  private advance({ slice, raw }: Message): Reply {
    const { work } = this;
    if (!work) refuseInput('bad-request', 'there is nothing to continue', 'ask to generate, with `slice`');
    // Work that throws is over.
    this.work = undefined;
    const pauseAt = slice === undefined ? undefined : now() + slice;
    let step = work.steps.next();
    while (!step.done && (pauseAt === undefined || now() < pauseAt)) step = work.steps.next();
    if (!step.done) {
      this.work = work;
      return { text: JSON.stringify({ progress: step.value }) };
    }
    const level = step.value;
    this.made = { bundle: work.bundle, level };
    if (!raw) return { text: serializeLevel(level) };
    const packer = new GridPacker(true);
    return { text: packer.stringify(level), bytes: packer.bytes() };
  }
}
