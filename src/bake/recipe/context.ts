import { type Diagnostic, invalid } from '../../core/diagnostics.ts';
import { type Spot, spotOf } from './source.ts';

export interface Name extends Spot {
  kind: string;
  name: string;
}

/** What reading a written value has turned up, besides the value. */
export class Findings {
  readonly diagnostics: Diagnostic[] = [];
  readonly declared: Name[] = [];
  readonly referred: Name[] = [];

  /** How many mistakes have left a value unread. */
  holes = 0;

  /** For each mapping, the keys in whose values those lie. */
  faults = new WeakMap<object, string[]>();

  /** The values of each option, for `by` and `when`. */
  options: Record<string, string[]> = {};

  /** For a mistake that leaves all values whole. */
  note(code: string, message: string, at: Spot, help: string): void {
    this.diagnostics.push(invalid(code, message, { ...spotOf(at), help }));
  }

  refuse(code: string, message: string, at: Spot, help: string): undefined {
    this.note(code, message, at, help);
    this.holes++;
    return undefined;
  }

  /** For a trial reading, which counts only if it is then adopted. */
  fork(): Findings {
    return Object.assign(new Findings(), { options: this.options, faults: this.faults });
  }

  adopt(trial: Findings): void {
    for (const name of trial.declared) this.declared.push(name);
    for (const name of trial.referred) this.referred.push(name);
  }
}

/** Where in the recipe a value stands. */
export interface Position {
  findings: Findings;
  /** What messages call it. */
  label: string;
  /** Names its random stream. It goes by ids where it can, so that moving a section changes no roll. */
  key: string;
  fixed?: boolean;
}

export const within = (position: Position, key: string): Position => ({
  ...position,
  label: `\`${key}\``,
  key: `${position.key}.${key}`,
});

/** Reads with findings of its own, which count only if it had no mistakes. */
export function trial(position: Position, read: (position: Position) => unknown): { value: unknown } | undefined {
  const findings = position.findings.fork();
  const value = read({ ...position, findings });
  if (findings.diagnostics.length) return undefined;
  position.findings.adopt(findings);
  return { value };
}
