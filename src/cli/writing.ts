import type { OutputFile } from '../formats/writer.ts';
import type { Bundle } from '../model/bundle.ts';
import { filesOf } from '../node/load.ts';
import { OutputFolder } from '../node/output-folder.ts';
import { saveFiles } from '../node/save.ts';
import type { CommonFlags } from './flags.ts';

/** Gives the paths that the files will have. */
export type Save = (outputs: OutputFile[]) => string[];

/** The folder that a command's flags name, kept from the files of this bundle's recipe. */
export const outputFolderOf = (bundle: Bundle, { out = '.', force }: CommonFlags) =>
  new OutputFolder(out, { inputs: filesOf(bundle).inputs, force });

/** Writes all of the files to that folder, or none. */
export const saveFor = (bundle: Bundle, { out = '.', force }: CommonFlags, outputs: OutputFile[]) =>
  saveFiles(out, outputs, { inputs: filesOf(bundle).inputs, force });

export const svgAs = async (format: string, svg: string) =>
  format === 'svg' ? svg : (await import('../formats/png/diagram.ts')).svgToPng(svg);

/**
 * Runs work that saves level after level. Where a later file might be refused, all wait until the work ends, fails or is
 * interrupted. In a clear folder they appear as they are made.
 */
export async function writingTo(folder: OutputFolder, work: (save: Save) => Promise<void>): Promise<void> {
  let isClear: boolean | undefined;
  function save(outputs: OutputFile[]): string[] {
    isClear ??= folder.isClear;
    const paths = folder.add(outputs);
    if (isClear) folder.commit();
    return paths;
  }
  function keepWhatIsMade(): void {
    try {
      folder.commit();
    } catch (error) {
      console.error((error as Error).message);
    }
  }
  // With a handler, an interrupt waits for the files in hand to be whole.
  process.once('SIGHUP', () => process.exit(129));
  process.once('SIGTERM', () => process.exit(143));
  process.once('SIGINT', () => (process.stderr.isTTY && process.stderr.write('\n'), process.exit(130)));
  process.once('exit', keepWhatIsMade);
  await work(save).finally(() => folder.commit());
}
