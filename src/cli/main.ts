#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { invalid } from '../core/diagnostics.ts';
import { bakeCommand } from './bake.ts';
import { checkCommand } from './check.ts';
import { embedCommand } from './embed.ts';
import { findCommand } from './find.ts';
import { generateCommand } from './generate.ts';
import { initCommand } from './init.ts';
import { pinsCommand } from './pins.ts';
import { simulateCommand } from './simulate.ts';
import { studioCommand } from './studio.ts';
import { sweepCommand } from './sweep.ts';
import { theatreCommand } from './theatre.ts';
import { verifyCommand } from './verify.ts';

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
const program = new Command('levelwright')
  .description('Game levels from hand-made pieces and a short recipe')
  .version(version)
  .exitOverride();

for (const command of [
  initCommand,
  generateCommand,
  checkCommand,
  verifyCommand,
  pinsCommand,
  bakeCommand,
  embedCommand,
  sweepCommand,
  findCommand,
  theatreCommand,
  simulateCommand,
  studioCommand,
]) {
  program.addCommand(command.exitOverride().showHelpAfterError(`See: levelwright ${command.name()} --help`));
}

// `levelwright generate … | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? process.exitCode : 1),
);

try {
  await program.parseAsync();
} catch (error) {
  const wrongCall = error instanceof CommanderError;
  process.exitCode = wrongCall ? (error.exitCode ? 2 : 0) : 1;
  const diagnostic = wrongCall
    ? invalid('wrong-call', error.message.replace(/^error: /, ''), { help: 'see `levelwright --help`' })
    : invalid('internal', `Levelwright failed: ${(error as Error).message}`, {
        help: 'this is our fault; LEVELWRIGHT_DEBUG=1 shows where',
      });
  if (process.exitCode && process.argv.includes('--json')) console.log(JSON.stringify({ diagnostics: [diagnostic] }));
  if (!wrongCall)
    console.error(process.env.LEVELWRIGHT_DEBUG ? error : `${diagnostic.message}\n  help: ${diagnostic.help}`);
}
