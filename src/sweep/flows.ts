// What a sweep counts of graphs that grow.
import { scramble } from '../core/hash.ts';
import { isSecret } from '../features/locks/rules.ts';
import type { GraphRules } from '../layouts/assemble/schema.ts';
import { grows, patternsOf } from '../layouts/flows/rules.ts';
import type { Level } from '../model/level.ts';
import { type Plan, stemOf } from '../model/plan.ts';
import { addTally, type Summary } from './summary.ts';

/** A room's key takes in all that lies within so many links of it. Flows that differ only beyond that count as one. */
const REACH = 16;

/**
 * A number of 52 bits that two flows share when they have one shape, with the start, goal, locks, drops and secrets in
 * the same places. What their rooms are called, and which patterns made them, does not count.
 */
function flowKey(layout: GraphRules): number {
  const indexes = new Map(Object.keys(layout.rooms).map((id, index) => [id, index]));
  const links = layout.links.flatMap((link) => {
    const [from, to] = [indexes.get(link.from), indexes.get(link.to)];
    if (from === undefined || to === undefined) return [];
    const kind = 1 + Number(link.lock !== undefined) + 2 * Number(isSecret(layout, link));
    return { from, to, onward: kind, back: link.oneWay ? kind + 4 : kind };
  });
  let keys = Int32Array.from(indexes.keys(), (id) => Number(id === layout.start) + 2 * Number(id === layout.goal));
  for (let round = 0; round < REACH; round++) {
    const next = keys.map((key) => scramble(key + 1));
    for (const { from, to, onward, back } of links) {
      next[from] += scramble(scramble(keys[to]) + onward);
      next[to] += scramble(scramble(keys[from]) + back);
    }
    keys = next;
  }
  const [low, high] = [1, 2].map((salt) => keys.reduce((total, key) => (total + scramble(key ^ salt)) | 0, 0));
  return (scramble(low) >>> 0) * 0x100000 + (scramble(high) >>> 12);
}

export function tallyFlow(summary: Summary, plan: Plan, { grown }: Level, seed: number): void {
  const { layout } = stemOf(plan);
  if (!grown || !grows(layout)) return;
  (summary.flows ??= []).push([flowKey(plan.layout as GraphRules), 1, seed]);
  for (const [id] of patternsOf(layout)) {
    const uses = grown.filter(({ pattern }) => pattern === id).length;
    // So that a pattern which is never used is listed too.
    addTally(summary, uses ? 'patterns' : 'idle patterns', id, seed, uses);
  }
}
