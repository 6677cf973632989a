// The pieces that each room can really take: those that its pin and its depth leave, and whose doors suit its links.
import { impossible } from '../../../core/diagnostics.ts';
import { counted } from '../../../core/words.ts';
import type { Piece } from '../../../model/piece.ts';
import { pinAllows } from '../../../model/pinned.ts';
import { checkMinima } from '../../shared/demands.ts';
import { at, namesOf, noteAt, type Refusals } from '../../shared/faults.ts';
import { requiredOf } from '../../shared/supply.ts';
import { depthModuleOf } from '../../shared/taste.ts';
import type { Gating } from '../gating.ts';
import type { AssemblyPin } from '../schema.ts';
import { passes, type Template } from '../template.ts';
import { mayFill, transitsOf, takesAnyDoors } from './fitting.ts';
import { type GraphPlan, networkOf, type Vertex } from './network.ts';
import { sitesOf } from './sites.ts';

function allowedIn(plan: GraphPlan, { index, id, pin }: Vertex): Template[] {
  const { templates } = sitesOf(plan).rooms[index].pool;
  if (pin) return templates.filter(pin.takes);
  const gauge = depthModuleOf(plan);
  if (!gauge) return templates;
  const depth = gauge.roomDepthsOf(plan).get(id) ?? 0;
  return templates.filter(({ piece }) => gauge.oddsAt(piece, depth));
}

/** Whether the room can take some piece, or this one. Without `gating`, gates are left out of account. */
export function canTake(plan: GraphPlan, room: Vertex, gating: Gating | undefined, piece?: Piece): boolean {
  const allowed = allowedIn(plan, room);
  const templates = piece ? allowed.filter((template) => template.piece === piece) : allowed;
  if (!gating && templates.some((template) => takesAnyDoors(room, template))) return true;
  for (const transit of templates.length ? transitsOf(plan, room) : [])
    if (templates.some((template) => mayFill(plan, room, template, transit, gating))) return true;
  return false;
}

/** All the pieces that a room can take. Gates count only if they could lie nowhere else. */
export function takenIn(plan: GraphPlan, room: Vertex): Piece[] {
  const { pool, gating } = sitesOf(plan).rooms[room.index];
  return pool.pieces.filter((piece) => canTake(plan, room, gating?.isForced ? gating : undefined, piece));
}

/** A room that is left no piece at all has a fault of its pin or of weights, which is told there. */
export function* checkRoomDoors(plan: GraphPlan): Refusals {
  for (const room of networkOf(plan).rooms) {
    const { id, rules, edges, pin } = room;
    const pieces = canTake(plan, room, undefined) ? [] : allowedIn(plan, room).map(({ piece }) => piece);
    if (!pieces.length) continue;
    const led = edges.filter(({ leads }) => leads);
    const notes = [
      noteAt(rules, '', `\`${id}\` has ${counted(edges.length, 'link')}, whose doors must all be of use to the player`),
      ...led.map((edge) => noteAt(edge.rules, 'leads', `one has \`leads: ${edge.rules.leads}\``)),
      noteAt(pin?.rules ?? rules, 'use', `${pin ? 'its pin leaves it' : 'it takes'} only ${namesOf(pieces, 'or')}`),
    ];
    const help = `give \`${id}\` a piece with other doors, or fewer links${led.length ? ', or remove a `leads`' : ''}`;
    yield impossible('no-such-door', `no piece has the doors for the room \`${id}\``, at(rules, '', help, notes));
  }
}

/** A corridor or cap has the depth of a room beside it, unless a pin puts it there. */
function hasWeightBetween(plan: GraphPlan, piece: Piece): boolean {
  const gauge = depthModuleOf(plan);
  const places = (pin: AssemblyPin) => (pin.link ?? pin.cap) !== undefined && pinAllows(plan, pin, piece);
  if (!gauge || plan.layout.pins?.some(places)) return true;
  return [0, ...gauge.roomDepthsOf(plan).values()].some((depth) => gauge.oddsAt(piece, depth));
}

const isPassable = (template: Template) =>
  template.ports.some((from) => template.ports.some((to) => passes(template, 'along', from, to)));

/** Holds each `min` to the rooms, corridors and caps in which its piece can really stand. */
export function* checkHosts(plan: GraphPlan): Refusals {
  const [{ rooms }, sites, required] = [networkOf(plan), sitesOf(plan), requiredOf(plan)];
  if (!required.length) return;
  const passable = new Set(
    required.filter((piece) => sites.kit.templates.some((each) => each.piece === piece && isPassable(each))),
  );
  const demands = sites.demands.map((demand, index) => {
    const fits = (piece: Piece) =>
      index < rooms.length
        ? canTake(plan, rooms[index], sites.rooms[index].gating, piece)
        : hasWeightBetween(plan, piece) && (demand.most === Infinity || passable.has(piece));
    return {
      ...demand,
      pool: { pieces: required.filter((piece) => demand.pool.pieces.includes(piece) && fits(piece)) },
    };
  });
  yield checkMinima(plan, demands);
}
