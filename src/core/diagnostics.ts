/** `invalid`: the input is wrong. `impossible`: proved to have no level. `budget`: gave up after a fixed number of steps. */
export type DiagnosticKind = 'invalid' | 'impossible' | 'budget' | 'warning';

export interface Place {
  file?: string;
  line?: number;
}

/** One link in the chain of causes. */
export interface Note extends Place {
  message: string;
}

export interface Diagnostic extends Note {
  kind: DiagnosticKind;
  code: string;
  /** What to try. */
  help?: string;
  notes?: Note[];
  /** The text of the line. */
  source?: string;
  /** The seed that failed, where others may not. */
  seed?: string;
}

type Details = Omit<Diagnostic, 'kind' | 'code' | 'message'>;

const ofKind =
  (kind: DiagnosticKind) =>
  (code: string, message: string, details: Details = {}): Diagnostic => ({ kind, code, message, ...details });

export const invalid = ofKind('invalid');
export const impossible = ofKind('impossible');
export const outOfBudget = ofKind('budget');
export const warning = ofKind('warning');

export const isFailure = (diagnostic: Diagnostic) => diagnostic.kind !== 'warning';

/** The one error that the library throws on purpose. */
export class LevelError extends Error {
  override readonly name = 'LevelError';
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic | Diagnostic[]) {
    const all = [diagnostics].flat();
    super(all.filter(isFailure).map(formatDiagnostic).join('\n\n'));
    this.diagnostics = all;
  }
}

/** Throws all the diagnostics if any of them is more than a warning. */
export function refuseOn(diagnostics: Diagnostic[]): void {
  if (diagnostics.some(isFailure)) throw new LevelError(diagnostics);
}

/** Alike for diagnostics that say the same thing of the same line and seed. */
export const repeatKey = ({ code, message, file, line, seed }: Diagnostic) =>
  JSON.stringify([code, message, file, line, seed]);

export function withoutRepeats(diagnostics: Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((diagnostic) => [repeatKey(diagnostic), diagnostic])).values()];
}

const placeText = ({ file = '', line }: Place) => (line ? `${file}:${line}` : file);

export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { kind, code, message, source = '', notes = [], help } = diagnostic;
  const rows = [[placeText(diagnostic), source.trim()], ...notes.map((note) => [placeText(note), note.message])];
  const width = Math.max(...rows.map(([place]) => place.length));
  return [
    `${kind}[${code}]: ${message}`,
    ...rows
      .filter((row) => row.join(''))
      .map(([place, text]) => `  ${place ? `${place.padEnd(width)}  ` : ''}${text}`.trimEnd()),
    ...(help ? [`  help: ${help}`] : []),
  ].join('\n');
}

/** For a mistake in what a caller passed, which has no place in a file. */
export function refuseInput(code: string, message: string, help: string): never {
  throw new LevelError(invalid(code, message, { help }));
}
