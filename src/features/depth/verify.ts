import { own } from '../../core/memo.ts';
import { regionOf } from '../../model/region.ts';
import { scopesOf, spawnId } from '../../model/scopes.ts';
import { fault, type Faults } from '../../verify/check.ts';
import { type Scene, titleOf } from '../../verify/scene.ts';
import { gradedIn } from './rules.ts';

/** No piece lies where its weight is 0. A pin may put one there, and along a `length` the search only guesses at depth. */
function* checkPieces({ plan, level, all }: Scene): Faults {
  const { pins, areas = [] } = regionOf(plan);
  if (pins?.length || areas.some(({ kind, rule }) => kind === 'section' && 'length' in rule!)) return;
  for (const placed of all) {
    const { source, role, index } = placed;
    const byDepth = role !== 'corridor' && source.weightByDepth;
    if (byDepth && !gradedIn(level, index, { byDepth }))
      yield fault('wrong-depth', `${titleOf(placed)} lies where its weight is 0`, source, 'weight');
  }
}

/** No actor stands where its density is 0. */
function* checkActors({ plan, level }: Scene): Faults {
  for (const { key, spawn = {} } of scopesOf(plan)) {
    if (!Object.values(spawn).some(({ density }) => typeof density === 'object')) continue;
    for (const { id, actor, in: piece } of level.actors) {
      const rule = id.startsWith(spawnId(actor, key, '')) && own(spawn, actor);
      if (rule && piece !== undefined && !gradedIn(level, piece, rule.density ?? 1))
        yield fault('wrong-depth', `\`${id}\` stands where its density is 0`, rule, 'density');
    }
  }
}

export const depthVerifier = { contents: [checkPieces, checkActors] };
