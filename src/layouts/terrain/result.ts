import { placePoint, tidyVec, type Vec } from '../../core/geometry.ts';
import { lerp, thousandths } from '../../core/maths.ts';
import { groundHeight, startRuleOf } from '../../model/land.ts';
import type { Layout } from '../../model/level.ts';
import { bareLayout } from '../shared/result.ts';
import { flatDistance } from './field.ts';
import { sitePlacement } from './pieces.ts';
import type { Pad, Track } from './roads.ts';
import type { Regions, Road, Site, Terrain } from './rules.ts';
import type { TerrainRules } from './schema.ts';

const onGround = (terrain: Terrain, points: Vec[]) =>
  points.map(([x, y]): Vec => [thousandths(x), thousandths(y), thousandths(groundHeight(terrain, x, y))]);

/** Where a segment from outside a site's piece comes up to it. */
function gateOf({ at, reach }: Pad, outside: Vec, inside: Vec): Vec {
  const pointAt = (share: number) => outside.map((value, axis) => lerp(value, inside[axis], share)) as Vec;
  let share = 0;
  for (let step = 0.5; step > 1e-4; step /= 2) if (flatDistance(pointAt(share + step), at) > reach) share += step;
  return pointAt(share);
}

/** The stretches of a road that lie outside the sites' pieces. It carries on across the site. */
function outsidePieces(points: Vec[], pads: Pad[]): Vec[][] {
  const holders = points.map((point) => pads.find(({ at, reach }) => flatDistance(point, at) < reach));
  const stretches: Vec[][] = holders[0] ? [] : [[points[0]]];
  for (let i = 1; i < points.length; i++) {
    const [left, entered] = [holders[i - 1], holders[i]];
    if (left && left === entered) continue;
    if (left) stretches.push([gateOf(left, points[i], points[i - 1])]);
    stretches.at(-1)!.push(entered ? gateOf(entered, points[i - 1], points[i]) : points[i]);
  }
  return stretches;
}

function roadsOf(terrain: Terrain, tracks: Track[], pads: Pad[]): Road[] {
  return tracks.flatMap(({ rule, points }) => {
    if (!rule) return [];
    const { kind, width, meshWidth = width } = rule;
    return outsidePieces(points, pads).map((stretch) => ({
      kind,
      width,
      meshWidth,
      points: onGround(terrain, stretch),
    }));
  });
}

/** What the level holds of the land, its sites and its roads. */
export function terrainLayout(
  rules: TerrainRules,
  terrain: Terrain,
  regions: Regions,
  pads: Pad[],
  tracks: Track[],
): Layout {
  const layout = bareLayout([...rules.size, terrain.max]);
  const sites = pads.map((pad) => {
    const { rule, flat, piece } = pad;
    const at: Vec = [pad.at[0], pad.at[1], thousandths(groundHeight(terrain, pad.at[0], pad.at[1]))];
    const site: Site = { site: rule.id, at, radius: rule.radius, flat };
    const placement = piece && sitePlacement(pad, at);
    if (placement) site.piece = layout.pieces.push(placement) - 1;
    if (rule.mood !== undefined) site.mood = rule.mood;
    if (rule.data !== undefined) site.data = rule.data;

    const landmark = (tag: string): Vec => {
      const socket = piece?.shape.sockets.find(({ tags }) => tags.includes(tag));
      return socket ? tidyVec(placePoint(placement!, socket.at)) : [...at];
    };
    if (rule === startRuleOf(rules)) layout.start ??= landmark('start');
    if (rule.goal) layout.goal = landmark('goal');
    return site;
  });
  const trails = tracks.filter(({ rule }) => !rule).map(({ points }) => onGround(terrain, points));
  return { ...layout, terrain, regions, sites, roads: roadsOf(terrain, tracks, pads), trails };
}
