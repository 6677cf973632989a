// Takes one random recipe from its files to written levels, and says what came of it.
import { bake, memoryFiles } from '../../src/bake/index.ts';
import { generate, keeping, LevelError, levelsOf, requestBehind, verify } from '../../src/index.ts';
import { strandedIn } from '../portals/stranded.js';
import { faultsIn } from './flood.js';
import { randomRecipe } from './random/draft.js';
import { written } from './written.js';

/** Just enough to reach a search's fallbacks, unless give-ups are being counted. A level that is found does not depend on the budget. */
const HASTE = { budget: process.env.LEVELWRIGHT_RECIPES ? 1 : 0.1, explain: false };

function* miscounts(level, { pieces }) {
  for (const { id, min = 0, max = Infinity } of pieces) {
    const count = level.pieces.filter(({ piece, inner }) => piece === id && !inner).length;
    if (count < min || count > max) yield `miscounted: ${count} of \`${id}\`, for ${min} to ${max}`;
  }
}

const helpless = (diagnostics) =>
  diagnostics.flatMap(({ kind, code, message, help }) =>
    kind === 'warning' || help ? [] : `no-help: ${code}: ${message}`,
  );

async function faultsOf(bundle, level, recipe, files) {
  // The levels behind its portals are judged one by one.
  const alone = { ...level, portals: level.portals?.map(({ level: _, origin, ...portal }) => portal) };
  const texts = await written(bundle, alone, { files, ...(level.terrain && { formats: ['nav'] }) });
  // Text cannot hold a wall of no thickness, and there is no other reason to refuse a format.
  const refusals = Object.values(texts.refused).flat();
  const unwritten = refusals.filter(({ code }) => code !== 'thin-walls');
  return [
    ...helpless(refusals),
    ...unwritten.map(({ message }) => `not-written: ${message}`),
    ...faultsIn(texts, recipe),
    ...miscounts(JSON.parse(texts.json), recipe),
    ...verify(bundle, level).map(({ code, message }) => `verify ${code}: ${message}`),
  ];
}

/** Each level behind a portal by itself, and then a player's way through them all. */
async function faultsBehind(bundle, first, recipe, behind, files) {
  const faults = [];
  for (const each of levelsOf(bundle, first).slice(1)) {
    const alone = generate(each.bundle, {
      ...requestBehind(each.from.bundle, each.from.level, each.portal.id).request,
      later: true,
    });
    if (alone.fingerprint !== each.level.fingerprint) faults.push('not-the-same: when made later');
    faults.push(...(await faultsOf(each.bundle, alone, each.bundle === bundle ? recipe : behind, files)));
  }
  const stranded = first.portals && strandedIn(first);
  return [...faults, ...(stranded ? [`stranded: ${stranded}`] : [])].map((fault) => `${fault} (behind a portal)`);
}

async function attempt(call) {
  try {
    return { result: await call() };
  } catch (error) {
    if (!(error instanceof LevelError)) throw error;
    const failures = error.diagnostics.filter(({ kind }) => kind !== 'warning');
    return { failures, outcome: failures.some(({ kind }) => kind === 'budget') ? 'gave up' : 'refused' };
  }
}

/** A second level that keeps a piece of the first. The first shows that there is one, so it may not be refused. */
async function faultsWithPin(bundle, level, recipe, files) {
  const pinnable = [...level.pieces.keys()].filter((i) => !['cap', 'part'].includes(level.pieces[i].role));
  const kept = keeping(bundle, level, { pieces: [pinnable[level.seed % pinnable.length]] });
  const { result, failures, outcome } = await attempt(() => generate(bundle, { ...kept, ...HASTE, seed: 'again' }));
  if (result) return (await faultsOf(bundle, result, recipe, files)).map((fault) => `${fault} (with a pin)`);
  return outcome === 'refused' ? [`pin-refused: ${failures[0].message}`] : helpless(failures);
}

/** `outcome` is `level`, `refused` or `gave up`, and `faults` is empty if the product behaved. */
export async function tryRecipe(layout, seed, leftOut) {
  const { recipe, behind, features, files: contents } = randomRecipe(layout, seed, leftOut);
  const files = memoryFiles(contents);
  const { result, failures, outcome } = await attempt(async () => {
    const bundle = await bake('level.yaml', files);
    return { bundle, level: generate(bundle, { ...HASTE, seed }) };
  });
  if (!result) return { outcome, features, failures, faults: helpless(failures) };
  const faults = await faultsOf(result.bundle, result.level, recipe, files);
  faults.push(...(await faultsBehind(result.bundle, result.level, recipe, behind, files)));
  if (seed % 4 === 0) faults.push(...(await faultsWithPin(result.bundle, result.level, recipe, files)));
  // By now the tables are full of what other levels have left.
  if (
    seed % 2 === 0 &&
    generate(result.bundle, { ...HASTE, seed, later: true }).fingerprint !== result.level.fingerprint
  )
    faults.push('not-the-same: when made again');
  return { outcome: 'level', features, faults };
}
