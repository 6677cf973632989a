import type { Tileset } from '../../model/art.ts';
import type { AutoLayer, GridRules, RuleGroup } from '../../model/auto-rules.ts';
import { tilesAlong } from '../../model/ldtk-numbering.ts';
import { defined } from '../drawing.ts';
import type { LdtkLayer, LdtkLayerDefinition, LdtkLevel, LdtkProject } from './schema.ts';

type Group = LdtkLayerDefinition['autoRuleGroups'][number];

const sourceOf = (layer: LdtkLayerDefinition) => (layer.type === 'IntGrid' ? layer.uid : layer.autoSourceLayerDefUid);

function readGroup({ requiredBiomeValues, biomeRequirementMode, rules, ...group }: Group): RuleGroup {
  return {
    ...group,
    isOptional: group.isOptional || requiredBiomeValues.length > 0,
    rules: rules.map(({ tileIds, ...rule }) =>
      tileIds ? { ...rule, tileRectsIds: rule.tileMode === 'Stamp' ? [tileIds] : tileIds.map((id) => [id]) } : rule,
    ),
  };
}

/** The rules of every layer that reads this IntGrid, if any does. */
export function gridRulesOf(grid: LdtkLayerDefinition, all: LdtkLayerDefinition[]): GridRules | undefined {
  const layers = all
    .filter((layer) => layer.autoRuleGroups.length && sourceOf(layer) === grid.uid)
    .map(({ identifier, autoRuleGroups }) => ({ name: identifier, groups: autoRuleGroups.map(readGroup) }));
  const valueGroups = grid.intGridValuesGroups.map((group) => ({
    ...group,
    values: grid.intGridValues.flatMap(({ value, groupUid }) => (groupUid === group.uid && value) || []),
  }));
  return layers.length ? { layers, valueGroups } : undefined;
}

/** A group that asks for biomes goes by them alone, if the level has that field. */
function applies(group: Group, layer: LdtkLayer, biomes: unknown[] | undefined): boolean {
  const { active, isOptional, requiredBiomeValues: wanted, biomeRequirementMode } = group;
  if (!active || !wanted.length || !biomes) return (active && !isOptional) || layer.optionalRules.includes(group.uid);
  return wanted[biomeRequirementMode ? 'every' : 'some']((biome) => biomes.includes(biome));
}

/** Undefined for a layer whose tiles no rules made. `valuesOf` gives the tileset of an IntGrid. */
export function autoLayerOf(
  layer: LdtkLayer,
  { layerInstances, fieldInstances }: LdtkLevel,
  { defs }: LdtkProject,
  tileset: Tileset,
  valuesOf: (grid: LdtkLayer) => Tileset,
): AutoLayer | undefined {
  const definition = defs.layers.find(({ uid }) => uid === layer.layerDefUid);
  if (!definition?.autoRuleGroups.length || definition.identifier !== layer.__identifier || layer.gridTiles.length)
    return undefined;
  const instanceOf = (uid?: number | null) => layerInstances!.find(({ layerDefUid }) => layerDefUid === uid);
  const source = instanceOf(sourceOf(definition));
  const known = new Set(definition.autoRuleGroups.flatMap(({ rules }) => rules.map(({ uid }) => uid)));
  if (source?.__type !== 'IntGrid' || source.__gridSize !== layer.__gridSize) return undefined;
  if (layer.autoLayerTiles.some(({ d }) => d.length < 2 || !known.has(d[0]))) return undefined;
  const biome = fieldInstances.find(({ defUid = -1 }) => defUid === definition.biomeFieldUid);
  const biomes = biome && [biome.__value].flat();
  return defined<AutoLayer>({
    source: source.__identifier,
    values: valuesOf(source).id,
    tileset: tileset.id,
    columns: tilesAlong(tileset.image!.size[0], tileset.tileSize[0], tileset),
    pivot: [definition.tilePivotX, definition.tilePivotY],
    seed: layer.seed,
    groups: definition.autoRuleGroups.filter((group) => applies(group, layer, biomes)).map(({ uid }) => uid),
    avoids: instanceOf(definition.autoTilesKilledByOtherLayerUid)?.__identifier,
    grid: layer.__gridSize,
    size: [layer.__cWid, layer.__cHei],
    corner: [0, 0],
    causes: layer.autoLayerTiles.flatMap(({ d }) => d.slice(0, 2)),
  });
}
