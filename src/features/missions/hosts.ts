import { entryOf, memo, own } from '../../core/memo.ts';
import type { Piece } from '../../model/piece.ts';
import { allows, piecesFor, type Plan } from '../../model/plan.ts';
import { hostingOf } from './rules.ts';
import type { ObjectiveRule } from './schema.ts';

/** How many objects of a name a piece is sure to have, whichever of its parts are rolled. */
export function objectsIn(plan: Plan, { shape, spawners = [], parts = [] }: Piece, name: string): number {
  let count =
    spawners.filter(({ spawner }) => spawner === name).length +
    shape.objects.filter((object) => object.name === name || object.actor === name).length +
    shape.sockets.filter(({ tags }) => tags.includes(name)).length;
  for (const rule of parts.filter(({ chance }) => chance === 1)) {
    const counts = piecesFor(plan, rule).map((part) =>
      allows(plan, { use: [name] }, part) ? 1 : objectsIn(plan, part, name),
    );
    if (counts.length) count += Math.min(...counts);
  }
  return count;
}

/** The name of the objects that serve a target, and whether its actor may stand on the floor where there are too few. */
export function servingOf(plan: Plan, piece: Piece | undefined, id: string, role: string) {
  const given = piece && own(hostingOf(plan, piece, id)?.targets, role);
  return {
    name: given ?? role,
    onFloor: given === undefined && plan.objectives![id].targets[role].actor !== undefined,
  };
}

/** A target of an objective that a piece cannot be relied on to serve. */
export const unservedIn = (plan: Plan, piece: Piece, id: string) =>
  Object.entries(plan.objectives![id].targets).find(([role, { count }]) => {
    const { name, onFloor } = servingOf(plan, piece, id, role);
    return !onFloor && objectsIn(plan, piece, name) < count[0];
  })?.[0];

export const needsHost = ({ at, site }: ObjectiveRule) => at === undefined && site === undefined;

const hostsIn = memo((_: Plan) => new Map<string, Piece[]>());

export const hostsOf = (plan: Plan, id: string): Piece[] =>
  entryOf(hostsIn(plan), id, () =>
    piecesFor(plan, {}).filter((piece) => hostingOf(plan, piece, id) && unservedIn(plan, piece, id) === undefined),
  );
