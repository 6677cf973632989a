// All the work that is done away from the page's own thread. Baking and sweeps are fetched by the workers that need them.
import { zipSync } from 'fflate';
import {
  assetPath,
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
import type { Files, WrittenSelectors } from 'levelwright/bake';
import { type Format, pictureOf, writeLevel } from 'levelwright/formats';
import type { Summary } from 'levelwright/sweep';
import { basename } from 'pathe';
import { type Asked, subjectOf } from './asked.ts';
import type { ProjectFiles } from './files.ts';
import { make, type Outcome, record, tryLevel } from './make.ts';
import type { Source } from './source.ts';

export interface Context<News = never> {
  bundle: Bundle;
  source: Source;
  files: ProjectFiles;
  signal: AbortSignal;
  tell: (news: News) => void;
  /** Throws if the work has gone stale. */
  pause(milliseconds?: number): Promise<void>;
}

export interface Art {
  image: ImageBitmap;
  isometric: boolean;
  /** It is painted ground, and no pixel art. */
  isSmooth?: boolean;
}

const MOST_PIXELS = 40_000_000;
const [ROUGH_SIDE, LAND_SIDE] = [320, 1280];
const LINGER_MS = 400;

const hasGround = ({ terrain, biome }: Level) => terrain !== undefined || biome?.ground !== undefined;

/** The art of a bundle's file was copied beside it. */
const artOf = ({ bundle, files }: Context): Files => ({
  ...files,
  read: (asset) => files.read(assetPath(bundle, asset)),
});

/** `side` shrinks it. */
async function paint({ level, side }: { level: Level; side?: number }, context: Context): Promise<Art | undefined> {
  const picture = await pictureOf(context.bundle, level, {
    files: artOf(context),
    side: side ?? (level.terrain && LAND_SIDE),
    mostPixels: MOST_PIXELS,
  });
  if (!picture) return undefined;
  const { width, height, data, isometric } = picture;
  const share = Math.min(1, (side ?? 16_000) / Math.max(width, height));
  const pixels = new ImageData(
    new Uint8ClampedArray(data.buffer as ArrayBuffer, data.byteOffset, data.length),
    width,
    height,
  );
  const size = { resizeWidth: Math.ceil(width * share), resizeHeight: Math.ceil(height * share) };
  return {
    image: await createImageBitmap(pixels, { ...size, resizeQuality: 'high' }),
    isometric,
    isSmooth: hasGround(level),
  };
}

/** Ground is slow to paint, so it first tells a rough picture, and waits a moment in case the seed is passed over. */
async function paintInTwo({ level }: { level: Level }, context: Context<Art | undefined>): Promise<Art | undefined> {
  if (hasGround(level)) {
    context.tell(await paint({ level, side: ROUGH_SIDE }, context));
    await context.pause(LINGER_MS);
  }
  return paint({ level }, context);
}

export type Card = Partial<Outcome> & { art?: Art; glb?: Uint8Array; spots?: ReturnType<typeof spotsFor> };

/** A level, or a request for one. A campaign's missions each bring their own bundle. */
export type Wanted = (Asked | { level: Level }) & { bundle?: Bundle };

async function portray(level: Level, side: number, context: Context): Promise<Card> {
  const plan = planFor(context.bundle, level);
  const isMeshes =
    !level.terrain && level.view === 'top' && level.pieces.some((placement) => pieceOf(plan, placement).shape.mesh);
  return isMeshes ? { glb: await meshes({ level }, context) } : { art: await paint({ level, side }, context) };
}

/** Many small levels: all are made first, and then painted. Land has no diagram to show meanwhile, so it is painted at once. */
async function cards(
  { wanted, side, spots }: { wanted: Wanted[]; side: number; spots?: string },
  context: Context<[index: number, card: Card]>,
): Promise<void> {
  const unpainted: [index: number, level: Level, context: Context][] = [];
  for (const [index, { bundle = context.bundle, ...each }] of wanted.entries()) {
    const card: Card = 'level' in each ? each : await tryLevel(bundle, { ...each, explain: false }, context.signal);
    const { level, faults } = card;
    if (level && spots) card.spots = spotsFor(bundle, level, spots);
    if (level?.terrain) Object.assign(card, await portray(level, side, { ...context, bundle }));
    else if (level && !faults) unpainted.push([index, level, { ...context, bundle }]);
    context.tell([index, card]);
    await context.pause();
  }
  for (const [index, level, within] of unpainted) {
    context.tell([index, await portray(level, side, within)]);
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
  collision: wishes.collision ? composeCollision(bundle, level, { rock: false, thinWalls: false }) : undefined,
  nav: wishes.nav ? composeNav(bundle, level, { unlocked: 'all' }) : undefined,
  shapes: wishes.shapes ? composeShapes(bundle, level) : undefined,
  route: wishes.route ? findRoute(bundle, level) : undefined,
  spots: wishes.spots ? spotsFor(bundle, level, wishes.spots) : undefined,
});
export type Survey = Partial<ReturnType<typeof survey>>;

/** One file, which is a zip where a format has several. */
async function write({ level, format }: { level: Level; format: Format }, context: Context) {
  const warnings: Diagnostic[] = [];
  const written = await writeLevel(format, context.bundle, level, {
    files: artOf(context),
    onWarning: (warning) => warnings.push(warning),
  });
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

/** The glb of one floor, without those behind its portals. */
async function meshes({ level }: { level: Level }, context: Context) {
  const alone = { ...level, portals: level.portals?.map(({ level: _, ...portal }) => portal) };
  return (await write({ level: alone, format: 'glb' }, context)).bytes;
}

const BATCH_MS = 150;

/** After each batch of seeds, it tells the summary so far. */
async function sweep(
  { seeds: [first, last], options }: { seeds: [number, number]; options: Asked['options'] },
  { bundle, tell, pause }: Context<Summary>,
): Promise<void> {
  const { emptySummary, mergeInto, sweepSeeds } = await import('levelwright/sweep');
  const summary = emptySummary(bundle, options);
  for (let seed = first, batch = 1; seed <= last;) {
    const [began, end] = [performance.now(), Math.min(last, seed + batch - 1)];
    tell(mergeInto(summary, sweepSeeds(bundle, [seed, end], { options })));
    if (performance.now() - began < BATCH_MS) batch *= 2;
    seed = end + 1;
    await pause();
  }
}

async function report({ summary, recipe }: { summary: Summary; recipe: string }, { bundle }: Context): Promise<string> {
  const { emptySummary, mergeInto, sweepPage } = await import('levelwright/sweep');
  // On their way here its tables gained a prototype, and a piece may be called `constructor`.
  return sweepPage(bundle, mergeInto(emptySummary(bundle, summary.options), summary), recipe);
}

async function preview(_: undefined, context: Context) {
  const { bakeAny } = await import('levelwright/bake');
  const loaded = await bakeAny(basename(context.source.recipe), context.files);
  const { bundle, request } = subjectOf(loaded, { seed: '1', options: {} })!;
  const level = generate(bundle, request);
  return { bundle, level, art: await paint({ level, side: 640 }, { ...context, bundle }) };
}

const schema = async (_: undefined, _context: Context) => (await import('levelwright/bake')).recipeJsonSchema();

const doors = async (asked: Pick<Asked, 'seed' | 'options'>, { bundle }: Context) =>
  (await import('levelwright/bake')).doorsOfPieces(bundle, asked);

/** `level` is of one piece alone. */
async function things(
  { level, kin, written }: { level: Level; kin: string[]; written: WrittenSelectors },
  { bundle }: Context,
) {
  const plan = planFor(bundle, level);
  const pieces = kin.map((id) => pieceOf(plan, id));
  return (await import('levelwright/bake')).thingsDrawnIn(plan, pieceOf(plan, level.pieces[0]), pieces, written);
}

export const TASKS = {
  doors,
  things,
  make,
  record,
  paint,
  paintInTwo,
  cards,
  survey,
  write,
  meshes,
  sweep,
  report,
  preview,
  schema,
};
export type Tasks = typeof TASKS;
