import { without } from '../../core/clip.ts';
import { linearOf } from '../../core/colors.ts';
import type { Plan } from '../../model/plan.ts';
import { type CellKind, GLYPHS } from '../../model/shape.ts';
import { type BlockColor, Blocks } from '../greybox/blocks.ts';
import type { Mesh } from '../mesh.ts';
import { depthsOf } from './depths.ts';
import type { CrossSection } from './outlines.ts';
import { Facets, rimOf, FlatMesh, type MeshVertex } from './triangles.ts';

const [ROCK, BACK] = ['#c9ccd2', '#6d727c'].map(linearOf);

/** The outline drawn straight out, in front of a flat wall. */
export function greyboxOf(plan: Plan, { footprint, air }: CrossSection, tint: number[]): Mesh {
  const [back, front] = depthsOf(plan);
  const [sheet, facets] = [new FlatMesh(), new Facets()];
  const [solid, open] = [sheet.cover(without(footprint, air)), sheet.cover(air)];
  const layer = (z: number, color: number[]) =>
    sheet.points.map((point): MeshVertex => ({ at: [...point, z], color: color.map((value, i) => value * tint[i]) }));
  const [face, foot, wall] = [layer(front, ROCK), layer(back, ROCK), layer(back, BACK)];
  for (const [triangles, vertices] of [
    [solid, face],
    [open, wall],
  ] as const)
    for (let i = 0; i < triangles.length; i += 3)
      facets.add(...triangles.slice(i, i + 3).map((index) => vertices[index]));
  for (const [a, b] of rimOf(solid)) facets.add(face[b], face[a], foot[a], foot[b]);
  return facets.mesh('rock', { name: 'greybox rock', color: '#ffffff', roughness: 0.9 }, plan.unit);
}

/** Planks, rungs, spikes and the like, for the cells among the rock that are more than open. */
export function fittingsOf(plan: Plan, { cells }: CrossSection): Mesh[] {
  const [back, front] = plan.view === 'side' ? depthsOf(plan).map((z) => z * 0.9) : [0, 0.2];
  const blocksOf = (kind: BlockColor & CellKind, add: (blocks: Blocks, x: number, y: number) => void) => {
    const blocks = new Blocks(kind);
    cells.forEach((row, y) => [...row].forEach((glyph, x) => glyph === GLYPHS[kind] && add(blocks, x, y)));
    return blocks.mesh();
  };
  const z = plan.view === 'side' ? -0.6 : 0;
  return [
    blocksOf('platform', (blocks, x, y) => {
      for (const from of [0.02, 0.52]) blocks.box([x + from, y, back], [x + from + 0.46, y + 0.22, front]);
    }),
    blocksOf('ladder', (blocks, x, y) => {
      for (const rail of [0.1, 0.8]) blocks.box([x + rail, y, z], [x + rail + 0.1, y + 1, z + 0.1]);
      for (const rung of [0.2, 0.7]) blocks.box([x + 0.2, y + rung, z], [x + 0.8, y + rung + 0.08, z + 0.08]);
    }),
    blocksOf('breakable', (blocks, x, y) => blocks.box([x + 0.02, y + 0.02, back], [x + 0.98, y + 0.98, front])),
    ...(['water', 'harmful'] as const).map((kind) =>
      blocksOf(kind, (blocks, x, y) => blocks.box([x, y, back], [x + 1, y + 1, plan.view === 'side' ? z : 0.1])),
    ),
    blocksOf('hazard', (blocks, x, y) => {
      for (let depth = back, row = 0; depth < front; depth += 0.7, row++) {
        const middle = x + (row % 2 ? 0.3 : 0.7);
        const corner = (n: number) =>
          n & 2 ? [middle + (n & 1 ? 0.3 : -0.3), y + 1.1, depth + (n & 4 ? 0.6 : 0)] : [middle, y, depth + 0.3];
        blocks.block(Array.from({ length: 8 }, (_, n) => corner(n) as MeshVertex['at']));
      }
    }),
  ].filter(({ indices }) => indices.length);
}
