import { suggest } from '../../../core/words.ts';
import type { Plan } from '../../../model/plan.ts';
import { namesOf } from '../../shared/faults.ts';

/** Each is tried with a search of its own, so only the first few are. */
const MOST_RESPELT = 4;

const textsIn = (value: unknown): string[] =>
  typeof value === 'string'
    ? [value]
    : Object.entries(value instanceof Object ? value : {}).flatMap(([key, inner]) =>
        key === '$at' ? [] : textsIn(inner),
      );

/** A piece whose tag is misspelt drops out of its rules. These plans each mend one tag that the layout never names. */
export function respellings<P extends Plan>(plan: P): { help: string; plan: P }[] {
  const named = new Set(textsIn([plan.layout, plan.sets]));
  const known = [...new Set(plan.pieces.flatMap(({ id, tags }) => [id, ...tags]))].filter((name) => named.has(name));
  const idle = [...new Set(plan.pieces.flatMap(({ tags }) => tags))].filter((tag) => !named.has(tag));
  return idle
    .flatMap((tag) => {
      const help = suggest(tag, known);
      return known.filter((name) => help === `did you mean \`${name}\`?`).map((meant) => ({ tag, meant, help }));
    })
    .slice(0, MOST_RESPELT)
    .map(({ tag, meant, help }) => {
      const holders = new Set(plan.pieces.filter(({ tags }) => tags.includes(tag)));
      const pieces = plan.pieces.map((piece) =>
        holders.has(piece) ? { ...piece, tags: [...piece.tags, meant] } : piece,
      );
      return { help: `no rule uses the tag \`${tag}\` of ${namesOf(holders)}: ${help}`, plan: { ...plan, pieces } };
    });
}
