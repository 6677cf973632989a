import { tidyVec, type Vec } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { noiseAt } from '../../core/noise.ts';
import { byText } from '../../core/words.ts';
import { groupedByPiece } from '../../model/by-piece.ts';
import type { Job, Stage } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { GLYPHS } from '../../model/shape.ts';
import { distanceToDoor } from '../../space/door-distance.ts';
import { stampedVariants } from '../../space/stamped.ts';
import { depthOfRibbon, fitsOf } from '../../space/surfaces.ts';
import { cornerOf, type Variant } from '../../space/variants.ts';
import { biomeOf } from '../biomes/rules.ts';
import { valueIn } from '../depth/rules.ts';
import type { Ribbon } from '../spots/rules.ts';
import type { FoliageRule } from './schema.ts';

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

/** A placed piece, as ground for plants. */
interface Bed {
  piece: number;
  variant: Variant;
  corner: Vec;
  /** The indexes of the sockets that plants have taken. */
  taken: Record<Ribbon, Set<number>>;
  /** Whether a point of the level is clear of actors, and of doors that were cut where sockets had been baked. */
  isClear(at: Vec): boolean;
}

function bedsOf(plan: Plan, level: Level): Bed[] {
  const actorsIn = groupedByPiece(level, level.actors, (actor) => actor.in);
  const doorsIn = groupedByPiece(level, level.doors, (door) => door.piece);
  return stampedVariants(plan, level).flatMap((variant, piece) => {
    if (level.pieces[piece].role === 'part') return [];
    const cut = variant.doors.some(({ optional }) => optional) ? doorsIn[piece] : [];
    const isClear = ([x, y, z]: Vec) =>
      actorsIn[piece].every(({ at }) => Math.abs(at[0] - x) + Math.abs(at[1] - y) + Math.abs(at[2] - z) >= 0.75) &&
      cut.every((door) => distanceToDoor([x, y], door) >= (door.depth ?? 1) + 0.1);
    const taken = { player: new Set<number>(), front: new Set<number>(), back: new Set<number>() };
    return { piece, variant, corner: cornerOf(level.pieces[piece], variant), taken, isClear };
  });
}

function sow({ plan, stream }: Job, level: Level, beds: Bed[], name: string, rule: FoliageRule): void {
  const random = stream('props', 'foliage', name);
  const [seed, needs] = [random.word(), needsOf(plan, rule)];
  const patchAt = ([x, y]: Vec) => clamp(2 * noiseAt(seed, (x * plan.unit) / PATCH, (y * plan.unit) / PATCH), -1, 1);
  let count = 0;
  for (const { piece, variant, corner, taken, isClear } of beds) {
    const density = valueIn(plan, level, piece, rule.density);
    // Noise moves the density up and down by as much as it can go both ways.
    const patchiness = Math.min(density, 1 - density);
    // Every ribbon has the same places.
    const fits = fitsOf(plan, variant, needs[0]);
    for (const { ribbon } of needs)
      for (let i = 0; i < fits.length; i++) {
        const roll = random.float() - density;
        if (roll > patchiness) continue;
        const { socket, run } = fits[i];
        const at: Vec = [socket.at[0] + corner[0], socket.at[1] + corner[1], depthOfRibbon(plan, ribbon)];
        const isOnPlatform = variant.cells![Math.floor(socket.at[1])]?.[Math.floor(socket.at[0])] === GLYPHS.platform;
        if (isOnPlatform || roll >= patchiness * patchAt(at)) continue;
        if (!isClear(at) || run.some((index) => taken[ribbon].has(index))) continue;
        for (const index of run) taken[ribbon].add(index);
        level.actors.push({
          id: `foliage:${name}:${count++}`,
          actor: name,
          at: tidyVec(at),
          turn: 0,
          scale: Math.round(random.between(rule.scale) * 100) / 100,
          normal: [...socket.normal],
          in: piece,
          source: 'foliage',
        });
      }
  }
}

const rulesIn = (plan: Plan, level: Level) =>
  Object.entries(biomeOf(plan, level.biome)?.foliage ?? {}).sort(([a], [b]) => byText(a, b));

const stage: Stage = {
  name: 'foliage',
  phase: 'looks',
  *tablesForRun(plan, level) {
    const needs = rulesIn(plan, level).flatMap(([, rule]) => needsOf(plan, rule));
    for (const { variant } of needs.length ? bedsOf(plan, level) : [])
      yield needs.map((each) => fitsOf(plan, variant, each));
  },
  *run(job, level) {
    const rules = rulesIn(job.plan, level);
    const beds = rules.length ? bedsOf(job.plan, level) : [];
    for (const [done, [name, rule]] of rules.entries()) {
      sow(job, level, beds, name, rule);
      if (job.isCold) yield { stage: 'foliage', share: done / rules.length };
    }
  },
};

export const foliage = { stages: [stage] };
