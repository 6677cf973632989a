import { Command } from 'commander';
import { checkImages } from '../bake/check-images.ts';
import { checkBundle, plansOf } from '../bake/check.ts';
import { isFailure, LevelError } from '../core/diagnostics.ts';
import { entryOf } from '../core/memo.ts';
import { listed } from '../core/words.ts';
import { fileNameOf } from '../formats/write.ts';
import type { OutputFile } from '../formats/writer.ts';
import { generate } from '../generate/index.ts';
import type { Bundle } from '../model/bundle.ts';
import { bundlesOf } from '../model/campaign.ts';
import { filesOf } from '../node/load.ts';
import { gatesIn, type PieceGate } from '../play/progress/gates.ts';
import { tellDoors } from './doors.ts';
import { type CommonFlags, forceFlag, jsonFlag, outFlag } from './flags.ts';
import { type Report, reporting } from './report.ts';
import { saveFor } from './writing.ts';

/** Some plans are impossible in ways that only a search shows. One seed that runs out of budget proves nothing, and is a warning. */
function trySeed(report: Report, bundle: Bundle): void {
  try {
    generate(bundle, { seed: 1 });
  } catch (error) {
    if (!(error instanceof LevelError)) throw error;
    for (const diagnostic of error.diagnostics)
      report.add(diagnostic.kind === 'budget' ? { ...diagnostic, kind: 'warning' } : diagnostic);
  }
}

/** Each piece and ability once, though several choices may have them. */
function gatesOf(bundle: Bundle): PieceGate[] {
  const gates = plansOf(bundle, false).flatMap(gatesIn);
  return [...new Map(gates.map((gate) => [JSON.stringify([gate.ability, gate.piece.id]), gate])).values()];
}

function tellGates(report: Report, bundles: Bundle[]): void {
  const gates = new Map<string, Set<string>>();
  for (const plan of bundles.flatMap((bundle) => plansOf(bundle, false)))
    for (const ability of Object.keys(plan.abilities ?? {})) entryOf(gates, ability, () => new Set());
  for (const { ability, piece } of bundles.flatMap(gatesOf)) gates.get(ability)!.add(piece.id);
  for (const [ability, pieces] of gates)
    report.say(`gates for \`${ability}\`: ${listed(pieces, 'and', Infinity) || 'none'}`);
  if (gates.size)
    report.result.gates = Object.fromEntries([...gates].map(([ability, pieces]) => [ability, [...pieces]]));
}

async function crossingsDrawn(bundle: Bundle): Promise<OutputFile[]> {
  const { crossingDiagrams, gateDiagram } = await import('../formats/diagram/crossings.ts');
  const fileOf = (kind: string, content: string, ...names: string[]) => ({
    path: `${fileNameOf(bundle, names.join('-'))}.${kind}.svg`,
    content,
  });
  return [
    ...plansOf(bundle, false)
      .flatMap(crossingDiagrams)
      .map(({ piece, svg }) => fileOf('crossing', svg, piece)),
    ...gatesOf(bundle).map((gate) => fileOf('gate', gateDiagram(gate), gate.piece.id, gate.ability)),
  ];
}

async function run(report: Report, recipe: string, flags: CommonFlags & { doors?: boolean }): Promise<void> {
  const bundles = bundlesOf(await report.loadAny(recipe));
  for (const bundle of bundles) {
    const found = checkBundle(bundle);
    found.forEach(report.add);
    if (!found.some(isFailure)) trySeed(report, bundle);
  }
  (await checkImages(bundles, filesOf(bundles[0]))).forEach(report.add);
  tellDoors(report, bundles, flags.doors);
  tellGates(report, bundles);
  if (flags.out !== undefined) {
    const outputs = (await Promise.all(bundles.map(crossingsDrawn))).flat();
    const files = (report.result.files = saveFor(bundles[0], flags, outputs));
    for (const file of files) report.say(`wrote ${file}`);
  }
  if (!report.failed) report.say(`${recipe} has no mistakes`);
}

export const checkCommand = new Command('check')
  .description('report what is wrong with a recipe or its pieces')
  .argument('<recipe>', 'a recipe, a bundle or a campaign')
  .option('--doors', 'list each piece with its doors, and what each can meet')
  .addOption(outFlag('draw there why the player cannot cross a piece, and why one is a gate'))
  .addOption(forceFlag())
  .addOption(jsonFlag())
  .action(reporting(run));
