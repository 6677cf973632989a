import { TOLERANCE } from '../../../core/geometry.ts';
import { own } from '../../../core/memo.ts';
import { rangeText } from '../../../core/words.ts';
import { groundHeight, regionKind, startRuleOf } from '../../../model/land.ts';
import type { Level } from '../../../model/level.ts';
import { allows, pieceOf, type Plan } from '../../../model/plan.ts';
import { regionOf } from '../../../model/region.ts';
import { agrees, fault, type Faults, isInRange } from '../../../verify/check.ts';
import { brokenPin, holdsPin } from '../../../verify/pins.ts';
import type { Scene } from '../../../verify/scene.ts';
import { apart } from '../../../verify/scene.ts';
import { REGION_KINDS, type Regions, type Site, type Terrain } from '../rules.ts';
import type { SiteRule, TerrainRules } from '../schema.ts';
import { checkLandActors } from './actors.ts';
import { isOnMap, LAND_SLACK, spotText, walkedFrom } from './ground.ts';
import { checkRoads } from './roads.ts';

function coversMap({ columns, rows, spacing, cells, kinds }: Regions, size: number[]): boolean {
  const fits = [columns, rows].every((count, axis) => Math.abs((count - 1) * spacing - size[axis]) <= spacing);
  return (
    fits &&
    cells.length === columns * rows &&
    cells.every((cell) => REGION_KINDS.includes(kinds[cell])) &&
    kinds.every((kind) => REGION_KINDS.includes(kind))
  );
}

function hasItsGrid(
  { size, spacing, water }: TerrainRules,
  { terrain, regions, sites, roads, size: extent }: Level,
): boolean {
  if (!terrain || !regions || !sites || !roads || terrain.spacing !== spacing) return false;
  if (!coversMap(regions, size) || !agrees([extent, terrain.water], [[...size, terrain.max], water?.level]))
    return false;
  const fits = [terrain.columns, terrain.rows].every((count, axis) => count === Math.round(size[axis] / spacing) + 1);
  return fits && terrain.heights.length === terrain.columns * terrain.rows && terrain.max > terrain.min;
}

/** Stamps and displacements have heights of their own, and sites can level a whole map; then any relief is right. */
function* checkRelief(rules: TerrainRules, { heights, min, max }: Terrain, sites: Site[]): Faults {
  const levelled = sites.reduce(
    (area, { flat }) => area + Math.PI * (flat + 8 * rules.spacing) * (flat + 8 * rules.spacing),
    0,
  );
  if (rules.stamps.length || rules.displace.length || rules.water || levelled > (rules.size[0] * rules.size[1]) / 2)
    return;
  let [low, high] = [65535, 0];
  for (let i = 0; i < heights.length; i++) {
    if (heights[i] < low) low = heights[i];
    if (heights[i] > high) high = heights[i];
  }
  const relief = ((high - low) / 65535) * (max - min);
  if (Math.abs(relief - rules.relief) > 0.4 * rules.relief + LAND_SLACK) {
    const message = `the land's relief is ${Math.round(relief)}, not about ${rules.relief}`;
    yield fault('wrong-relief', message, rules, 'relief');
  }
}

function isLevel(terrain: Terrain, { at }: Site, flat: number): boolean {
  const { spacing } = terrain;
  for (let y = Math.ceil((at[1] - flat) / spacing) * spacing; y <= at[1] + flat; y += spacing) {
    for (let x = Math.ceil((at[0] - flat) / spacing) * spacing; x <= at[0] + flat; x += spacing)
      if (apart([x, y], at) <= flat && !(Math.abs(groundHeight(terrain, x, y) - at[2]) < 0.05)) return false;
  }
  return Math.abs(groundHeight(terrain, at[0], at[1]) - at[2]) < 0.05;
}

