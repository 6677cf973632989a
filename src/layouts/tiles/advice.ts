import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import { suggest } from '../../core/words.ts';
import type { Piece } from '../../model/piece.ts';
import { allows, piecesFor, type Plan } from '../../model/plan.ts';
import { at } from '../shared/faults.ts';
import { nestedPiecesOf } from '../shared/supply.ts';
import { checkTiles } from './check.ts';
import { EDGE_SIDES } from './rules.ts';
import type { TilesRules } from './schema.ts';
import { labelsIn, tilePieces, tilesetOf } from './tileset.ts';

function* piecesLeftOut(plan: Plan<TilesRules>): Generator<Diagnostic> {
  const isScene = (piece: Piece) => Object.values(plan.prefabs ?? {}).some((rule) => allows(plan, rule, piece));
  for (const piece of piecesFor(plan, plan.layout)) {
    if (piece.edges || nestedPiecesOf(plan).has(piece) || isScene(piece)) continue;
    const message = `\`${piece.id}\` has no \`edges\`, so it is never placed`;
    yield warning('no-edges', message, at(piece, '', 'give it `edges`, or leave it out with `except`'));
  }
}

function* halfTurns(plan: Plan<TilesRules>): Generator<Diagnostic> {
  const { grid } = plan.layout;
  for (const piece of tilePieces(plan).filter(({ turn }) => turn && grid[0] !== grid[1])) {
    const message = `\`${piece.id}\` takes only half turns, because the grid is not square`;
    yield warning('half-turns', message, at(piece, 'turn', 'use a square `grid` for quarter turns'));
  }
}

function* missingNetwork(plan: Plan<TilesRules>): Generator<Diagnostic> {
  const { connect } = plan.layout;
  const parts = labelsIn(tilesetOf(plan)).flatMap((label) => label.split('/'));
  if (connect === undefined || parts.includes(connect)) return;
  const message = `no edge has the part \`${connect}\`, so there is nothing to connect`;
  yield warning('no-network', message, at(plan.layout, 'connect', suggest(connect, parts)));
}

function* lonelyEdges(plan: Plan<TilesRules>): Generator<Diagnostic> {
  const { states, partners } = tilesetOf(plan);
  const shown = EDGE_SIDES.map((_, side) => new Set(states.map(({ sides }) => sides[side])));
  const named = new Set<Piece>();
  const help = 'labels read left to right and top to bottom; check the spelling, or let a piece `turn` or `mirror`';
  for (const { sides, tile } of states) {
    for (const [side, label] of sides.entries()) {
      if (typeof label !== 'string' || label === plan.layout.border) continue;
      if (partners(label).some((partner) => shown[side ^ 2].has(partner))) continue;
      for (const { piece } of tile.looks) {
        if (named.has(piece) || piece.meets) continue;
        named.add(piece);
        const message = `\`${piece.id}\` shows \`${label}\` to the ${EDGE_SIDES[side]}, and no piece can lie against that`;
        yield warning('lonely-edge', message, at(piece, 'edges', help));
      }
    }
  }
}

export function adviseOnTiles(anyPlan: Plan): Diagnostic[] {
  if (anyPlan.layout.kind !== 'tiles') return [];
  const plan = anyPlan as Plan<TilesRules>;
  const ofLabels = checkTiles(plan).length ? [] : [...missingNetwork(plan), ...lonelyEdges(plan)];
  return [...piecesLeftOut(plan), ...halfTurns(plan), ...ofLabels];
}
