import { tidyVec } from '../core/geometry.ts';
import { clamp } from '../core/maths.ts';
import { noiseAt } from '../core/noise.ts';
import { byText } from '../core/words.ts';
import { biomeOf } from '../model/biome.ts';
import { groupedByPiece } from '../model/by-piece.ts';
import type { Job, Stage } from '../model/job.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';
import type { FoliageRule, Ribbon } from '../model/rules/player.ts';
import { GLYPHS } from '../model/shape.ts';
import { distanceToDoor } from '../space/door-distance.ts';
import { stampedVariants } from '../space/stamped.ts';
import { type Fit, fitsOf } from '../space/surfaces.ts';
import { cornerOf } from '../space/variants.ts';

/** Metres from one patch of a plant to the next. */
const PATCH = 5;

/** Unless it asks for a ribbon, foliage keeps out of the player's way. */
export const needsOf = (
  { view }: Plan,
  { surface = view === 'side' ? 'floor' : 'wall', ribbon, clearance, width }: FoliageRule,
) =>
  (ribbon ? [ribbon] : view === 'side' ? ['back', 'front'] : ['player']).map((each) => ({
    surface,
    clearance,
    width,
    ribbon: each as Ribbon,
  }));

function grow(job: Job, level: Level): void {
  const { plan } = job;
  const rules = Object.entries(biomeOf(plan, level.biome)?.foliage ?? {}).sort(([a], [b]) => byText(a, b));
  if (!rules.length) return;
  const variants = stampedVariants(plan, level);
  const actorsIn = groupedByPiece(level, level.actors, (actor) => actor.in);
  const doorsIn = groupedByPiece(level, level.doors, (door) => door.piece);
  const taken = level.pieces.map(() => new Set<number>());
  for (const [name, rule] of rules) {
    const random = job.stream('props', 'foliage', name);
    const [seed, needs] = [random.word(), needsOf(plan, rule)];
    const patchiness = Math.min(rule.density, 1 - rule.density);
    let count = 0;
    variants.forEach((variant, piece) => {
      if (level.pieces[piece].role === 'part') return;
      const [left, top] = cornerOf(level.pieces[piece], variant);
      const cut = variant.doors.some(({ optional }) => optional) ? doorsIn[piece] : [];
      for (const { socket, run } of ([] as Fit[]).concat(...needs.map((each) => fitsOf(plan, variant, each)))) {
        const roll = random.float() - rule.density;
        if (roll > patchiness) continue;
        const [x, y, z] = [socket.at[0] + left, socket.at[1] + top, socket.at[2]];
        if (variant.cells![Math.floor(socket.at[1])]?.[Math.floor(socket.at[0])] === GLYPHS.platform) continue;

        if (roll >= patchiness * clamp(2 * noiseAt(seed, (x * plan.unit) / PATCH, (y * plan.unit) / PATCH), -1, 1))
          continue;
        const isCrowded = actorsIn[piece].some(
          ({ at }) => Math.abs(at[0] - x) + Math.abs(at[1] - y) + Math.abs(at[2] - z) < 0.75,
        );
        if (
          isCrowded ||
          run.some((index) => taken[piece].has(index)) ||
          cut.some((door) => distanceToDoor([x, y], door) < (door.depth ?? 1) + 0.1)
        )
          continue;
        for (const index of run) taken[piece].add(index);
        const scale = Math.round(random.between(rule.scale) * 100) / 100;
        level.actors.push({
          id: `foliage:${name}:${count++}`,
          actor: name,
          at: tidyVec([x, y, z]),
          turn: 0,
          scale,
          normal: [...socket.normal],
          in: piece,
          source: 'foliage',
        });
      }
    });
  }
}

export const foliage: Stage = { name: 'foliage', run: grow };
