// Which cells are solid, platforms, ladders and hazards.
import type { Described } from '../../model/art.ts';
import { isEmpty, nameOf, type Picked, type PickedTile, wordsOf } from './select.ts';
import type { Tracing } from './tracing.ts';

/** A cell that is picked as two of these is the later one. */
export const KINDS = ['hazard', 'platform', 'ladder', 'solid'] as const;
export type Kind = (typeof KINDS)[number];

const NAMES: Record<Kind, RegExp> = {
  hazard: /^(hazard|spike|lava)s?$/,
  platform: /^(platform|one ?way)s?$/,
  ladder: /^ladders?$/,
  solid: /^(solid|col|collision|collider|collide|collidable|blocked|obstacle)s?$/,
};
const WALL = /^walls?$/;
/** Values of a collision IntGrid that do not block. */
const PASSABLE = /^(water|floor|air|empty|open|grass|path|road|door|doors|background|bg|decor|spawn)$/;

const isNamed = (pattern: RegExp, name: string | undefined) =>
  pattern.test(
    wordsOf(name)
      .join(' ')
      .replace(/^(data )?is | layer$/, ''),
  );

const says = (pattern: RegExp, thing: Described | undefined) =>
  isNamed(pattern, thing?.class) ||
  (thing?.properties ?? []).some(({ name, value }) => value === true && isNamed(pattern, name));

function filter(
  { objects, tiles }: Picked,
  test: (thing: Described | undefined, layer: Described & { path: string[] }) => boolean,
): Picked {
  return {
    objects: objects.filter(({ object, layer }) => test(object, layer)),
    tiles: tiles.filter(({ tile, layer }) => test(tile.details, layer)),
  };
}

const inLayerNamed = (pattern: RegExp) => (_: unknown, layer: Described & { path: string[] }) =>
  layer.path.some((name) => isNamed(pattern, name)) || says(pattern, layer);

function intGridSolids(values: PickedTile[]): PickedTile[] {
  const named = values.filter(({ layer }) => [NAMES.solid, WALL].some((pattern) => isNamed(pattern, nameOf(layer))));
  const walls = values.filter(({ tile }) => [NAMES.solid, WALL].some((pattern) => says(pattern, tile.details)));
  const ruling = named.length ? named : walls.length ? walls : values.filter(({ layer }) => layer === values[0].layer);
  const layers = new Set(ruling.map(({ layer }) => layer));
  return values.filter(
    ({ tile, layer }) => layers.has(layer) && !wordsOf(tile.details?.class).some((word) => PASSABLE.test(word)),
  );
}

/** The first of these ways of saying what blocks that the drawing uses. */
function guessSolids({ all, drawing }: Tracing): Picked {
  const grids = drawing.layers.some((layer) => layer.kind === 'tiles' && layer.values);
  if (grids) return { objects: [], tiles: intGridSolids(all.tiles.filter(({ layer }) => layer.values)) };
  const ways = [
    filter(all, inLayerNamed(NAMES.solid)),
    filter(all, (thing) => says(NAMES.solid, thing) || says(WALL, thing)),
    filter(all, inLayerNamed(WALL)),
    { objects: [], tiles: all.tiles.filter(({ tile }) => tile.details?.collision) },
  ];
  return ways.find((picked) => !isEmpty(picked)) ?? ways[0];
}

const joined = (all: Picked[]): Picked => ({
  objects: all.flatMap(({ objects }) => objects),
  tiles: all.flatMap(({ tiles }) => tiles),
});

/** With `solid` given, the recipe says it all. Without, names in the drawing stand in for each key that is left out. */
export function pickKinds(tracing: Tracing): Record<Kind, Picked> {
  const { keys, all } = tracing;
  // An entity called Ladder is an actor, and so is the tile object of a spike.
  const candidates = { ...all, objects: all.objects.filter(({ object }) => !object.pivot && !object.gid) };
  const pick = (kind: Kind): Picked => {
    if (keys[kind] || keys.solid) return joined((keys[kind] ?? []).map((selector) => tracing.pick(selector, kind)));
    if (kind === 'solid') return guessSolids(tracing);
    return filter(candidates, (thing, layer) => says(NAMES[kind], thing) || inLayerNamed(NAMES[kind])(thing, layer));
  };
  const [hazard, platform, ladder, solid] = KINDS.map((kind) => tracing.mark(pick(kind), kind));
  // A ladder drawn in the collision layer is a ladder, unless it was asked for as a solid by its own name or number.
  const isWholeLayer = (keys.solid ?? []).every(
    ({ values, tile, class: name, property }) => !(values ?? tile ?? name ?? property),
  );
  const others = new Set(
    isWholeLayer ? [hazard, platform, ladder].flatMap(({ objects, tiles }) => [...objects, ...tiles]) : [],
  );
  const rest = {
    objects: solid.objects.filter((each) => !others.has(each)),
    tiles: solid.tiles.filter((each) => !others.has(each)),
  };
  return { hazard, platform, ladder, solid: rest };
}
