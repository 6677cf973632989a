// Where no door may be left open, a piece needs neighbours that fit beside each other, and so do they.
import { impossible } from '../../../core/diagnostics.ts';
import { TOLERANCE } from '../../../core/geometry.ts';
import { hypot } from '../../../core/maths.ts';
import { at, type Refusals } from '../../shared/faults.ts';
import { leastOf } from '../../shared/supply.ts';
import { Board } from '../board.ts';
import { carvingOf } from '../carving.ts';
import type { Kit } from '../kit.ts';
import type { Node, Purpose } from '../node.ts';
import { loneDoorsOf, type Port, type Template } from '../template.ts';
import { routeKitOf } from './counter.ts';
import type { RoutePlan } from './spec.ts';

/** How many rings of neighbours are laid around a piece, and how many pieces are tried before it is let go. */
const RINGS = 2;
const TRIES = 20_000;

const ringOf = ({ parent }: Node): number => (parent ? 1 + ringOf(parent) : 0);

/** False only if every way to close the doors of a piece, and those of its neighbours, was tried. */
function maySurround(kit: Kit, template: Template, site: Purpose): boolean {
  const [board, pool] = [new Board(kit, 0, undefined, {}), kit.poolOf(kit.pieces)];
  const placed = () => board.nodes.slice(0, board.count);
  let tries = TRIES;
  // A door that lies on another may close a loop.
  const isMet = (node: Node, port: Port) =>
    placed().some(
      (other) =>
        other !== node &&
        other.template.ports.some(
          (far) => hypot(other.xOf(far) - node.xOf(port), other.yOf(far) - node.yOf(port)) <= 3 * TOLERANCE,
        ),
    );
  /** Whether some piece fits at a door, with which the rest `holds`. */
  const fills = ([node, port]: [Node, Port], holds: () => boolean) =>
    pool.offersFor(port.kind).some((offer = []) =>
      offer.some((candidate) => {
        const [{ piece, kitIndex }, mark] = [candidate.template, board.mark];
        tries--;
        const fits =
          board.uses[kitIndex] < (piece.max ?? Infinity) && board.place(candidate, site, node, port) && holds();
        board.undo(mark);
        return fits;
      }),
    );
  function closes(): boolean {
    const open = placed()
      .filter((node) => ringOf(node) < RINGS)
      .flatMap((node) => [...loneDoorsOf(node.template)].map((port): [Node, Port] => [node, port]))
      .filter((door) => !isMet(...door));
    if (!open.length || tries < 0) return true;
    return open.every((door) => fills(door, () => true)) && fills(open[0], closes);
  }
  board.place({ template, spin: 0, choice: 0 }, site, undefined, undefined);
  return closes();
}

export function checkHemmedIn(plan: RoutePlan): Refusals {
  const [kit, { layout }] = [routeKitOf(plan), plan];
  if (layout.unused === 'wall' || carvingOf(plan) || !kit.onCells) return [];
  const site: Purpose = { role: 'path', culprit: { name: 'the layout', rules: layout } };
  const isHemmedIn = (template: Template) => !maySurround(kit, template, site);
  return kit.pieces
    .filter((piece) => leastOf(plan, piece) && kit.templates.every((each) => each.piece !== piece || isHemmedIn(each)))
    .map((piece) => {
      const message = `\`${piece.id}\` has a \`min\`, and the pieces that \`unused\` needs at its doors, and at theirs, cannot all fit`;
      const help = 'set its doors further apart, add a smaller cap, set `unused: wall`, or remove `min`';
      return impossible('no-layout', message, at(piece, 'min', help));
    });
}
