import { spawn } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { refuseInput } from '../core/diagnostics.ts';
import { jsonFlag } from './flags.ts';
import { type Report, reporting } from './report.ts';

interface Flags {
  open: boolean;
  root?: string;
  port?: number;
  json?: boolean;
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('A port is a number up to 65535.');
  return Number(text);
}

function openBrowser(address: string): void {
  const openers: Record<string, string[]> = { darwin: ['open'], win32: ['rundll32', 'url.dll,FileProtocolHandler'] };
  const [program, ...words] = openers[process.platform] ?? ['xdg-open'];
  spawn(program, [...words, address], { stdio: 'ignore', detached: true })
    .on('error', () => console.error('No browser could be started. Open the address yourself.'))
    .unref();
}

function checkCall(recipe: string | undefined, root: string | undefined): void {
  const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });
  if (recipe === undefined) {
    if (root !== undefined) refuseInput('wrong-call', '`--root` needs a recipe', 'name the recipe to open');
    return;
  }
  if (!statOf(recipe))
    refuseInput('missing-file', `there is no file \`${recipe}\``, '`levelwright init` makes a recipe to start from');
  if (root !== undefined && !statOf(root)?.isDirectory())
    refuseInput('missing-file', `there is no folder \`${root}\``, '`--root` names the folder of the project');
}

async function run(report: Report, named: string | undefined, { open, root, port, json }: Flags): Promise<void> {
  checkCall(named, root);
  const { APP, serveStudio } = await import('../node/studio/server.ts');
  if (!existsSync(join(APP, 'index.html')))
    refuseInput('missing-file', 'the studio has not been built', 'run `npm run build`');
  const { openFolder } = await import('../node/studio/folder.ts');
  const { recipe, guess } =
    named !== undefined && statSync(named).isDirectory() ? await openFolder(named) : { recipe: named };
  const studio = await serveStudio({ recipe, guess, root, port }).catch(
    (error: NodeJS.ErrnoException & { status?: number }) => {
      if (error.syscall === 'listen') {
        const message = `port ${port} cannot be used (${error.code})`;
        refuseInput('port-in-use', message, 'leave `--port` out, and a free one is taken');
      }
      if (error.status)
        refuseInput(
          'outside-project',
          `\`${resolve(recipe!)}\` ${error.message}`,
          'give `--root` a folder that holds it',
        );
      throw error;
    },
  );
  if (json) Object.assign(report.result, { address: studio.address, root: studio.root });
  report.say(`${studio.address}\n\nThe studio reads files under ${studio.root}. Ctrl+C stops it.`);
  if (guess) report.say(`It starts from a guess. Nothing is written until you save that as ${recipe}.`);
  if (open) openBrowser(studio.address);
}

export const studioCommand = new Command('studio')
  .description('see, change and play a recipe in the browser')
  .argument('[recipe]', 'a recipe, a campaign, a bundle or a folder of rooms (default: offer the examples)')
  .option('--no-open', 'only print the address')
  .option('--root <dir>', "the project's folder, outside which no file is read (default: found from the recipe)")
  .option('--port <number>', 'on 127.0.0.1 (default: the same one for the same recipe)', parsePort)
  .addOption(jsonFlag())
  .action(reporting(run));
