import {
  type Bounds,
  boundsOf,
  type Bundle,
  isInPlay,
  type Level,
  type Piece,
  pieceOf,
  type Placement,
  type Plan,
  planFor,
  regionOf,
  REVISION,
} from 'levelwright';
import { diagram } from 'levelwright/formats';
import { counted, memo } from '../small.ts';
import type { Art } from '../work/tasks.ts';

/** A level, with all that it takes to draw and explain it. */
export interface Scene extends diagram.Sketch {
  bundle: Bundle;
  art?: Art;
}

/** It lasts as long as a plan, so that colours hold from seed to seed. */
export const paletteOf = memo((plan: Plan) => {
  const palette = new diagram.Palette();
  Object.keys(plan.actors).forEach(palette.actor);
  return palette;
});

export function sceneOf(bundle: Bundle, level: Level, art?: Art, plan = planFor(bundle, level)): Scene {
  return { bundle, plan, level, art, palette: paletteOf(plan) };
}

/** Pieces that belong to no level, as one that can be measured and drawn. `like` says which seed settles the rules. */
export function looseLevel({ bundle, options, view, unit }: Plan, like: Partial<Level>, pieces: Placement[]): Level {
  const { seed = '', seeds, spare, biome } = like;
  const heading = {
    format: 1 as const,
    revision: REVISION,
    bundle: bundle.hash,
    fingerprint: '',
    seed,
    seeds,
    spare,
    options,
  };
  return { ...heading, view, unit, biome, size: [0, 0, 0], pieces, links: [], doors: [], path: [], actors: [] };
}

export const placedIn = ({ pieces }: Level) => pieces.filter(({ role }) => role !== 'part');

/** Counted as a sweep counts them: without parts and decoration. */
export const contentsOf = (level: Level) =>
  `${counted(placedIn(level).length, 'piece')} · ${counted(level.actors.filter(isInPlay).length, 'actor')}`;

export const pieceIn = ({ plan, level }: Scene, index: number): Piece => pieceOf(plan, level.pieces[index]);

export const boundsIn = memo(({ bundle, level }: Scene): Bounds[] =>
  level.pieces.map((_, index) => boundsOf(bundle, level, index)),
);

export const middleOf = ({ min, max }: Bounds) => [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, min[2]];

/** Whether the level is made of boxes on no land, so that it has no cells to walk on. */
export const isModular = (scene: Scene) =>
  !scene.level.terrain && scene.level.pieces.some((_, index) => !pieceIn(scene, index).shape.cells);

/** The ids of a layout's sections, sites or rooms. */
export const areasOf = (plan: Plan) =>
  (regionOf(plan).areas ?? []).flatMap(({ kind, key }) => (['section', 'site', 'room'].includes(kind) ? key : []));

export const colorOf = ({ plan, level, palette }: Scene, placement: Placement) =>
  palette.area(diagram.groupOf(plan, level.pieces[placement.parent ?? -1] ?? placement), level).color;

export const INKS = {
  dark: { page: '#101218', wall: diagram.INK.wall, edge: '#101218', chosen: '#ffffff' },
  light: { page: '#e9ebf1', wall: '#4a5064', edge: '#2a2e3b', chosen: '#1f5be0' },
};
export type Ink = (typeof INKS)['dark'];

export const SIGNAL = { ...diagram.INK, fault: '#ff4057', pin: '#ffc247', leap: '#ffd23f', plain: '#ffffff' };
