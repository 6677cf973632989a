// What a node means, from its name or its extras:
//
//   door_north type=blast width=2.001
//   kind words properties        ^ Blender's suffix for a copy
import type { ModelNode } from './model.ts';

export const MARKER_KINDS = ['piece', 'door', 'socket', 'bounds', 'prop', 'light'] as const;
export type MarkerKind = (typeof MARKER_KINDS)[number];

export interface Marker {
  kind: MarkerKind;
  words: string[];
  /** From the name, and over those the node's extras. */
  properties: Record<string, unknown>;
}

/** A child of a door or a light with one of these names is drawn only in that state. */
export type MarkerState = 'open' | 'shut' | 'locked' | 'on' | 'off';

const NAME = new RegExp(`^(${MARKER_KINDS.join('|')})(?:[\\s_:-]+(.*))?$`, 'is');

/** `width=2.125` keeps its digits: nobody makes a hundred copies of a marker that ends in a number. */
export const withoutSuffix = (name: string) => name.replace(/\.0\d\d$|(?<!\d)\.\d{3}$/, '');

export const stateOf = ({ name }: ModelNode) =>
  /^(open|shut|locked|on|off)(?:$|[\s_:-])/.exec(withoutSuffix(name).toLowerCase())?.[1] as MarkerState | undefined;

const holdsArt = (node: ModelNode): boolean => node.mesh !== undefined || node.children.some(holdsArt);

/** Asset packs name the mesh of a door `door` and that of a lamp `light`, so a name marks only an empty. */
function nameCanMark(kind: MarkerKind, node: ModelNode): boolean {
  if (kind === 'bounds') return true;
  return !node.mesh && (kind === 'piece' || node.children.some(stateOf) || !holdsArt(node));
}

/** `chosen` is the kind of a node that a recipe picks. */
export function markerOf(node: ModelNode, chosen?: MarkerKind): Marker | undefined {
  const name = withoutSuffix(node.name);
  const match = NAME.exec(name);
  const named = match?.[1].toLowerCase() as MarkerKind | undefined;
  const { marker: stated, ...extras } = { ...node.light?.extras, ...node.extras };
  // A sun lights the whole of the designer's scene, and a level wants no copy of it in each piece.
  const isLamp = node.light !== undefined && node.light.type !== 'directional';
  const told = chosen ?? (isLamp ? 'light' : MARKER_KINDS.find((each) => each === stated));
  const kind = told ?? (named && nameCanMark(named, node) ? named : undefined);
  if (!kind) return undefined;
  const tokens = (kind === named ? (match![2] ?? '') : name).split(/\s+/).filter(Boolean);
  const pairs = tokens.filter((token) => token.includes('=')).map((token) => token.split(/=(.*)/, 2));
  const words = kind === 'piece' && kind !== named ? [node.name] : tokens.filter((token) => !token.includes('='));
  return { kind, words, properties: { ...Object.fromEntries(pairs), ...extras } };
}

/** Its mesh only stands in for something while modelling. */
export const isStandIn = (marker?: Marker) =>
  marker?.kind === 'bounds' || marker?.kind === 'socket' || marker?.kind === 'prop';
