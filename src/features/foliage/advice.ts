import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import { at } from '../../layouts/shared/faults.ts';
import { piecesFor, type Plan } from '../../model/plan.ts';
import { fitsOf, nearestMiss } from '../../space/surfaces.ts';
import { type Variant, variantsOf } from '../../space/variants.ts';
import { needsOf } from './index.ts';

export function adviseOnFoliage(plan: Plan): Diagnostic[] {
  const rules = Object.values(plan.biomes ?? {}).flatMap(({ foliage = {} }) => Object.entries(foliage));
  const variants = rules.length
    ? piecesFor(plan, {}).flatMap((piece) => variantsOf(piece).map((variant): [string, Variant] => [piece.id, variant]))
    : [];
  return rules.flatMap(([name, rule]) => {
    const [needs] = needsOf(plan, rule);
    if (variants.some(([, variant]) => fitsOf(plan, variant, needs).length)) return [];
    const message = `\`${name}\` can grow in no piece: ${nearestMiss(plan, variants, needs)}`;
    return warning('unused-foliage', message, at(rule, '', 'ask for less, or draw a piece with room for it'));
  });
}
