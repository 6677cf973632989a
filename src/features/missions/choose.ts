import { type Diagnostic, impossible, outOfBudget } from '../../core/diagnostics.ts';
import { byWeight, type Random } from '../../core/random.ts';
import { byText, listed } from '../../core/words.ts';
import { placeOf } from '../../model/origin.ts';
import { findPiece, type Plan } from '../../model/plan.ts';
import type { Setting } from '../../model/setting.ts';
import { hostsOf, needsHost } from './hosts.ts';
import { type Chosen, countOf, fillsSlot, makeRoom, type ObjectiveSlot, SLOTS, suitsSetting } from './rules.ts';

/** Whether counting finds nothing against laying a plan out. */
export type Fits = (plan: Plan) => boolean;

/** A place in the mission, and the objectives that could take it. */
interface Opening {
  slot: ObjectiveSlot;
  ids: string[];
}

const MOST_STEPS = 5000;

export function hasRoomFor(plan: Plan, chosen: Chosen[], fits: Fits): boolean {
  const isOver = (id: string) =>
    chosen.filter(({ host }) => host === id).length > (findPiece(plan, id)!.max ?? Infinity);
  return !chosen.some(({ host }) => host !== undefined && isOver(host)) && fits(makeRoom(plan, chosen));
}

function unfilled(plan: Plan, { slot, ids }: Opening, { biome, faction }: Setting, gaveUp: boolean): Diagnostic {
  const where = (biome ? ` in \`${biome.id}\`` : '') + (faction ? ` against \`${faction}\`` : '');
  const why = ids.length ? `too few of ${listed(ids)} can be hosted together` : 'no objective suits it';
  return (gaveUp ? outOfBudget : impossible)('slot-unfilled', `the \`${slot}\` slot cannot be filled${where}: ${why}`, {
    ...(plan.mission?.[slot] ? placeOf(plan.mission, slot) : placeOf(plan, 'objectives')),
    help: 'lower its `count`, add objectives, or let the layout use more pieces that host them',
  });
}

/** Fills what the mission must have by a search, then what it may have for as long as the layout has room. */
export function chooseObjectives(plan: Plan, setting: Setting, random: Random, fits: Fits): Chosen[] | Diagnostic {
  const rules = plan.objectives!;
  const suited = Object.keys(rules)
    .filter((id) => suitsSetting(plan, id, setting))
    .sort(byText);
  const musts = suited.filter((id) => rules[id].always).map((id): Opening => ({ slot: rules[id].slot[0], ids: [id] }));
  const mays: Opening[] = [];
  for (const slot of SLOTS) {
    const ids = suited.filter((id) => !rules[id].always && rules[id].weight > 0 && fillsSlot(plan, id, slot));
    const count = countOf(plan, slot);
    const wanted = plan.mission?.[slot] ? random.roll(count) : count[1];
    if (ids.length < count[0]) return unfilled(plan, { slot, ids }, setting, false);
    for (let i = 0; i < wanted; i++) (i < count[0] ? musts : mays).push({ slot, ids });
  }

  const chosen: Chosen[] = [];
  let [steps, deepest] = [0, 0];
  const fill = ([opening, ...rest]: Opening[]): boolean => {
    if (!opening) return true;
    deepest = Math.max(deepest, chosen.length);
    const free = opening.ids.filter((id) => chosen.every((other) => other.id !== id));
    // What is `always` there, and a host that only missions bring, may have no weight.
    for (const id of byWeight(free, (each) => rules[each].weight || 1, random)) {
      const hosts = needsHost(rules[id])
        ? byWeight(hostsOf(plan, id), ({ weight }) => weight || 1, random)
        : [undefined];
      for (const host of hosts) {
        if (++steps > MOST_STEPS) return false;
        chosen.push({ id, slot: opening.slot, ...(host && { host: host.id }) });
        if (hasRoomFor(plan, chosen, fits) && fill(rest)) return true;
        chosen.pop();
      }
    }
    return false;
  };
  if (!fill(musts)) return unfilled(plan, musts[deepest], setting, steps > MOST_STEPS);
  for (const opening of mays) fill([opening]);
  return chosen.sort((a, b) => SLOTS.indexOf(a.slot) - SLOTS.indexOf(b.slot) || byText(a.id, b.id));
}
