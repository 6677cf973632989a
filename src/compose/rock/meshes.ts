import { linearOf } from '../../core/colors.ts';
import { entryOf } from '../../core/memo.ts';
import { streamOf } from '../../core/random.ts';
import { biomeOf } from '../../features/biomes/rules.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf, type Plan, seedOf } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { moodOf } from '../../space/moods.ts';
import type { Mesh, MeshInstance } from '../mesh.ts';
import { fittingsOf, greyboxOf } from './greybox.ts';
import { type CrossSection, crossSectionsOf } from './outlines.ts';
import { plantMeshes } from './plants.ts';
import { sculpt } from './sculpt.ts';

const UNTURNED = { turn: 0, mirror: false };

/** Rock in the look of the level's biome, or else as a greybox. Then its foliage. */
export function rockMeshes(plan: Plan, level: Level): MeshInstance[] {
  const look = regionOf(plan).land ? undefined : biomeOf(plan, level.biome)?.rock;
  const hasRock = look || plan.pieces.some(({ shape }) => shape.rock);
  const tints = level.pieces.map((placement) => linearOf(moodOf(plan, placement).color ?? '#ffffff'));
  const sections = hasRock ? crossSectionsOf(plan, level) : [];
  const seed = streamOf(seedOf(level, 'biome'), 'rock').word();
  const sculpted = look && sculpt(plan, sections, look, tints, seed);
  const shared = new Map<CrossSection, Map<string, Mesh[]>>();

  const rock = sections.flatMap(({ piece, corner, section }): MeshInstance[] => {
    const { shape, greybox = !shape.mesh } = pieceOf(plan, level.pieces[piece]);
    if (!greybox || !(look || section.variant.rock)) return [];
    const build = () => [...fittingsOf(plan, section), ...(look ? [] : [greyboxOf(plan, section, tints[piece])])];
    const meshes = entryOf(
      entryOf(shared, section, () => new Map<string, Mesh[]>()),
      String(tints[piece]),
      build,
    );
    const own = sculpted?.get(piece);
    return [
      ...meshes.map((mesh) => ({ mesh, at: corner, ...UNTURNED, piece })),
      ...(own ? [{ mesh: own, at: [0, 0, 0] as MeshInstance['at'], ...UNTURNED, piece }] : []),
    ];
  });
  // A piece that is not drawn here keeps its own greybox, so its plants must belong to none.
  const drawn = new Set(rock.map(({ piece }) => piece));
  return [
    ...rock,
    ...plantMeshes(plan, level).map((plant) => (drawn.has(plant.piece) ? plant : { ...plant, piece: undefined })),
  ];
}
