import type { Command } from 'commander';
import { dirname, isAbsolute, join } from 'node:path';
import { styleText } from 'node:util';
import { concernsIdlePieces } from '../bake/check-idle.ts';
import { withSourceText } from '../bake/quote.ts';
import {
  type Diagnostic,
  formatDiagnostic,
  isFailure,
  LevelError,
  type Place,
  refuseInput,
  repeatKey,
  withoutRepeats,
} from '../core/diagnostics.ts';
import { counted } from '../core/words.ts';
import type { Bundle } from '../model/bundle.ts';
import { bundlesOf, type Campaign } from '../model/campaign.ts';
import { DiskFiles } from '../node/disk.ts';
import { loadAny, loadRecipe } from '../node/load.ts';

const MOST_SHOWN = 50;

/** A user's text must not be able to steer the terminal. */
const printable = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');

function textOf(diagnostic: Diagnostic): string {
  const color = isFailure(diagnostic) ? 'red' : 'yellow';
  const { seed, message, notes = [] } = diagnostic;
  const seedNote = seed === undefined || message.includes(`seed ${seed} `) ? [] : [{ message: `with seed ${seed}` }];
  const text = printable(formatDiagnostic({ ...diagnostic, notes: [...notes, ...seedNote] }));
  const hasColors = process.stderr.isTTY && process.stderr.hasColors();
  return hasColors ? text.replace(/^\S+/, (head) => styleText(['bold', color], head)) : text;
}

/** For flags that do not go together, or not with the file. */
export function wrongCall(message: string, help: string): never {
  refuseInput('wrong-call', message, help);
}

/** What one command tells the user: as text, or with `--json` as one object on standard output. */
export class Report {
  readonly diagnostics: Diagnostic[] = [];
  /** What `--json` holds besides the diagnostics. */
  readonly result: Record<string, unknown> = {};
  readonly json: boolean;

  /** Diagnostics name files from the recipe's folder; the user wants them from their own. */
  folder = '.';
  /** The diagnostics that `flush` has dealt with: how many, and the distinct ones among them. */
  private flushed = 0;
  private readonly seen = new Set<string>();
  private warningsShown = 0;
  private hidden = 0;

  constructor(json = false) {
    this.json = json;
  }

  readonly add = (diagnostic: Diagnostic): void => {
    const rebased = <Located extends Place>(place: Located): Located =>
      place.file === undefined || isAbsolute(place.file) ? place : { ...place, file: join(this.folder, place.file) };
    this.diagnostics.push({
      ...rebased(diagnostic),
      ...(diagnostic.notes && { notes: diagnostic.notes.map(rebased) }),
    });
  };

  /** Records a refusal, and throws anything else on. */
  catch(error: unknown): void {
    if (!(error instanceof LevelError)) throw error;
    error.diagnostics.forEach(this.add);
  }

  load(recipe: string): Promise<Bundle> {
    this.folder = dirname(recipe);
    return loadRecipe(recipe, { onWarning: this.add });
  }

  loadAny(file: string, onWarning = this.add): Promise<Bundle | Campaign> {
    this.folder = dirname(file);
    return loadAny(file, { onWarning });
  }

  /** As `loadAny`, without the warnings about pieces that no rule uses. */
  async loadToGenerate(file: string): Promise<Bundle | Campaign> {
    const warnings: Diagnostic[] = [];
    const loaded = await this.loadAny(file, (warning) => warnings.push(warning));
    if (!warnings.length) return loaded;
    const isIdle = concernsIdlePieces(bundlesOf(loaded));
    warnings.filter((warning) => !isIdle(warning)).forEach(this.add);
    return loaded;
  }

  get failed(): boolean {
    return this.diagnostics.some(isFailure);
  }

  say(text: string): void {
    if (!this.json) console.log(printable(text));
  }

  /** Prints what is new, warnings first. With `--json` all waits for the end. */
  async flush(): Promise<void> {
    if (this.json) return;
    const fresh = withoutRepeats(this.diagnostics.slice(this.flushed)).filter(
      (each) => !this.seen.has(repeatKey(each)),
    );
    this.flushed = this.diagnostics.length;
    for (const each of fresh) this.seen.add(repeatKey(each));
    const warnings = fresh.filter((each) => !isFailure(each)).slice(0, MOST_SHOWN - this.warningsShown);
    const shown = [...warnings, ...fresh.filter(isFailure).slice(0, MOST_SHOWN)];
    this.warningsShown += warnings.length;
    this.hidden += fresh.length - shown.length;
    for (const diagnostic of await withSourceText(shown, new DiskFiles('.'))) console.error(`${textOf(diagnostic)}\n`);
  }

  async finish(): Promise<void> {
    await this.flush();
    if (this.hidden) console.error(`… and ${counted(this.hidden, 'more', 'more')}; --json lists them all`);
    if (this.json) {
      const diagnostics = await withSourceText(withoutRepeats(this.diagnostics), new DiskFiles('.'));
      console.log(JSON.stringify({ ...this.result, diagnostics }));
    }
    if (this.failed) process.exitCode ||= this.diagnostics.some(({ code }) => code === 'wrong-call') ? 2 : 1;
  }
}

/** Makes a command's action of a function that reports. */
export function reporting<Words extends unknown[]>(run: (report: Report, ...words: Words) => Promise<void>) {
  return async function (this: Command, ...words: Words) {
    const report = new Report(this.opts().json);
    try {
      await run(report, ...words);
    } catch (error) {
      report.catch(error);
    }
    await report.finish();
  };
}
