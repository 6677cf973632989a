import { type Diagnostic, invalid } from '../../core/diagnostics.ts';
import { suggest } from '../../core/words.ts';
import type { SchemaRole } from '../../schema/values.ts';
import { type SourceLine, sourceLineOf } from './source.ts';

export interface Name extends SourceLine {
  kind: string;
  name: string;
}

/** Another recipe, at the line that first names it. */
export interface NamedRecipe extends SourceLine {
  path: string;
  lies: Set<SchemaRole['recipe']>;
}

/** What reading a written value has turned up, besides the value. */
export class ReadLog {
  readonly diagnostics: Diagnostic[] = [];
  readonly declared: Name[] = [];
  readonly referred: Name[] = [];

  /** How many mistakes have left a value unread. */
  holes = 0;

  /** For each mapping, the keys in whose values those lie. */
  faults = new WeakMap<object, string[]>();

  /** The values of each option, for `by` and `when`. */
  options: Record<string, string[]> = {};

  /** In the order of the bundle's `nested`. */
  recipes: NamedRecipe[] = [];

  /** Gives the index by which the bundle knows another recipe. */
  nameRecipe(path: string, lies: SchemaRole['recipe'], at: SourceLine): number {
    let index = this.recipes.findIndex((named) => named.path === path);
    if (index < 0) index = this.recipes.push({ ...sourceLineOf(at), path, lies: new Set() }) - 1;
    this.recipes[index].lies.add(lies);
    return index;
  }

  /** For a mistake that leaves all values whole. */
  note(code: string, message: string, at: SourceLine, help: string): void {
    this.diagnostics.push(invalid(code, message, { ...sourceLineOf(at), help }));
  }

  refuse(code: string, message: string, at: SourceLine, help: string): undefined {
    this.note(code, message, at, help);
    this.holes++;
    return undefined;
  }

  /** For a trial reading, which counts only if it is then adopted. */
  fork(): ReadLog {
    return Object.assign(new ReadLog(), { options: this.options, faults: this.faults, recipes: this.recipes });
  }

  adopt(trial: ReadLog): void {
    for (const name of trial.declared) this.declared.push(name);
    for (const name of trial.referred) this.referred.push(name);
  }
}

/** Where in the recipe a value stands. */
export interface ReadContext {
  log: ReadLog;
  /** What messages call it. */
  label: string;
  /** Names its random stream. It goes by ids where it can, so that moving a section changes no roll. */
  key: string;
  fixed?: boolean;
}

export const contextAt = (position: ReadContext, key: string): ReadContext => ({
  ...position,
  label: `\`${key}\``,
  key: `${position.key}.${key}`,
});

/** Reads with a log of its own, which counts only if it had no mistakes. */
export function trial(position: ReadContext, read: (position: ReadContext) => unknown): { value: unknown } | undefined {
  const log = position.log.fork();
  const value = read({ ...position, log });
  if (log.diagnostics.length) return undefined;
  position.log.adopt(log);
  return { value };
}

/** Reads a value whose rooms are its own, as a pattern's are: it sees no others but those `given`, and nothing else sees them. */
export function withOwnRooms(given: string[], { log, label }: ReadContext, read: () => unknown): unknown {
  const counts = [log.declared.length, log.referred.length];
  const value = read();
  const [declared, referred] = [log.declared, log.referred].map((names, index) => {
    const fresh = names.splice(counts[index]);
    const isRoom = ({ kind }: Name) => kind.endsWith('room');
    for (const name of fresh) if (!isRoom(name)) names.push(name);
    return fresh.filter(isRoom);
  });
  const known = [...given, ...declared.map(({ name }) => name)];
  for (const room of referred.filter(({ name }) => !known.includes(name)))
    log.refuse('unknown-name', `there is no room \`${room.name}\` in ${label}`, room, suggest(room.name, known));
  return value;
}
