import { basename, extname } from 'pathe';
import { copyOf } from '../core/copy.ts';
import { type Diagnostic, LevelError, type Place } from '../core/diagnostics.ts';
import { hashOf } from '../core/hash.ts';
import { listed } from '../core/words.ts';
import { jsonOf } from '../formats/json.ts';
import { pathFrom } from '../formats/paths.ts';
import { refuse } from '../formats/refuse.ts';
import { textOf } from '../formats/text.ts';
import { type Bundle, FORMAT } from '../model/bundle.ts';
import type { Campaign, Chapter } from '../model/campaign.ts';
import { possibleEntries } from '../model/choices.ts';
import type { Files } from '../model/files.ts';
import { type Located, placeOf } from '../model/origin.ts';
import { piecesFor, planOf } from '../model/plan.ts';
import { campaignSchema, type WrittenChapter } from '../schema/campaign.ts';
import { bake, type BakeOptions } from './bake.ts';
import { fitsSeal, looksLikeBundle, parseBundle, sealed } from './bundle-file.ts';
import { checkChapters } from './campaign-check.ts';
import { inTurn, withFallback } from './hoist.ts';
import { runBake, BakeState } from './state.ts';
import { readOptions } from './recipe/options.ts';
import { parseSource } from './recipe/source.ts';
import { validate } from './recipe/validate.ts';

type Entry = WrittenChapter & Located;

/** Whether a file is a campaign, written or baked, and not a recipe. One that cannot be read is taken for a recipe. */
export function isCampaign(bytes: Uint8Array, file: string): boolean {
  try {
    const text = textOf(bytes, file);
    if (!text.includes('campaign')) return false;
    if (looksLikeBundle(text)) return Object.hasOwn(JSON.parse(text), 'campaign');
    const written = parseSource(bytes, file, () => {});
    return written.kind === 'mapping' && written.entries.has('campaign');
  } catch {
    return false;
  }
}

const hashOfCampaign = ({ options, campaign, bundles }: Omit<Campaign, 'hash'>) =>
  hashOf([
    JSON.stringify([options, campaign], (key, value) => (key === '$at' ? undefined : value)),
    bundles.map(({ hash }) => hash),
  ]);

export const serializeCampaign = (campaign: Campaign) => `${JSON.stringify(sealed(campaign))}\n`;

/** Reads a baked campaign's file, and makes sure that it is as it was baked. */
export function parseCampaign(text: string, file?: string): Campaign {
  let fault = 'was changed after it was baked';
  try {
    const { seal, ...campaign }: Campaign & { seal?: unknown } = JSON.parse(text);
    const isIntact = fitsSeal(seal, campaign) && campaign.hash === hashOfCampaign(campaign);
    const bundles = campaign.bundles.map((bundle) => parseBundle(JSON.stringify(bundle), file));
    if (isIntact && campaign.format === FORMAT) return { ...campaign, bundles };
  } catch (error) {
    if (error instanceof LevelError) throw error;
    fault = `is damaged: ${(error as Error).message}`;
  }
  refuse('not-a-campaign', `the campaign ${fault}`, { file }, 'bake it again from its file');
}

/** Bakes a piece as a level by itself, through a recipe of one room that exists only in memory. */
async function bakeDrawn({ id }: Entry, keys: object, at: Required<Place>, state: BakeState): Promise<Bundle> {
  const { view, unit, player, use, ...piece } = keys as Record<string, unknown>;
  const layout = { kind: 'graph', rooms: { [id]: { use } } };
  const text = JSON.stringify({
    format: FORMAT,
    view,
    unit,
    player,
    pieces: ['from' in piece ? piece : { id, ...piece }],
    layout,
  });
  const path = pathFrom(at.file, `${basename(at.file)}#level.json`);
  const files: Files = {
    read: async (other) => (other === path ? new TextEncoder().encode(text) : state.files.read(other)),
    glob: (pattern) => state.files.glob(pattern),
  };
  const moved = <Each extends Place>(place: Each) =>
    place.file === path ? { ...place, ...at, source: undefined } : place;
  const rebased = (diagnostic: Diagnostic) => ({ ...moved(diagnostic), notes: diagnostic.notes?.map(moved) });
  const baked = await bake(path, files, { onWarning: (warning) => state.report(rebased(warning)) }).catch((error) => {
    throw error instanceof LevelError ? new LevelError(error.diagnostics.map(rebased)) : error;
  });
  const located = JSON.stringify(baked, (key, value) => (key === '$at' && value.file === path ? at : value));
  const bundle: Bundle = { ...JSON.parse(located), name: id };
  const pieces = piecesFor(planOf(bundle, ''), { use: use === undefined ? undefined : [use].flat().map(String) });
  if (pieces.length === 1) return bundle;
  const ids = pieces.map((each) => each.id);
  const message = `the story level \`${id}\` could be ${listed(ids, 'or')}`;
  refuse('bad-value', message, at, 'name one with `use`, beside `from`');
}

