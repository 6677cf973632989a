import { distance } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import { portalArtOf } from '../../space/portal-art.ts';
import type { Bundle } from '../../model/bundle.ts';
import { UNTYPED } from '../../model/door-types.ts';
import type { Actor, Level } from '../../model/level.ts';
import { homePlanOf, planFor } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { skinLayersOf } from '../terrain/skin.ts';
import { Ledger, type Package } from './ledger.ts';

export { biomePackages } from './biome.ts';
export type { Asset, Package } from './ledger.ts';

/** The group of what lies in no section, room or site. */
const EVERYWHERE = 'level';

/** All that a level needs, grouped by which of its sections, rooms or sites share it. */
export function packagesOf(bundle: Bundle, level: Level): Package[] {
  const plan = planFor(bundle, level);
  const ledger = new Ledger();
  const areas: string[] = [];
  for (const [index, { piece, area, parent, inner }] of level.pieces.entries()) {
    areas[index] = area ?? areas[parent ?? -1] ?? EVERYWHERE;
    if (piece !== undefined) ledger.add(homePlanOf(plan, { inner }), areas[index], 'piece', piece);
  }
  for (const { piece, type = UNTYPED, link } of level.doors) {
    const home = homePlanOf(plan, level.pieces[piece]);
    const art = own(home.doors, type)?.[link === undefined ? 'shut' : 'open'];
    // Two doors in use share one leaf.
    if (
      art &&
      (link === undefined || level.links[link].to !== piece || level.links[link].from === level.pieces[piece].parent)
    )
      ledger.add(home, areas[piece], 'piece', art);
  }
  for (const { piece, in: home = -1 } of portalArtOf(plan, level))
    ledger.add(plan, areas[home] ?? EVERYWHERE, 'piece', piece.id);

  const siteOf = ({ at: [x, y] }: Actor) =>
    level.sites?.find(({ at, radius }) => distance(at.slice(0, 2), [x, y]) <= radius);
  for (const actor of level.actors)
    ledger.add(plan, areas[actor.in ?? -1] ?? siteOf(actor)?.site ?? EVERYWHERE, 'actor', actor.actor);
  for (const { actor, points } of level.scatter ?? []) ledger.add(plan, EVERYWHERE, 'actor', actor, points.length / 5);

  const { land } = regionOf(plan);
  const materials = [
    ...Object.values(level.biome?.ground ?? {}).map(({ name }) => name),
    ...(land ? skinLayersOf(land, level.biome).map(({ id }) => id) : []),
  ];
  for (const name of new Set(materials)) ledger.add(plan, EVERYWHERE, 'material', name);
  return ledger.packages();
}
