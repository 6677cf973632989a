import { invalid, type Place, warning } from '../../core/diagnostics.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { byText, listed, suggest } from '../../core/words.ts';
import type { Drawing } from '../../formats/drawing.ts';
import type { ArtObject, Described } from '../../model/art.ts';
import { type Located, placeOf } from '../../model/origin.ts';
import type { Selector } from '../../schema/drawn.ts';
import type { ShapeKeys } from '../../schema/piece.ts';
import type { Baking } from '../reader.ts';
import { matcherOf } from '../wildcard.ts';
import { everythingIn, isEmpty, type Picked, select } from './select.ts';

/** A name in the recipe that some file of its `from` should know. */
interface Search {
  found: boolean;
  isFatal?: boolean;
  /** What the files have instead, by the key of a selector. */
  known: Map<string, Set<string>>;
}

const searchesOf = memo((_: Baking) => new Map<string, Search>());
const NOUNS = { layer: 'layer', class: 'class', name: 'object', tileset: 'tileset', property: 'property' } as const;

function whyNothing(selector: Selector, known: Search['known']): { fault: string; help: string } {
  const knownAs = (key: string) => [...(known.get(key) ?? [])].sort(byText);
  for (const [key, noun] of Object.entries(NOUNS)) {
    const wanted = selector[key as keyof typeof NOUNS];
    const names = typeof wanted === 'object' ? Object.keys(wanted) : wanted === undefined ? [] : [wanted];
    const name = names.find((each) => !knownAs(key).some(matcherOf(each)));
    if (name === undefined) continue;
    return { fault: `there is no ${noun} \`${name}\``, help: suggest(name, knownAs(key), `remove \`${key}\``) };
  }
  const values = selector.values ?? selector.tile;
  if (!values) return { fault: 'nothing drawn has all that it asks for', help: 'draw one, or ask for less' };
  const help = knownAs('values').length ? `use ${listed(knownAs('values'), 'or', 24)}` : 'name a layer that has cells';
  return { fault: `no cell holds ${listed(values.map(String), 'or')}`, help };
}

/** One drawing on its way to being a piece. */
export class Tracing {
  readonly drawing: Drawing;
  readonly keys: ShapeKeys;
  readonly baking: Baking;
  readonly all: Picked;
  /** What each object was taken for. The others come through as actors. */
  readonly marks = new Map<ArtObject, string>();

  constructor(drawing: Drawing, keys: ShapeKeys, baking: Baking) {
    this.drawing = drawing;
    this.keys = keys;
    this.baking = baking;
    this.all = everythingIn(drawing);
  }

  placeOf(thing?: { line?: number }): Place {
    return { file: this.drawing.file, line: thing?.line ?? 1 };
  }

  mark(picked: Picked, what: string): Picked {
    for (const { object } of picked.objects) this.marks.set(object, what);
    return picked;
  }

  /** What a selector under `key` picks. One that picks nothing in any file of its `from` is an error. */
  pick(selector: Selector, key: string): Picked {
    const picked = select(this.all, selector, this.drawing);
    const search = this.search([key, selector], ({ known }) => {
      const { fault, help } = whyNothing(selector, known);
      const place = (selector as Located).$at ? placeOf(selector as Located) : placeOf(this.keys, key);
      return invalid('no-match', `\`${key}\` picks nothing in ${listed(this.keys.from ?? [])}: ${fault}`, {
        ...place,
        help,
      });
    });
    // Rooms made from one template have layers that are empty in all of them.
    const isBareLayer =
      !['doors', 'boundary'].includes(key) && Object.keys(selector).every((each) => ['layer', '$at'].includes(each));
    const hasLayer = () =>
      this.drawing.layers.some(({ path }) => [...path, path.join('/')].some(matcherOf(selector.layer ?? '*')));
    search.found ||= !isEmpty(picked) || (isBareLayer && hasLayer());
    if (!search.found) this.noteNames(search, selector);
    return picked;
  }

  /** The property that `fields` names for a key, in the first of the holders that has it. */
  field(key: Exclude<keyof NonNullable<ShapeKeys['fields']>, '$at'>, holders: Described[]) {
    const name = this.keys.fields?.[key];
    if (name === undefined) return undefined;
    const search = this.search(['fields', key, name], ({ known }) =>
      invalid('no-match', `\`fields\` reads \`${key}\` from the property \`${name}\`, which is nowhere set`, {
        ...placeOf(this.keys, 'fields'),
        help: suggest(name, known.get('property') ?? [], 'add it in the editor'),
      }),
    );
    const properties = holders.flatMap((holder) => holder.properties ?? []);
    for (const property of properties) entryOf(search.known, 'property', () => new Set()).add(property.name);
    const property = properties.find((each) => each.name === name);
    search.found ||= property !== undefined;
    return property;
  }

  /**
   * Rooms of which none has a wall most likely have walls under a name that we do not know. Where there is
   * a sign of that, they are refused: actors would stand in their painted walls.
   */
  expectWalls(hasWalls: boolean, needsWalls: boolean): void {
    const { from = [], solid } = this.keys;
    const search = this.search(['walls'], ({ known, isFatal }) => {
      const layers = listed([...(known.get('layer') ?? [])].sort(byText), 'or');
      const cure = `say what blocks with \`solid\`${layers && `, such as the layer ${layers}`}`;
      const [fault, place] = [`nothing in ${listed(from)} is solid`, placeOf(this.keys, 'from')];
      return isFatal
        ? invalid('no-match', `these rooms need walls, and ${fault}`, {
            ...place,
            help: `${cure}; for none, write \`solid: []\``,
          })
        : warning('no-match', `${fault}, so every painted cell is floor`, { ...place, help: cure });
    });
    search.isFatal ||= needsWalls;
    search.found ||= hasWalls || solid !== undefined || !this.baking.joinsByDoors;
    if (!search.found) this.noteNames(search, {});
  }

  private search(what: unknown[], failure: (search: Search) => ReturnType<typeof invalid>): Search {
    return entryOf(searchesOf(this.baking), JSON.stringify([this.keys.from, this.keys.$at, ...what]), () => {
      const search: Search = { found: false, known: new Map() };
      this.baking.afterwards(() => void (search.found || this.baking.report(failure(search))));
      return search;
    });
  }

  private noteNames({ known }: Search, { layer }: Selector): void {
    const note = (key: string, ...names: (string | undefined)[]) => {
      for (const name of names) if (name !== undefined) entryOf(known, key, () => new Set()).add(name);
    };
    const { layers, tilesets } = this.drawing;
    const objects = this.all.objects.map(({ object }) => object);
    for (const { path } of layers) note('layer', ...path, path.join('/'));
    for (const { tileset } of tilesets) note('tileset', tileset.name);
    for (const { name, tags = [] } of objects) {
      note('name', name);
      note('class', ...tags);
    }
    for (const thing of [
      ...layers,
      ...objects,
      ...this.all.tiles.map(({ tile }) => tile.details ?? {}),
    ] as Described[]) {
      note('class', thing.class);
      for (const { name } of thing.properties ?? []) note('property', name);
    }
    for (const { tile } of select(this.all, { layer }, this.drawing).tiles)
      note('values', `${tile.id}`, tile.details?.class);
  }
}
