// A gate is a way through a piece that an ability opens. Nobody marks it: the player is tried with and without.
import { flood } from '../../core/flood.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { areasThat } from '../../features/abilities/region.ts';
import { withAbilities } from '../../features/abilities/rules.ts';
import type { Piece } from '../../model/piece.ts';
import { piecesFor, type Plan } from '../../model/plan.ts';
import { scopesOf } from '../../model/scopes.ts';
import { asMet } from '../../space/space-of.ts';
import { type Variant, variantsOf } from '../../space/variants.ts';
import { crossingsOf } from '../crossings.ts';
import { type Body, bodyOf } from '../movement/body.ts';
import { recall } from '../movement/findings.ts';
import { unmirrored } from '../movement/handover.ts';
import { Trial } from '../movement/trial.ts';

/** The next piece may give a whole jump through a floor, and may ask for no more than a touch at a ceiling. */
function triesThrough(body: Body, variant: Variant, from: number, to: number): boolean {
  const [entry, exit] = [variant.doors[from], variant.doors[to]];
  const trial = new Trial(body, variant, [entry, exit], 0);
  const starts =
    body.legs && entry.facing[1] ? trial.landingsOf(entry, body.legs.rise) : [trial.exitOf(entry) ?? []].flat();
  return flood(starts, trial.survey.next).has(trial.exitOf(exit)!);
}

const triedFor = memo((_: Body) => memo((_: Variant) => new Map<string, string>()));

/** Whether the plan's player might get from one door of a piece to another, whatever is joined to it. */
export function mightGetThrough(plan: Plan, variant: Variant, from: number, to: number): boolean {
  const [body, twin, question] = [bodyOf(plan), unmirrored(asMet(plan, variant)), `${from}>${to}`];
  const find = () => recall(plan, twin, question, () => (triesThrough(body, twin, from, to) ? '1' : '0'));
  return entryOf(triedFor(body)(twin), question, find) === '1';
}

export interface PieceGate {
  ability: string;
  piece: Piece;
  /** Each way through it that needs the ability. */
  ways: [variant: Variant, from: number, to: number][];
  /** The player who is stopped: the stronger one, with other abilities. */
  stopped: Plan;
  able: Plan;
}

/** Doors are tried in pairs, so a piece with more is not listed. */
const MOST_DOORS = 12;

function gateOf(plan: Plan, piece: Piece, ability: string, others: string[]): PieceGate | undefined {
  const [able, stopped] = [withAbilities(plan, [...others, ability]), withAbilities(plan, others, 'stronger')];
  const doors = [...piece.shape.doors.keys()];
  // A mirror changes nothing for the player, and from above neither does a turn.
  const ways = variantsOf(piece)
    .filter(({ pose }) => !pose.mirror && (plan.view === 'side' || !pose.turn))
    .flatMap((variant) => doors.flatMap((from) => doors.map((to): PieceGate['ways'][0] => [variant, from, to])))
    .filter(([variant, from, to]) => from !== to && crossingsOf(able, variant).safe(from, to))
    .filter((way) => !mightGetThrough(stopped, ...way));
  return ways.length ? { ability, piece, ways, stopped, able } : undefined;
}

/** The pieces that an ability opens to a player who has all the others, or only those that the recipe gives before it. */
export function gatesIn(plan: Plan): PieceGate[] {
  const names = plan.player ? Object.keys(plan.abilities ?? {}) : [];
  const pieces = piecesFor(plan, {}).filter(({ shape }) => shape.cells && shape.doors.length <= MOST_DOORS);
  const placeOf = (name: string) => scopesOf(plan).indexOf(areasThat(plan, 'gives', name)[0]);
  return names.flatMap((ability) => {
    const others = names.filter((name) => name !== ability);
    const earlier = others.filter((name) => placeOf(name) >= 0 && placeOf(name) < placeOf(ability));
    return pieces.flatMap(
      (piece) => gateOf(plan, piece, ability, others) ?? gateOf(plan, piece, ability, earlier) ?? [],
    );
  });
}
