// All the work that is done away from the page's own thread.
import { zipSync } from 'fflate';
import {
  type Bundle,
  composeCollision,
  composeNav,
  composeShapes,
  type Diagnostic,
  findRoute,
  generate,
  type Level,
  pieceOf,
  planFor,
  spotsFor,
} from 'levelwright';
import { bake, recipeJsonSchema } from 'levelwright/bake';
import { type Format, pictureOf, writeLevel } from 'levelwright/formats';
import { emptySummary, mergeInto, sweepPage, sweepSeeds } from 'levelwright/sweep';
import { basename } from 'pathe';
import type { ProjectFiles } from './files.ts';
import type { Asked } from './asked.ts';
import { make, type Outcome, record, tryLevel } from './make.ts';
import type { Source } from './source.ts';

export interface Context<News = never> {
  bundle: Bundle;
  source: Source;
  files: ProjectFiles;
  signal: AbortSignal;
  tell: (news: News) => void;
  /** Throws if the work has gone stale. */
  pause(): Promise<void>;
}

export interface Art {
  image: ImageBitmap;
  isometric: boolean;
}

const MOST_PIXELS = 40_000_000;

/** `side` shrinks it. */
async function paint(
  { level, side }: { level: Level; side?: number },
  { bundle, files }: Context,
): Promise<Art | undefined> {
  const picture = await pictureOf(bundle, level, { files, side: side ?? 1280, mostPixels: MOST_PIXELS });
  if (!picture) return undefined;
  const { width, height, data, isometric } = picture;
  const share = Math.min(1, (side ?? 16_000) / Math.max(width, height));
  const pixels = new ImageData(
    new Uint8ClampedArray(data.buffer as ArrayBuffer, data.byteOffset, data.length),
    width,
    height,
  );
  const size = { resizeWidth: Math.ceil(width * share), resizeHeight: Math.ceil(height * share) };
  return { image: await createImageBitmap(pixels, { ...size, resizeQuality: 'high' }), isometric };
}

export type Card = Partial<Outcome> & { art?: Art; glb?: Uint8Array; spots?: ReturnType<typeof spotsFor> };

/** Many small levels: each that is asked for is made first, and then all are painted. */
async function cards(
  { wanted, side, spots }: { wanted: (Asked | { level: Level })[]; side?: number; spots?: string },
  context: Context<[index: number, card: Card]>,
): Promise<void> {
  const made: Card[] = [];
  for (const [index, each] of wanted.entries()) {
    const card: Card =
      'level' in each ? each : await tryLevel(context.bundle, { ...each, explain: false }, context.signal);
    if (spots && card.level) card.spots = spotsFor(context.bundle, card.level, spots);
    if (card.level?.terrain) card.art = await paint({ level: card.level, side }, context);
    context.tell([index, (made[index] = card)]);
    await context.pause();
  }
  for (const [index, { level, faults, art }] of side ? made.entries() : []) {
    if (!level || faults || art) continue;
    const plan = planFor(context.bundle, level);
    const isMeshes = level.view === 'top' && level.pieces.some(({ piece }) => pieceOf(plan, piece).shape.mesh);
    context.tell([
      index,
      isMeshes
        ? { glb: (await write({ level, format: 'glb' }, context)).bytes }
        : { art: await paint({ level, side }, context) },
    ]);
    await context.pause();
  }
}

export interface Wishes {
  collision?: boolean;
  nav?: boolean;
  shapes?: boolean;
  route?: boolean;
  spots?: string;
}

const survey = ({ level, wishes }: { level: Level; wishes: Wishes }, { bundle }: Context) => ({
  collision: wishes.collision ? composeCollision(bundle, level, { rock: false }) : undefined,
  nav: wishes.nav ? composeNav(bundle, level, { unlocked: 'all' }) : undefined,
  shapes: wishes.shapes ? composeShapes(bundle, level) : undefined,
  route: wishes.route ? findRoute(bundle, level) : undefined,
  spots: wishes.spots ? spotsFor(bundle, level, wishes.spots) : undefined,
});
export type Survey = Partial<ReturnType<typeof survey>>;

/** One file, which is a zip where a format has several. */
async function write({ level, format }: { level: Level; format: Format }, { bundle, files }: Context) {
  const warnings: Diagnostic[] = [];
  const written = await writeLevel(format, bundle, level, { files, onWarning: (warning) => warnings.push(warning) });
  const entries = written.map(
    ({ path, content }) => [path, typeof content === 'string' ? new TextEncoder().encode(content) : content] as const,
  );
  const [[path, bytes]] = entries;
  const one =
    entries.length === 1
      ? { name: basename(path), bytes }
      : { name: `${basename(path)}.zip`, bytes: zipSync(Object.fromEntries(entries)) };
  return { ...one, warnings };
}

/** Tells of its progress, and now and then gives a report of the seeds so far. */
async function sweep(
  { seeds: [first, last], options }: { seeds: [number, number]; options: Asked['options'] },
  { bundle, source, tell, pause }: Context<{ done: number; page?: string }>,
): Promise<string> {
  const summary = emptySummary(bundle, options);
  const report = () => sweepPage(bundle, summary, source.recipe);
  let [batch, reportAt] = [1, performance.now() + 4000];
  for (let seed = first; seed <= last;) {
    const [began, end] = [performance.now(), Math.min(last, seed + batch - 1)];
    mergeInto(summary, sweepSeeds(bundle, [seed, end], { options }));
    seed = end + 1;
    const now = performance.now();
    if (now - began < 100) batch *= 2;
    const page = now > reportAt && seed <= last ? report() : undefined;
    // A report has pictures, and must not take most of the time.
    if (page) reportAt = performance.now() + Math.max(4000, 8 * (performance.now() - now));
    tell({ done: seed - first, page });
    await pause();
  }
  return report();
}

async function preview(_: undefined, context: Context) {
  const bundle = await bake(basename(context.source.recipe), context.files);
  const level = generate(bundle, { seed: 1 });
  return { bundle, level, art: await paint({ level, side: 640 }, { ...context, bundle }) };
}

const schema = (_: undefined, _context: Context) => recipeJsonSchema();

export const TASKS = { make, record, paint, cards, survey, write, sweep, preview, schema };
export type Tasks = typeof TASKS;
