// Layers that rules painted are written with those rules, so that LDtk repaints them as the author goes on editing.
import type { MapLayer } from '../../compose/tiles/index.ts';
import type { ArtScene } from '../art/scene.ts';
import type { Json } from '../json.ts';
import { type ProjectLevel, uidsOf } from './project.ts';
import { cornerInSheet, sheetOfTileset } from './write-sheets.ts';

/** Those of the layers that can keep their rules. Rules from two projects may have one uid, or one name. */
export function ruledAmong(layers: MapLayer[], { rules }: ArtScene): MapLayer[] {
  const taken = new Set<number | string>();
  return layers.filter((layer) => {
    const ids = rules.has(layer) && [layer.path.join(' '), ...uidsOf(rules.get(layer)!)];
    if (!ids || ids.some((id) => taken.has(id))) return false;
    for (const id of ids) taken.add(id);
    return true;
  });
}

/** What rules add to a layer's definition and to its instance. */
export function ruleKeysOf(level: ProjectLevel, layer: MapLayer) {
  const { auto, groups, tileset, offset, opacity, tiles } = level.scene.rules.get(layer)!;
  const sheet = sheetOfTileset(level, tileset);
  const autoRuleGroups = groups.map((group) => ({
    ...group,
    icon: null,
    requiredBiomeValues: [],
    biomeRequirementMode: 0,
    rules: group.rules.map((rule) => ({ ...rule, invalidated: false })),
  }));
  const autoLayerTiles = tiles.map(({ column, row, match: { rule, id, flips, dx, dy } }) => ({
    px: [column * auto.grid + dx, row * auto.grid + dy],
    src: cornerInSheet(sheet, id),
    f: flips,
    t: id,
    d: [rule.uid, row * level.columnsAt(auto.grid) + column],
    a: rule.alpha,
  }));
  const optionalRules = groups
    .filter((group) => group.isOptional && auto.groups.includes(group.uid))
    .map((group) => group.uid);
  return {
    options: { grid: auto.grid, offset, opacity, hidden: layer.hidden, parallax: layer.parallax, sheet },
    definition: { autoRuleGroups, tilePivotX: auto.pivot[0], tilePivotY: auto.pivot[1] },
    instance: { seed: auto.seed, optionalRules, autoLayerTiles },
  };
}

export function addAutoLayer(level: ProjectLevel, name: string, layer: MapLayer): Json {
  const { options, definition, instance } = ruleKeysOf(level, layer);
  return level.addLayer({ name, type: 'AutoLayer', ...options }, definition, instance);
}

/** Points a layer's rules at the layers that they read, once all have their uids. `definitions` are by name. */
export function linkRules(layer: MapLayer, { rules }: ArtScene, definitions: Map<string, Json>): void {
  const [{ source, avoids = '' }, own] = [rules.get(layer)!.auto, definitions.get(layer.path.join(' '))!];
  if (own.type === 'AutoLayer') own.autoSourceLayerDefUid = definitions.get(source)!.uid;
  own.autoTilesKilledByOtherLayerUid = definitions.get(avoids)?.uid ?? null;
}
