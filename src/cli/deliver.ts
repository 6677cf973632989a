import { warning } from '../core/diagnostics.ts';
import { counted } from '../core/words.ts';
import { fileNameOf, type Format } from '../formats/write.ts';
import { levelCode } from '../generate/code.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { outputsOf } from '../node/save.ts';
import type { Report } from './report.ts';
import { terminalMap } from './terminal-map.ts';
import type { Save } from './writing.ts';

export interface Destination {
  to?: Format[];
  out?: string;
  save: Save;
}

/** Writes a level's files, or with none asked for, shows it. Gives its entry for `--json`. */
export async function deliver(
  report: Report,
  bundle: Bundle,
  level: Level,
  { to, out, save }: Destination,
  name?: string,
) {
  const { seed, fingerprint, spare } = level;
  const code = levelCode(level);
  if (spare !== undefined) {
    const message = `seed ${seed} ran out of budget, and the spare seed ${spare} stands in`;
    report.add(warning('spare-used', message, { seed }));
  }
  const files =
    to || out
      ? save(await outputsOf(bundle, level, { to: to ?? ['json'], out: out ?? '.', name, onWarning: report.add }))
      : [];
  if (!files.length && !report.json) {
    const counts = `${counted(level.pieces.length, 'piece')}, ${counted(level.actors.length, 'actor')}, ${level.size.slice(0, 2).map(Math.round).join('×')}`;
    report.say(`${terminalMap(bundle, level)}${name ?? `seed ${seed}`}: ${counts}; code ${code}`);
  }
  return { seed, fingerprint, code, files };
}

export async function showBestTry(report: Report, bundle: Bundle, level: Level, { to, out, save }: Destination) {
  if (!to && !out) {
    if (!report.json) report.say(`${terminalMap(bundle, level)}the best try of seed ${level.seed}`);
    return [];
  }
  const name = `${fileNameOf(bundle, level.seed)}.best-try`;
  const files = save(await outputsOf(bundle, level, { to: ['svg'], out: out ?? '.', name }));
  report.say(`the best try of seed ${level.seed} is drawn in ${files[0]}`);
  return files;
}
