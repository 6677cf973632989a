import type { Note } from '../../core/diagnostics.ts';
import { SIDE_INDEXES } from '../../core/sides.ts';
import { listed } from '../../core/words.ts';
import { sideNames } from '../../model/directions.ts';
import { reasonsOf } from '../../model/modules.ts';
import type { Piece } from '../../model/piece.ts';
import { noteAt } from '../shared/faults.ts';
import { type WalkSpec, grownFrom, type Run } from './spec.ts';
import type { Joins, WalkPool } from './kit.ts';
import { doorsFor, sidesIn } from './tiles.ts';

const CLASSES = {
  'dead end': 'a dead-end piece, with one door',
  corridor: 'a corridor, with two doors on opposite sides',
  corner: 'a corner, with two doors on neighbouring sides',
  tee: 'a tee, with three doors',
  crossing: 'a crossing, with four doors',
};
export type SquareClass = keyof typeof CLASSES;

export function classOf(joins: number): SquareClass {
  const count = sidesIn(joins).length;
  if (count === 2) return joins === 0b0101 || joins === 0b1010 ? 'corridor' : 'corner';
  return count < 2 ? 'dead end' : count === 3 ? 'tee' : 'crossing';
}

/** Every way in which a square between the first and the last can be joined. */
export function innerJoins(spec: WalkSpec): Joins[] {
  const { sides } = spec.path;
  return sides.flatMap((step) =>
    sides
      .filter((onward) => onward !== (step ^ 2))
      .flatMap((onward) =>
        grownFrom(spec, (1 << (step ^ 2)) | (1 << onward)).map((joins) => ({ joins, entry: step ^ 2, onward })),
      ),
  );
}

/** How the first square can be joined. */
export const startJoins = ({ path }: WalkSpec): Joins[] =>
  path.sides.map((onward) => ({ joins: 1 << onward, entry: -1, onward }));

/** How the last square of a run can be joined. */
export const endJoins = ({ sides, branch }: Run): Joins[] =>
  sides.map((side) => ({ joins: 1 << (side ^ 2), entry: side ^ 2, onward: branch < 0 ? -1 : side ^ 2 }));

/** How a square of a branch before its last can be joined. */
export const branchJoins = ({ sides }: Run): Joins[] =>
  sides.flatMap((step) =>
    sides
      .filter((next) => next !== (step ^ 2))
      .map((next) => ({ joins: (1 << (step ^ 2)) | (1 << next), entry: step ^ 2, onward: step ^ 2 })),
  );

export const canFill = ({ kit }: WalkSpec, pool: WalkPool, wanted: Joins[]) =>
  wanted.some((joins) => kit.lookUp(pool, joins).fits.length);

/** The classes that the walk could make, and has no piece for. */
export function missingClasses(spec: WalkSpec): SquareClass[] {
  const all = innerJoins(spec);
  return (Object.keys(CLASSES) as SquareClass[]).filter((name) => {
    const wanted = all.filter(({ joins }) => classOf(joins) === name);
    return wanted.length && !canFill(spec, spec.path.pool, wanted);
  });
}

/** Why a walk fails, and what to do about it. */
export interface WalkFailure {
  text: string;
  help: string;
  notes?: Note[];
}

/** The piece of a pool that comes nearest to having some of these joins, and what to do about it. */
export function nearestTile(
  spec: WalkSpec,
  pool: WalkPool,
  wanted: Joins[],
  draw: string,
): Partial<WalkFailure> | undefined {
  const having = (all: number[], isExact: boolean) =>
    pool.tiles.find((tile) => all.some((joins) => doorsFor(tile, joins, isExact)))?.piece;
  const asked = wanted.map(({ joins }) => joins);
  const turned = asked.flatMap((joins) => SIDE_INDEXES.map((by) => ((joins << by) | (joins >> (4 - by))) & 15));
  const names = sideNames(spec.plan.view);
  const namesIn = (joins: number) => sidesIn(joins).map((side) => names[side]);
  const facings = new Set(asked.map((joins) => namesIn(joins).join(' + ')));

  const walledOff = having(asked, pool.isExact);
  const wrongWay = having(turned, pool.isExact);
  const roomy = having(asked, false);
  const blame = (piece: Piece, fault: string, help: string) => ({
    help,
    notes: [noteAt(piece, '', `\`${piece.id}\` ${fault}`)],
  });
  if (walledOff)
    return blame(
      walledOff,
      'has the doors, but the player cannot get safely between them',
      `open a way through \`${walledOff.id}\``,
    );
  if (wrongWay) {
    const help = `draw one that opens ${listed(facings, 'or')}${wrongWay.turn ? '' : `, or give \`${wrongWay.id}\` \`turn: true\``}`;
    return blame(wrongWay, 'has such doors, but faces another way', help);
  }
  if (roomy) return blame(roomy, 'has more doors than that', `${draw}, or set \`match: atLeast\``);
}

/** Why a pool has nothing for any of these joins. */
export function explainLack(spec: WalkSpec, pool: WalkPool, wanted: Joins[]): WalkFailure {
  const classes = [...new Set(wanted.map(({ joins }) => classOf(joins)))];
  const help = `draw ${classes.map((name) => CLASSES[name]).join(', or ')}`;
  const nearest = reasonsOf<{ nearestTile: typeof nearestTile }>(spec.plan)?.nearestTile(spec, pool, wanted, help);
  return { text: `the kit has no ${classes.join(' or ')}`, help, ...nearest };
}

export function explainMissing(spec: WalkSpec, missing: SquareClass[]): WalkFailure {
  const wanted = missing.flatMap((name) => innerJoins(spec).filter(({ joins }) => classOf(joins) === name));
  return explainLack(spec, spec.path.pool, wanted);
}
