// The rules that can be taken out of a route or graph, to see whether they are at fault.
import type { Located } from '../../../model/origin.ts';
import type { Piece } from '../../../model/piece.ts';
import { namesOf } from '../../shared/faults.ts';
import type { AssemblyPlan } from '../kit.ts';
import type { Chain, GraphLink, GraphRules, RouteRules } from '../schema.ts';

export interface Rule {
  holder: Located;
  key: string;
  /** Such as "`max` of `shrine`". */
  text: string;
  without(plan: AssemblyPlan): AssemblyPlan;
}

export const withLayout = (plan: AssemblyPlan, change: object) =>
  ({ ...plan, layout: { ...plan.layout, ...change } }) as AssemblyPlan;

export function withPieces(plan: AssemblyPlan, some: Piece[], change: Partial<Piece>): AssemblyPlan {
  const ids = new Set(some.map(({ id }) => id));
  return { ...plan, pieces: plan.pieces.map((piece) => (ids.has(piece.id) ? { ...piece, ...change } : piece)) };
}

export const sectionsIn = ({ layout }: AssemblyPlan) => (layout as RouteRules).sections ?? [];

export const withSection = (plan: AssemblyPlan, id: string, change: Partial<Chain>) =>
  withLayout(plan, {
    sections: sectionsIn(plan).map((section) => (section.id === id ? { ...section, ...change } : section)),
  });

export function removableRules(plan: AssemblyPlan): Rule[] {
  const { layout, pieces, player } = plan;
  const rules: Rule[] = [];
  const add = (holder: Located, key: string, owners: { id: string }[], without: Rule['without']) =>
    rules.push({ holder, key, text: `\`${key}\`${owners.length ? ` of ${namesOf(owners)}` : ''}`, without });
  if (layout.bounds) add(layout, 'bounds', [], (each) => withLayout(each, { bounds: undefined }));
  if (layout.unused !== 'wall') add(layout, 'unused', [], (each) => withLayout(each, { unused: 'wall' }));
  if (player) add(plan, 'player', [], (each) => ({ ...each, player: undefined }));
  if (layout.pins?.length) add(layout, 'pins', [], (each) => withLayout(each, { pins: undefined }));
  if (layout.apart?.length) add(layout, 'apart', [], (each) => withLayout(each, { apart: undefined }));
  const gapped = pieces.filter(({ weightByDepth }) => weightByDepth?.includes(0));
  if (gapped.length) add(gapped[0], 'weight', gapped, (each) => withPieces(each, gapped, { weightByDepth: undefined }));
  const weightless = pieces.filter(({ weight }) => !weight);
  if (weightless.length)
    add(weightless[0], 'weight', weightless, (each) => withPieces(each, weightless, { weight: 1 }));
  for (const piece of pieces) {
    if (piece.min) add(piece, 'min', [piece], (each) => withPieces(each, [piece], { min: 0 }));
    if (piece.max) add(piece, 'max', [piece], (each) => withPieces(each, [piece], { max: undefined }));
  }
  for (const link of layout.kind === 'graph' ? layout.links.filter(({ leads }) => leads !== undefined) : []) {
    const eased = (links: GraphLink[]) => links.map((each) => (each === link ? { ...link, leads: undefined } : each));
    add(link, 'leads', [], (each) => withLayout(each, { links: eased((each.layout as GraphRules).links) }));
  }
  for (const section of sectionsIn(plan)) {
    for (const key of ['avoid', 'repeatGap', 'loops', 'branches'] as const)
      if (section[key]) add(section, key, [section], (each) => withSection(each, section.id, { [key]: undefined }));
  }
  return rules;
}
