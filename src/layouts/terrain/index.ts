import type { Point } from '../../core/geometry.ts';
import type { Stepper } from '../../core/stepper.ts';
import { placeOnLand } from '../../features/spawn/land.ts';
import { type Job, LayoutError, type LayoutKind } from '../../model/job.ts';
import type { Layout } from '../../model/level.ts';
import { at, stuck } from '../shared/faults.ts';
import { rangeStream } from '../shared/ranges.ts';
import { checkTerrain } from './check.ts';
import { rollCounts, ROLLS } from './counts.ts';
import { type Form, formOf } from './form.ts';
import { bedGrade, gradeLand, padsOf } from './grade.ts';
import { suitabilityOf } from './suitability.ts';
import { heightsOf } from './heights.ts';
import { assignPieces, type SitePlot, plotOf } from './pieces.ts';
import { seatsOf } from './pins.ts';
import { terrainLayout } from './result.ts';
import { tracksOf } from './roads.ts';
import { scatter } from './scatter/index.ts';
import type { SiteRule, TerrainRules } from './schema.ts';
import { Siting } from './sites.ts';
import { footing, groundSpots } from './standing.ts';

/** Tries at placing the sites: in all, and on one land if they need its regions. */
const ATTEMPTS = 60;
const ATTEMPTS_A_LAND = 12;

/** Grades the sites and the ways between them into the land. */
function* build(job: Job<TerrainRules>, natural: Form, plots: SitePlot[], centres: Point[]): Stepper<Layout> {
  const rules = job.plan.layout;
  // Grading may change the land, and a try that `accept` rejects must leave it as it was.
  const form = job.accept ? { ...natural, land: natural.land.slice() } : natural;
  const grade = bedGrade(job.plan, form);
  const pads = padsOf(rules, form, plots, centres, grade);
  yield { stage: 'sites', share: 1 };
  const tracks = yield* tracksOf(rules, form, pads, grade);
  const grading = yield* gradeLand(rules, form, pads, tracks, grade);
  const terrain = yield* heightsOf(rules, form, grading, job.stream('land', 'bumps'));
  return terrainLayout(rules, terrain, form.regions, pads, tracks);
}

function noCounts({ plan, seed }: Job<TerrainRules>): LayoutError {
  const progress = "found no counts of sites that fit the map and each piece's `min` and `max`";
  return new LayoutError(stuck(seed, progress, ROLLS, at(plan.layout, 'sites', 'narrow the ranges of `count`')));
}

function noPlace({ plan, seed, accept }: Job<TerrainRules>, rule: SiteRule, attempts: number): LayoutError {
  const keys = (['region', 'awayFrom', 'near'] as const).filter((key) => rule[key]).map((key) => `its \`${key}\``);
  const loosen = [...keys, accept && '`accept`', plan.layout.pins?.length && 'the pins'].map((what) =>
    what ? `, or loosen ${what}` : '',
  );
  const help = `lower the \`count\` or \`radius\` of the sites, or raise the layout's \`size\`${loosen.join('')}`;
  return new LayoutError(stuck(seed, `found no place for \`${rule.id}\``, attempts, at(rule, '', help)));
}

function* layOut(job: Job<TerrainRules>): Stepper<Layout> {
  const { plan, accept, watch } = job;
  const rules = plan.layout;
  const rolled = yield* rollCounts(plan, rangeStream(job));
  if (!rolled) throw noCounts(job);
  yield { stage: 'land', share: 0 };
  const seats = seatsOf(rules, rolled.counts);
  // Each try costs the square of the number of sites.
  const round = Math.ceil(Math.min(ATTEMPTS, 3 + 2e6 / (seats.length * seats.length + 1)));
  const attempts = Math.ceil(round * job.budget);
  let form = yield* formOf(job, 0);
  let misfit: SiteRule | undefined;

  for (let attempt = 0; attempt < attempts; attempt++) {
    if (attempt) watch?.({ type: 'restart' });
    if (attempt && attempt % ATTEMPTS_A_LAND === 0 && rules.sites.some(({ region }) => region))
      form = yield* formOf(job, attempt);
    const stream = (name: string, ...more: number[]) => job.stream('layout', name, job.attempt, attempt, ...more);
    const pieces = assignPieces(plan, seats, stream('pieces'));
    const plots = seats.map((seat, i) => plotOf(plan, seat, pieces.get(seat), stream('pose', i)));
    const siting = new Siting(rules, seats, stream('sites'), suitabilityOf(job, form, plots));
    // The packing is the same for every seed, so it comes last.
    const isLast = attempt % round === round - 1;
    misfit = yield* siting.search((isLast && rolled.packing) || (attempt % 3 === 2 ? siting.rows() : undefined));
    if (misfit) continue;

    yield { stage: 'sites', share: 1 };
    const layout = yield* build(job, form, plots, siting.centres);
    const rejected = layout.pieces.find((placement, i) => {
      watch?.({ type: 'place', placement });
      return accept && !accept(placement, layout.pieces.slice(0, i));
    });
    if (!rejected) return layout;
    misfit = rules.sites.find(({ id }) => id === rejected.area);
  }
  throw noPlace(job, misfit!, attempts);
}

const layout: LayoutKind<TerrainRules> = { check: checkTerrain, layOut };

export const terrain = { layout, stages: [footing, scatter], groundSpots, placeOnLand };
