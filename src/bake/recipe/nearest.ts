import { suggest } from '../../core/words.ts';

/** The help that names what was likely meant, if any known name is near. */
export function didYouMean(name: string, known: string[]): string | undefined {
  const help = suggest(name, known, '');
  return help.startsWith('did you mean') ? help : undefined;
}
