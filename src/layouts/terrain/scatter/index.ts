import { type Diagnostic, invalid } from '../../../core/diagnostics.ts';
import { sum } from '../../../core/maths.ts';
import { own } from '../../../core/memo.ts';
import { CapsuleIndex, capsulesAlong } from '../../../core/segments.ts';
import { byText, grouped } from '../../../core/words.ts';
import type { Stage } from '../../../model/job.ts';
import type { Level } from '../../../model/level.ts';
import { placeOf } from '../../../model/origin.ts';
import { findPiece, type Plan } from '../../../model/plan.ts';
import { TERRAIN_LIMITS } from '../rules.ts';
import { ScatterPatterns } from './pattern.ts';
import { sow } from './sow.ts';
import { TakenGround } from './taken.ts';

/** Places to a square one `spacing` wide, at most. */
const PLACES = 0.8;

/** The widest apart go first, so that undergrowth fits around trees. */
const speciesOf = (plan: Plan) =>
  Object.entries(plan.scatter ?? {}).sort(([a, first], [b, second]) => second.spacing - first.spacing || byText(a, b));

function check(plan: Plan): Diagnostic[] {
  const { layout } = plan;
  const all = speciesOf(plan);
  if (!all.length) return [];
  if (layout.kind !== 'terrain') {
    const message = `\`scatter\` fills a terrain, and this layout is \`${layout.kind}\``;
    return [invalid('scatter-needs-terrain', message, { ...placeOf(plan, 'scatter'), help: 'use `spawn` or `props`' })];
  }
  const found = all.flatMap(([actor, species]) => {
    if (findPiece(plan, actor)?.cover?.kind !== 'cover') return [];
    const help = "add it to the `parts` of a site's piece";
    return invalid('scattered-cover', `\`${actor}\` is cover, which is never scattered`, { ...placeOf(species), help });
  });
  const places = sum(all.map(([, { spacing }]) => (PLACES * layout.size[0] * layout.size[1]) / (spacing * spacing)));
  if (places > TERRAIN_LIMITS.scatter) {
    const [actor, finest] = all.at(-1)!;
    const message = `scatter has ${grouped(Math.round(places))} places to fill, and may have ${grouped(TERRAIN_LIMITS.scatter)}`;
    found.push(
      invalid('too-large', message, { ...placeOf(finest, 'spacing'), help: `raise the \`spacing\` of \`${actor}\`` }),
    );
  }
  return found;
}

/** Sites and roads. What blocks also keeps off trails, and a sample clear of them all, so that it never cuts the way. */
function keptOffBy({ size, terrain, sites = [], roads = [], trails = [] }: Level, blocks: boolean): CapsuleIndex {
  const margin = blocks ? 1.5 * terrain!.spacing : 0;
  return new CapsuleIndex(size, [
    ...sites.map(({ at, radius }) => ({ from: at, to: at, radius: radius + margin })),
    ...roads.flatMap(({ points, meshWidth }) => capsulesAlong(points, meshWidth / 2 + margin)),
    ...(blocks ? trails.flatMap((points) => capsulesAlong(points, margin)) : []),
  ]);
}

export const scatter: Stage = {
  name: 'scatter',
  phase: 'clutter',
  check,
  *run({ plan, stream }, level) {
    if (!level.terrain) return;
    const growing = speciesOf(plan).filter(([, { biomes }]) => !biomes || biomes.includes(level.biome?.id ?? ''));
    level.scatter = [];
    if (!growing.length) return;
    const keptOff: CapsuleIndex[] = [];
    const patterns = new ScatterPatterns((side) => stream('scatter', 'pattern', side));
    const taken = new TakenGround(level.size, growing.at(-1)![1].spacing);
    for (const { at } of level.actors) taken.take(at[0], at[1], 0.5);
    for (const [actor, species] of growing) {
      const blocks = Boolean(own(plan.actors, actor)!.blocks);
      const index = (keptOff[Number(blocks)] ??= keptOffBy(level, blocks));
      const points = yield* sow(species, level, patterns, index, taken, stream('scatter', actor));
      if (level.scatter.push({ actor, points }) === growing.length) break;
      const radius = species.radius ?? Math.min(species.spacing / 20, 1 / plan.unit);
      yield { stage: 'scatter', share: 1 };
      taken.takeAll(points, radius);
    }
  },
};
