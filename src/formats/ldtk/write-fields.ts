import type { Point } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import type { Property } from '../../model/art.ts';
import { plainValue } from '../../model/tilesets.ts';
import type { Json } from '../json.ts';
import { ENUM_DEFAULTS, FIELD_DEFAULTS } from './defaults.ts';
import { docOf, identifierOf, identifiers } from './names.ts';
import { ldtkColor, type Project, type ProjectLevel } from './project.ts';
import type { EntityPicture } from './write-pictures.ts';

/** For each kind of property: LDtk's name for its type, and the editor's. `json` holds whatever fits no other. */
const TYPES = {
  int: ['Int', 'F_Int'],
  float: ['Float', 'F_Float'],
  bool: ['Bool', 'F_Bool'],
  string: ['String', 'F_String'],
  color: ['Color', 'F_Color'],
  file: ['FilePath', 'F_Path'],
  point: ['Point', 'F_Point'],
  object: ['EntityRef', 'F_EntityRef'],
  json: ['String', 'F_Text'],
};
type Kind = keyof typeof TYPES;

const isSet = ({ type, value }: Property) =>
  type !== 'none' && !(type === 'object' && !value) && !(type === 'color' && !value);
const itemsOf = (property: Property) => (property.type === 'list' ? (property.value as Property[]) : [property]);

/** The one kind that holds all values of a field. */
function kindOf(all: Property[]): { kind: Kind; isArray: boolean; choices?: Property[] } {
  const set = all.filter(isSet);
  const lists = set.filter(({ type }) => type === 'list').length;
  const items = set.flatMap(itemsOf).filter(isSet);
  const types = new Set(items.map(({ type }) => type));
  if (types.has('float')) types.delete('int');
  const [type = 'string'] = types;
  if (types.size > 1 || !(type in TYPES) || (lists && lists < set.length)) return { kind: 'json', isArray: false };
  const isChoice = ({ custom, value }: Property) =>
    custom && custom === items[0].custom && value === identifierOf(String(value));
  return { kind: type as Kind, isArray: lists > 0, choices: items.length && items.every(isChoice) ? items : undefined };
}

function enumOf(choices: Property[], { enums, uids }: Project): Json {
  const identifier = identifierOf(choices[0].custom!);
  const definition = entryOf(enums, identifier, () => ({
    identifier,
    uid: uids.of('enum', identifier),
    values: [],
    ...ENUM_DEFAULTS,
  }));
  const ids = [...(definition.values as Json[]).map(({ id }) => id), ...choices.map(({ value }) => value)] as string[];
  const values = [...new Set(ids)].sort(byText).map((id) => ({ id, color: 0x808080, tileRect: null }));
  return Object.assign(definition, { values });
}

const textOf = (property: Property, kind: Kind) =>
  kind === 'json' ? JSON.stringify(plainValue(property)) : String(property.value);

/** Only the editor's long text takes several lines, and only its short text keeps a backslash through loading. */
function editorTypeOf(kind: Kind, all: Property[]): string {
  if (kind !== 'string' && kind !== 'json') return TYPES[kind][1];
  const texts = (kind === 'json' ? all : all.flatMap(itemsOf)).map((property) => textOf(property, kind));
  const isLong = kind === 'json' || texts.some((text) => text.includes('\n'));
  return isLong && !texts.some((text) => text.includes('\\')) ? 'F_Text' : 'F_String';
}

/** LDtk never leaves these kinds null, and importers count on that. */
const UNSET: Partial<Record<Kind, unknown>> = { bool: false, color: '#000000' };

const kept = (id: string, value: unknown) => ({ id, params: [value] });

