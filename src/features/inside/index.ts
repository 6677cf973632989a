import type { Diagnostic } from '../../core/diagnostics.ts';
import { memo } from '../../core/memo.ts';
import type { Stepper } from '../../core/stepper.ts';
import type { Stage } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import type { Contents } from '../../model/inner-level.ts';
import { LIMITS } from '../../model/limits.ts';
import { pieceOf } from '../../model/plan.ts';
import { checkInsides, tooManyInside } from './check.ts';
import { fillHolder, surveyHolders } from './fill.ts';
import { overflowOf } from './rules.ts';

/** What the inner levels have that the outer level's stages must not take for their own. */
const heldBack = memo((_: Level): Contents[] => []);

/** Lays out each inner level, and adds its pieces and actors, so that the stages that follow place theirs among them. */
const filling: Stage = {
  name: 'inside',
  phase: 'structure',
  after: ['parts'],
  check: checkInsides,
  *run(job, level, build): Stepper<Diagnostic | undefined> {
    const holders = surveyHolders(job.plan, level);
    let links = level.links.length;
    for (const [done, holder] of holders.entries()) {
      const filled = yield* fillHolder(job, level, holder, links, build);
      if ('code' in filled) return filled;
      const { inside, contents } = filled;
      (level.insides ??= []).push(inside);
      heldBack(level).push(contents);
      links += contents.links.length;
      for (const { opens, ...actor } of contents.actors) level.actors.push(actor);
      if (level.pieces.length > LIMITS.levelPieces)
        return tooManyInside(pieceOf(job.plan, level.pieces[inside.in]), level.pieces.length);
      for (const end of holder.ends) if (inside[end]) level[end] = [...inside[end]];
      yield { stage: 'inside', share: done / holders.length };
    }
  },
};

/** What an inner level had no room for takes a spot that all else has left, so that it moves nothing. */
const overflowing: Stage = {
  name: 'overflow',
  phase: 'clutter',
  after: ['scatter', 'props', 'prefabs'],
  run(_, level) {
    for (const place of overflowOf(level)) {
      const misfit = place();
      if (misfit) return misfit;
    }
  },
};

/** Last of all, the inner levels' links, locks and lights join the level's. */
const joining: Stage = {
  name: 'inside-links',
  phase: 'looks',
  after: ['lights', 'weather'],
  run(_, level) {
    const all = heldBack(level);
    const locks = new Map(all.flatMap(({ actors }) => actors.flatMap(({ id, opens }) => (opens ? [[id, opens]] : []))));
    for (const actor of locks.size ? level.actors : []) if (locks.has(actor.id)) actor.opens = locks.get(actor.id);
    for (const key of ['links', 'doors', 'lights', 'usedUp'] as const) {
      const added = all.flatMap((contents): unknown[] => contents[key] ?? []);
      if (added.length) Object.assign(level, { [key]: [...(level[key] ?? []), ...added] });
    }
  },
};

export const inside = { stages: [filling, overflowing, joining] };
