import { invalid, LevelError } from '../core/diagnostics.ts';
import { own } from '../core/memo.ts';
import { suggest } from '../core/words.ts';
import { bundleBehind, portalNamed } from '../features/portals/rules/whole.ts';
import { piecesOfPattern } from '../layouts/flows/pins.ts';
import type { Bundle } from '../model/bundle.ts';
import { outerOf } from '../model/inner-level.ts';
import type { Level } from '../model/level.ts';
import type { Pin } from '../model/pins.ts';
import { planFor, rollsChoices, seedOf } from '../model/plan.ts';
import { pinMakers } from '../registry/pins.ts';
import { withSpace } from '../space/modules.ts';
import type { Request } from './request.ts';

/** What to keep of a level. */
export interface Kept {
  /** Indexes into `pieces`. A part stands for the piece that holds it. */
  pieces?: number[];
  /** Ids of sections, rooms, sites, patterns or replacements. */
  areas?: string[];
  /** Indexes into `sites`, which need not have a piece. */
  sites?: number[];
  /** By the id of a portal, what to keep of the level behind it. */
  behind?: Record<string, Kept>;
}

/** A layout's folder exports one for each kind. `indexes` are of laid-out pieces, in order. */
type PinMaker = (plan: never, level: Level, indexes: number[], kept: Kept) => object[];

const refusal = (message: string, help: string) => new LevelError(invalid('cannot-pin', message, { help }));

function checked(indexes: number[], list: unknown[], noun: string): number[] {
  const stray = indexes.findIndex((index) => !Number.isInteger(index) || !list[index]);
  if (stray < 0) return indexes;
  const help = list.length ? `its ${noun}s count from 0 to ${list.length - 1}` : `it has no ${noun}s`;
  throw refusal(`the level has no ${noun} ${indexes[stray]}`, help);
}

function chosenPieces(level: Level, kept: Kept): number[] {
  const { pieces, sites = [], grown = [] } = level;
  const areas = new Set([
    ...pieces.flatMap(({ area }) => area ?? []),
    ...sites.map(({ site }) => site),
    ...grown.flatMap(({ id, pattern }) => [id, pattern]),
  ]);
  const unknown = kept.areas?.find((area) => !areas.has(area));
  if (unknown !== undefined)
    throw refusal(`the level has no area \`${unknown}\``, suggest(unknown, areas, 'pin its pieces by their indexes'));
  const holderOf = (index: number): number => {
    const { parent = index } = pieces[index];
    return parent < index ? holderOf(parent) : index;
  };
  const inAreas = [...pieces.keys()].filter((index) => kept.areas?.includes(pieces[index].area!));
  const inPatterns = (kept.areas ?? []).flatMap((name) =>
    pieces.some(({ area }) => area === name) ? [] : piecesOfPattern(level, name),
  );
  return [...new Set([...checked(kept.pieces ?? [], pieces, 'piece'), ...inAreas, ...inPatterns].map(holderOf))].sort(
    (a, b) => a - b,
  );
}

/** Pins that keep these pieces as they are in a level. They go in a request or under `layout.pins` unchanged. */
export function pinsOf(bundle: Bundle, level: Level, kept: Kept): Pin[] {
  const further = keptBehind(bundle, level, kept).flatMap(([id, ...behind]) =>
    pinsOf(...behind).map((pin) => ({ ...pin, behind: [id, ...(pin.behind ?? [])] })),
  );
  return [...ownPins(bundle, level, kept), ...further];
}

function keptBehind(bundle: Bundle, level: Level, { behind = {} }: Kept): [string, Bundle, Level, Kept][] {
  return Object.entries(behind).map(([id, kept]) => {
    const made = portalNamed(level, id).level;
    if (made) return [id, bundleBehind(bundle, level, id), made, kept];
    throw refusal(`the level behind \`${id}\` has not been made`, 'generate without `later`');
  });
}

function ownPins(bundle: Bundle, level: Level, kept: Kept): Pin[] {
  const plan = withSpace(planFor(bundle, level));
  const indexes = chosenPieces(level, kept);
  checked(kept.sites ?? [], level.sites ?? [], 'site');
  const make = (pinMakers as Record<string, PinMaker | undefined>)[plan.layout.kind];
  if (!make) throw refusal('this layout takes no pins', 'keep the seed of its `layout` stage');
  const pins = make(plan as never, outerOf(level), indexes, kept) as Pin[];
  // Pins come in the order of their pieces.
  for (const { in: holder, seed } of level.insides ?? []) {
    const { piece } = level.pieces[holder];
    const isKept = indexes.includes(holder) || kept.sites?.some((site) => level.sites![site].piece === holder);
    const pin = isKept && pins.find((each) => each.piece === piece && each.inside === undefined);
    if (pin) pin.inside = seed;
  }
  return pins;
}

/**
 * A request, but for its seed, that keeps these pieces and what they rest on: the level's options, and the seeds of
 * its choices, biome, objectives and land.
 */
export function keeping(
  bundle: Bundle,
  level: Level,
  kept: Kept,
): Required<Pick<Request, 'options' | 'seeds' | 'pins'>> {
  const plan = planFor(bundle, level);
  const rolled = {
    choices: rollsChoices(bundle),
    biome: level.biome,
    objectives: level.objectives ?? level.faction,
    land: level.terrain,
  };
  // The seeds of the levels behind follow from this one's.
  const further = keptBehind(bundle, level, kept).flatMap(([, ...behind]) => Object.keys(keeping(...behind).seeds));
  const seeds = Object.entries(rolled)
    .filter(
      ([stage, matters]) =>
        (matters || further.includes(stage)) && (level.seeds?.[stage] ?? !plan.seeds?.[stage]) !== false,
    )
    .map(([stage]) => [stage, seedOf(level, stage)]);
  return { options: { ...level.options }, seeds: Object.fromEntries(seeds), pins: pinsOf(bundle, level, kept) };
}

interface SeedCases {
  by: string;
  cases: Record<string, unknown>;
  else?: unknown;
}

/** What a recipe writes under `seeds` for a stage to have `seed` under these options, and `before` under all others. */
export function savedSeed(seed: string, options: Record<string, string>, before?: unknown): unknown {
  const [first, ...rest] = Object.entries(options);
  if (!first) return seed;
  const [by, value] = first;
  const choice: SeedCases =
    (before as SeedCases | undefined)?.by === by
      ? (before as SeedCases)
      : { by, cases: {}, ...(before !== undefined && { else: before }) };
  const within = savedSeed(seed, Object.fromEntries(rest), own(choice.cases, value) ?? choice.else);
  return { ...choice, cases: { ...choice.cases, [value]: within } };
}
