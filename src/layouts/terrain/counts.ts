// Rolls how many sites there are. The counts are then kept, however often the search for their places starts again.
import type { Point } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { type Random, streamOf } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import type { Plan } from '../../model/plan.ts';
import { checkCounts } from '../shared/demands.ts';
import { siteChoicesOf, demandsOf } from './pieces.ts';
import { seatsOf } from './pins.ts';
import { fewestSites, mostSites, whyNoRoom } from './room.ts';
import type { TerrainRules } from './schema.ts';
import { Siting } from './sites.ts';

/** Wide ranges may have too many sets of counts to try them all. */
export const ROLLS = 400;
/** Counts that do not pack are charged as this many rolls. */
const FAILED_PACKING = 16;
const PACKINGS_KEPT = 256;

export interface SiteCounts {
  /** They go with the layout's `sites`. */
  counts: number[];
  /** Centres at which the sites keep their distances, if any are known. */
  packing?: Point[];
}

/** The most of each kind that counting allows, with the fewest of all others. */
const highestCounts = memo((plan: Plan<TerrainRules>) => {
  const rules = plan.layout;
  const fewest = fewestSites(rules);
  return mostSites(rules).map((high, i) => {
    if (rules.sites[i].use && !siteChoicesOf(plan).get(rules.sites[i])!.length) return fewest[i];
    const alone = () => fewest.map((count, other) => (other === i ? high : count));
    while (high > fewest[i] && whyNoRoom(rules, alone())) high -= Math.ceil((high - fewest[i]) / 64);
    return high;
  });
});

const packings = memo((_: TerrainRules) => new Map<string, SiteCounts>());

/** Packs the sites on bare ground. No seed has a part in it, so it rules counts out for all alike, as counting does. */
function* pack(rules: TerrainRules, counts: number[]): Stepper<SiteCounts> {
  const known = packings(rules).get(`${counts}`);
  if (known) return known;
  const rolled: SiteCounts = { counts };
  for (let attempt = 0; attempt < 3 && !rolled.packing; attempt++) {
    const siting = new Siting(rules, seatsOf(rules, counts), streamOf('packing', attempt));
    if (!(yield* siting.search(attempt === 1 ? siting.rows() : undefined))) rolled.packing = siting.centres;
  }
  return entryOf(packings(rules), `${counts}`, () => rolled, PACKINGS_KEPT);
}

/** Rolls evenly among the counts that are not ruled out. Where none packs, it gives the least that counting allows. */
export function* rollCounts(plan: Plan<TerrainRules>, random: Random): Stepper<SiteCounts | undefined> {
  const rules = plan.layout;
  const [fewest, highs] = [fewestSites(rules), highestCounts(plan)];
  let least: SiteCounts | undefined;
  for (let roll = 0; roll < ROLLS; roll++) {
    // Where few of the rolls can work, later ones lean to both ends of the ranges.
    const lean = (i: number) => (roll < ROLLS / 2 || random.chance(0.3) ? undefined : roll % 2 ? fewest[i] : highs[i]);
    const counts = highs.map((high, i) => lean(i) ?? random.roll([fewest[i], high]));
    if (whyNoRoom(rules, counts, counts) ?? checkCounts(plan, demandsOf(plan, counts, counts))) continue;
    if (sum(fewest) === sum(highs)) return { counts };
    const rolled = yield* pack(rules, counts);
    if (rolled.packing) return rolled;
    if (!least || sum(counts) < sum(least.counts)) least = rolled;
    roll += FAILED_PACKING;
  }
  return least;
}