/** What is wrong with one site, each with the key of its rule that says so. */
function* flawsOf(plan: Plan, level: Level, rule: SiteRule, site: Site): Generator<[key: string, flaw: string]> {
  const others = level.sites!.filter((other) => other !== site);
  const distances = (id: string) => others.filter((other) => other.site === id).map(({ at }) => apart(at, site.at));
  if (site.radius !== rule.radius) yield ['radius', `has a radius of ${site.radius}`];
  if (!agrees({ mood: site.mood, data: site.data }, { mood: rule.mood, data: rule.data }))
    yield ['data', 'has another `mood` or `data`'];
  if (site.flat < Math.min(rule.flat, rule.radius) - LAND_SLACK) yield ['flat', `is level for only ${site.flat}`];
  if (!isOnMap(level, site.at, rule.radius)) yield ['radius', 'leaves the map'];
  const overlapped = others.find(({ at, radius }) => apart(at, site.at) < radius + rule.radius - LAND_SLACK);
  if (overlapped) yield ['radius', `overlaps \`${overlapped.site}\``];
  if (!isLevel(level.terrain!, site, Math.min(rule.radius, Math.max(rule.flat, site.flat))))
    yield ['flat', 'is not level'];
  // The land may be rerolled under a pinned site.
  const { pins = [] } = plan.layout as TerrainRules;
  const isPinned = pins.some(({ area, at }) => area === site.site && apart(at, site.at) < LAND_SLACK);
  if (rule.region && !isPinned && regionKind(level.regions!, site.at[0], site.at[1]) !== rule.region)
    yield ['region', `is not in ${rule.region}`];
  for (const [id, least] of Object.entries(rule.awayFrom ?? {}))
    if (distances(id).some((far) => far < least - LAND_SLACK)) yield ['awayFrom', `is within ${least} of \`${id}\``];
  for (const [id, most] of Object.entries(rule.near ?? {}))
    if (!distances(id).some((far) => far <= most + LAND_SLACK)) yield ['near', `is not within ${most} of \`${id}\``];

  const placement = level.pieces[site.piece ?? -1];
  const piece = placement && pieceOf(plan, placement);
  if (!rule.use !== !placement) yield ['use', placement ? 'has a piece, and should have none' : 'has no piece'];
  else if (piece && !allows(plan, rule, piece)) yield ['use', `may not hold \`${piece.id}\``];
  else if (piece && Math.abs(placement.at[2] - site.at[2]) > LAND_SLACK)
    yield ['use', `has \`${piece.id}\` off the ground`];
}

function* checkSitesAndActors(scene: Scene, rules: TerrainRules): Faults {
  const { plan, level } = scene;
  const sites = level.sites!;
  const byId = Object.fromEntries(rules.sites.map((rule) => [rule.id, rule]));
  for (const rule of rules.sites) {
    const count = sites.filter(({ site }) => site === rule.id).length;
    if (!isInRange(count, rule.count))
      yield fault('site-count', `there are ${count} of \`${rule.id}\`, not ${rangeText(rule.count)}`, rule, 'count');
  }
  const home = sites.find(
    ({ site, at, radius }) => site === startRuleOf(rules)?.id && level.start && apart(at, level.start) <= radius,
  );
  if (!home && rules.sites.length)
    yield fault('bad-site', `the start is not in \`${startRuleOf(rules)!.id}\``, startRuleOf(rules));
  const goals = sites.filter(({ site }) => own(byId, site)?.goal);
  if (goals.length && !goals.some(({ at, radius }) => level.goal && apart(at, level.goal) <= radius))
    yield fault('bad-site', `the goal is not in \`${goals[0].site}\``, byId[goals[0].site]);
  const isReached = home && walkedFrom(plan, level.terrain!, home.at);
  for (const site of sites) {
    const [rule, name] = [own(byId, site.site), `\`${site.site}\` at ${spotText(site.at)}`];
    if (!rule) yield fault('bad-site', `${name} is not in the recipe`, rules, 'sites');
    else
      for (const [key, flaw] of flawsOf(plan, level, rule, site)) yield fault('bad-site', `${name} ${flaw}`, rule, key);
    if (isReached && !isReached(site.at)) yield fault('site-cut-off', `${name} cannot be walked to`, rule);
  }
  yield* checkLandActors(scene, isReached);
}

function checkTerrain(scene: Scene): Faults {
  const { plan, level } = scene;
  const rules = plan.layout;
  if (rules.kind !== 'terrain') return [];
  if (!hasItsGrid(rules, level))
    return [
      fault(
        'wrong-grid',
        "the level's land is missing, or does not fit the recipe's `size` and `spacing`",
        rules,
        'size',
      ),
    ];
  return [
    ...checkRelief(rules, level.terrain!, level.sites!),
    ...checkSitesAndActors(scene, rules),
    ...checkRoads(rules, level),
  ];
}

function* checkPins({ plan, level: { sites = [], pieces } }: Scene): Faults {
  for (const pin of regionOf(plan).land?.pins ?? []) {
    const site = sites.find(({ site, at }) => site === pin.area && apart(at, pin.at) <= TOLERANCE);
    if (!site || !holdsPin(plan, pin, pieces[site.piece ?? -1])) yield brokenPin(pin, `[${pin.at.join(', ')}]`);
  }
}

export const terrainVerifier = { layout: [checkTerrain], contents: [checkPins] };
