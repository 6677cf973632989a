import { defined, type Drawing, unlessEmpty } from '../../formats/drawing.ts';
import { EDGE_SIDES } from '../../layouts/tiles/rules.ts';
import type { Edges } from '../../layouts/tiles/schema.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Piece } from '../../model/piece.ts';
import { namesIn } from './objects.ts';
import { propertyIn } from './select.ts';
import type { Tracing } from './tracing.ts';

type Fields = Partial<Pick<Piece, 'id' | 'tags' | 'weight' | 'min' | 'max' | 'turn' | 'mirror' | 'edges'>>;

export function edgesOf(drawing: Drawing): Edges | undefined {
  const textOf = (name: string) => {
    const property = propertyIn(drawing, name);
    return property?.type === 'bool' ? undefined : unlessEmpty(namesIn(property));
  };
  const edges = defined({
    all: textOf('edges')?.[0],
    ...Object.fromEntries(EDGE_SIDES.map((side) => [side, textOf(side)])),
  });
  return Object.keys(edges).length ? edges : undefined;
}

/** The keys of a piece that its own properties give. */
export function readFields(tracing: Tracing): Fields {
  const { drawing, baking } = tracing;
  const read = <Value>(
    key: Exclude<keyof Fields, 'edges'>,
    expected: string,
    parse: (text: string) => Value | undefined,
  ) => {
    const property = tracing.field(key, [drawing]);
    if (!property || property.value === null || property.value === '') return undefined;
    const value = Array.isArray(property.value) ? undefined : parse(String(property.value));
    if (value === undefined) {
      const message = `the property \`${property.name}\` of \`${drawing.name}\` gives its \`${key}\`, and is not ${expected}`;
      baking.reject('bad-field', message, tracing.placeOf(), `set it to ${expected} in the editor`);
    }
    return value;
  };
  const upTo = (most: number, isRight: (value: number) => boolean) => (text: string) =>
    isRight(Number(text)) && Number(text) >= 0 && Number(text) <= most ? Number(text) : undefined;
  const count = (key: 'min' | 'max') => read(key, 'a whole number from 0', upTo(LIMITS.levelPieces, Number.isInteger));
  const flag = (key: 'turn' | 'mirror') =>
    read(key, 'true or false', (text) => (/^(true|false)$/.test(text) ? text === 'true' : undefined));
  return defined({
    id: read('id', 'a name', (text) => text),
    tags: unlessEmpty(namesIn(tracing.field('tags', [drawing]))),
    weight: read('weight', 'a number from 0', upTo(1e9, Number.isFinite)),
    min: count('min'),
    max: count('max'),
    turn: flag('turn'),
    mirror: flag('mirror'),
    edges: edgesOf(drawing),
  });
}
