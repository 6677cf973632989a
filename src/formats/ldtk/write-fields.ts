import type { Point } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import type { Property } from '../../model/art.ts';
import { plainValue } from '../../model/tilesets.ts';
import { rgbaOf } from '../color.ts';
import type { Json } from '../json.ts';
import { identifierOf, identifiers, type Project } from './project.ts';

const FIELD_DEFAULTS = {
  editorDisplayMode: 'Hidden',
  editorDisplayScale: 1,
  editorDisplayPos: 'Above',
  editorLinkStyle: 'StraightArrow',
  editorAlwaysShow: false,
  editorShowInWorld: false,
  editorCutLongValues: true,
  useForSmartColor: false,
  exportToToc: false,
  searchable: false,
  symmetricalRef: false,
  autoChainRef: false,
  allowOutOfLevelRef: true,
  allowedRefs: 'Any',
  allowedRefTags: [],
  defaultOverride: null,
};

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
  json: ['Multilines', 'F_Text'],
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

function enumOf(choices: Property[], { defs, uid }: Project): Json {
  const identifier = identifierOf(choices[0].custom!);
  let definition = defs.enums.find((each) => each.identifier === identifier);
  if (!definition) defs.enums.push((definition = { identifier, uid: uid(), values: [], tags: [] }));
  const ids = new Set([...(definition.values as Json[]).map(({ id }) => id), ...choices.map(({ value }) => value)]);
  return Object.assign(definition, { values: [...ids].map((id) => ({ id, color: 0x808080, tileRect: null })) });
}

/** A value as games read it, and as the editor keeps it. */
function valueOf(property: Property | undefined, kind: Kind, { grid, references }: Project): [unknown, Json | null] {
  const kept = (id: string, value: unknown) => ({ id, params: [value] });
  if (!property || !isSet(property)) return [null, null];
  const { value } = property;
  if (kind === 'int' || kind === 'float' || kind === 'bool') return [value, kept(`V_${TYPES[kind][0]}`, value)];
  if (kind === 'color') {
    const rgb = rgbaOf(String(value))
      .slice(0, 3)
      .reduce((high, low) => high * 256 + low);
    return [`#${rgb.toString(16).padStart(6, '0').toUpperCase()}`, kept('V_Int', rgb)];
  }
  if (kind === 'point') {
    const [cx, cy] = (value as Point).map((pixels) => Math.floor(pixels / grid));
    return [{ cx, cy }, kept('V_String', `${cx},${cy}`)];
  }
  if (kind === 'object') {
    const reference = references.get(value as number);
    return reference ? [reference, kept('V_String', reference.entityIid)] : [null, null];
  }
  const text = kind === 'json' ? JSON.stringify(plainValue(property)) : String(value);
  return [text, kept('V_String', text.replace(/\\/g, '\\\\').replace(/\n/g, '\\n'))];
}

/** The fields that things of one kind share, and the values of each of those things. */
export function fieldsOf(holders: Property[][], project: Project): { definitions: Json[]; instances: Json[][] } {
  const byName = new Map<string, Property[]>();
  for (const property of holders.flat()) entryOf(byName, property.name, () => []).push(property);
  const unique = identifiers();
  const fields = [...byName].map(([name, all]) => {
    const { kind, isArray, choices } = kindOf(all);
    const named = choices && enumOf(choices, project);
    const [single, type] = named ? [`LocalEnum.${named.identifier}`, `F_Enum(${named.uid})`] : TYPES[kind];
    const __type = isArray ? `Array<${single}>` : single;
    return {
      name,
      kind,
      definition: {
        identifier: unique(name),
        __type,
        uid: project.uid(),
        type,
        isArray,
        canBeNull: true,
        ...FIELD_DEFAULTS,
      },
    };
  });
  const instances = holders.map((properties) =>
    fields.map(({ name, kind, definition: { identifier, __type, uid, isArray } }) => {
      const property = properties.find((each) => each.name === name);
      const values = (isArray ? (property && isSet(property) ? itemsOf(property) : []) : [property]).map((item) =>
        valueOf(item, kind, project),
      );
      const __value = isArray ? values.map(([value]) => value) : values[0][0];
      return {
        __identifier: identifier,
        __type,
        __value,
        __tile: null,
        defUid: uid,
        realEditorValues: values.map(([, kept]) => kept),
      };
    }),
  );
  return { definitions: fields.map(({ definition }) => definition), instances };
}
