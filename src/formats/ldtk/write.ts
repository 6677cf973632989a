import type { MapLayer } from '../../compose/tiles/index.ts';
import { isPaint } from '../../model/art.ts';
import { Images } from '../art/images.ts';
import { type ArtScene, artSceneOf } from '../art/scene.ts';
import { floorsOf } from '../floors.ts';
import type { Json } from '../json.ts';
import { refuse } from '../refuse.ts';
import type { Writer, Writing } from '../writer.ts';
import { LEVEL_DEFAULTS, PROJECT_DEFAULTS } from './defaults.ts';
import { identifiers } from './names.ts';
import { ldtkColor, Project, ProjectLevel } from './project.ts';
import { entitiesAmong, type Entity, instancesOf } from './write-entities.ts';
import { fieldsOf } from './write-fields.ts';
import { addAutoLayer, linkRules, ruledAmong } from './write-rules.ts';
import { addIntGrid, addTiles } from './write-tiles.ts';

/** Each layer with those that continue it. LDtk has no groups. */
function stacksOf({ layers }: ArtScene): MapLayer[][] {
  const stacks: MapLayer[][] = [];
  for (const layer of layers) {
    if (layer.continues) stacks.at(-1)!.push(layer);
    else if (layer.kind !== 'group') stacks.push([layer]);
  }
  return stacks;
}

const isIntGrid = (layer: MapLayer) => layer.kind === 'tiles' && layer.values;

/** An entity with how LDtk refers to it, and the list of its layer that it has still to be put in. */
interface Waiting {
  entity: Entity;
  reference: Json;
  list: Json[];
}

function addObjects(level: ProjectLevel, name: string, [first, ...rest]: MapLayer[]): Waiting[] {
  const { project, grid, references, writing } = level;
  const objects = first.kind === 'objects' ? first.objects : [];
  // What the layer is goes by the pieces, since one seed's share of it may lack tiles or entities.
  const drawn = writing.plan.pieces
    .flatMap(({ shape }) => shape.art?.layers ?? [])
    .flatMap((layer) => (layer.kind === 'objects' && layer.path.join(' ') === name ? layer.objects : []));
  const [hasPaint, isAllPaint] = (['some', 'every'] as const).map((how) => [...drawn, ...objects][how](isPaint));
  const paint = { ...first, objects: objects.filter(isPaint) };
  if (hasPaint) addTiles(level, isAllPaint ? name : `${name} tiles`, [paint, ...rest]);
  if (hasPaint && isAllPaint) return [];

  const list: Json[] = [];
  const layerIid = level.layerIid(
    level.addLayer({ ...first, name, type: 'Entities', grid }, {}, { entityInstances: list }),
  );
  return entitiesAmong(level, objects, first).map((entity, index) => {
    const iid = project.iid('entity', layerIid, index);
    const reference = { entityIid: iid, layerIid, levelIid: level.iid, worldIid: project.iid('world') };
    references.set(entity.object.id, reference);
    return { entity: { ...entity, iid }, reference, list };
  });
}

function addLayers(level: ProjectLevel): Waiting[] {
  const { scene } = level;
  const stacks = stacksOf(scene);
  const grids = new Set(scene.layers.filter(isIntGrid).map(({ path }) => path.join(' ')));
  const ruled = ruledAmong(
    stacks.map(([first]) => first),
    scene,
  );
  const definitions = new Map<string, Json>();

  const waiting = stacks.flatMap((sheets) => {
    const [first] = sheets;
    const name = first.path.join(' ');
    if (ruled.includes(first)) {
      if (!grids.has(name)) definitions.set(name, addAutoLayer(level, name, first));
    } else if (isIntGrid(first)) {
      const painted = ruled.find(({ path }) => path.join(' ') === name);
      definitions.set(name, addIntGrid(level, name, sheets, painted));
    } else if (first.kind !== 'objects') {
      const unique = grids.has(name) ? `${name} tiles` : name;
      definitions.set(unique, addTiles(level, unique, sheets));
    } else return addObjects(level, name, sheets);
    return [];
  });
  for (const layer of ruled) linkRules(layer, scene, definitions);
  return waiting;
}

