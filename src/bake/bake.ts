import { basename, extname } from 'pathe';
import { type Diagnostic, isFailure, LevelError, withoutRepeats } from '../core/diagnostics.ts';
import { byText } from '../core/words.ts';
import { type Bundle, FORMAT } from '../model/bundle.ts';
import type { Files } from '../model/files.ts';
import { findingsOf } from '../space/movement/findings.ts';
import { checkBundle } from './check.ts';
import { hashOfBundle } from './hash.ts';
import { checkNames } from './names.ts';
import { Oven } from './oven.ts';
import { bakePieces } from './pieces.ts';
import { withSourceText } from './quote.ts';
import { readRecipe } from './recipe/extends.ts';
import { readOptions } from './recipe/options.ts';
import type { Mapping } from './recipe/source.ts';
import { validate } from './recipe/validate.ts';
import { recipeSchema } from './schema/recipe.ts';

export interface BakeOptions {
  onWarning?: (warning: Diagnostic) => void;
}

type Read = Record<string, unknown> & Partial<Pick<Oven, 'view' | 'unit'>> & { doors?: Oven['doorTypes'] };

async function readRules(path: string, oven: Oven): Promise<{ rules: Read; presets: Bundle['presets'] }> {
  const written = (await readRecipe(path, oven)) as Mapping;
  // The options come first, since any other value may depend on them.
  const { options, presets } = readOptions(written, oven.findings);
  oven.findings.options = options;
  const {
    $schema,
    format,
    extends: _,
    options: __,
    ...rules
  } = (validate(recipeSchema, written, oven.findings, 'the recipe') ?? {}) as Read;
  return { rules, presets };
}

async function build(path: string, oven: Oven): Promise<Bundle | undefined> {
  const { rules, presets } = await readRules(path, oven);
  Object.assign(oven, { view: rules.view ?? 'top', unit: rules.unit ?? 1, doorTypes: rules.doors ?? {} });
  rules.pieces = await bakePieces(rules.pieces, oven, path);
  for (const check of oven.lastChecks) check();
  for (const { file, line, name } of oven.findings.referred.filter(({ kind }) => kind === 'asset')) {
    await oven.asset(name, { file, line });
    if (/\.gl(tf|b)$/i.test(name))
      await oven.attempt({}, async () =>
        (await import('./from/gltf.ts')).registerMeshAssets(name, { file, line }, oven),
      );
  }
  checkNames(oven).forEach(oven.report);
  if (oven.findings.diagnostics.some(isFailure)) return undefined;

  const { expect, pacing, ...recipe } = rules;
  const content = { options: oven.findings.options, presets, recipe: recipe as Bundle['recipe'] };
  const tilesets = [...oven.tilesets].sort(([a], [b]) => byText(a, b)).map(([, tileset]) => tileset);
  const name = basename(path, extname(path));
  // Through JSON, so that a bundle in memory is exactly the one in a file.
  const bundle = JSON.parse(
    JSON.stringify({
      format: FORMAT,
      hash: hashOfBundle(content),
      name,
      ...content,
      sweep: expect || pacing ? { expect, pacing } : undefined,
      tilesets,
      assets: [...oven.assets].sort(byText),
    }),
  );
  // What is impossible under some options leaves the others of use; `generate` and `check` report it.
  // And kits are shared between recipes, so only `check` speaks of what goes unused.
  checkBundle(bundle, { thorough: false })
    .filter(({ kind, code }) => kind === 'invalid' || (kind === 'warning' && !code.startsWith('unused-')))
    .forEach(oven.report);
  const findings = findingsOf(bundle);
  return Object.assign(bundle, findings && { findings });
}

/** Reads a recipe and all that it names, checks it and bakes it. Throws a `LevelError` with every mistake found. */
export async function bake(path: string, files: Files, { onWarning }: BakeOptions = {}): Promise<Bundle> {
  const oven = new Oven(files);
  const bundle = await oven.attempt({}, () => build(path, oven));
  const inOrder = withoutRepeats(oven.findings.diagnostics).sort(
    (a, b) => byText(a.file ?? '', b.file ?? '') || (a.line ?? 0) - (b.line ?? 0),
  );
  const diagnostics = await withSourceText(inOrder, files);
  if (!bundle || diagnostics.some(isFailure)) throw new LevelError(diagnostics);
  for (const diagnostic of diagnostics) onWarning?.(diagnostic);
  return bundle;
}
