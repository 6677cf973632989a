// Turns and mirror images of a piece often differ only in what no search looks at. A complete one need try only one of them.
import { entryOf, memo } from '../../core/memo.ts';
import { memoByStem, type Plan } from '../../model/plan.ts';
import { crossingsOf } from '../../play/crossings.ts';
import { playersOf } from './gating.ts';
import type { Candidate } from './pool.ts';
import type { Port, Template } from './template.ts';

/** Following the player between each two of more doors than this takes longer than it saves. */
export const DOORS_COMPARED = 16;

const portText = ({ x, y, z, heading, kind, fixed, endsInWall }: Port) =>
  `${[x, y, z, heading, kind, fixed, endsInWall]}`;

/** The same for templates that stand, join and are crossed alike. One that may be a gate is like no other. */
function outlineText(plan: Plan, { id, kitIndex, blocks, core, ports, variant, crossings }: Template): string {
  if (!crossings.free && ports.length > DOORS_COMPARED) return `${id}`;
  const sorted = ports.toSorted((a, b) => a.x - b.x || a.y - b.y || a.heading - b.heading);
  const ways = playersOf(plan).map((each) => {
    const { free, isBarred, reaches, safe } = crossingsOf(each, variant);
    const waysFrom = ({ index }: Port) => sorted.map((to) => [reaches(index, to.index), safe(index, to.index)]);
    return `${free || sorted.map((port) => [isBarred?.(port.index), waysFrom(port)])}`;
  });
  return ways[0] === ways.at(-1) ? JSON.stringify([kitIndex, blocks, core, sorted.map(portText), ways[0]]) : `${id}`;
}

/** Gives one candidate of each set of twins. */
export const twinFilterOf = memoByStem((plan: Plan) => {
  const outlineOf = memo((template: Template) => outlineText(plan, template));
  const keyOf = memo(
    ({ template, port, spin }: Candidate) => `${port && portText(port)} ${spin} ${outlineOf(template)}`,
  );
  return memo((candidates: Candidate[]) => {
    const firsts = new Map<string, Candidate>();
    for (const candidate of candidates) entryOf(firsts, keyOf(candidate), () => candidate);
    return [...firsts.values()];
  });
});
