import { z } from 'zod';
import { actorMesh, kitMesh } from '../../schema/gltf.ts';
import {
  color,
  data,
  labels,
  number,
  object,
  range,
  refers,
  type RuleOf,
  selection,
  share,
  span,
  tags,
  vec,
} from '../../schema/values.ts';
import { orByDepth } from '../depth/schema.ts';

const place = {
  at: vec.optional().describe('A point of the piece.'),
  tags: tags.min(1).optional().describe('Every socket that has all of these.'),
  area: labels.optional().describe('Only in these sections, rooms or sites.'),
  chance: orByDepth(share).default(1).describe('Rolled for each place in each placed piece.'),
  data,
};

const prop = {
  actor: z.array(refers('actor')).min(1).describe('One is picked for each place.'),
  count: range(0, 10_000).optional().describe('How many places in each piece, among those that fit.'),
  turn: span(-360, 360).optional().describe("Degrees, on top of the piece's and the socket's."),
  scale: span(0.001, 1000).optional(),
  ...place,
};

const light = {
  type: z.enum(['point', 'spot', 'directional']).default('point'),
  color: z.array(color).min(1).default(['#ffffff']).describe('One is picked for each light.'),
  intensity: span(0, 1e9).prefault(20).describe('Candela; for a directional light, lux.'),
  range: number(0.001).optional().describe('How far it reaches, in cells.'),
  direction: vec.optional().describe('Where a spot or directional light shines. Down by default.'),
  angle: number(1, 90).optional().describe("Degrees from a spot's axis to the edge of its cone. 45 by default."),
  ...place,
};

export const decorPieceKeys = {
  props: z.array(object(prop)).optional().describe('Actors that each placed copy rolls.'),
  lights: z.array(object(light)).optional().describe('Lights that each placed copy rolls.'),
  greybox: z
    .boolean()
    .optional()
    .describe('Whether a glb draws its cells or boxes. By default, unless it or a part has a mesh.'),
};

const meshes = z.array(kitMesh).min(1);

const dress = object({
  floor: meshes.describe('glTF files of floor tiles. One is picked for each place.'),
  wall: meshes.describe('Straight walls.'),
  doorway: meshes.optional().describe('Walls with a way through, for doors in use.'),
});

export const decorRecipeKeys = {
  dress: dress.optional().describe('A 3D kit that draws rooms of cells in a glb.'),
  props: z
    .array(object({ ...prop, ...selection }))
    .optional()
    .describe('Actors that each placed piece rolls.'),
  lights: z
    .array(object({ ...light, ...selection }))
    .optional()
    .describe('Lights that each placed piece rolls.'),
};

export const decorActorKeys = { mesh: actorMesh.optional().describe('A glTF file that draws it in a glb.') };

export type DecorRule = RuleOf<typeof place & typeof selection>;
export type PropRule = DecorRule & RuleOf<typeof prop>;
export type LightRule = DecorRule & RuleOf<typeof light>;
