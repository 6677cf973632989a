// A scene in Tiled's JSON format. Tilesets are embedded and nothing is compressed, which every loader can read.
import type { Json } from '../json.ts';
import type { MapLayer } from '../../compose/tiles/index.ts';
import { namer } from '../../compose/tiles/map.ts';
import type { Point } from '../../core/geometry.ts';
import { tidy } from '../../core/maths.ts';
import type { ArtObject, Described, Image, NumberedTileset, Property, TileDetails, WangSet } from '../../model/art.ts';
import { plainValue } from '../../model/tilesets.ts';
import { type Images, swatchesOf } from '../art/images.ts';
import type { ArtScene } from '../art/scene.ts';
import { anchorPointOf } from '../art/sprites.ts';

/** Tiled has no points or nulls, and has had lists only since 1.12. Those, and mappings of no class, go as JSON text. */
function propertyJson(property: Property): Json {
  const { name, type, value, custom } = property;
  if (type === 'none') return { name, type: 'string', value: '' };
  if (type === 'class' && custom)
    return {
      name,
      type,
      propertytype: custom,
      value: plainValue(property),
      members: (value as Property[]).map(propertyJson),
    };
  if (typeof value === 'object') return { name, type: 'string', value: JSON.stringify(plainValue(property)) };
  return { name, type, propertytype: custom, value };
}

const described = ({ class: name, properties }: Described, classKey = 'class'): Json => ({
  [classKey]: name,
  properties: properties?.map(propertyJson),
});

const pointsJson = (points: Point[] = []) => points.map(([x, y]) => ({ x, y }));

function objectJson(object: ArtObject, [x, y]: Point, id: number): Json {
  const { name = '', size, rotation, hidden, opacity, gid, shape, points, text, tags } = object;
  const tagged: Property[] =
    tags && !object.properties?.some((each) => each.name === 'tags')
      ? [{ name: 'tags', type: 'string', value: tags.join() }]
      : [];
  const properties = object.properties || tagged.length ? [...(object.properties ?? []), ...tagged] : undefined;
  return {
    id,
    name,
    ...described({ class: object.class ?? '', properties }, 'type'),
    gid,
    x: tidy(x),
    y: tidy(y),
    width: size[0],
    height: size[1],
    rotation,
    opacity,
    visible: !hidden,
    ...(['point', 'ellipse', 'capsule'].includes(shape) && { [shape]: true }),
    ...(points && { [shape]: pointsJson(points) }),
    ...(text && { text: { ...text.style, text: text.text } }),
  };
}

const imageJson = (image: Image | undefined, images: Images): Json =>
  image
    ? {
        image: images.copy(image),
        imagewidth: image.size[0],
        imageheight: image.size[1],
        transparentcolor: image.transparent,
      }
    : {};

function tileJson(tile: TileDetails, images: Images): Json {
  const { id, image, crop, probability, animation, collision } = tile;
  const objects = collision?.map((object, index) => objectJson(object, object.at, index + 1));
  return {
    id,
    ...described(tile, 'type'),
    probability,
    ...imageJson(image, images),
    ...(crop && { x: crop[0], y: crop[1], width: crop[2], height: crop[3] }),
    objectgroup: objects && {
      type: 'objectgroup',
      name: '',
      draworder: 'index',
      x: 0,
      y: 0,
      opacity: 1,
      visible: true,
      objects,
    },
    animation: animation?.map(({ tile: tileid, duration }) => ({ tileid, duration })),
  };
}

const wangSetJson = (set: WangSet): Json => ({
  name: set.name,
  type: set.type,
  tile: set.tile,
  ...described(set),
  colors: set.colors.map((color) => ({ ...color, ...described(color) })),
  wangtiles: set.tiles.map(({ tile, colors }) => ({ tileid: tile, wangid: colors })),
});

function tilesetJson({ firstGid, tileset }: NumberedTileset, name: string, scene: ArtScene, images: Images): Json {
  const { tileSize, count, columns, margin, spacing, image, offset, fit, tiles, values } = tileset;
  const swatches = values && swatchesOf(tileset, scene.isometric);
  return {
    firstgid: firstGid,
    name,
    ...described(tileset),
    tilewidth: tileSize[0],
    tileheight: tileSize[1],
    tilecount: swatches || image ? count : tiles.length,
    columns,
    margin,
    spacing,
    objectalignment: tileset.objectAlignment,
    tilerendersize: fit && 'grid',
    fillmode: fit,
    // The shapes of its tiles then lie along the map's grid.
    grid: values && scene.isometric && { orientation: 'isometric', width: tileSize[0], height: tileSize[1] },
    tileoffset: offset && { x: offset[0], y: offset[1] },
    ...imageJson(image, images),
    ...(swatches && {
      image: images.copyRaster(name, swatches),
      imagewidth: swatches.width,
      imageheight: swatches.height,
    }),
    tiles: tiles.length || !image ? tiles.map((tile) => tileJson(tile, images)) : undefined,
    transformations: tileset.transformations,
    wangsets: tileset.wangSets?.map(wangSetJson),
  };
}

export function mapJson(scene: ArtScene, images: Images): Json {
  const { width, height, cell } = scene;
  const numbered = scene.layers.flatMap((layer) => (layer.kind === 'objects' ? layer.objects : []));
  let lastObject = numbered.reduce((highest, { id }) => Math.max(highest, id), 0);

  const layerJson = (layer: MapLayer, id: number): Json => {
    const { name, opacity, hidden, tint, parallax } = layer;
    const common = { id, name, ...described(layer), x: 0, y: 0, opacity: 1, visible: true };
    // What a group set is already part of each layer in it.
    if (layer.kind === 'group') return { type: 'group', ...common, layers: [] };
    const own = {
      ...common,
      opacity: tidy(opacity),
      visible: !hidden,
      tintcolor: tint,
      parallaxx: parallax?.[0],
      parallaxy: parallax?.[1],
    };
    if (layer.kind === 'tiles') {
      return {
        type: 'tilelayer',
        ...own,
        offsetx: layer.offset?.[0],
        offsety: layer.offset?.[1],
        width,
        height,
        data: layer.gids,
      };
    }
    const objects = layer.objects.map((object) =>
      objectJson(object, anchorPointOf(object, scene), object.id || ++lastObject),
    );
    return { type: 'objectgroup', ...own, color: layer.color, draworder: layer.ordered ? 'index' : 'topdown', objects };
  };

  /** The list of layers of each open group, from the outermost in. */
  const open: Json[][] = [[]];
  scene.layers.forEach((layer, index) => {
    const json = layerJson(layer, index + 1);
    open[layer.path.length - 1].push(json);
    if (layer.kind === 'group') open[layer.path.length] = json.layers as Json[];
  });

  const unique = namer();
  return {
    type: 'map',
    version: '1.10',
    orientation: scene.isometric ? 'isometric' : 'orthogonal',
    renderorder: scene.renderOrder ?? 'right-down',
    width,
    height,
    tilewidth: cell[0],
    tileheight: cell[1],
    infinite: false,
    backgroundcolor: scene.background,
    nextlayerid: scene.layers.length + 1,
    nextobjectid: lastObject + 1,
    ...described(scene),
    tilesets: scene.tilesets.map((entry) => tilesetJson(entry, unique(entry.tileset.name), scene, images)),
    layers: open[0],
  };
}
