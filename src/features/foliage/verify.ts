import { memo, own } from '../../core/memo.ts';
import { fault, type Faults, isAbout } from '../../verify/check.ts';
import { floorOf } from '../../verify/floor.ts';
import { footingFault, isWithinPiece } from '../../verify/footing.ts';
import type { Placed, Scene } from '../../verify/scene.ts';
import { biomeOf } from '../biomes/rules.ts';
import { type Ribbon, RIBBONS } from '../spots/rules.ts';

/** Each plant is one of its biome's, on the surface and ribbon that it asks for. */
function* checkFoliage(scene: Scene): Faults {
  const { plan, level, all } = scene;
  const floorIn = memo((home: Placed) => floorOf(scene, home));
  const isSide = plan.view === 'side';
  for (const plant of level.actors.filter(({ source }) => source === 'foliage')) {
    const [rule, home] = [own(biomeOf(plan, level.biome)?.foliage, plant.actor), all[plant.in!]];
    const flawOf = () => {
      if (!rule) return 'does not grow here';
      if (!home?.source.shape.cells || !isWithinPiece(home, plant.at)) return 'is outside its piece';
      if (plant.turn || !isAbout(plant.scale!, rule.scale)) return 'has the wrong turn or scale';
      const ribbons: Ribbon[] = rule.ribbon ? [rule.ribbon] : isSide ? ['back', 'front'] : ['player'];
      if (!ribbons.some((ribbon) => isAbout(plant.at[2] * plan.unit, [RIBBONS[ribbon], RIBBONS[ribbon]])))
        return 'is on the wrong ribbon';
      return footingFault(scene, home, floorIn(home), plant, { surface: rule.surface ?? (isSide ? 'floor' : 'wall') });
    };
    const flaw = flawOf();
    if (flaw) yield fault('wrong-decor', `the plant \`${plant.actor}\` at [${plant.at}] ${flaw}`, rule);
  }
}

export const foliageVerifier = { looks: [checkFoliage] };
