import type { Place } from '../../core/diagnostics.ts';
import { memo } from '../../core/memo.ts';
import { grouped } from '../../core/words.ts';
import type { Described, Property } from '../../model/art.ts';
import { propertiesOf, propertyOf } from '../../model/tilesets.ts';
import { defined, unlessEmpty } from '../drawing.ts';
import { shaped } from '../json.ts';
import { pathFrom } from '../paths.ts';
import { refuse } from '../refuse.ts';
import type { TiledClasses } from './read-classes.ts';
import { property, type TiledClass, type TiledDescribed } from './schema.ts';

/** The file that something is written in, and the classes of its project. */
export interface TiledSource {
  file: string;
  classes?: TiledClasses;
}

/** Classes may hold each other in a ring, or each the next twice over. */
const MOST_MEMBERS = 10_000;

/** Members as JSON saves them, with the types that their class gives them. */
function typedMembers(values: object, declared: TiledClass['members']): unknown[] {
  return Object.entries(values).map(([name, value]) => {
    const member = declared.find((each) => each.name === name);
    return member ? { ...member, value } : { name, value, type: 'untyped' };
  });
}

function readProperty(written: unknown, place: Place, classes?: TiledClasses): Property {
  const { name, type, value, members, ...spelt } = shaped(property, written, 'Tiled file', place.file!);
  const custom = spelt.propertytype ?? spelt.propertyType;
  const typed = (type: Property['type'], value: Property['value']) => defined({ name, type, value, custom });
  const readAll = (all: unknown[]) => all.map((each) => readProperty(each, place, classes));
  switch (type) {
    case 'untyped':
      return propertyOf(name, value);
    case 'class':
      return typed(
        type,
        readAll(
          members ??
            typedMembers(value && typeof value === 'object' ? value : {}, classes?.byName.get(custom!)?.members ?? []),
        ),
      );
    case 'list':
      return typed(type, Array.isArray(value) ? readAll(value) : []);
    case 'bool':
      return typed(type, value === true || value === 'true' || value === '1');
    case 'int':
    case 'float':
    case 'object':
      if (Number.isFinite(Number(value ?? 0))) return typed(type, Number(value ?? 0) + 0);
      return refuse('bad-property', `the property \`${name}\` is no number`, place, 'give it a number in Tiled');
    case 'file':
      return typed(type, value ? pathFrom(place.file!, String(value)) : '');
    default:
      return typed(type === 'color' ? type : 'string', String(value ?? ''));
  }
}

/** Tiled 1.9 wrote `class` on objects and tiles, where every other version writes `type`. Pass `type` only for those. */
export function describedBy(
  { class: className, type, properties, line }: TiledDescribed,
  { file, classes }: TiledSource,
): Described {
  const all = Array.isArray(properties)
    ? properties.map((each) => readProperty(each, { file, line }, classes))
    : propertiesOf(properties ?? {});
  return defined({ class: className || type || undefined, properties: unlessEmpty(all) });
}

const membersOf = memo((classes: TiledClasses) =>
  memo(({ members }: TiledClass) => members.map((each) => readProperty(each, { file: classes.file }, classes))),
);

/** Adds the members that were left at their defaults. `use` is what it is, in the words of a class's `useAs`. */
export function withDefaults<Thing extends Described>(thing: Thing, use: string, classes?: TiledClasses): Thing {
  if (!classes) return thing;
  let left = MOST_MEMBERS;
  const defaultsOf = (name: string | undefined, use: string, depth: number) => {
    const type = classes.byName.get(name!);
    if (!type?.useAs.includes(use)) return [];
    if ((left -= type.members.length) >= 0 && depth <= 64) return membersOf(classes)(type);
    const message = `the class \`${name}\` lies within itself, or has over ${grouped(MOST_MEMBERS)} members in all`;
    refuse('too-large', message, { file: classes.file }, 'nest fewer classes in it');
  };
  /** Each list of members goes over those before it, and so do the members of its members. */
  const merged = (layers: Property[][], depth: number): Property[] =>
    (mergeProperties([], layers.flat()) ?? []).map((last) => {
      if (last.type === 'list')
        return { ...last, value: (last.value as Property[]).flatMap((item) => merged([[item]], depth + 1)) };
      if (last.type !== 'class') return last;
      const alike = layers.flat().filter(({ name, type }) => name === last.name && type === 'class');
      const inner = [defaultsOf(last.custom, 'property', depth), ...alike.map(({ value }) => value as Property[])];
      return { ...last, value: merged(inner, depth + 1) };
    });
  const properties = merged([defaultsOf(thing.class, use, 0), thing.properties ?? []], 1);
  return properties.length ? { ...thing, properties } : thing;
}

/** The properties of `base`, with those of `over` in place of any of the same name. */
export const mergeProperties = (base: Property[] = [], over: Property[] = []) =>
  unlessEmpty([...new Map([...base, ...over].map((each) => [each.name, each])).values()]);