/** Gives the two ends of each portal a field that refers to the other. */
function joinPortals(waiting: Waiting[], identify: (name: string) => string): void {
  const ends = waiting.filter(({ entity }) => entity.level.scene.portals.get(entity.object)?.to);
  const leadsTo = ({ entity }: Waiting) => entity.level.scene.portals.get(entity.object)!.to!;
  for (const [index, end] of ends.entries()) {
    const { level, object } = end.entity;
    const other = ends.find(
      (each) => each.entity.level.writing.name === leadsTo(end) && leadsTo(each) === level.writing.name,
    );
    // No object has an id below 0.
    if (other) level.references.set(-1 - index, other.reference);
    object.properties = [
      ...object
        .properties!.filter(({ name }) => name !== 'file')
        .map((each) => (each.name === 'to' ? { ...each, value: identify(leadsTo(end)) } : each)),
      { name: 'target', type: 'object', value: -1 - index },
    ];
  }
}

function squareSceneOf(writing: Writing): ArtScene {
  const scene = artSceneOf(writing, 'ldtk');
  const [grid, tall] = scene.cell;
  if (!scene.isometric && grid === tall) return scene;
  const message = `LDtk has only square cells, and this level's are ${scene.isometric ? 'isometric' : `${grid}×${tall}`}`;
  refuse('unsupported-orientation', message, {}, 'write `tmx` or `tmj`');
}

/** Cells between levels that lie side by side, so that the editor takes none for another's neighbour. */
const GAP = 4;

const backgroundOf = ({ background, hasArt }: ArtScene) => ldtkColor(background ?? (hasArt ? '#1B1D26' : '#D8D4C8'));

/** A project with a level for each floor. */
export const writeLdtk: Writer = async (writing) => {
  const floors = floorsOf(writing);
  const scenes = floors.map(squareSceneOf);
  const project = new Project(scenes, writing.level.fingerprint);
  const levels: ProjectLevel[] = [];
  for (const [index, floor] of floors.entries()) {
    const before = levels.at(-1);
    const worldX = before ? before.worldX + before.size[0] + GAP * before.grid : 0;
    const place = { key: JSON.stringify(floor.way), worldX };
    levels.push(new ProjectLevel(project, place, floor, scenes[index], await Images.read(floor)));
  }

  const identify = identifiers();
  for (const { name } of floors) identify(name);
  const waiting = levels.flatMap(addLayers);
  joinPortals(waiting, identify);
  const instances = instancesOf(
    project,
    levels,
    waiting.map(({ entity }) => entity),
  );
  for (const { entity, list } of waiting) list.push(instances.get(entity)!);
  const fields = fieldsOf(
    project,
    '',
    levels.map((level) => ({ level, properties: level.scene.properties })),
  );

  const json = {
    ...PROJECT_DEFAULTS,
    iid: project.iid('project'),
    dummyWorldIid: project.iid('world'),
    nextUid: project.uids.next,
    defaultGridSize: levels[0].grid,
    defaultEntityWidth: levels[0].grid,
    defaultEntityHeight: levels[0].grid,
    defaultLevelBgColor: backgroundOf(scenes[0]),
    defs: {
      layers: project.layers.map(({ definition }) => definition).toReversed(),
      entities: project.entities,
      tilesets: [...project.tilesets.values()],
      enums: [...project.enums.values()],
      externalEnums: [],
      levelFields: fields.definitions,
    },
    levels: levels.map((level, index) => ({
      identifier: identify(level.writing.name),
      iid: level.iid,
      uid: level.uid,
      pxWid: level.size[0],
      pxHei: level.size[1],
      worldX: level.worldX,
      __bgColor: backgroundOf(level.scene),
      bgColor: index ? backgroundOf(level.scene) : null,
      ...LEVEL_DEFAULTS,
      fieldInstances: fields.instancesOf(index),
      layerInstances: level.layerInstances(),
    })),
  };
  // LDtkToUnity adds the command that it needs by looking for this text, with its space.
  const content = `${JSON.stringify(json).replace('"customCommands":[],', '"customCommands": [],')}\n`;
  const copies = new Map(levels.flatMap(({ images }) => [...images.copies]));
  return [{ path: `${writing.name}.ldtk`, content }, ...copies.values()];
};
