// Names and uids follow from what they stand for, so that a game finds the same ones in the project of every seed.
import { hashOf } from '../../core/hash.ts';
import { entryOf } from '../../core/memo.ts';

/** LDtk's names hold English letters, digits and `_`, and start with no digit. Other scripts go by their code points. */
export const identifierOf = (name: string) =>
  name
    .normalize('NFD')
    .replace(/(?<=[a-z])\p{M}+/giu, '')
    .normalize('NFC')
    .replace(/\P{ASCII}/gu, (letter) => `u${letter.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`)
    .replace(/\W/g, '_')
    .replace(/^(?=\d|$)/, '_');

/** LDtk's Haxe library starts each entity's name with a capital, and fails if two are then alike. */
export const capitalised = (identifier: string) => identifier.replace(/^_*[a-z]/, (start) => start.toUpperCase());

/**
 * Gives each key an identifier of its own: `gem`, then `gem_2`. The `known` names, which any seed may have, get theirs
 * at once, and first those that need no change.
 */
export function identifiers(known: string[] = [], compared = (identifier: string) => identifier) {
  const [given, taken] = [new Map<unknown, string>(), new Set<string>()];
  const identify = (name: string, key: unknown = name) =>
    entryOf(given, key, () => {
      let identifier = identifierOf(name);
      for (let n = 2; taken.has(compared(identifier)); n++) identifier = `${identifierOf(name)}_${n}`;
      taken.add(compared(identifier));
      return identifier;
    });
  for (const name of [...known.filter((each) => identifierOf(each) === each), ...known]) identify(name);
  return identify;
}

/** For the editor to show, where an identifier had to differ from its name. */
export const docOf = (name: string, identifier: string) => (name === identifier ? null : name);

/**
 * Godot keeps the uid of a tileset or IntGrid in 15 bits, and a designer needs some left for what they add. Each kind has
 * a range of its own, so that what only some seeds have pushes nothing else aside.
 */
const RANGES = {
  level: [1000, 1500],
  enum: [1500, 2000],
  layer: [2000, 3000],
  entity: [3000, 4000],
  field: [4000, 12000],
  tileset: [12000, 30000],
};

export class Uids {
  private readonly given = new Map<string, number>();
  private readonly taken: Set<number>;

  constructor(taken: number[]) {
    this.taken = new Set(taken);
  }

  of(kind: keyof typeof RANGES, ...name: unknown[]): number {
    const [hash, [first, end]] = [hashOf([kind, name]), RANGES[kind]];
    return entryOf(this.given, hash, () => {
      let uid = first + (parseInt(hash.slice(0, 8), 16) % (end - first));
      while (this.taken.has(uid)) uid++;
      this.taken.add(uid);
      return uid;
    });
  }

  get next(): number {
    return [...this.taken].reduce((next, uid) => Math.max(next, uid + 1), RANGES.tileset[1]);
  }
}
