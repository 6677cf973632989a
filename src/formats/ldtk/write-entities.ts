import { paintingsOf } from '../../compose/tiles/painting.ts';
import { boundsAround, placePoint, type Point, type Pose } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { type ArtObject, isPaint, type LayerBase, type Property } from '../../model/art.ts';
import { propertiesOf } from '../../model/tilesets.ts';
import { cornersOf } from '../art/blit.ts';
import { tileObjectOf } from '../art/marks.ts';
import type { Json } from '../json.ts';
import { ENTITY_DEFAULTS } from './defaults.ts';
import { capitalised, docOf, identifiers } from './names.ts';
import { ldtkColor, type Project, type ProjectLevel } from './project.ts';
import { fieldsOf } from './write-fields.ts';
import { picturesOf } from './write-pictures.ts';

export interface Entity {
  level: ProjectLevel;
  object: ArtObject;
  /** Its class, or what stands in for one. */
  name: string;
  /** One that is only a sample of its class has none. */
  iid?: string;
}

/** LDtk cannot hide an entity, so what was walled up is left out. */
export const entitiesAmong = (level: ProjectLevel, objects: ArtObject[], { path }: LayerBase): Entity[] =>
  objects
    .filter((object) => !isPaint(object) && !object.walledUp)
    .map((object) => ({ level, object, name: object.class ?? object.name ?? path.at(-1)! }));

/** All that was drawn or declared. Classes are defined by these, so that they are alike whatever a seed has of them. */
function samplesOf(level: ProjectLevel): Entity[] {
  const { scene, grid, writing } = level;
  const { bundle, pieces, actors, view } = writing.plan;
  const drawn = pieces
    .flatMap(({ shape }) => paintingsOf(bundle)(shape)?.layers ?? [])
    .flatMap(({ objects, layer }) => entitiesAmong(level, objects, layer));
  const figure = (name: string) => tileObjectOf(scene, name, { at: [0, 0, 0], turn: 0 }, view === 'top');
  const box: ArtObject = { id: 0, shape: 'rectangle', at: [0, 0], size: [grid, grid], rotation: 0 };
  return [
    ...drawn,
    ...[...Object.keys(actors), 'start', 'goal'].map((name) => ({ level, name, object: figure(name) })),
    ...['piece', 'doorway', 'walled'].map((name) => ({ level, name, object: box })),
  ];
}

function outlineOf(object: ArtObject): Point[] {
  const pose: Pose = { at: [...object.at, 0], turn: object.rotation, mirror: false };
  const placed = (point: Point) => placePoint(pose, point).slice(0, 2) as Point;
  return object.points?.length ? object.points.map(placed) : cornersOf(object);
}

function sizeOf({ object, level }: Entity): number[] {
  const { min, max } = boundsAround(outlineOf(object));
  return [0, 1].map((axis) => (object.shape === 'point' ? level.grid : Math.max(1, Math.round(max[axis] - min[axis]))));
}

/** What an entity has no place for goes into fields. */
function propertiesFor(object: ArtObject): Property[] {
  const { name, rotation, text, hidden, points, properties = [] } = object;
  const ours = propertiesOf({ name, text: text?.text, hidden });
  if (rotation) ours.push({ name: 'turn', type: 'float', value: rotation });
  if (points)
    ours.push({
      name: 'points',
      type: 'list',
      value: outlineOf(object).map((value): Property => ({ name: '', type: 'point', value })),
    });
  return [...ours.filter((each) => !properties.some((other) => other.name === each.name)), ...properties];
}

/** The editor takes an entity's tile from a field, or else from its class. */
function tilesOfClass(name: string, all: Entity[]) {
  const pictureIn = memo((level: ProjectLevel) =>
    picturesOf(
      level,
      name,
      all.flatMap((each) => (each.level === level ? each.object : [])),
    ),
  );
  const pictures = all.map(({ level, object }) => pictureIn(level)(object));
  const usual = pictures.every(Boolean) ? pictures[0]!.rectangle : null;
  const own = pictures.map((each) => (JSON.stringify(each?.rectangle) === JSON.stringify(usual) ? undefined : each));
  return { usual, own };
}

function defineClass(project: Project, identifier: string, all: Entity[], instances: Map<Entity, Json>): void {
  const [first] = all;
  const standing: Point = [0.5, first.level.writing.level.view === 'side' ? 1 : 0.5];
  const { shape, tags = [], pivot = standing } = first.object;
  const [uid, color] = [project.uids.of('entity', identifier), ldtkColor(first.object.color ?? '#94D9B3')];
  const { usual, own } = tilesOfClass(first.name, all);
  const fields = fieldsOf(
    project,
    identifier,
    all.map(({ level, object }, index) => ({ level, properties: propertiesFor(object), picture: own[index] })),
  );
  const [width, height] = sizeOf(first);
  project.entities.push({
    identifier,
    uid,
    doc: docOf(first.name, identifier),
    tags,
    color,
    width,
    height,
    pivotX: pivot[0],
    pivotY: pivot[1],
    renderMode: usual ? 'Tile' : shape === 'ellipse' ? 'Ellipse' : shape === 'point' ? 'Cross' : 'Rectangle',
    tilesetId: usual?.tilesetUid ?? null,
    tileRect: usual,
    ...ENTITY_DEFAULTS,
    fieldDefs: fields.definitions,
  });

  all.forEach((entity, index) => {
    const { level, object, iid } = entity;
    if (!iid) return;
    const [{ min, max }, size] = [boundsAround(outlineOf(object)), sizeOf(entity)];
    const px = pivot.map((share, axis) => Math.round(min[axis] + share * (max[axis] - min[axis])));
    instances.set(entity, {
      __identifier: identifier,
      __grid: px.map((pixels, axis) => Math.trunc((pixels - (pivot[axis] === 1 ? 1 : 0)) / level.grid)),
      __pivot: pivot,
      __tags: tags,
      __tile: own[index]?.rectangle ?? usual,
      __smartColor: color,
      __worldX: level.worldX + px[0],
      __worldY: px[1],
      iid,
      width: size[0],
      height: size[1],
      defUid: uid,
      px,
      fieldInstances: fields.instancesOf(index),
    });
  });
}

/** Defines an entity for each class of object, and gives the instance of each object. */
export function instancesOf(project: Project, levels: ProjectLevel[], entities: Entity[]): Map<Entity, Json> {
  const samples = levels.flatMap(samplesOf);
  const byClass = new Map<string, Entity[]>();
  for (const entity of [...samples, ...entities]) entryOf(byClass, entity.name, () => []).push(entity);
  const identify = identifiers([...new Set(samples.map(({ name }) => name))], capitalised);
  const instances = new Map<Entity, Json>();
  for (const [name, all] of byClass) defineClass(project, identify(name), all, instances);
  return instances;
}
