// Edits of what is solid and what is a door, in an entry of `pieces`.
import type { Piece } from 'levelwright';
import type { DrawnThing, WrittenSelectors } from 'levelwright/bake';
import {
  type Data,
  isChoice,
  isTable,
  itemsAt,
  type Path,
  tableAt,
  Uneditable,
  valueAt,
} from '../editor/recipe-data.ts';
import { dataOf, linesIn, setAt, setGlyphAt } from '../editor/yaml-text.ts';

export type Marked = keyof WrittenSelectors;

export interface Entry {
  path: Path;
  rule: Data;
}

/** The entry that a piece comes from, in a recipe or a list of pieces. Undefined if it cannot be told. */
export function entryAt(text: string, line: number, id: string): Entry | undefined {
  const [data, linesAt] = [dataOf(text), linesIn(text)];
  const there = itemsAt(data, Array.isArray(data) ? [] : ['pieces']).flatMap(({ value, path }) => {
    const [first, last] = linesAt(path) ?? [0, 0];
    return line >= first && line <= last && !isChoice(value) ? { path, rule: tableAt(value) } : [];
  });
  return there.length === 1 ? there[0] : there.find(({ rule }) => rule.id === id);
}

const rulesOf = ({ rule }: Entry, key: Marked) => itemsAt(rule, [key]).map(({ value }) => value);
const isAnywhere = (rule: unknown) => isTable(rule) && 'anywhere' in rule;
const isSelector = (rule: unknown) => isTable(rule) && !('at' in rule) && !isAnywhere(rule);

/** In the long form that the library takes. */
export function selectorsOf(entry: Entry): WrittenSelectors {
  const listed = (rule: unknown) => {
    if (typeof rule === 'string') return { layer: rule };
    const { tile, values, ...rest } = rule as Data;
    return {
      ...rest,
      ...(tile !== undefined && { tile: [tile].flat() }),
      ...(values !== undefined && { values: [values].flat() }),
    };
  };
  const of = (key: Marked) =>
    key in entry.rule
      ? rulesOf(entry, key)
          .filter((rule) => isSelector(rule) || (key === 'solid' && typeof rule === 'string'))
          .map(listed)
      : undefined;
  return { solid: of('solid'), doors: of('doors') } as WrittenSelectors;
}

function setRules(text: string, entry: Entry, key: Marked, rules: unknown[]): string {
  const isConditional = (rule: unknown) => isChoice(rule) || (isTable(rule) && 'value' in rule);
  if (rulesOf(entry, key).some(isConditional)) throw new Uneditable(`its \`${key}\` varies`);
  return setAt(text, [...entry.path, key], rules.length === 1 ? rules[0] : rules);
}

export function switchThing(text: string, entry: Entry, key: Marked, thing: DrawnThing): string {
  const { switched } = thing[key];
  if (!switched) throw new Uneditable('nothing tells this from its neighbours: give it a class or a layer of its own');
  if (key === 'doors')
    return setRules(text, entry, key, [...rulesOf(entry, key).filter((rule) => !isSelector(rule)), ...switched]);
  const short = switched.map((selector) => (String(Object.keys(selector)) === 'layer' ? selector.layer : selector));
  return setRules(text, entry, key, short);
}

/** Such a layer lies over all, and is not what the eye takes a cell for. */
const SHEER = /\b(light|lighting|shadow|shade|glow|fog)s?\b/i;

/** What a click on a cell switches: what makes it so now, or else an IntGrid's value, or the topmost thing. */
export function thingUnder(things: DrawnThing[], key: Marked, cell: number): DrawnThing | undefined {
  const here = things.filter(({ single, cells }) => single && cells.includes(cell));
  return (
    here.findLast((thing) => thing[key].isOn) ??
    here.findLast(({ selector }) => key === 'solid' && selector.values) ??
    here.findLast(
      ({ single, selector }) => single === (key === 'doors' ? 'object' : 'tile') && !SHEER.test(selector.layer ?? ''),
    ) ??
    here.at(-1)
  );
}

/** The doors that need no mark. */
export const UNMARKED = {
  openings: { rule: 'openings', is: (rule: unknown) => rule === 'openings' },
  anywhere: { rule: { anywhere: { margin: 1 } }, is: isAnywhere },
};

export const hasDoors = (entry: Entry, kind: keyof typeof UNMARKED) => rulesOf(entry, 'doors').some(UNMARKED[kind].is);

/** Selectors for the objects that are doors by their name alone. */
export function foundDoorsOf(pieces: Piece[]): unknown[] {
  const layers = pieces.flatMap(({ shape }) => shape.art?.layers ?? []);
  const marks = layers
    .flatMap((layer) => (layer.kind === 'objects' ? layer.objects : []))
    .filter(({ marks }) => marks === 'door');
  const selectors = marks.map(({ class: kind, name }) => (/door/i.test(kind ?? '') ? { class: kind } : { name }));
  return [...new Map(selectors.map((selector) => [JSON.stringify(selector), selector])).values()];
}

/** `found` stands for the doors that are found by name, which would be lost once `doors` is written. */
export function switchDoors(text: string, entry: Entry, kind: keyof typeof UNMARKED, found: unknown[]): string {
  const { rule, is } = UNMARKED[kind];
  const rules = 'doors' in entry.rule ? rulesOf(entry, 'doors') : found;
  const wanted = rules.some(is) ? rules.filter((each) => !is(each)) : [...rules, rule];
  return wanted.length ? setRules(text, entry, 'doors', wanted) : setAt(text, [...entry.path, 'doors'], undefined);
}

/** In a `map` that is written in the recipe. `size` is the piece's. */
export function switchCell(text: string, entry: Entry, key: Marked, [x, y]: number[], size: number[]): string {
  const map = valueAt(entry.rule, ['map']);
  if (isChoice(map)) throw new Uneditable('its `map` varies');
  const rows = typeof map === 'string' ? map.trimEnd().split('\n') : (map as string[]);
  if (rows.length !== size[1] || Math.max(...rows.map(({ length }) => length)) !== size[0])
    throw new Uneditable('its `map` has a margin, which the picture leaves out');
  const [on, off] = key === 'solid' ? '#.' : '+#';
  return setGlyphAt(text, [...entry.path, 'map'], [x, y], rows[y][x] === on ? off : on);
}
