// How often each piece would be placed if only its weight, `min` and `max` decided.
import { SIDES } from '../core/geometry.ts';
import { clamp, sum } from '../core/maths.ts';
import { entryOf, memo } from '../core/memo.ts';
import { biomeAllows } from '../features/biomes/rules.ts';
import type { WalkRules } from '../layouts/walk/schema.ts';
import { doorsFor, walkTilesOf } from '../layouts/walk/tiles.ts';
import type { Level, Placement } from '../model/level.ts';
import type { Piece } from '../model/piece.ts';
import { allows, pieceOf, piecesFor, type Plan } from '../model/plan.ts';
import { joiningOf, regionOf } from '../model/region.ts';
import { scopeKeyOf, scopesOf } from '../model/scopes.ts';
import type { Selection } from '../schema/values.ts';

type Rivals = [piece: Piece, share: number][];

/** The rule that chose a piece. Where a chain has several, the last that allows it, since `end` is the narrower. */
function ruleOf(plan: Plan, placement: Placement): Selection {
  const { unused, links = [], corridors, fill } = regionOf(plan);
  const piece = pieceOf(plan, placement);
  const takes = [...(scopesOf(plan).find(({ key }) => key === scopeKeyOf(placement))?.takes ?? [])];
  if (placement.role === 'cap' && typeof unused === 'object') takes.push({ use: unused.cap });
  if (placement.role === 'corridor') takes.push(...[...links, { corridors }].flatMap((each) => each.corridors ?? []));
  if (placement.role === 'fill' && fill) takes.push(fill);
  return takes.findLast((rule) => allows(plan, rule, piece)) ?? { use: [piece.id] };
}

/** For each piece, a bit for each side on which it is joined. */
function joinsOf({ doors }: Level): number[] {
  const joins: number[] = [];
  for (const { piece, facing, link } of doors) {
    const side = SIDES.findIndex(([x, y]) => x * facing[0] + y * facing[1] > 0.5);
    if (link !== undefined) joins[piece] |= 1 << side;
  }
  return joins;
}

/** A walk is drawn before its pieces, so there only the variants that have a square's joins compete for it. */
function weightOf(plan: Plan, piece: Piece, joins?: number): number {
  if (!joins) return piece.weight;
  const layout = plan.layout as WalkRules;
  return sum(
    walkTilesOf(piece, layout.grid).map((tile) => (doorsFor(tile, joins, layout.match === 'exact') ? tile.weight : 0)),
  );
}

const rivalsIn = memo((_: Plan) => ({ byPlace: new Map<string, Rivals>(), byRule: new Map<string, Rivals>() }));

/** The pieces that could have stood in a placement's stead, each with its share by weight. */
function rivalsOf(plan: Plan, { biome }: Level, placement: Placement, joins?: number): Rivals {
  const { byPlace, byRule } = rivalsIn(plan);
  const setting = `${biome?.id} ${biome?.extras} ${joins}`;
  return entryOf(byPlace, `${setting} ${placement.role} ${scopeKeyOf(placement)} ${placement.piece}`, () => {
    const { use, except } = ruleOf(plan, placement);
    return entryOf(byRule, JSON.stringify([setting, use, except]), () => {
      const rivals = piecesFor(plan, { use, except }).filter(
        (piece) => biomeAllows(plan, biome, piece) && (joiningOf(plan) !== 'edges' || piece.edges),
      );
      const weights = rivals.map((piece) => weightOf(plan, piece, joins));
      const total = sum(weights);
      return rivals.map((piece, i) => [piece, total ? weights[i] / total : 1 / rivals.length]);
    });
  });
}

export function dueIn(plan: Plan, level: Level): Map<Piece, number> {
  const [choices, due] = [new Map<Rivals, number>(), new Map<Piece, number>()];
  // Other layouts choose pieces and joins together.
  const joins = plan.layout.kind === 'walk' ? joinsOf(level) : [];
  // A mission brings its hosts, whatever their weights.
  const hosts = new Set(level.objectives?.flatMap((each) => (each.host === undefined ? [] : [each.in])));
  level.pieces.forEach((placement, index) => {
    if (placement.role === 'part' || placement.map) return;
    const rivals: Rivals = hosts.has(index)
      ? [[pieceOf(plan, placement), 1]]
      : rivalsOf(plan, level, placement, joins[index]);
    choices.set(rivals, (choices.get(rivals) ?? 0) + 1);
  });
  for (const [rivals, count] of choices)
    for (const [piece, share] of rivals) due.set(piece, (due.get(piece) ?? 0) + share * count);
  return new Map([...due].map(([piece, count]) => [piece, clamp(count, piece.min, piece.max ?? Infinity)]));
}