/** A value as games read it, and as the editor keeps it. */
function valueOf(property: Property | undefined, kind: Kind, level: ProjectLevel): [unknown, Json | null] {
  if (!property || !isSet(property)) return [UNSET[kind] ?? null, null];
  const { value } = property;
  if (kind === 'int' || kind === 'float' || kind === 'bool') return [value, kept(`V_${TYPES[kind][0]}`, value)];
  if (kind === 'color') {
    const color = ldtkColor(String(value));
    return [color, kept('V_Int', parseInt(color.slice(1), 16))];
  }
  if (kind === 'point') {
    // The editor drops a point that is in no cell, such as one on the level's far edge.
    const counts = [level.columnsAt(level.grid), level.rowsAt(level.grid)];
    const [cx, cy] = (value as Point).map((pixels, axis) =>
      clamp(Math.floor(pixels / level.grid), 0, counts[axis] - 1),
    );
    return [{ cx, cy }, kept('V_String', `${cx},${cy}`)];
  }
  if (kind === 'object') {
    const reference = level.references.get(value as number);
    return reference ? [reference, kept('V_String', reference.entityIid)] : [null, null];
  }
  const text = textOf(property, kind);
  return [text, kept('V_String', text)];
}

/** An entity or a level. */
interface Holder {
  level: ProjectLevel;
  properties: Property[];
  picture?: EntityPicture;
}

interface Field {
  name: string;
  /** What its definition has beside its names. */
  keys: Json;
  valuesIn(holder: Holder): Json;
}

function propertyField(project: Project, name: string, all: Property[]): Field {
  const { kind, isArray, choices } = kindOf(all);
  const named = choices && enumOf(choices, project);
  const single = named ? `LocalEnum.${named.identifier}` : TYPES[kind][0];
  const type = named ? `F_Enum(${named.uid})` : editorTypeOf(kind, all);
  const valuesIn = ({ level, properties }: Holder) => {
    const property = properties.find((each) => each.name === name);
    const items = isArray ? (property && isSet(property) ? itemsOf(property) : []) : [property];
    // Godot's importer fails on a gap in a list of points or references.
    const values = items
      .map((item) => valueOf(item, kind, level))
      .filter(([value]) => !isArray || value !== null || (kind !== 'point' && kind !== 'object'));
    const __value = isArray ? values.map(([value]) => value) : values[0][0];
    return { __value, __tile: null, realEditorValues: values.map(([, editors]) => editors) };
  };
  return {
    name,
    keys: { __type: isArray ? `Array<${single}>` : single, type, isArray, canBeNull: !(kind in UNSET) },
    valuesIn,
  };
}

/** A field of tiles takes them from one tileset. */
function pictureField({ field: name, rectangle: { tilesetUid } }: EntityPicture): Field {
  const valuesIn = ({ picture }: Holder) => {
    const tile = picture?.rectangle.tilesetUid === tilesetUid ? picture.rectangle : null;
    const realEditorValues = tile ? [kept('V_String', String([tile.x, tile.y, tile.w, tile.h]))] : [];
    return { __value: tile, __tile: tile, realEditorValues };
  };
  const keys = {
    __type: 'Tile',
    type: 'F_Tile',
    isArray: false,
    canBeNull: true,
    editorDisplayMode: 'EntityTile',
    tilesetUid,
  };
  return { name, keys, valuesIn };
}

/** The fields that things of one kind share, and the values of each of those things. `owner` names the kind. */
export function fieldsOf(project: Project, owner: string, holders: Holder[]) {
  const byName = new Map<string, Property[]>();
  for (const property of holders.flatMap(({ properties }) => properties))
    entryOf(byName, property.name, () => []).push(property);
  const pictures = new Map(
    holders.flatMap(({ picture }) => (picture ? [[picture.rectangle.tilesetUid, picture]] : [])),
  );
  const identify = identifiers([...byName.keys()]);
  const fields = [
    ...[...byName].map(([name, all]) => ({ ...propertyField(project, name, all), identifier: identify(name) })),
    ...[...pictures].map(([uid, picture]) => ({ ...pictureField(picture), identifier: identify(picture.field, uid) })),
  ].map((field) => ({ ...field, uid: project.uids.of('field', owner, field.identifier) }));
  return {
    definitions: fields.map(({ name, identifier, uid, keys }) => ({
      identifier,
      uid,
      doc: docOf(name, identifier),
      ...FIELD_DEFAULTS,
      ...keys,
    })),
    instancesOf: (index: number) =>
      fields.map(({ identifier, uid, keys, valuesIn }) => ({
        __identifier: identifier,
        __type: keys.__type,
        defUid: uid,
        ...valuesIn(holders[index]),
      })),
  };
}
