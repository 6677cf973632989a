// Turns and mirror images of a piece often differ only in what no search looks at. A complete one need try only one of them.
import { entryOf, memo } from '../../core/memo.ts';
import type { Candidate } from './pool.ts';
import type { Port, Template } from './template.ts';

/** Following the player between each two of more doors than this takes longer than it saves. */
const DOORS_COMPARED = 6;

const portText = ({ x, y, z, heading, kind, fixed }: Port) => `${[x, y, z, heading, kind, fixed]}`;

const outlineText = memo(({ id, kitIndex, blocks, core, ports, crossings }: Template) => {
  if (!crossings.free && ports.length > DOORS_COMPARED) return `${id}`;
  const sorted = ports.toSorted((a, b) => a.x - b.x || a.y - b.y || a.heading - b.heading);
  const waysFrom = ({ index }: Port) => [
    crossings.isBarred?.(index),
    sorted.map((to) => [crossings.reaches(index, to.index), crossings.safe(index, to.index)]),
  ];
  return JSON.stringify([kitIndex, blocks, core, sorted.map(portText), crossings.free || sorted.map(waysFrom)]);
});

const keyOf = memo(
  ({ template, port, spin }: Candidate) => `${port && portText(port)} ${spin} ${outlineText(template)}`,
);

/** One candidate of each set that would stand, join and be crossed alike. */
export const withoutTwins = memo((candidates: Candidate[]) => {
  const firsts = new Map<string, Candidate>();
  for (const candidate of candidates) entryOf(firsts, keyOf(candidate), () => candidate);
  return [...firsts.values()];
});
