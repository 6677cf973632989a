import { warning } from '../../core/diagnostics.ts';
import { entryOf, own } from '../../core/memo.ts';
import { portalArtOf } from '../../space/portal-art.ts';
import { UNTYPED } from '../../model/door-types.ts';
import type { LevelDoor } from '../../model/level.ts';
import type { MeshArt } from '../../model/mesh-art.ts';
import { placeOf } from '../../model/origin.ts';
import { findPiece, homePlanOf, pieceOf, type Plan } from '../../model/plan.ts';
import { refuse } from '../refuse.ts';
import type { Writing } from '../writer.ts';
import { type Model, type ModelNode, partOf } from './model.ts';
import { readModel } from './read.ts';

export const meshOfActor = (plan: Plan, actor: string) => own(plan.actors, actor)?.mesh;

/** The piece that is a door's art. */
export function artOfDoor(plan: Plan, { type = UNTYPED, link }: LevelDoor) {
  const id = own(plan.doors, type)?.[link === undefined ? 'shut' : 'open'];
  return id === undefined ? undefined : findPiece(plan, id);
}

/** All the glTF art that a level shows. Each file is read once. */
export async function loadArt({ plan, level, files, warn }: Writing): Promise<Map<MeshArt, ModelNode>> {
  const help = 'put it back; a baked bundle needs the art that `bake` copied beside it';
  const neighbours = {
    async buffer(file: string, namedBy?: MeshArt) {
      const bytes = await files.read(file);
      if (bytes) return bytes;
      refuse('missing-file', `the mesh \`${file}\` is missing`, placeOf(namedBy), help);
    },
    async image(file: string) {
      const bytes = await files.read(file);
      if (!bytes) warn(warning('missing-art', `the texture \`${file}\` is missing, so it is left out`, { help }));
      return bytes;
    },
  };

  const shown = new Set([
    ...level.pieces.map((placement) => pieceOf(plan, placement).shape.mesh),
    ...level.doors.map((door) => artOfDoor(homePlanOf(plan, level.pieces[door.piece]), door)?.shape.mesh),
    ...[plan.dress?.floor, plan.dress?.wall, plan.dress?.doorway].flat(),
    ...portalArtOf(plan, level).map(({ piece }) => piece.shape.mesh),
    ...[...level.actors, ...(level.scatter ?? [])].map(({ actor }) => meshOfActor(plan, actor)),
    ...(level.deposits ?? []).flatMap(({ resource, tiers }) =>
      tiers.map((tier) => meshOfActor(plan, `${resource}-${tier}`)),
    ),
  ]);
  const models = new Map<string, Promise<Model>>();
  const open = async (art: MeshArt) => readModel(art.file, await neighbours.buffer(art.file, art), neighbours);
  const loaded = new Map<MeshArt, ModelNode>();
  for (const art of shown) if (art) loaded.set(art, partOf(await entryOf(models, art.file, () => open(art)), art));
  return loaded;
}
