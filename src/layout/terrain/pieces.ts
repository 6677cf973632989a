import { boundsAround, distance, type Point, type Pose, tidyVec, turnVector, type Vec } from '../../core/geometry.ts';
import { hypot } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import { passDown } from '../../model/job.ts';
import type { Placement } from '../../model/level.ts';
import type { Piece } from '../../model/piece.ts';
import { piecesFor, type Plan } from '../../model/plan.ts';
import type { SitePin, SiteRule, TerrainRules } from '../../model/rules/terrain.ts';
import { boxCorners } from '../../model/shape.ts';
import { mayStand, pinsBySite } from './pins.ts';

/** The disc that a piece stands on. One drawn in cells is moved by up to half a cell each way, onto the grid. */
export const discOf = memo(({ shape }: Piece) => {
  const corners = (shape.boxes ?? [{ min: [0, 0, 0], max: shape.size }]).flatMap((box) =>
    boxCorners(box).map(([x, y]) => [x, y]),
  );
  const { min, max } = boundsAround(corners);
  const centre: Point = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
  const radius = corners.reduce((most, corner) => Math.max(most, distance(corner, centre)), 0);
  return { centre, radius: radius + (shape.cells ? Math.SQRT1_2 : 0) };
});

const reachesOf = memo((_: Plan) => new Map<Piece, number>());

/** How far from its centre a piece, or any part that it may hold, can reach. */
function reachOf(plan: Plan, piece: Piece): number {
  const known = reachesOf(plan);
  if (known.has(piece)) return known.get(piece)!;
  const { centre, radius } = discOf(piece);
  let reach = radius;
  for (const rule of piece.parts ?? []) {
    for (const part of piecesFor(plan, rule))
      reach = Math.max(
        reach,
        distance(centre, rule.at.slice(0, 2)) + hypot(...discOf(part).centre) + reachOf(plan, part),
      );
  }
  known.set(piece, reach);
  return reach;
}

/** The pieces that each kind of site may stamp. One without `use` has none. */
export const choicesOf = memo(
  (plan: Plan<TerrainRules>) =>
    new Map(
      plan.layout.sites.map((rule) => [
        rule,
        rule.use ? piecesFor(plan, rule).filter((piece) => discOf(piece).radius <= rule.radius) : [],
      ]),
    ),
);

const requiredOf = (plan: Plan<TerrainRules>) =>
  [...new Set([...choicesOf(plan).values()].flat())].filter((piece) => piece.min > 0);

/** A piece for each site, or what stands in the way: a piece that is owed, or a site that is left bare. */
export interface Casting {
  pieces: (Piece | undefined)[];
  owed?: Piece;
  bare?: SiteRule;
}

/** A matching of sites to pieces, which finds a way to obey every `min` and `max` if there is one. */
export function castPieces(plan: Plan<TerrainRules>, sites: SiteRule[], random: Random): Casting {
  const pieces = new Array<Piece | undefined>(sites.length).fill(undefined);
  const choices = pinsBySite(plan.layout, sites).map((pins, site) => {
    const all = choicesOf(plan).get(sites[site])!;
    return pins.length ? all.filter((piece) => mayStand(plan, pins, piece)) : all;
  });
  const order = random.shuffle(sites.map((_, site) => site));
  const holders = new Map(plan.pieces.map((piece) => [piece, new Set<number>()]));
  const give = (site: number, piece: Piece) => {
    holders.get(pieces[site]!)?.delete(site);
    holders.get((pieces[site] = piece))!.add(site);
    return true;
  };

  /** Finds a piece one more site, moving others aside if need be. */
  const host = (piece: Piece, tried: Set<Piece>): boolean => {
    tried.add(piece);
    const able = order.filter((site) => choices[site].includes(piece));
    const site =
      able.find((each) => !pieces[each]) ??
      able.find((each) => !tried.has(pieces[each]!) && host(pieces[each]!, tried));
    return site !== undefined && give(site, piece);
  };

  /** Finds a site a piece, likewise. */
  const fill = (site: number, tried: Set<Piece>): boolean => {
    const wanted = choices[site].filter((piece) => piece.weight > 0 && !tried.has(piece));
    const spare = wanted.filter((piece) => holders.get(piece)!.size < (piece.max ?? Infinity));
    if (spare.length)
      return give(
        site,
        random.weighted(spare, (piece) => piece.weight)!,
      );
    const full = choices[site].filter((piece) => !tried.has(piece));
    for (const piece of full) tried.add(piece);
    const freed = full.find((piece) => [...holders.get(piece)!].some((other) => fill(other, tried)));
    return freed !== undefined && give(site, freed);
  };

  for (const piece of requiredOf(plan)) {
    for (let copy = 0; copy < piece.min; copy++) if (!host(piece, new Set())) return { pieces, owed: piece };
  }
  const bare = order.find((site) => sites[site].use && !pieces[site] && !fill(site, new Set()));
  return { pieces, bare: bare === undefined ? undefined : sites[bare] };
}

/** A site before it has a place. */
export interface Plot {
  rule: SiteRule;
  /** How far out the ground is level, and how far out its piece reaches. */
  flat: number;
  reach: number;
  piece?: Piece;
  pose: Omit<Pose, 'at'>;
  /** The centre that a pin gives it. */
  pinned?: Point;
}

export function plotOf(
  plan: Plan,
  rule: SiteRule,
  piece: Piece | undefined,
  random: Random,
  pins: SitePin[] = [],
): Plot {
  // With a cell to spare, so that there is always a way round it.
  const reach = piece ? Math.min(Math.ceil(reachOf(plan, piece)) + 1, rule.radius) : 0;
  const turn = piece?.turn === 'free' ? random.below(360) : piece?.turn ? 90 * random.below(4) : 0;
  const mirror = piece?.mirror ? random.chance(0.5) : false;
  const pose = pins.reduce((posed, pin) => ({ turn: pin.turn ?? posed.turn, mirror: pin.mirror ?? posed.mirror }), {
    turn,
    mirror,
  });
  return { rule, flat: Math.max(rule.flat, reach), reach, piece, pose, pinned: pins[0]?.at };
}

/** Centres a plot's piece on a point. */
export function placementOf({ rule, piece, pose }: Plot, [x, y, z]: Vec): Placement {
  const [centreX, centreY] = turnVector(pose, discOf(piece!).centre);
  const corner = [x - centreX, y - centreY].map((value) => (piece!.shape.cells ? Math.round(value) : value));
  return passDown(
    { piece: piece!.id, at: tidyVec([...corner, z]), ...pose, area: rule.id, role: 'site' },
    piece!,
    rule,
  );
}
