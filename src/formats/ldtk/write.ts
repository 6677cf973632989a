import type { MapLayer } from '../../compose/tiles/index.ts';
import { type ArtObject, isPaint } from '../../model/art.ts';
import { Images } from '../art/images.ts';
import { type ArtScene, artSceneOf } from '../art/scene.ts';
import type { Json } from '../json.ts';
import { refuse } from '../refuse.ts';
import type { Writer } from '../writer.ts';
import { identifierOf, LEVEL_UID, Project } from './project.ts';
import { type Entity, instancesOf } from './write-entities.ts';
import { fieldsOf } from './write-fields.ts';
import { addAutoLayer, linkRules, ruledAmong } from './write-rules.ts';
import { addIntGrid, addTiles } from './write-tiles.ts';

const VERSION = '1.5.3';

const PROJECT_DEFAULTS = {
  jsonVersion: VERSION,
  appBuildId: 473703,
  identifierStyle: 'Free',
  toc: [],
  worldLayout: 'Free',
  worldGridWidth: 256,
  worldGridHeight: 256,
  defaultLevelWidth: 256,
  defaultLevelHeight: 256,
  defaultPivotX: 0,
  defaultPivotY: 0,
  bgColor: '#40465B',
  minifyJson: true,
  externalLevels: false,
  exportTiled: false,
  simplifiedExport: false,
  imageExportMode: 'None',
  exportLevelBg: true,
  backupOnSave: false,
  backupLimit: 10,
  levelNamePattern: 'Level_%idx',
  customCommands: [],
  flags: [],
  worlds: [],
};

/** Each layer with those that continue it. LDtk has no groups. */
function stacksOf({ layers }: ArtScene): MapLayer[][] {
  const stacks: MapLayer[][] = [];
  for (const layer of layers) {
    if (layer.continues) stacks.at(-1)!.push(layer);
    else if (layer.kind !== 'group') stacks.push([layer]);
  }
  return stacks;
}

const entitiesIn = (layer: MapLayer): ArtObject[] =>
  layer.kind === 'objects' ? layer.objects.filter((each) => !isPaint(each)) : [];
const isIntGrid = (layer: MapLayer) => layer.kind === 'tiles' && layer.values;

function addLayers(project: Project, view: string): void {
  const { scene, grid, references } = project;
  const stacks = stacksOf(scene);
  const entities = stacks.map(([first], stack) =>
    entitiesIn(first).map((object, index): Entity => ({
      object,
      layer: first.name,
      iid: project.iid('entity', stack, index),
    })),
  );
  const [levelIid, worldIid] = [project.iid('level'), project.iid('world')];
  entities.forEach((all, stack) => {
    for (const { object, iid } of all)
      references.set(object.id, { entityIid: iid, layerIid: project.iid('layer', stack), levelIid, worldIid });
  });
  const instances = instancesOf(entities.flat(), [0.5, view === 'side' ? 1 : 0.5], project);
  const grids = new Set(scene.layers.filter(isIntGrid).map(({ path }) => path.join(' ')));
  const ruled = ruledAmong(
    stacks.map(([first]) => first),
    scene,
  );
  const definitions = new Map<string, Json>();

  stacks.forEach((sheets, stack) => {
    const [first] = sheets;
    const name = first.path.join(' ');
    const paint = first.kind === 'objects' ? first.objects.filter(isPaint) : [];
    if (ruled.includes(first)) {
      if (!grids.has(name)) definitions.set(name, addAutoLayer(project, name, first));
    } else if (isIntGrid(first)) {
      const painted = ruled.find(({ path }) => path.join(' ') === name);
      definitions.set(name, addIntGrid(project, name, sheets, painted));
    } else if (first.kind !== 'objects') {
      const unique = grids.has(name) ? `${name} tiles` : name;
      definitions.set(unique, addTiles(project, unique, sheets));
    } else {
      if (paint.length)
        addTiles(project, entities[stack].length ? `${name} tiles` : name, [
          { ...first, objects: paint },
          ...sheets.slice(1),
        ]);
      if (paint.length && !entities[stack].length) return;
      const entityInstances = entities[stack].map(({ object }) => instances.get(object));
      project.addLayer(
        { ...first, name, type: 'Entities', grid },
        {},
        { iid: project.iid('layer', stack), entityInstances },
      );
    }
  });
  for (const layer of ruled) linkRules(layer, scene, definitions);
}

/** A project with one level. */
export const writeLdtk: Writer = async (writing) => {
  const { plan, level, name } = writing;
  const scene = artSceneOf(plan, level, writing.warn);
  const [grid, tall] = scene.cell;
  if (scene.isometric || grid !== tall) {
    const message = `LDtk has only square cells, and this level's are ${scene.isometric ? 'isometric' : `${grid}×${tall}`}`;
    refuse('unsupported-orientation', message, {}, 'write `tmx` or `tmj`');
  }
  const images = await Images.read(writing);
  const project = new Project(scene, images, level.fingerprint);
  addLayers(project, level.view);
  const fields = fieldsOf([scene.properties], project);

  const background = `#${scene.background?.slice(-6) ?? (scene.hasArt ? '1B1D26' : 'D8D4C8')}`;
  const [pxWid, pxHei] = project.size;
  const onlyLevel: Json = {
    identifier: identifierOf(name),
    iid: project.iid('level'),
    uid: LEVEL_UID,
    useAutoIdentifier: false,
    pxWid,
    pxHei,
    worldX: 0,
    worldY: 0,
    worldDepth: 0,
    __bgColor: background,
    __smartColor: '#ADADB5',
    bgPivotX: 0.5,
    bgPivotY: 0.5,
    fieldInstances: fields.instances[0],
    layerInstances: project.layers.toReversed(),
    __neighbours: [],
  };
  const json = {
    __header__: {
      fileType: 'LDtk Project JSON',
      app: 'LDtk',
      doc: 'https://ldtk.io/json',
      schema: 'https://ldtk.io/files/JSON_SCHEMA.json',
      appVersion: VERSION,
    },
    iid: project.iid('project'),
    dummyWorldIid: project.iid('world'),
    nextUid: project.nextUid,
    ...PROJECT_DEFAULTS,
    defaultGridSize: grid,
    defaultEntityWidth: grid,
    defaultEntityHeight: grid,
    defaultLevelBgColor: background,
    defs: { ...project.defs, layers: project.defs.layers.toReversed(), levelFields: fields.definitions },
    levels: [onlyLevel],
  };
  return [{ path: `${name}.ldtk`, content: `${JSON.stringify(json)}\n` }, ...images.copies.values()];
};
