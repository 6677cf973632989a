// Layers that rules painted are written with those rules, so that LDtk repaints them as the author goes on editing.
import type { MapLayer } from '../../compose/tiles/index.ts';
import type { ArtScene } from '../art/scene.ts';
import type { Json } from '../json.ts';
import { type Project, uidsOf } from './project.ts';
import { sheetOfTileset } from './write-sheets.ts';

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
export function ruleKeysOf(project: Project, layer: MapLayer) {
  const { auto, groups, tileset, offset, opacity, tiles } = project.scene.rules.get(layer)!;
  const { uid, relPath, side, columns } = sheetOfTileset(project, tileset);
  const sourceOf = (index: number) => tileset.margin + index * (side + tileset.spacing);
  const autoRuleGroups = groups.map((group) => ({
    ...group,
    icon: null,
    requiredBiomeValues: [],
    biomeRequirementMode: 0,
    rules: group.rules.map((rule) => ({ ...rule, invalidated: false })),
  }));
  const autoLayerTiles = tiles.map(({ column, row, match: { rule, id, flips, dx, dy } }) => ({
    px: [column * auto.grid + dx, row * auto.grid + dy],
    src: [id % columns, Math.floor(id / columns)].map(sourceOf),
    f: flips,
    t: id,
    d: [rule.uid, row * project.columnsAt(auto.grid) + column],
    a: rule.alpha,
  }));
  const optionalRules = groups
    .filter((group) => group.isOptional && auto.groups.includes(group.uid))
    .map((group) => group.uid);
  return {
    options: { grid: auto.grid, offset, opacity, hidden: layer.hidden, parallax: layer.parallax },
    definition: { autoRuleGroups, tilesetDefUid: uid, tilePivotX: auto.pivot[0], tilePivotY: auto.pivot[1] },
    instance: { __tilesetDefUid: uid, __tilesetRelPath: relPath, seed: auto.seed, optionalRules, autoLayerTiles },
  };
}

export function addAutoLayer(project: Project, name: string, layer: MapLayer): Json {
  const { options, definition, instance } = ruleKeysOf(project, layer);
  return project.addLayer({ name, type: 'AutoLayer', ...options }, definition, instance);
}

/** Points a layer's rules at the layers that they read, once all have their uids. `definitions` are by name. */
export function linkRules(layer: MapLayer, { rules }: ArtScene, definitions: Map<string, Json>): void {
  const [{ source, avoids = '' }, own] = [rules.get(layer)!.auto, definitions.get(layer.path.join(' '))!];
  if (own.type === 'AutoLayer') own.autoSourceLayerDefUid = definitions.get(source)!.uid;
  own.autoTilesKilledByOtherLayerUid = definitions.get(avoids)?.uid ?? null;
}
