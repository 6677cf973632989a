// What must hold before a tileset can be built.
import { type Diagnostic, invalid, LevelError } from '../../core/diagnostics.ts';
import { flood } from '../../core/flood.ts';
import { type Point, SIDES } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import { grouped } from '../../core/words.ts';
import type { Piece } from '../../model/piece.ts';
import { pinAllows, pinPoses } from '../../model/pinned.ts';
import type { Plan } from '../../model/plan.ts';
import { checkCounts } from '../shared/demands.ts';
import { at, firstFaults, type Refusals, noPieces, tooLarge } from '../shared/faults.ts';
import { emptyPin, pinOutside } from '../shared/pins.ts';
import { tileOutlineOf } from './rules.ts';
import type { TilesRules } from './schema.ts';
import { freePieces, posesOf, tilePieces } from './tileset.ts';

/** Squares of pieces, counting each turn and mirror. Every domain holds a bit for each, which limits them. */
const MOST_STATES = 16_384;

function areJoined(squares: Point[]): boolean {
  const byPlace = new Map(squares.map((square) => [`${square}`, square]));
  const beside = ([x, y]: Point) =>
    SIDES.map(([dx, dy]) => byPlace.get(`${x + dx},${y + dy}`)).filter((each) => !!each);
  return squares.length > 0 && flood([squares[0]], beside).size === squares.length;
}

function checkShape(piece: Piece, grid: Point): Diagnostic[] {
  try {
    if (areJoined(tileOutlineOf(piece, grid).squares)) return [];
  } catch (error) {
    if (error instanceof LevelError) return error.diagnostics;
    throw error;
  }
  const message = `the base squares of \`${piece.id}\` are not joined side by side`;
  return [invalid('split-tile', message, at(piece, '', 'make it separate pieces'))];
}

const checkShapes = (plan: Plan<TilesRules>) =>
  tilePieces(plan).flatMap((piece) => checkShape(piece, plan.layout.grid));

function* checkKit(plan: Plan<TilesRules>): Refusals {
  const { layout } = plan;
  if (!freePieces(plan).length)
    yield noPieces('on the map', layout, 'give pieces `edges: { north, east, south, west }`');
  const statesOf = (piece: Piece) =>
    tileOutlineOf(piece, layout.grid).squares.length * posesOf(piece, layout.grid).length;
  const states = sum(tilePieces(plan).map(statesOf));
  if (states <= MOST_STATES) return;
  const what = `the tiles cover ${grouped(states)} base squares in all their turns and mirrors`;
  yield tooLarge(what, MOST_STATES, at(layout, 'grid', 'set `grid` to the size of the smallest tile, in cells'));
}

/** Whether every piece with a `min` is a tile in use. How many fit depends on the size, so `prepare` counts that. */
function checkRequired(plan: Plan<TilesRules>): Refusals {
  const culprit = { name: 'the map', rules: plan.layout };
  return [checkCounts(plan, [{ pool: { pieces: tilePieces(plan) }, least: 0, most: Infinity, culprit }])];
}

function* checkPins(plan: Plan<TilesRules>): Refusals {
  const { pins, size, grid } = plan.layout;
  for (const pin of pins) {
    const where = `square [${pin.at.join(', ')}]`;
    const able = tilePieces(plan).filter((piece) => pinAllows(plan, pin, piece));
    if (pin.at.some((index, axis) => index >= size[axis][1]))
      yield pinOutside(pin, where, `the map is at most ${size[0][1]}×${size[1][1]}`, 'columns and rows count from 0');
    else if (!able.length)
      yield emptyPin([pin], where, "name a piece that has `edges`, has no `max` of 0, and is in every biome's `use`");
    else if (!able.some((piece) => posesOf(piece, grid).some((pose) => pinPoses(pin, pose))))
      yield emptyPin([pin], where, 'let the piece `turn` or `mirror`, or take that from the pin');
  }
}

export const checkTiles = (plan: Plan<TilesRules>) =>
  firstFaults(plan, [checkShapes, checkKit, checkRequired, checkPins]);
