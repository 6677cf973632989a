import { linearOf } from '../../core/colors.ts';
import { movedTo, NO_POSE } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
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

/** Rock in the look of the level's biome, or else as a greybox. Then its foliage. */
export function rockMeshes(plan: Plan, level: Level): MeshInstance[] {
  const look = regionOf(plan).land ? undefined : biomeOf(plan, level.biome)?.rock;
  const hasRock = look || plan.pieces.some(({ shape }) => shape.rock);
  const tints = level.pieces.map((placement) => linearOf(moodOf(plan, placement).color ?? '#ffffff'));
  const sections = hasRock ? crossSectionsOf(plan, level) : [];
  const seed = streamOf(seedOf(level, 'biome'), 'rock').word();
  const sculpted = look && sculpt(plan, sections, look, tints, seed);
  const tinted = memo((_: CrossSection) => new Map<string, Mesh[]>());

  const rock = sections.flatMap(({ piece, corner, section }): MeshInstance[] => {
    const { shape, greybox = !shape.mesh } = pieceOf(plan, level.pieces[piece]);
    if (!greybox || !(look || section.variant.rock)) return [];
    const build = () => [...fittingsOf(plan, section), ...(look ? [] : [greyboxOf(plan, section, tints[piece])])];
    const meshes = entryOf(tinted(section), String(tints[piece]), build);
    const own = sculpted?.get(piece);
    return [
      ...meshes.map((mesh) => ({ mesh, ...movedTo(corner), piece })),
      ...(own ? [{ mesh: own, ...NO_POSE, piece }] : []),
    ];
  });
  // A piece that is not drawn here keeps its own greybox, so its plants must belong to none.
  const drawn = new Set(rock.map(({ piece }) => piece));
  return [
    ...rock,
    ...plantMeshes(plan, level).map((plant) => (drawn.has(plant.piece) ? plant : { ...plant, piece: undefined })),
  ];
}