function refuseMisuse(entry: Entry): void {
  const fail = (key: string, fault: string, help: string) =>
    refuse('bad-value', `\`${entry.id}\` ${fault}`, placeOf(entry, key), help);
  const { level, recipe, seed, count } = entry;
  if ((level === undefined) === (recipe === undefined))
    fail('id', 'needs either `level` or `recipe`', 'write `level` for a story level, `recipe` for generated missions');
  if (recipe && seed !== undefined)
    fail('seed', "is generated from the campaign's seed", 'write `level` in place of `recipe` to fix its seed');
  if (!recipe && count) fail('count', 'is one story level', 'remove `count`');
  if (!recipe && typeof level !== 'string' && !(level instanceof Object && !Array.isArray(level)))
    fail('level', 'has no file for its `level`', 'write the path of a drawn file or a recipe');
}

/** A `.json` file is a recipe if it has a `format`, and a Tiled map if not. */
async function isRecipe(path: string, at: Place, state: BakeState): Promise<boolean> {
  if (!/\.json$/i.test(path)) return /\.ya?ml$/i.test(path);
  return Object.hasOwn(Object(jsonOf(await state.read(path, at), path)), 'format');
}

/** Turns each entry into a chapter, in place, and gives the bundles that they name. */
async function bakeChapters(entries: Entry[], state: BakeState): Promise<Bundle[]> {
  const bundles: Bundle[] = [];
  const indexes = new Map<string, number>();
  async function indexOf(path: string, at: Place): Promise<number> {
    await state.read(path, at);
    if (!indexes.has(path))
      indexes.set(path, bundles.push(await bake(path, state.files, { onWarning: state.report })) - 1);
    return indexes.get(path)!;
  }
  for (const entry of entries) {
    await state.attempt(async () => {
      refuseMisuse(entry);
      const { level, recipe, seed = '1' } = entry;
      const count = withFallback(entry.count, [1, 1]) as Chapter['count'];
      const at = placeOf(entry, recipe ? 'recipe' : 'level') as Required<Place>;
      const story = typeof level === 'string' ? pathFrom(at.file, level) : undefined;
      const paths = recipe ?? (story && (await isRecipe(story, at, state)) ? [story] : []);
      const own = await inTurn(paths, (path) => indexOf(path, at));
      const keys = typeof level === 'string' ? { from: level } : (level as object);
      if (!own.length) own.push(bundles.push(await bakeDrawn(entry, keys, at, state)) - 1);
      const chapter: Partial<Chapter> = { bundles: own, storySeed: recipe ? undefined : seed, count };
      Object.assign(entry, { level: undefined, recipe: undefined, seed: undefined }, chapter);
    });
  }
  return bundles;
}

async function build(path: string, state: BakeState): Promise<Campaign | undefined> {
  const { log } = state;
  const written = parseSource(await state.read(path, {}), path, state.report);
  if (written.kind !== 'mapping' || !written.entries.has('campaign')) {
    const help = 'list its levels and missions under `campaign`';
    refuse('not-a-campaign', `\`${path}\` is no campaign`, written, help);
  }
  const { options } = readOptions(written, log);

  const read = validate(campaignSchema, written, log, 'the campaign') as Pick<Campaign, 'campaign'>;
  const entries = possibleEntries(read?.campaign) as Entry[];
  const bundles = await bakeChapters(
    entries.filter((entry) => !state.faultsIn(entry).length),
    state,
  );
  if (state.hasFailed) return undefined;

  const content = { name: basename(path, extname(path)), options, campaign: copyOf(read.campaign), bundles };
  const campaign: Campaign = { format: FORMAT, hash: hashOfCampaign({ format: FORMAT, ...content }), ...content };
  checkChapters(campaign).forEach(state.report);
  return campaign;
}

/** Reads a campaign and all its recipes, checks them and bakes them. Throws a `LevelError` with every mistake found. */
export const bakeCampaign = (path: string, files: Files, options: BakeOptions = {}): Promise<Campaign> =>
  runBake(files, options, (state) => build(path, state));
