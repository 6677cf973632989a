import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import { suggest } from '../../core/words.ts';
import { placeOf } from '../../model/origin.ts';
import type { Plan } from '../../model/plan.ts';
import { zonesIn } from '../biomes/rules.ts';

function unpaintedPrefabs({ pieces, prefabs = {} }: Plan): Diagnostic[] {
  const painted = pieces.flatMap(({ shape }) => Object.keys(shape.masks ?? {}));
  return Object.entries(prefabs)
    .filter(([name]) => !painted.includes(name))
    .map(([name, prefab]) =>
      warning('unused-prefab', `no piece paints the mask \`${name}\``, {
        ...placeOf(prefab),
        help: suggest(name, painted, 'paint it in some piece'),
      }),
    );
}

/** A mask that nothing reads is most likely misspelt. */
function unreadMasks(plan: Plan): Diagnostic[] {
  const known = [
    ...zonesIn(plan),
    ...Object.keys({ ...plan.materials, ...plan.prefabs }),
    ...Object.values(plan.resources ?? {}).flatMap(({ on }) => on),
  ];
  return plan.pieces.flatMap((piece) =>
    Object.keys(piece.shape.masks ?? {})
      .filter((name) => !known.includes(name) && !piece.edges?.from?.includes(name))
      .map((name) =>
        warning(
          'unused-mask',
          `the mask \`${name}\` of \`${piece.id}\` is no zone, material, prefab or place for a resource`,
          { ...placeOf(piece), help: suggest(name, known) },
        ),
      ),
  );
}

export const adviseOnMasks = (plan: Plan) => [...unpaintedPrefabs(plan), ...unreadMasks(plan)];
