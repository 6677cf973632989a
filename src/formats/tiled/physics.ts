// Says which of a map's shapes collide, in the terms of Godot's YATI and of SuperTiled2Unity. Unless told otherwise,
// both make a solid body of every shape in an object layer.
import type { MapLayer } from '../../compose/tiles/index.ts';
import { own } from '../../core/memo.ts';
import { type ArtObject, type NumberedTileset, objectCell, type Property } from '../../model/art.ts';
import type { Plan } from '../../model/plan.ts';
import { propertiesOf } from '../../model/tilesets.ts';
import type { ArtScene } from '../art/scene.ts';

const propertyFor = (name: string, value: unknown) => propertiesOf({ [name]: value })[0];
const [BODY, AREA] = ['staticbody', 'area'].map((type) => propertyFor('godot_node_type', type));
const TRIGGER = propertyFor('unity:IsTrigger', true);

/** The classes by which a designer asks YATI for a node that collides, and for one that does not. */
const BODY_CLASSES = /^(collision|(static|character|rigid|animatable)body)$/i;
const OTHER_CLASSES = /^(area|navigation|occluder|line|path|polygon|instance)$/i;

/** What the designer has set stays. */
const withDefaults = <Holder extends { properties?: Property[] }>(holder: Holder, defaults: Property[]): Holder => ({
  ...holder,
  properties: [
    ...(holder.properties ?? []),
    ...defaults.filter(({ name }) => !holder.properties?.some((given) => given.name === name)),
  ],
});

function withPhysics(object: ArtObject, plan: Plan, isMarkerLayer: boolean): ArtObject {
  const { shape, marks, class: name = object.name ?? '' } = object;
  // A tile collides by the shapes that its designer gave it.
  if (shape === 'tile' || shape === 'point' || shape === 'text') return object;
  if (isMarkerLayer) return withDefaults(object, [AREA]);
  const asked = String(object.properties?.find((each) => each.name === BODY.name)?.value ?? object.class ?? '');
  if (BODY_CLASSES.test(asked)) return object;
  if (OTHER_CLASSES.test(asked)) return withDefaults(object, [TRIGGER]);
  const isWall = marks === 'solid' || marks === 'breakable' || own(plan.actors, name)?.blocks === true;
  return withDefaults(object, isWall ? [BODY] : [AREA, TRIGGER]);
}

/** Gives a shape to each of the tiles of `Cells` that holds the player. */
function withShapes({ firstGid, tileset }: NumberedTileset, scene: ArtScene, plan: Plan): NumberedTileset {
  const square: ArtObject = { id: 1, shape: 'rectangle', at: [0, 0], size: objectCell(scene), rotation: 0 };
  // SuperTiled2Unity has no one-way shapes, and a solid one would bar the way up.
  const ledge = withDefaults(square, [propertyFor('one_way', true), TRIGGER]);
  const tiles = tileset.tiles.map((tile) => {
    if (tile.properties?.some(({ name }) => name === 'collides')) return { ...tile, collision: [square] };
    return tile.class === 'platform' && plan.view === 'side' ? { ...tile, collision: [ledge] } : tile;
  });
  return { firstGid, tileset: { ...tileset, tiles } };
}

export function sceneWithPhysics(scene: ArtScene, plan: Plan): ArtScene {
  const layers = scene.layers.map((given): MapLayer => {
    const isGuide = scene.guides.includes(given);
    // SuperTiled2Unity skips a hidden layer, so these are clear instead.
    const layer = isGuide && given.hidden ? { ...given, hidden: undefined, opacity: 0 } : given;
    if (layer.kind !== 'objects') return layer;
    const objects = layer.objects.map((object) => withPhysics(object, plan, isGuide));
    return isGuide ? withDefaults({ ...layer, objects }, [TRIGGER]) : { ...layer, objects };
  });
  const tilesets = scene.tilesets.map((entry) =>
    entry.tileset === scene.cells ? withShapes(entry, scene, plan) : entry,
  );
  return { ...scene, layers, tilesets };
}
