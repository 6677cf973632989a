import { type Diagnostic, impossible, invalid, LevelError, warning } from '../../core/diagnostics.ts';
import { SIDES } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import { grouped, suggest } from '../../core/words.ts';
import { outlineOf } from '../../model/edges.ts';
import { placeOf } from '../../model/origin.ts';
import type { Piece } from '../../model/piece.ts';
import { pinAllows, pinnedText, pinPoses } from '../../model/pinned.ts';
import { allows, type Plan } from '../../model/plan.ts';
import { EDGE_SIDES, type TilesRules } from '../../model/rules/tiles.ts';
import { fitsBorder } from './puzzle.ts';
import { posesOf, tilePieces, type Tileset } from './tileset.ts';

/** Squares of pieces, counting each turn and mirror. */
const MOST_STATES = 16_384;

function checkShape({ layout: { grid } }: Plan<TilesRules>, piece: Piece): Diagnostic[] {
  let squares;
  try {
    ({ squares } = outlineOf(piece, grid));
  } catch (error) {
    if (error instanceof LevelError) return error.diagnostics;
    throw error;
  }
  const unreached = new Set(squares.slice(1).map(String));
  const reached = squares.slice(0, 1);
  for (const [x, y] of reached)
    for (const [dx, dy] of SIDES) if (unreached.delete(String([x + dx, y + dy]))) reached.push([x + dx, y + dy]);
  if (unreached.size || !squares.length)
    return [
      invalid('split-tile', `the base squares of \`${piece.id}\` are not joined side by side`, {
        ...placeOf(piece),
        help: 'make it separate pieces',
      }),
    ];
  if (!piece.turn || grid[0] === grid[1]) return [];
  return [
    warning('half-turns', `\`${piece.id}\` takes only half turns, because the grid is not square`, {
      ...placeOf(piece, 'turn'),
      help: 'use a square `grid` for quarter turns',
    }),
  ];
}

/** Pieces that the layout seems meant to place, and cannot. */
function checkLeftOut(plan: Plan<TilesRules>, tiles: Piece[]): Diagnostic[] {
  const placed = new Set(tiles);
  const others = [...Object.values(plan.prefabs ?? {}), ...plan.pieces.flatMap((piece) => piece.parts ?? [])];
  return plan.pieces.flatMap((piece) => {
    if (placed.has(piece) || piece.max === 0 || others.some((selection) => allows(plan, selection, piece))) return [];
    if (piece.min > 0) {
      const message = `\`${piece.id}\` has a \`min\` of ${piece.min}, and ${piece.edges ? 'the layout does not use it' : 'no `edges`'}`;
      return impossible('unused-min', message, {
        ...placeOf(piece, 'min'),
        help: piece.edges ? "add it to the layout's `use`, or remove its `min`" : 'give it `edges`',
      });
    }
    if (piece.edges || !allows(plan, plan.layout, piece)) return [];
    return warning('no-edges', `\`${piece.id}\` has no \`edges\`, so it is never placed`, {
      ...placeOf(piece),
      help: 'give it `edges`, or leave it out with `except`',
    });
  });
}

function checkPins(plan: Plan<TilesRules>, tiles: Piece[]): Diagnostic[] {
  const { pins, size, grid } = plan.layout;
  return pins.flatMap((pin) => {
    const at = `the pin at [${pin.at.join(', ')}]`;
    if (pin.at.some((index, axis) => index >= size[axis][1]))
      return invalid('pin-outside', `${at} lies outside a map of ${size[0][1]}×${size[1][1]}`, {
        ...placeOf(pin, 'at'),
        help: 'columns and rows count from 0',
      });
    const able = tiles.filter((piece) => pinAllows(plan, pin, piece));
    if (able.some((piece) => posesOf(piece, grid).some(([turn, mirror]) => pinPoses(pin, { turn, mirror })))) return [];
    const help = able.length
      ? 'let the piece `turn` or `mirror`, or take that from the pin'
      : "name a piece that has `edges`, has no `max` of 0, and is in every biome's `use`";
    return impossible('empty-pin', `${at} asks for ${pinnedText(pin)}, and no such tile can be placed`, {
      ...placeOf(pin, 'use'),
      help,
    });
  });
}

/** What must hold before a tileset can be built. */
export function checkPieces(plan: Plan<TilesRules>): Diagnostic[] {
  const { layout } = plan;
  const tiles = tilePieces(plan);
  const faults = tiles.flatMap((piece) => checkShape(plan, piece));
  if (faults.some(({ kind }) => kind !== 'warning')) return faults;
  if (!tiles.some((piece) => allows(plan, layout, piece) && (piece.weight > 0 || piece.min > 0)))
    return [
      invalid('no-tiles', 'the layout has no piece with `edges` and a weight to fill the map with', {
        ...placeOf(layout, 'use'),
        help: 'give pieces `edges: { north, east, south, west }`',
      }),
    ];
  const states = sum(
    tiles.map((piece) => outlineOf(piece, layout.grid).squares.length * posesOf(piece, layout.grid).length),
  );
  if (states > MOST_STATES) {
    const message = `the tiles cover ${grouped(states)} base squares in all their turns and mirrors, and the limit is ${grouped(MOST_STATES)}`;
    return [
      invalid('too-many-tiles', message, {
        ...placeOf(layout, 'grid'),
        help: 'set `grid` to the size of the smallest tile, in cells',
      }),
    ];
  }
  return [...faults, ...checkLeftOut(plan, tiles), ...checkPins(plan, tiles)];
}

/** Labels that the layout names and no tile has, and labels that nothing meets. */
export function checkLabels({ layout }: Plan<TilesRules>, set: Tileset): Diagnostic[] {
  const shown = EDGE_SIDES.map(
    (_, side) => new Set(set.states.map(({ sides }) => sides[side]).filter((facing) => typeof facing === 'string')),
  );
  const labels = [...new Set(shown.flatMap((each) => [...each]))];
  const parts = labels.flatMap((label) => label.split('/'));
  const { border, connect } = layout;
  const found: Diagnostic[] = [];
  if (border !== undefined && !labels.some((label) => fitsBorder(set, label, border)))
    found.push(
      impossible('no-border', `no piece has an edge \`${border}\` for the border`, {
        ...placeOf(layout, 'border'),
        help: suggest(border, labels),
      }),
    );
  if (connect !== undefined && !parts.includes(connect))
    found.push(
      warning('no-network', `no edge has the part \`${connect}\`, so there is nothing to connect`, {
        ...placeOf(layout, 'connect'),
        help: suggest(connect, parts),
      }),
    );
  const lonely = new Map<Piece, string>();
  for (const { sides, tile } of set.states) {
    sides.forEach((facing, side) => {
      if (
        typeof facing !== 'string' ||
        facing === border ||
        set.partners(facing).some((label) => shown[side ^ 2].has(label))
      )
        return;
      for (const { piece } of tile.looks)
        if (!lonely.has(piece) && !piece.meets) lonely.set(piece, `\`${facing}\` to the ${EDGE_SIDES[side]}`);
    });
  }
  for (const [piece, edge] of lonely)
    found.push(
      warning('lonely-edge', `\`${piece.id}\` shows ${edge}, and no piece can lie against that`, {
        ...placeOf(piece, 'edges'),
        help: 'labels read left to right and top to bottom; check the spelling, or let a piece `turn` or `mirror`',
      }),
    );
  return found;
}
