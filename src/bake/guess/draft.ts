// A recipe while it is being guessed, and its text.
import { Document, isMap, isScalar, isSeq, visit } from 'yaml';
import type { View } from '../../model/directions.ts';

export type Keys = Record<string, unknown>;

/** One way to read a set of files as pieces. */
export interface Reading {
  view: View;
  /** The entries of `pieces`. */
  entries: Keys[];
  /** The keys that every entry has. */
  keys: Keys;
  /** Of doors that give none. */
  doorWidth?: number;
  /** For a key of the recipe, why it is as it is, or why it is absent. */
  notes: Record<string, string>;
  /** What each room that it puts to use counts for: 1 for gaps in walls, more for doors that the designer marked. */
  trust: number;
}

export interface Draft extends Reading {
  /** `turn` and `mirror`. */
  moves: Keys;
  player?: Keys;
  layout: Keys;
}

export const recipeOf = ({ view, entries, keys, doorWidth, moves, player, layout }: Draft) => ({
  format: 1,
  view,
  player,
  pieces: entries.map((entry) => ({ ...entry, ...keys, ...moves })),
  doors: doorWidth && { default: { width: doorWidth } },
  layout,
});

const COMMENT_WIDTH = 100;

/** It also keeps the line ends in a user's names out of the recipe. */
const wrapped = (text: string) =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .match(new RegExp(`\\S.{0,${COMMENT_WIDTH}}(?= |$)|\\S+`, 'g'))!
    .map((line) => ` ${line}`)
    .join('\n');

/** The keys whose values are written line by line. */
const SPREAD = ['pieces', 'layout', 'sections'];

/** Each note stands above its key. One whose key is absent stands above `pieces`. */
export function textOfDraft(draft: Draft, heading: string): string {
  const document = new Document(recipeOf(draft), { aliasDuplicateObjects: false });
  const notes = new Map(Object.entries(draft.notes));
  const keys = new Map<string, { commentBefore?: string | null }>();
  visit(document, {
    Pair(_, { key, value }, path) {
      if (!isScalar(key)) return undefined;
      const name = String(key.value);
      if (!keys.has(name)) keys.set(name, key);
      if (path.length === 2 && SPREAD.includes(name)) key.spaceBefore = true;
      if (name === 'sections' && isSeq(value))
        for (const item of value.items) if (isMap(item)) item.flow = !item.has('branches');
      if (SPREAD.includes(name)) return undefined;
      if (isMap(value) || isSeq(value)) value.flow = true;
      return visit.SKIP;
    },
  });
  for (const [name, note] of notes) {
    const key = keys.get(name) ?? keys.get('pieces')!;
    key.commentBefore = [key.commentBefore, wrapped(note)].filter(Boolean).join('\n');
  }
  const text = document.toString({ lineWidth: 120, singleQuote: true });
  const head = wrapped(heading).replace(/^/gm, '#');
  return `# yaml-language-server: $schema=recipe.schema.json\n${head}\n${text}`;
}
