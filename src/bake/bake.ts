import { basename, extname } from 'pathe';
import { copyOf } from '../core/copy.ts';
import type { Diagnostic } from '../core/diagnostics.ts';
import { byText } from '../core/words.ts';
import { type Bundle, FORMAT } from '../model/bundle.ts';
import { possibleEntries } from '../model/choices.ts';
import { isWritten } from '../model/is-written.ts';
import type { Files } from '../model/files.ts';
import type { LayoutRules } from '../model/recipe.ts';
import { joinsByDoors } from '../model/region.ts';
import { findingsOf } from '../play/movement/findings.ts';
import { recipeSchema } from '../schema/recipe.ts';
import { checkRecipe, plansOf } from './check.ts';
import { hashOfBundle } from './hash.ts';
import { checkKit } from './kit/check.ts';
import { checkNames, warnOfLookalikes } from './names.ts';
import { bakeNested, type Nesting } from './nested.ts';
import { bakePieces } from './pieces.ts';
import type { Name } from './recipe/context.ts';
import { readRecipe } from './recipe/extends.ts';
import { readOptions } from './recipe/options.ts';
import { validate } from './recipe/validate.ts';
import { type BakeOptions, runBake, BakeState } from './state.ts';

export type { BakeOptions };

type Rules = Record<string, unknown> & Partial<Pick<BakeState, 'view' | 'unit'>> & { doors?: BakeState['doorTypes'] };

async function readRules(path: string, state: BakeState) {
  const { log } = state;
  const written = await readRecipe(path, state);
  // The options come first, since any other value may depend on them.
  const { presets } = readOptions(written, log);

  const optionsAreWhole = !log.holes;
  const read = (validate(recipeSchema, written, log, 'the recipe') ?? {}) as Rules;
  const { $schema, format, extends: _, options: __, ...rules } = read;
  const areWhole = optionsAreWhole && 'layout' in rules && state.faultsIn(read).every((key) => key === 'pieces');
  return { rules, presets, areWhole };
}

/** The images and meshes that the recipe's own keys name. */
async function addAssets(state: BakeState): Promise<void> {
  for (const { kind, name, ...place } of state.log.referred) {
    if (kind !== 'asset') continue;
    await state.asset(name, place);
    if (/\.gl(tf|b)$/i.test(name))
      await state.attempt(async () => (await import('./from/gltf.ts')).registerMeshAssets(name, place, state));
  }
}

function bundleOf(
  path: string,
  { expect, pacing, ...recipe }: Rules,
  { presets, nested }: Pick<Bundle, 'presets' | 'nested'>,
  state: BakeState,
): Bundle {
  const content = { options: state.log.options, presets, recipe: recipe as Bundle['recipe'], nested };
  // Through JSON, so that a bundle in memory is exactly the one in a file.
  return copyOf({
    format: FORMAT,
    hash: hashOfBundle(content),
    name: basename(path, extname(path)),
    ...content,
    sweep: (expect || pacing ? { expect, pacing } : undefined) as Bundle['sweep'],
    tilesets: [...state.tilesets.values()].sort((a, b) => byText(a.id, b.id)),
    assets: [...state.assets].sort(byText),
  });
}

/** What is impossible under some options leaves the others of use, and kits are shared, so only `check` tells those. */
const concernsBaking = ({ kind, code }: Diagnostic) =>
  kind === 'invalid' || (kind === 'warning' && !code.startsWith('unused-'));

/**
 * The mistakes that span keys, in a recipe that has others. Pieces that failed are left out, as a condition might
 * leave them out, and an actor that is not declared needs nothing.
 */
function furtherMistakes(bundle: Bundle, areWhole: boolean, unknown: Name[]): Diagnostic[] {
  const { pieces, actors } = bundle.recipe as Rules;
  if (!Array.isArray(pieces)) return [];
  if (!areWhole || unknown.some(({ kind }) => kind !== 'use' && kind !== 'actor')) {
    const kit = { ...bundle, presets: undefined, recipe: { pieces } as Bundle['recipe'] };
    return plansOf(kit, false).flatMap(checkKit);
  }
  for (const { kind, name } of unknown)
    if (kind === 'actor') Object.assign(actors as object, { [name]: { blocks: false } });
  return checkRecipe(bundle).filter(({ kind }) => kind === 'invalid');
}

const CELL_KEYS = { water: 'swims', harmful: 'survives', breakable: 'breaks' };

function unsoughtBy(rules: Rules): string[] {
  const names = (key: string) => ['player', 'abilities.*'].some((at) => isWritten(rules, `${at}.${key}`.split('.')));
  return Object.entries(CELL_KEYS).flatMap(([kind, key]) => (names(key) ? [] : kind));
}

async function build(path: string, state: BakeState, nesting: Nesting): Promise<Bundle | undefined> {
  const { rules, presets, areWhole } = await readRules(path, state);
  Object.assign(state, { view: rules.view ?? 'top', unit: rules.unit ?? 1, doorTypes: rules.doors ?? {} });
  const layouts = possibleEntries(rules.layout) as LayoutRules[];
  state.joinsByDoors = layouts.every((layout) => joinsByDoors({ layout }));
  state.hasParts = ['entrance', 'portals.*.art'].some((path) => isWritten(rules, path.split('.')));
  state.unsought = unsoughtBy(rules);
  rules.pieces = await bakePieces(rules.pieces, state, path);
  if (state.meshes.size && state.view === 'top') (await import('./floors/index.ts')).addFloors(rules.pieces, state);
  for (const check of state.lastChecks) check();
  await addAssets(state);
  const nested = await bakeNested(state, nesting, (other, way) =>
    bakeAt(other, state.files, { onWarning: state.report }, way),
  );
  const unknown = checkNames(state);
  warnOfLookalikes(state);

  const bundle = bundleOf(path, rules, { presets, nested: nested?.length ? nested : undefined }, state);
  if (state.hasFailed) return void furtherMistakes(bundle, areWhole && !!nested, unknown).forEach(state.report);
  checkRecipe(bundle).filter(concernsBaking).forEach(state.report);
  const findings = findingsOf(bundle);
  return Object.assign(bundle, findings && { findings });
}

const bakeAt = (path: string, files: Files, options: BakeOptions, nesting: Nesting): Promise<Bundle> =>
  runBake(files, options, (state) => build(path, state, nesting));

/** Reads a recipe and all that it names, checks it and bakes it. Throws a `LevelError` with every mistake found. */
export const bake = (path: string, files: Files, options: BakeOptions = {}): Promise<Bundle> =>
  bakeAt(path, files, options, { trail: [path], baked: new Map() });
