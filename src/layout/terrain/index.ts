import { outOfBudget } from '../../core/diagnostics.ts';
import type { Point } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import type { Stepper } from '../../core/stepper.ts';
import { counted } from '../../core/words.ts';
import { type Job, LayoutError, type LayoutKind } from '../../model/job.ts';
import type { Layout } from '../../model/level.ts';
import { placeOf } from '../../model/origin.ts';
import type { SiteRule, TerrainRules } from '../../model/rules/terrain.ts';
import { checkTerrain } from './check.ts';
import { type Form, formOf } from './form.ts';
import { bedGrade, gradeLand, padsOf } from './grade.ts';
import { heightsOf } from './heights.ts';
import { castPieces, type Plot, plotOf } from './pieces.ts';
import { pinsBySite } from './pins.ts';
import { layoutOf } from './result.ts';
import { tracksOf } from './roads.ts';
import { fewestOf, mostOf, rollCounts, sitesOf } from './room.ts';
import { Siting } from './sites.ts';

/** Tries at placing the sites: in all, and before the land or the counts are changed. */
const TAKES = 60;
const PATIENCE = 12;

/** Grades the sites and the ways between them into the land. */
function* build(job: Job<TerrainRules>, natural: Form, plots: Plot[], centres: Point[]): Stepper<Layout> {
  const rules = job.plan.layout;
  // Grading may change the land, and a try that `accept` rejects must leave it as it was.
  const form = job.accept ? { ...natural, land: natural.land.slice() } : natural;
  const grade = bedGrade(job.plan, form);
  const pads = padsOf(rules, form, plots, centres, grade);
  const tracks = yield* tracksOf(rules, form, pads, grade);
  const grading = yield* gradeLand(rules, form, pads, tracks, grade);
  const terrain = yield* heightsOf(rules, form, grading, job.stream('land', 'bumps'));
  return layoutOf(rules, terrain, form.regions, pads, tracks);
}

function gaveUp({ plan, accept }: Job<TerrainRules>, rule: SiteRule | undefined, takes: number): LayoutError {
  const rules = (['region', 'awayFrom', 'near'] as const).filter((key) => rule?.[key]).map((key) => `its \`${key}\``);
  const loosen = [...rules, ...(accept ? ['`accept`'] : []), ...(plan.layout.pins?.length ? ['the pins'] : [])]
    .map((what) => `, or loosen ${what}`)
    .join('');
  const diagnostic = rule
    ? outOfBudget('sites-stuck', `found no place for \`${rule.id}\` in ${counted(takes, 'try', 'tries')}`, {
        ...placeOf(rule),
        help: `lower the \`count\` or \`radius\` of the sites, or raise the layout's \`size\`${loosen}`,
      })
    : outOfBudget('sites-stuck', "found no counts of sites that fit the map and obey each piece's `min` and `max`", {
        ...placeOf(plan.layout, 'sites'),
        help: 'narrow the ranges of `count`',
      });
  return new LayoutError(diagnostic);
}

function* layOut(job: Job<TerrainRules>): Stepper<Layout> {
  const { plan, accept, watch } = job;
  const rules = plan.layout;
  const fewest = fewestOf(rules);
  let counts = rollCounts(plan, mostOf(rules), job.stream('layout', 'counts'));
  if (!counts) throw gaveUp(job, undefined, 0);
  let form = yield* formOf(job, 0);
  let misfit: SiteRule | undefined;
  // Each try costs the square of the number of sites.
  const takes = Math.ceil(job.budget * Math.min(TAKES, 3 + 2e6 / (sum(counts) * sum(counts) + 1)));

  for (let take = 0; take < takes; take++) {
    if (take) watch?.({ type: 'restart' });
    if (take && take % PATIENCE === 0) {
      // Counting cannot rule out every crowd that will not pack. Where a range allows fewer, that beats no level.
      const fewer: number[] = counts.map((count, i) =>
        take + PATIENCE < TAKES ? (count + fewest[i]) >> 1 : fewest[i],
      );
      counts = rollCounts(plan, fewer, job.stream('layout', 'counts', take)) ?? counts;
      if (rules.sites.some((rule) => rule.region)) form = yield* formOf(job, take);
    }
    const random = job.stream('layout', 'sites', job.attempt, take);
    const sites = sitesOf(rules, counts);
    const { pieces } = castPieces(plan, sites, job.stream('layout', 'pieces', job.attempt, take));
    const plots = pinsBySite(rules, sites).map((pins, i) =>
      plotOf(plan, sites[i], pieces[i], job.stream('layout', 'pose', job.attempt, take, i), pins),
    );
    const siting = new Siting(job, form, plots, random);
    misfit = yield* siting.search(take % 3 === 2);
    if (misfit) continue;

    const layout = yield* build(job, form, plots, siting.centres);
    const rejected = layout.pieces.find((placement, i) => {
      watch?.({ type: 'place', placement });
      return accept && !accept(placement, layout.pieces.slice(0, i));
    });
    if (!rejected) return layout;
    misfit = rules.sites.find(({ id }) => id === rejected.area);
  }
  throw gaveUp(job, misfit, takes);
}

export const terrain: LayoutKind<TerrainRules> = { check: checkTerrain, layOut };
