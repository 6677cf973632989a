// A generation's events, as frames that can be shown in any order.
import type { GenerationEvent, Placement } from 'levelwright';
import { counted } from '../small.ts';

/** Placed pieces form a stack, and frames share what lies below. */
export interface Stack {
  placement: Placement;
  below?: Stack;
  depth: number;
}

export interface Frame {
  event: Exclude<GenerationEvent, { type: 'stage' }> | { type: 'finish' };
  top?: Stack;
}

/** The stages that follow the layout place no pieces, so one last frame stands for them all. */
export function framesOf(events: GenerationEvent[], isFinished: boolean): Frame[] {
  let top: Stack | undefined;
  const frames = events.flatMap((event): Frame | [] => {
    if (event.type === 'stage' || (event.type === 'restart' && !top)) return [];
    if (event.type === 'place') top = { placement: event.placement, below: top, depth: (top?.depth ?? 0) + 1 };
    if (event.type === 'remove') for (let i = 0; i < event.count; i++) top = top?.below;
    if (event.type === 'restart') top = undefined;
    return { event, top };
  });
  return isFinished ? [...frames, { event: { type: 'finish' }, top }] : frames;
}

/** From the bottom up, but for the lowest `skipped`. */
export function placementsOf(top: Stack | undefined, skipped = 0): Placement[] {
  const placements: Placement[] = [];
  for (let each = top; each && each.depth > skipped; each = each.below) placements.push(each.placement);
  return placements.reverse();
}

export function captionOf({ event }: Frame): string {
  if (event.type === 'finish') return 'Finishes the level';
  if (event.type === 'restart') return 'Starts again';
  if (event.type === 'remove') return `Takes back ${counted(event.count, 'piece')}`;
  const { piece, area, role } = event.placement;
  return `Places ${piece ?? 'a shape'} (${[area, role].filter(Boolean).join(', ')})`;
}
