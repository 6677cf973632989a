import type { Vec } from '../../../core/geometry.ts';
import { distanceToSegment } from '../../../core/segments.ts';
import { listed } from '../../../core/words.ts';
import { groundHeight } from '../../../model/land.ts';
import type { Level } from '../../../model/level.ts';
import { fault, type Faults } from '../../../verify/check.ts';
import type { Road, Site } from '../rules.ts';
import type { RoadRule, TerrainRules } from '../schema.ts';
import { isOnMap, LAND_SLACK, spotText } from './ground.ts';

const isOf = (rule: RoadRule, road: Road) =>
  road.kind === rule.kind && road.width === rule.width && road.meshWidth === (rule.meshWidth ?? rule.width);

const comesWithin = ({ points }: Road, [x, y]: Vec, reach: number) =>
  points.some((point, i) => distanceToSegment(x, y, points[Math.max(0, i - 1)], point) <= reach + LAND_SLACK);

const endsOn = (road: Road, other: Road) =>
  [road.points[0], road.points.at(-1)!].some((end) => comesWithin(other, end, other.width / 2));

/** The sites that roads join to one. A road that comes into a site's disc carries on across it. */
function joinedTo(first: Site, sites: Site[], roads: Road[]): Set<Site | Road> {
  const network = new Set<Site | Road>([first]);
  const serves = (road: Road, site: Site) => comesWithin(road, site.at, site.radius);
  for (const part of network) {
    const touches = (road: Road) => ('points' in part ? endsOn(road, part) || endsOn(part, road) : serves(road, part));
    for (const road of roads) if (!network.has(road) && touches(road)) network.add(road);
    for (const site of sites) if ('points' in part && !network.has(site) && serves(part, site)) network.add(site);
  }
  return network;
}

export function* checkRoads(rules: TerrainRules, level: Level): Faults {
  const terrain = level.terrain!;
  const roads = level.roads!.filter(({ points }) => points.length > 1);
  const isStray = (point: Vec) =>
    !isOnMap(level, point) ||
    Math.abs(groundHeight(terrain, point[0], point[1]) - point[2]) > 0.05 ||
    point[2] < (terrain.water ?? -Infinity);
  const offTrail = level.trails?.flat().find(isStray);
  if (offTrail) yield fault('bad-road', `a trail leaves the map or the dry ground at ${spotText(offTrail)}`);
  for (const road of level.roads!) {
    const rule = rules.roads.find((each) => isOf(each, road));
    const stray = road.points.find(isStray);
    if (!rule) yield fault('bad-road', `no rule gives a \`${road.kind}\` road ${road.width} wide`, rules, 'roads');
    if (stray) yield fault('bad-road', `a road leaves the map or the dry ground at ${spotText(stray)}`, rule);
  }
  for (const rule of rules.roads) {
    const stops = level.sites!.filter(({ site }) => rule.between.includes(site));
    if (stops.length < 2) continue;
    const network = joinedTo(
      stops[0],
      level.sites!,
      roads.filter((road) => isOf(rule, road)),
    );
    const missed = stops.find((site) => !network.has(site));
    if (missed) {
      const message = `the roads between ${listed(rule.between)} do not reach \`${missed.site}\` at ${spotText(missed.at)}`;
      yield fault('roads-apart', message, rule, 'between');
    }
  }
}
