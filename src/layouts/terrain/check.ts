import { impossible, invalid } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { counted, grouped } from '../../core/words.ts';
import { startRuleOf } from '../../model/land.ts';
import type { Plan } from '../../model/plan.ts';
import { checkCounts } from '../shared/demands.ts';
import { at, firstFaults, type Refusals, noPieces, tooLarge } from '../shared/faults.ts';
import { choiceOf } from '../shared/supply.ts';
import { checkSitePins } from './check-pins.ts';
import { samplesOf } from './field.ts';
import { siteChoicesOf, demandsOf, tooWide } from './pieces.ts';
import { fewestSites, mostSites, whyNoRoom } from './room.ts';
import { TERRAIN_LIMITS } from './rules.ts';
import type { TerrainRules } from './schema.ts';
import { stampCountOf } from './stamps.ts';

/** How many times over the stamps of one group may cover the map. Each layer costs a pass over it. */
const STAMP_LAYERS = 200;

function* checkMap({ layout, view }: Plan<TerrainRules>): Refusals {
  const { size, spacing, roads } = layout;
  const samples = samplesOf(layout);
  if (view === 'side')
    yield invalid('terrain-view', 'a terrain is seen from the top', at(layout, 'kind', 'remove `view: side`'));
  if (samples.some((count, axis) => Math.abs((count - 1) * spacing - size[axis]) > 1e-6)) {
    const near = samples.map((count) => Number((Math.max(1, count - 1) * spacing).toPrecision(12))).join(', ');
    const message = `${size.join('×')} is no whole number of samples ${spacing} apart`;
    yield invalid('terrain-size', message, at(layout, 'size', `use \`size: [${near}]\``));
  }
  if (Math.max(...samples) > TERRAIN_LIMITS.side) {
    const what = `the land has ${grouped(Math.max(...samples))} samples along a side`;
    yield tooLarge(what, TERRAIN_LIMITS.side, at(layout, 'size', 'raise `spacing`, or lower `size`'));
  }
  for (const road of roads.filter(({ width }) => width > Math.min(...size))) {
    const message = `a road ${road.width} wide is wider than the map`;
    yield impossible('road-width', message, at(road, 'width', 'lower `width`'));
  }
}

function* checkForm({ layout: { stamps, displace, size } }: Plan<TerrainRules>): Refusals {
  for (const group of stamps) {
    const spots = Math.round(stampCountOf(group, size));
    const widest = Math.max(...group.features.map(({ radius, stretch }) => 2 * radius[1] * stretch[1]));
    const share = Math.min(1, (widest * widest) / (size[0] * size[1]));
    const most = Math.min(TERRAIN_LIMITS.stamps, Math.floor(STAMP_LAYERS / share));
    const help = 'lower `density`: it counts spots to a million square cells';
    if (spots > most)
      yield tooLarge(`the map gets ${counted(spots, 'stamp')} of this size`, most, at(group, 'density', help));
    for (const stamp of group.features.filter(({ shape, profile }) => !shape === !profile))
      yield invalid('stamp-shape', 'a stamp has either a `shape` or a `profile`', at(stamp, 'shape', 'give just one'));
  }
  for (const rule of displace.filter(({ kind, height }) => kind !== 'flatten' && height === undefined)) {
    const message = `\`${rule.kind}\` needs a \`height\``;
    yield invalid('no-height', message, at(rule, 'kind', 'say how far, as in `height: 5`'));
  }
}

function* checkSites(plan: Plan<TerrainRules>): Refusals {
  const { sites, regions } = plan.layout;
  for (const rule of sites) {
    const { id, flat, radius, region, count } = rule;
    if (sites.find((other) => other.id === id) !== rule)
      yield invalid('repeated-id', `two sites are called \`${id}\``, at(rule, 'id', 'rename one, or use `count`'));
    if (flat > radius) {
      const message = `\`${id}\` is level to ${flat}, past its radius of ${radius}`;
      yield invalid('flat-too-wide', message, at(rule, 'flat', 'lower `flat`, or raise `radius`'));
    }
    const end = rule === startRuleOf(plan.layout) ? 'start' : rule.goal && 'goal';
    if (end && !count[0]) {
      const help = `raise \`count\`, or put \`${end}: true\` on another site`;
      yield invalid('no-end', `\`${id}\` is the ${end}, so there must be one`, at(rule, 'count', help));
    }
    if (region && count[1] > 0 && regions.highland === Number(region === 'lowland')) {
      const help = 'change `highland` under `regions`';
      yield impossible('no-region', `\`${id}\` lies in ${region}, and there is none`, at(rule, 'region', help));
    }
    if (rule.use && count[0] && !siteChoicesOf(plan).get(rule)!.length) {
      const [piece] = choiceOf(plan, rule);
      yield piece ? tooWide(impossible, piece, rule) : noPieces(`on the site \`${id}\``, rule);
    }
  }
}

const checkKeys = (plan: Plan<TerrainRules>) => [...checkMap(plan), ...checkForm(plan), ...checkSites(plan)];

const checkRoom = ({ layout }: Plan<TerrainRules>) => [whyNoRoom(layout, fewestSites(layout))];

function* checkNumbers(plan: Plan<TerrainRules>): Refusals {
  const { layout } = plan;
  const most = sum(mostSites(layout));
  yield most > TERRAIN_LIMITS.sites
    ? tooLarge(`there may be ${grouped(most)} sites`, TERRAIN_LIMITS.sites, at(layout, 'sites', 'lower their `count`'))
    : checkCounts(plan, demandsOf(plan, fewestSites(layout), mostSites(layout)));
}

export const checkTerrain = (plan: Plan<TerrainRules>) =>
  firstFaults(plan, [checkKeys, checkSitePins, checkRoom, checkNumbers]);
