// What kind of cell each thing in a drawing makes.
import type { DrawingLayer } from '../../formats/drawing.ts';
import type { Described } from '../../model/art.ts';
import { isEmpty, nameOf, type Picked, type PickedTile, select, wordsOf } from './select.ts';
import type { Tracing } from './tracing.ts';

/** A cell that is picked as two of these is the later one, so a ladder passes through a floor. */
export const KINDS = ['water', 'harmful', 'hazard', 'platform', 'solid', 'breakable', 'ladder'] as const;
export type Kind = (typeof KINDS)[number];

const NAMES: Record<Kind, RegExp> = {
  water: /^(water|waters|underwater)$/,
  harmful: /^(harmful|heat|poison|gas|acid)$/,
  breakable: /^(breakable|destructible|cracked)( block| wall)?s?$/,
  hazard: /^(hazard|spike|lava)s?$/,
  platform: /^(platform|one ?way)s?$/,
  ladder: /^ladders?$/,
  solid: /^(solid|col|collision|collider|collide|collidable|blocked|obstacle)s?$/,
};
const WALL = /^walls?$/;
const GROUND = /^(ground|terrain)$/;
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
  test: (thing: (Described & { name?: string }) | undefined, layer: DrawingLayer) => boolean,
): Picked {
  return {
    objects: objects.filter(({ object, layer }) => test(object, layer)),
    tiles: tiles.filter(({ tile, layer }) => test(tile.details, layer)),
  };
}

const inLayerNamed = (pattern: RegExp) => (_: unknown, layer: DrawingLayer) =>
  layer.path.some((name) => isNamed(pattern, name)) || says(pattern, layer);

/** A layer of ground may also hold what stands on it. */
const isBareGround: Parameters<typeof filter>[1] = (thing, layer) =>
  inLayerNamed(GROUND)(thing, layer) && (layer.kind === 'tiles' || !(thing?.class ?? thing?.name));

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
function guessSolids({ all, drawing, baking, keys }: Tracing): Picked {
  const grids = drawing.layers.some((layer) => layer.kind === 'tiles' && layer.values);
  if (grids) return { objects: [], tiles: intGridSolids(all.tiles.filter(({ layer }) => layer.values)) };
  const ways = [
    filter(all, inLayerNamed(NAMES.solid)),
    filter(all, (thing) => says(NAMES.solid, thing) || says(WALL, thing)),
    filter(all, inLayerNamed(WALL)),
    { objects: [], tiles: all.tiles.filter(({ tile }) => tile.details?.collision) },
    select(all, { property: { bodyType: 'static' } }, drawing),
    ...(baking.view === 'side' && !keys.rock ? [filter(all, isBareGround)] : []),
  ];
  return ways.find((picked) => !isEmpty(picked)) ?? ways[0];
}

const joined = (all: Picked[]): Picked => ({
  objects: all.flatMap(({ objects }) => objects),
  tiles: all.flatMap(({ tiles }) => tiles),
});

const thingsIn = ({ objects, tiles }: Picked) => [...objects, ...tiles];

const without = ({ objects, tiles }: Picked, taken: Set<unknown>): Picked => ({
  objects: objects.filter((each) => !taken.has(each)),
  tiles: tiles.filter((each) => !taken.has(each)),
});

/** Names in the drawing stand in for each key that the recipe leaves out. */
export function pickKinds(tracing: Tracing): Record<Kind, Picked> {
  const { keys, all } = tracing;
  const asked = (kind: Kind, selectors = keys[kind]) =>
    selectors && joined(selectors.map((selector) => tracing.pick(selector, kind)));
  const solid = asked('solid') ?? guessSolids(tracing);
  // A ladder in the collision layer is a ladder, unless it was asked for as a solid by its own name or number.
  const byOwnName = (keys.solid ?? []).filter((rule) => rule.values ?? rule.tile ?? rule.class ?? rule.property);
  const named = new Set(thingsIn(asked('solid', byOwnName)!));
  const inSolidLayer = new Set(keys.solid ? thingsIn(solid) : []);
  // An entity called Ladder is an actor, and so is the tile object of a spike.
  const candidates = { ...all, objects: all.objects.filter(({ object }) => !object.pivot && !object.gid) };
  const guess = (kind: Kind) =>
    joined([
      filter(candidates, (thing) => says(NAMES[kind], thing)),
      without(
        filter(candidates, (thing, layer) => !says(NAMES[kind], thing) && inLayerNamed(NAMES[kind])(thing, layer)),
        inSolidLayer,
      ),
    ]);
  const found = (kind: Kind) => (tracing.baking.unsought.includes(kind) ? joined([]) : without(guess(kind), named));
  const picked = KINDS.filter((kind) => kind !== 'solid').map(
    (kind) => [kind, tracing.mark(asked(kind) ?? found(kind), kind)] as const,
  );
  const others = new Set(picked.flatMap(([, things]) => thingsIn(things)).filter((each) => !named.has(each)));
  return Object.fromEntries([...picked, ['solid', tracing.mark(without(solid, others), 'solid')]]) as Record<
    Kind,
    Picked
  >;
}
