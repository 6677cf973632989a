import { Command } from 'commander';
import { saveFiles } from '../node/save.ts';
import { type CommonFlags, forceFlag, jsonFlag } from './flags.ts';
import { type Report, reporting } from './report.ts';

async function run(report: Report, { out, force }: CommonFlags & { out: string }): Promise<void> {
  const { cLibraryFiles } = await import('../node/c-library/index.ts');
  report.result.files = saveFiles(out, await cLibraryFiles(), { force });
  report.say(`wrote the C library to ${out}. Compile its *.c with your own, and link with -lm`);
}

export const embedCommand = new Command('embed')
  .description('write the generator as a C library')
  .requiredOption('--out <dir>', 'where it goes')
  .addOption(forceFlag())
  .addOption(jsonFlag())
  .action(reporting(run));
