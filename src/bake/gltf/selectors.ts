import type { Place } from '../../core/diagnostics.ts';
import { type Marker, markerOf } from '../../formats/gltf/markers.ts';
import { findNodes, type Model, type ModelNode } from '../../formats/gltf/model.ts';
import { refuse } from '../../formats/refuse.ts';
import { type Located, placeOf } from '../../model/origin.ts';
import { type DoorSelector, isSelector, type SocketSelector } from '../../schema/drawn.ts';
import type { ShapeKeys } from '../../schema/piece.ts';
import type { Baking } from '../reader.ts';
import { namesNode } from './parts.ts';

type Rule = DoorSelector & SocketSelector & Located;

const SELECTOR_KEYS = ['name', 'property', 'type', 'optional', 'tags', '$at'];

/** The selectors, and lists of `hide`, that have picked a node in some file. */
const picking = new WeakSet<object>();

const rulesOf = (keys: ShapeKeys, key: 'doors' | 'sockets') => [...(keys[key] ?? [])].filter(isSelector);

function selects({ name, property }: Rule, node: ModelNode): boolean {
  const extras = node.extras ?? {};
  if (name !== undefined && !namesNode(name, node.name)) return false;
  if (typeof property !== 'object')
    return property === undefined || (Object.hasOwn(extras, property) && extras[property] !== false);
  return Object.entries(property).every(
    ([key, value]) => Object.hasOwn(extras, key) && String(extras[key]) === String(value),
  );
}

/** Makes doors and sockets of the nodes that the recipe picks by name or by extras. */
export function selectorOf(keys: ShapeKeys): (node: ModelNode) => Marker[] {
  const rules = { door: rulesOf(keys, 'doors'), socket: rulesOf(keys, 'sockets') };
  return (node) =>
    (['door', 'socket'] as const).flatMap((kind) => {
      const rule = node.name || node.extras ? rules[kind].find((each) => selects(each, node)) : undefined;
      if (!rule) return [];
      const { name, property, $at, ...given } = rule;
      const own = markerOf(node, kind)!;
      return [{ ...own, properties: { ...own.properties, ...given } }];
    });
}

/** Refuses keys that a mesh gives no meaning to, and warns of a selector that picks nothing. */
export function checkModelKeys({ file, scenes }: Model, keys: ShapeKeys, baking: Baking): void {
  const refuseIdle = (holder: Located, key: string, help: string) =>
    refuse('bad-shape', `\`${key}\` means nothing for the glTF file \`${file}\``, placeOf(holder, key), help);
  const expectPick = (rule: object, place: Place, picks: (node: ModelNode) => boolean) => {
    if (scenes.some((scene) => findNodes(scene, picks).length)) picking.add(rule);
    baking.afterwards(() => {
      const help = 'in a name, * stands for any text; Blender exports custom properties only when asked to';
      const message = 'this picks no node of any glTF file that it is used on';
      if (!picking.has(rule)) baking.warn('no-match', message, place, help);
    });
  };
  if (keys.rock && !keys.size && !keys.outline) refuseIdle(keys, 'rock', 'give the piece a `size` too');
  if (keys.legend && !keys.map) refuseIdle(keys, 'legend', 'give the piece a `map` too');
  if (keys.doors?.includes('openings') && !keys.map) {
    const help = 'mark its doors with empties, list them with `at`, or give it a `map`';
    refuse('bad-door', `\`openings\` needs cells, and \`${file}\` is a mesh`, placeOf(keys, 'doors'), help);
  }
  for (const rule of [...rulesOf(keys, 'doors'), ...rulesOf(keys, 'sockets')]) {
    const other = Object.keys(rule).find((key) => !SELECTOR_KEYS.includes(key));
    if (other) refuseIdle(rule, other, 'pick nodes by `name` or `property`');
    expectPick(rule, placeOf(rule), (node) => selects(rule, node));
  }
  const { hide } = keys;
  if (hide) expectPick(hide, placeOf(keys, 'hide'), ({ name }) => hide.some((pattern) => namesNode(pattern, name)));
}
