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

  /** The mappings that hold a mistake. */
  faulty = new WeakSet<object>();

  /** The values of each option, for `by` and `when`. */
  options: Record<string, string[]> = {};

  refuse(code: string, message: string, at: Spot, help: string): undefined {
    this.diagnostics.push(invalid(code, message, { ...spotOf(at), help }));
    return undefined;
  }

  /** For a trial reading, which counts only if it is then adopted. */
  fork(): Findings {
    return Object.assign(new Findings(), { options: this.options, faulty: this.faulty });
  }

  adopt(trial: Findings): void {
    for (const diagnostic of trial.diagnostics) this.diagnostics.push(diagnostic);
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
