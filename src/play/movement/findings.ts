// Trying the player in every piece of a large kit takes most of a second. Baking has to do it anyway, so a bundle
// keeps what was found, and a game's first level need not wait for it.
import type { Point } from '../../core/geometry.ts';
import { hashOf, scramble } from '../../core/hash.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import { type Bundle, REVISION } from '../../model/bundle.ts';
import type { Plan } from '../../model/plan.ts';
import type { Shape } from '../../model/shape.ts';
import { type Variant, variantOf } from '../../space/variants.ts';
import { type Body, bodyOf } from './body.ts';

const hashOfBody = memo((body: Body) => hashOf(body));
const withPoint = (hash: number, point: Point) => scramble(scramble(hash ^ (point[0] * 1e6)) ^ (point[1] * 1e6));

/** Every piece is hashed before a first level, so each outline goes in as one word, and rows that repeat as none. */
const hashOfShape = memo(({ cells = [], drawn, air, thin, rock = [], doors }: Shape) => {
  const rows = cells.map((row, y) => (row === cells[y - 1] ? 0 : row));
  return hashOf(JSON.stringify([rows, drawn, air, thin, doors, rock.map((polygon) => polygon.reduce(withPoint, 1))]));
});

const keysFor = memo((body: Body) =>
  memo(({ shape, pose }: Variant) => hashOf([hashOfBody(body), hashOfShape(shape), pose.turn])),
);

const foundIn = memo((_: Bundle) => new Map<string, Record<string, string>>());

/** The answer to a question about the plan's player in a variant: as it was baked, or else as `find` gives it. */
export function recall(plan: Plan, variant: Variant, question: string, find: () => string): string {
  const { shape, pose } = variant;
  // One with parts or blockers in it belongs to a level, not to the kit.
  if (variant !== variantOf(shape, pose.turn, false)) return find();
  const { findings } = plan.bundle;
  const key = keysFor(bodyOf(plan))(variant);
  const baked = () => ({ ...(findings?.revision === REVISION && findings.answers[key]) });
  return (entryOf(foundIn(plan.bundle), key, baked)[question] ??= find());
}

/** All that has been asked about a bundle's pieces so far. */
export function findingsOf(bundle: Bundle): Bundle['findings'] {
  const found = [...foundIn(bundle)].sort(([a], [b]) => byText(a, b));
  return found.length
    ? { revision: REVISION, answers: Object.fromEntries(found.map(([key, answers]) => [key, { ...answers }])) }
    : undefined;
}
