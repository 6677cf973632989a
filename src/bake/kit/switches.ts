// For an editor: what is drawn in a piece, and the selectors that would switch each thing to solid or door, or back.
import { memo } from '../../core/memo.ts';
import { defined, type Drawing } from '../../formats/drawing.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import type { DoorSelector } from '../../schema/drawn.ts';
import type { ShapeKeys } from '../../schema/piece.ts';
import { doorMarksOf } from '../drawn/doors.ts';
import { pickKinds } from '../drawn/kinds.ts';
import { coverageOf } from '../drawn/regions.ts';
import { nameOf, type Picked, type PickedObject, type PickedTile, select } from '../drawn/select.ts';
import { Tracing } from '../drawn/tracing.ts';
import { distinct, picksIn } from '../guess/drawn/sketch.ts';
import { memoryFiles } from '../memory-files.ts';
import { BakeState } from '../state.ts';

type Thing = PickedObject | PickedTile;
type Key = 'solid' | 'doors';

/** The selectors that an entry of `pieces` has. A key that it leaves out goes by the names in the drawing. */
export type WrittenSelectors = Partial<Record<Key, DoorSelector[]>>;

export interface Switch {
  isOn: boolean;
  /** The key's selectors once it is switched. Undefined if no selector parts it from its neighbours. */
  switched?: DoorSelector[];
}

export interface DrawnThing extends Record<Key, Switch> {
  selector: DoorSelector;
  /** It is one tile, value or kind of object, and not all of a layer or class. These come last, from the bottom up. */
  single?: 'tile' | 'object';
  /** As y × width + x. */
  cells: number[];
}

function tracingOf({ view, bundle: { tilesets } }: Plan, { id, shape }: Piece): Tracing {
  const art = shape.art!;
  const drawing: Drawing = {
    ...art,
    editor: art.layers.some((layer) => layer.kind === 'tiles' && layer.values) ? 'ldtk' : 'tiled',
    file: id,
    name: id,
    tilesets: art.tilesets.map(({ firstGid, id }) => ({ firstGid, tileset: tilesets.find((each) => each.id === id)! })),
    // These objects were an image layer, in which a selector finds nothing.
    layers: art.layers.filter((layer) => layer.kind !== 'objects' || layer.objects.some(({ id, gid }) => id || !gid)),
  };
  const unsought = ['water', 'harmful', 'breakable'];
  const state = Object.assign(new BakeState(memoryFiles({})), { view, unsought });
  return new Tracing(drawing, {} as ShapeKeys, state);
}

const thingsIn = ({ objects, tiles }: Picked): Thing[] => [...tiles, ...objects];

/** A ladder in a solid layer stays a ladder. */
function solidsOf(tracing: Tracing, selector: DoorSelector): Picked {
  if (selector.tile ?? selector.values ?? selector.class ?? selector.property)
    return select(tracing.all, selector, tracing.drawing);
  return pickKinds(Object.assign(Object.create(tracing), { keys: { solid: [selector] } })).solid;
}

function selectorOf(thing: Thing, { tilesets }: Drawing): DoorSelector {
  const layer = nameOf(thing.layer);
  if ('object' in thing) {
    const { class: className, name } = thing.object;
    return className ? { class: className } : name ? { name } : { layer };
  }
  const { id, details, tileset } = thing.tile;
  if (thing.layer.values) return { layer, values: [details?.class ?? id] };
  return defined({ layer, tileset: tilesets.length > 1 ? tileset.name : undefined, tile: [id] });
}

/** Those that differ only in their tiles or values become one. */
function merged(selectors: DoorSelector[]): DoorSelector[] {
  const byRest = new Map<string, DoorSelector>();
  for (const selector of selectors) {
    const { tile, values, ...rest } = selector;
    const key = JSON.stringify([rest, Boolean(tile), Boolean(values)]);
    const known = byRest.get(key);
    const joined = { tile: known?.tile?.concat(tile!), values: known?.values?.concat(values!) };
    byRest.set(key, { ...selector, ...defined(joined) });
  }
  return [...byRest.values()];
}

/** `kin` are all pieces of its entry, since they share its selectors. None of the others' things is switched unasked. */
export function thingsDrawnIn(plan: Plan, piece: Piece, kin: Piece[], written: WrittenSelectors): DrawnThing[] {
  const tracings = [piece, ...kin.filter(({ id, shape }) => id !== piece.id && shape.art)].map((each) =>
    tracingOf(plan, each),
  );
  const singlesIn = ({ all, drawing }: Tracing) => thingsIn(all).map((thing) => selectorOf(thing, drawing));
  const candidates = distinct([...tracings.flatMap(({ all }) => picksIn(all)), ...tracings.flatMap(singlesIn)]);

  function switchesOf(key: Key): (selector: DoorSelector) => Switch {
    const picked = memo((selector: DoorSelector) =>
      tracings.flatMap((tracing) =>
        thingsIn(key === 'doors' ? doorMarksOf(tracing, selector) : solidsOf(tracing, selector)),
      ),
    );
    const byName = (tracing: Tracing) =>
      key === 'solid'
        ? thingsIn(pickKinds(tracing).solid)
        : tracing.all.objects.filter(({ object }) => object.marks === 'door');
    const now = new Set(written[key]?.flatMap(picked) ?? tracings.flatMap(byName));
    const here = new Set(thingsIn(tracings[0].all));
    return (selector) => {
      const own = new Set(picked(selector));
      const isOn = own.size > 0 && [...own].every((thing) => now.has(thing) || !here.has(thing));
      const wanted = new Set(isOn ? [...now].filter((thing) => !own.has(thing)) : [...now, ...own]);
      const fits = (each: DoorSelector) => picked(each).every((thing) => wanted.has(thing));
      const chosen = written[key]?.filter(fits) ?? [];
      const covered = new Set(chosen.flatMap(picked));
      // The new one comes last, since in LDtk the first sets the size of a cell.
      for (const each of [...candidates, selector]) {
        const fresh = picked(each).find((thing) => !covered.has(thing) && (each === selector || now.has(thing)));
        if (!fresh || !fits(each)) continue;
        const { type, optional } = written[key]?.find((rule) => picked(rule).includes(fresh)) ?? {};
        chosen.push(defined({ ...each, type, optional }));
        for (const thing of picked(each)) covered.add(thing);
      }
      return { isOn, switched: covered.size === wanted.size ? merged(chosen) : undefined };
    };
  }

  const [{ all, drawing }] = tracings;
  const [solid, doors] = [switchesOf('solid'), switchesOf('doors')];
  const frame = { corner: [0, 0], size: piece.shape.size.slice(0, 2) } as Parameters<typeof coverageOf>[1];
  const thingOf = (isSingle: boolean) => (selector: DoorSelector) => {
    const picked = select(all, selector, drawing);
    const cells = [...coverageOf(picked, frame, drawing)].flatMap((has, cell) => (has ? cell : []));
    const single = !isSingle ? undefined : picked.objects.length ? ('object' as const) : ('tile' as const);
    return { selector, single, cells, solid: solid(selector), doors: doors(selector) };
  };
  return [...picksIn(all).map(thingOf(false)), ...distinct(singlesIn(tracings[0])).map(thingOf(true))];
}
