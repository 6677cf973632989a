import { type Diagnostic, warning } from '../../../core/diagnostics.ts';
import { entryOf } from '../../../core/memo.ts';
import { counted, listed } from '../../../core/words.ts';
import type { Piece } from '../../../model/piece.ts';
import { pinNames } from '../../../model/pinned.ts';
import { piecesFor, type Plan } from '../../../model/plan.ts';
import type { Selection } from '../../../schema/values.ts';
import { patternNeeds } from '../../flows/rules.ts';
import { at } from '../../shared/faults.ts';
import { nestedPiecesOf } from '../../shared/supply.ts';
import { checkPieces } from '../check.ts';
import { isGraph, networkOf } from '../graph/network.ts';
import { type AssemblyPlan, isAssembled, type Kit, kitOf } from '../kit.ts';
import type { Port } from '../template.ts';
import type { Chain } from '../schema.ts';
import { isDoorless } from './doorless.ts';
import { doorText } from './doors.ts';
import { sectionsIn } from './edits.ts';

/** What a rule takes, and the fewest doors with which a piece can serve it. */
type Need = [Selection, number];

const chainNeeds = (chain: Chain, doors: number): Need[] => [
  [chain, doors],
  ...(chain.loops ?? []).flatMap((loop) => chainNeeds(loop, 2)),
  ...(chain.branches ?? []).flatMap((branch) => [
    ...chainNeeds(branch, branch.end ? 2 : 1),
    ...(branch.end ? chainNeeds({ use: branch.end }, 1) : []),
  ]),
];

function needsOf(plan: AssemblyPlan): Need[] {
  const { unused } = plan.layout;
  const caps: Need[] = typeof unused === 'object' ? [[{ use: unused.cap }, 1]] : [];
  if (isGraph(plan)) {
    const { rooms, edges } = networkOf(plan);
    return [
      ...caps,
      ...patternNeeds(plan.layout),
      ...rooms.map(({ rules, edges: { length } }): Need => [rules, length]),
      ...edges.filter(({ pieces }) => pieces[1]).map(({ corridors }): Need => [corridors!, 2]),
    ];
  }
  const sections = sectionsIn(plan);
  const mayBeEmpty = (chain: Chain) => (chain.pieces ?? chain.length)?.[0] === 0;
  const mayBeAnEnd = (index: number) =>
    sections.slice(0, index).every(mayBeEmpty) || sections.slice(index + 1).every(mayBeEmpty);
  return [...caps, ...sections.flatMap((section, index) => chainNeeds(section, mayBeAnEnd(index) ? 1 : 2))];
}

/** What the rules of a layout pick from. Undefined for terrain, where objectives bring sites of their own. */
export function selectionsOf(plan: Plan): Selection[] | undefined {
  if (isAssembled(plan)) return needsOf(plan).map(([selection]) => selection);
  const { layout } = plan as Plan;
  if (layout.kind === 'tiles') return [layout, ...layout.pins.filter(pinNames).map((pin) => ({ use: pinNames(pin) }))];
  if (layout.kind !== 'walk') return undefined;
  const ends = [layout.start, layout.goal, ...layout.branches.map(({ end }) => end)];
  return [
    layout,
    ...layout.branches,
    ...(layout.fill ? [layout.fill] : []),
    ...ends.flatMap((use) => (use ? { use } : [])),
  ];
}

/** The pieces that a rule asks for by id or tag, and that have no door to be joined by. */
export function namedWithoutDoors(plan: Plan): Piece[] {
  // A kit with no door at all makes levels of one piece.
  if (plan.layout.kind === 'tiles' || plan.pieces.every(isDoorless)) return [];
  const fill = plan.layout.kind === 'walk' && plan.layout.fill;
  const filling = fill ? piecesFor(plan, fill) : [];
  const named = (selectionsOf(plan) ?? []).filter(({ use }) => use).flatMap((selection) => piecesFor(plan, selection));
  return [...new Set(named)].filter(
    (piece) => isDoorless(piece) && !nestedPiecesOf(plan).has(piece) && !filling.includes(piece),
  );
}

/** For each piece, its doors that no door of the kit can join. */
function idleDoorsIn(kit: Kit) {
  const owners = new Map<number, Set<Piece>>();
  for (const { piece, ports } of kit.templates)
    for (const { kind } of ports) entryOf(owners, kind, () => new Set()).add(piece);
  return (piece: Piece) => {
    const hasMate = ({ kind }: Port) =>
      kit.mates[kind].some((mate) => piece.max !== 1 || owners.get(mate)!.size > 1 || !owners.get(mate)!.has(piece));
    const templates = kit.templates.filter((template) => template.piece === piece);
    // Variants that look alike are kept once, so a door is usable if one like it is.
    const usable = new Set(templates.flatMap(({ ports }) => ports.filter(hasMate).map(({ door }) => doorText(door))));
    return piece.shape.doors.filter((door, index) =>
      templates.length === 1 ? !hasMate(templates[0].ports[index]) : !usable.has(doorText(door)),
    );
  };
}

/** Pieces and doors that no level can use. A piece with no doors is left alone: it may be a part, or a door's art. */
export function neverUsed(plan: Plan): Diagnostic[] {
  if (!isAssembled(plan)) return [];
  const fewestDoors = new Map<Piece, number>();
  for (const [selection, doors] of needsOf(plan))
    for (const piece of piecesFor(plan, selection))
      fewestDoors.set(piece, Math.min(doors, fewestDoors.get(piece) ?? doors));
  const used = [...fewestDoors.keys()];
  const idleDoorsOf = checkPieces(plan, used).length ? () => [] : idleDoorsIn(kitOf(plan, used));

  return piecesFor(plan, {}).flatMap((piece) => {
    const { id, shape } = piece;
    const needed = fewestDoors.get(piece);
    if (!shape.doors.length) return [];
    if (needed === undefined) {
      const message = `no rule uses \`${id}\``;
      return warning('unused-piece', message, at(piece, '', 'name it, or one of its tags, in a `use`; or remove it'));
    }
    const idle = idleDoorsOf(piece);
    const left = shape.doors.length - idle.length;
    if (left < needed) {
      const message = `\`${id}\` can never be placed: its rules need ${counted(needed, 'door')}, and it has ${left}${idle.length ? ' that can join another' : ''}`;
      return warning(
        'unused-piece',
        message,
        at(piece, '', 'give it more doors that match those of the others, or use it as an `end`'),
      );
    }
    if (!idle.length) return [];
    const places = idle.map((door) => `[${door.at.slice(0, shape.cells ? 2 : 3).join(', ')}]`);
    const help = `add a piece with a door ${doorText(idle[0])} that faces it, or let \`${id}\` turn`;
    return warning('unused-door', `nothing can join \`${id}\` at ${listed(places, 'and', 4)}`, at(piece, '', help));
  });
}
