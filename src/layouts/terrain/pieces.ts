import type { Diagnostic, warning } from '../../core/diagnostics.ts';
import { boundsAround, distance, type Point, type Pose, tidyVec, turnVector, type Vec } from '../../core/geometry.ts';
import { hypot } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import { byWeight, type Random } from '../../core/random.ts';
import { passDown } from '../../model/job.ts';
import type { Placement } from '../../model/level.ts';
import type { Piece } from '../../model/piece.ts';
import { piecesFor, type Plan } from '../../model/plan.ts';
import { boxCorners } from '../../model/shape.ts';
import type { Demand } from '../shared/demands.ts';
import { at } from '../shared/faults.ts';
import { shareOut } from '../shared/share-out.ts';
import { choiceOf, leastOf, oddsOf, requiredOf, suppliesOf } from '../shared/supply.ts';
import { mayStand, pinnedOf, type Seat } from './pins.ts';
import type { SitePin, SiteRule, TerrainRules } from './schema.ts';

/** The disc that a piece stands on. One drawn in cells is moved by up to half a cell each way, onto the grid. */
const discOf = memo(({ shape }: Piece) => {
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

export function tooWide(ofKind: typeof warning, piece: Piece, rule: SiteRule): Diagnostic {
  const help = `raise \`radius\` to ${Math.ceil(discOf(piece).radius)}`;
  return ofKind(
    'piece-too-large',
    `the piece \`${piece.id}\` is too large for \`${rule.id}\``,
    at(rule, 'radius', help),
  );
}

/** The pieces that each kind of site may stamp. One without `use` has none. */
export const siteChoicesOf = memo((plan: Plan<TerrainRules>) => {
  const fitting = (rule: SiteRule) => choiceOf(plan, rule).filter((piece) => discOf(piece).radius <= rule.radius);
  return new Map(plan.layout.sites.map((rule) => [rule, rule.use ? fitting(rule) : []]));
});

/** The pieces that a site with these pins may stamp. */
export function choiceUnder(plan: Plan<TerrainRules>, rule: SiteRule, pins: SitePin[]): Piece[] {
  const choice = siteChoicesOf(plan).get(rule)!;
  return pins.length ? choice.filter((piece) => mayStand(plan, pins, piece)) : choice;
}

/** What the sites ask of the pieces, if there are from `fewest` to `most` of each kind. */
export const demandsOf = (plan: Plan<TerrainRules>, fewest: number[], most: number[]): Demand[] =>
  plan.layout.sites.flatMap((rule, i) => {
    const culprit = { name: `the site \`${rule.id}\``, rules: rule };
    const demand = (pins: SitePin[], least: number, most: number) => ({
      pool: { pieces: choiceUnder(plan, rule, pins) },
      least,
      most,
      culprit,
    });
    const pinned = pinnedOf(plan.layout, rule);
    return [
      ...pinned.map((pins) => demand(pins, 1, 1)),
      demand([], fewest[i] - pinned.length, most[i] - pinned.length),
    ];
  });

/** A piece for each site that takes one, within every `min` and `max`. Their `demandsOf` must have passed `checkCounts`. */
export function assignPieces(plan: Plan<TerrainRules>, seats: Seat[], random: Random): Map<Seat, Piece> {
  const choices = new Map(random.shuffle([...seats]).map((seat) => [seat, choiceUnder(plan, seat.rule, seat.pins)]));
  const hostsOf = (piece: Piece) => [...choices.keys()].filter((seat) => choices.get(seat)!.includes(piece));
  const owed = shareOut(
    requiredOf(plan).map((piece) => ({ piece, count: leastOf(plan, piece), suits: hostsOf(piece) })),
  ).holders;
  const wishes = [...choices].map(([seat, choice]) => {
    const due = [...(owed.get(seat)?.keys() ?? [])].map(({ piece }) => piece);
    return { seat, count: Math.min(1, choice.length), suits: [...due, ...byWeight(choice, oddsOf, random)] };
  });
  // Those that are owed go first. One may be moved aside later, but only by a site that takes its piece.
  wishes.sort((a, b) => Number(owed.has(b.seat)) - Number(owed.has(a.seat)));
  const supplies = suppliesOf([...choices.values()]);
  const { holders } = shareOut(wishes, (piece: Piece) => supplies.get(piece)!);
  return new Map([...holders].flatMap(([piece, held]) => [...held.keys()].map(({ seat }) => [seat, piece] as const)));
}

/** A site before it has a place. */
export interface SitePlot extends Seat {
  /** How far out the ground is level, and how far out its piece reaches. */
  flat: number;
  reach: number;
  piece?: Piece;
  pose: Omit<Pose, 'at'>;
}

export function plotOf(plan: Plan, { rule, pins }: Seat, piece: Piece | undefined, random: Random): SitePlot {
  // With a cell to spare, so that there is always a way round it.
  const reach = piece ? Math.min(Math.ceil(reachOf(plan, piece)) + 1, rule.radius) : 0;
  const turn = piece?.turn === 'free' ? random.below(360) : piece?.turn ? 90 * random.below(4) : 0;
  const mirror = piece?.mirror ? random.chance(0.5) : false;
  const pose = { turn, mirror };
  for (const pin of pins) [pose.turn, pose.mirror] = [pin.turn ?? pose.turn, pin.mirror ?? pose.mirror];
  return { rule, pins, flat: Math.max(rule.flat, reach), reach, piece, pose };
}

/** Centres a plot's piece on a point. */
export function sitePlacement({ rule, piece, pose }: SitePlot, [x, y, z]: Vec): Placement {
  const [centreX, centreY] = turnVector(pose, discOf(piece!).centre);
  const corner = [x - centreX, y - centreY].map((value) => (piece!.shape.cells ? Math.round(value) : value));
  return passDown(
    { piece: piece!.id, at: tidyVec([...corner, z]), ...pose, area: rule.id, role: 'site' },
    piece!,
    rule,
  );
}
