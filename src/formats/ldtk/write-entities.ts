import { boundsAround, placePoint, type Point, type Pose } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import type { ArtObject, Property } from '../../model/art.ts';
import { propertiesOf } from '../../model/tilesets.ts';
import { cornersOf } from '../art/blit.ts';
import type { Json } from '../json.ts';
import { identifiers, Project } from './project.ts';
import { fieldsOf } from './write-fields.ts';
import { rectangleOf } from './write-sheets.ts';

const ENTITY_DEFAULTS = {
  resizableX: true,
  resizableY: true,
  keepAspectRatio: false,
  allowOutOfBounds: true,
  exportToToc: false,
  tileOpacity: 1,
  fillOpacity: 0.08,
  lineOpacity: 1,
  hollow: false,
  showName: true,
  tileRenderMode: 'FitInside',
  nineSliceBorders: [],
  maxCount: 0,
  limitScope: 'PerLevel',
  limitBehavior: 'MoveLastOne',
};

export interface Entity {
  object: ArtObject;
  /** The name of its layer, which stands in for a class. */
  layer: string;
  iid: string;
}

function outlineOf(object: ArtObject): Point[] {
  const pose: Pose = { at: [...object.at, 0], turn: object.rotation, mirror: false };
  const placed = (point: Point) => placePoint(pose, point).slice(0, 2) as Point;
  return object.points?.length ? object.points.map(placed) : cornersOf(object);
}

/** What an entity has no place for goes into fields. */
function propertiesFor(object: ArtObject): Property[] {
  const { name, rotation, text, points, properties = [] } = object;
  const ours = propertiesOf({ name, turn: rotation || undefined, text: text?.text });
  if (points)
    ours.push({
      name: 'points',
      type: 'list',
      value: outlineOf(object).map((value): Property => ({ name: '', type: 'point', value })),
    });
  return [...ours.filter((each) => !properties.some((other) => other.name === each.name)), ...properties];
}

/** Defines an entity for each class of object, and gives the instance of each object. */
export function instancesOf(entities: Entity[], pointPivot: Point, project: Project): Map<ArtObject, Json> {
  const { grid } = project;
  const byClass = new Map<string, Entity[]>();
  for (const entity of entities)
    entryOf(byClass, entity.object.class ?? entity.object.name ?? entity.layer, () => []).push(entity);
  const unique = identifiers();
  const instances = new Map<ArtObject, Json>();

  for (const [name, all] of byClass) {
    const [uid, identifier] = [project.uid(), unique(name)];
    const { shape, tags = [], color = '#94D9B3', pivot = pointPivot } = all[0].object;
    const fields = fieldsOf(
      all.map(({ object }) => propertiesFor(object)),
      project,
    );
    const placed = all.map(({ object, iid }, index) => {
      const { min, max } = boundsAround(outlineOf(object));
      const [width, height] = [0, 1].map((axis) =>
        object.shape === 'point' ? grid : Math.max(1, Math.round(max[axis] - min[axis])),
      );
      const px = pivot.map((share, axis) => Math.round(min[axis] + share * (max[axis] - min[axis])));
      const __tile = rectangleOf(project, object);
      const instance = {
        __identifier: identifier,
        __grid: px.map((pixels, axis) => Math.floor((pixels - (pivot[axis] === 1 ? 1 : 0)) / grid)),
        __pivot: pivot,
        __tags: tags,
        __tile,
        __smartColor: color,
        __worldX: px[0],
        __worldY: px[1],
        iid,
        width,
        height,
        defUid: uid,
        px,
        fieldInstances: fields.instances[index],
      };
      instances.set(object, instance);
      return instance;
    });
    const tileRect = placed[0].__tile;
    project.defs.entities.push({
      identifier,
      uid,
      tags,
      color,
      width: placed[0].width,
      height: placed[0].height,
      pivotX: pivot[0],
      pivotY: pivot[1],
      renderMode: tileRect ? 'Tile' : shape === 'ellipse' ? 'Ellipse' : shape === 'point' ? 'Cross' : 'Rectangle',
      tilesetId: tileRect?.tilesetUid ?? null,
      tileRect,
      ...ENTITY_DEFAULTS,
      fieldDefs: fields.definitions,
    });
  }
  return instances;
}
