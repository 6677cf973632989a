import {
  type Bounds,
  boundsOf,
  type Bundle,
  type Level,
  type Piece,
  pieceOf,
  type Placement,
  type Plan,
} from 'levelwright';
import type { Art } from '../work/tasks.ts';

/** A level, with all that it takes to draw and explain it. */
export interface Scene {
  bundle: Bundle;
  plan: Plan;
  level: Level;
  art?: Art;
}

export function memo<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => (known.has(key) ? known : known.set(key, make(key))).get(key)!;
}

export const pieceIn = ({ plan, level }: Scene, index: number): Piece => pieceOf(plan, level.pieces[index].piece);

export const boundsIn = memo(({ bundle, level }: Scene): Bounds[] =>
  level.pieces.map((_, index) => boundsOf(bundle, level, index)),
);

export const middleOf = ({ min, max }: Bounds) => [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, min[2]];

/** Whether the level is made of boxes on no land, so that it has no cells to walk on. */
export const isModular = (scene: Scene) =>
  !scene.level.terrain && scene.level.pieces.some((_, index) => !pieceIn(scene, index).shape.cells);

/** What a piece is coloured by: its section or site; in a graph or among tiles, its first tag. */
export function groupOf(plan: Plan, { piece, area, role }: Placement): string {
  const isByTag = plan.layout.kind === 'tiles' || role === 'room';
  return isByTag ? (pieceOf(plan, piece).tags[0] ?? piece) : (area ?? role);
}

const AREAS = [
  '#7d9fc9',
  '#c9a56f',
  '#7fb891',
  '#b98bb5',
  '#cf8c7c',
  '#72b5bb',
  '#b3b56f',
  '#948fd0',
  '#c78aa0',
  '#8fa3a0',
];
const MARKS = ['#ff6b57', '#ffd23f', '#3ddc97', '#4cc9f0', '#f472d0', '#b8f35a', '#ff9f43', '#a78bfa'];

/** Numbers names as they are first met, for as long as a plan lasts, so that colours hold from seed to seed. */
const numbers = memo((plan: Plan) => {
  const { layout } = plan;
  const areas = layout.kind === 'route' ? layout.sections : layout.kind === 'terrain' ? layout.sites : [];
  return new Map([
    ['area', areas.map(({ id }) => id)],
    ['actor', Object.keys(plan.actors)],
  ]);
});

export function numberOf(plan: Plan, kind: string, name: string): number {
  const names = numbers(plan).get(kind) ?? numbers(plan).set(kind, []).get(kind)!;
  const found = names.indexOf(name);
  return found < 0 ? names.push(name) - 1 : found;
}

export const areaColor = (plan: Plan, name: string) => AREAS[numberOf(plan, 'area', name) % AREAS.length];
export const markColor = (plan: Plan, kind: string, name: string) =>
  MARKS[(numberOf(plan, kind, name) + Number(kind !== 'actor')) % MARKS.length];

export function colorOf({ plan, level }: Scene, placement: Placement): string {
  return areaColor(plan, groupOf(plan, level.pieces[placement.parent ?? -1] ?? placement));
}

export const INKS = {
  dark: { page: '#101218', wall: '#343949', text: '#e8eaf2', edge: '#101218', chosen: '#ffffff' },
  light: { page: '#e9ebf1', wall: '#4a5064', text: '#1c1f29', edge: '#2a2e3b', chosen: '#1f5be0' },
};
export type Ink = (typeof INKS)['dark'];

export const SIGNAL = { start: '#5ee08a', goal: '#ff5d73', fault: '#ff4057', pin: '#ffc247', plain: '#ffffff' };
