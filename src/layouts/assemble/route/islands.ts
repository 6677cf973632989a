// A level hangs together by its doors, so those of a piece with a `min` must lead to the rest of the kit.
import { impossible } from '../../../core/diagnostics.ts';
import { flood } from '../../../core/flood.ts';
import { sum } from '../../../core/maths.ts';
import type { Piece } from '../../../model/piece.ts';
import { at, type Refusals } from '../../shared/faults.ts';
import { leastOf } from '../../shared/supply.ts';
import { carvingOf } from '../carving.ts';
import type { Kit } from '../kit.ts';
import type { Template } from '../template.ts';
import { routeKitOf } from './counter.ts';
import { fewestIn, type RoutePlan, specsOf } from './spec.ts';

/** All that could stand in one level with a piece, as far as the kinds of their doors tell. */
function islandOf({ templates, mates }: Kit, piece: Piece): Template[] {
  const having = mates.map((_, kind) => templates.filter(({ ports }) => ports.some((port) => port.kind === kind)));
  const next = ({ ports }: Template) =>
    [...new Set(ports.flatMap(({ kind }) => mates[kind]))].flatMap((kind) => having[kind]);
  return [
    ...flood(
      templates.filter((template) => template.piece === piece),
      next,
    ),
  ];
}

export function* checkIslands(plan: RoutePlan): Refusals {
  // A carved corridor may lie between doors that are no mates.
  if (carvingOf(plan)) return;
  const [kit, certain] = [routeKitOf(plan), specsOf(plan).filter(fewestIn)];
  for (const piece of kit.pieces.filter((each) => leastOf(plan, each))) {
    const island = islandOf(kit, piece);
    const apart = certain.find(
      ({ pieces, ends }) => !island.some((each) => pieces.includes(each.piece) || ends.includes(each.piece)),
    );
    if (!apart && (sum(certain.map(fewestIn)) <= 2 || island.some(({ ports }) => ports.length > 1))) continue;
    const message = `\`${piece.id}\` has a \`min\`, and its doors lead ${apart ? `to no piece of ${apart.name}` : 'only to dead ends'}`;
    const help = 'give it a door with the width and type of the others, add a piece that has both, or remove `min`';
    yield impossible('doors-do-not-meet', message, at(piece, 'min', help));
  }
}
