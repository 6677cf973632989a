import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import { counted, listed } from '../../core/words.ts';
import { placeOf } from '../../model/origin.ts';
import type { Piece } from '../../model/piece.ts';
import { piecesFor, type Plan } from '../../model/plan.ts';
import type { Chain, RouteRules } from '../../model/rules/assemble.ts';
import { variantsOf } from '../../space/variants.ts';
import { kindOf, kindsIn, kindText, meets } from './door-kinds.ts';
import { type Assembled, idsOf, isAssembled, isGraph, roomsOf } from './rooms.ts';

/** Each rule's pieces, and the fewest doors with which one can serve it. */
function demandsOf(plan: Assembled): [Piece[], number][] {
  const { layout } = plan;
  const caps: [Piece[], number][] =
    typeof layout.unused === 'object' ? [[piecesFor(plan, { use: layout.unused.cap }), 1]] : [];
  if (isGraph(plan)) {
    const { ids, links, linksOf, kitOf, corridorOf } = roomsOf(plan);
    return [
      ...caps,
      ...ids.map((id): [Piece[], number] => [kitOf(id), linksOf.get(id)!.length]),
      ...links.map((link): [Piece[], number] => [corridorOf(link).kit, 2]),
    ];
  }
  const ofChain = (chain: Chain, doors: number): [Piece[], number][] => [
    [piecesFor(plan, chain), doors],
    ...(chain.loops ?? []).flatMap((loop) => ofChain(loop, 2)),
    ...(chain.branches ?? []).flatMap((branch) => [
      ...ofChain(branch, branch.end ? 2 : 1),
      ...(branch.end ? ofChain({ use: branch.end }, 1) : []),
    ]),
  ];
  const { sections } = layout as RouteRules;
  const mayBeEmpty = (chain: Chain) => (chain.pieces ?? chain.length)?.[0] === 0;
  const mayBeAnEnd = (index: number) =>
    sections.slice(0, index).every(mayBeEmpty) || sections.slice(index + 1).every(mayBeEmpty);
  return [...caps, ...sections.flatMap((section, index) => ofChain(section, mayBeAnEnd(index) ? 1 : 2))];
}

/** Pieces and doors that no level can use. A piece with no doors is left alone: it may be a part, or a door's art. */
export function neverUsed(plan: Plan): Diagnostic[] {
  if (!isAssembled(plan)) return [];
  const fewestDoors = new Map<Piece, number>();
  for (const [kit, doors] of demandsOf(plan))
    for (const piece of kit) fewestDoors.set(piece, Math.min(doors, fewestDoors.get(piece) ?? doors));
  const withDoors = plan.pieces.filter((piece) => piece.shape.doors.length && piece.max !== 0);
  const unnamed = withDoors.filter((piece) => !fewestDoors.has(piece));
  const help = 'name it, or one of its tags, in a `use`; or remove it';
  const found = unnamed.map((piece) =>
    warning('unused-piece', `no rule uses \`${piece.id}\``, { ...placeOf(piece), help }),
  );

  const offered = kindsIn([...fewestDoors.keys()]);
  for (const piece of withDoors.filter((each) => fewestDoors.has(each))) {
    const variants = variantsOf(piece);
    const partners = piece.max === 1 ? kindsIn([...fewestDoors.keys()].filter((other) => other !== piece)) : offered;
    // Variants that look alike are kept once, so a door is usable if one like it is.
    const usable = new Set(
      variants.flatMap(({ doors }) =>
        doors.filter((door) => partners.some((other) => meets(plan, kindOf(piece, door), other))).map(kindText),
      ),
    );
    const idle = piece.shape.doors.filter((door, index) =>
      variants.length > 1
        ? !usable.has(kindText(door))
        : !partners.some((other) => meets(plan, kindOf(piece, variants[0].doors[index]), other)),
    );
    const needed = fewestDoors.get(piece)!;
    const left = piece.shape.doors.length - idle.length;
    if (left < needed) {
      const message = `\`${piece.id}\` can never be placed: its rules need ${counted(needed, 'door')}, and it has ${left}${idle.length ? ' that can join another' : ''}`;
      found.push(
        warning('unused-piece', message, {
          ...placeOf(piece),
          help: 'give it more doors that match those of the others, or use it as an `end`',
        }),
      );
    } else if (idle.length) {
      const doors = listed(
        idle.map(({ at }) => `[${at.slice(0, piece.shape.cells ? 2 : 3).join(', ')}]`),
        'and',
        4,
      );
      const help = `add a piece with a door ${kindText(idle[0])} that faces it, or let ${listed(idsOf([piece]))} turn`;
      found.push(warning('unused-door', `nothing can join \`${piece.id}\` at ${doors}`, { ...placeOf(piece), help }));
    }
  }
  return found;
}
