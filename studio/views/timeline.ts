// A generation's events, as frames that can be shown in any order.
import type { GenerationEvent, Placement } from 'levelwright';

/** Placed pieces form a stack, and frames share what lies below. */
export interface Stack {
  placement: Placement;
  below?: Stack;
  depth: number;
}

export interface Frame {
  event: GenerationEvent;
  top?: Stack;
}

export function framesOf(events: GenerationEvent[]): Frame[] {
  let top: Stack | undefined;
  return events.flatMap((event) => {
    if (event.type === 'restart' && !top) return [];
    if (event.type === 'place') top = { placement: event.placement, below: top, depth: (top?.depth ?? 0) + 1 };
    if (event.type === 'remove') for (let i = 0; i < event.count; i++) top = top?.below;
    if (event.type === 'restart') top = undefined;
    return { event, top };
  });
}

/** From the bottom up, but for the lowest `skipped`. */
export function placementsOf(top: Stack | undefined, skipped = 0): Placement[] {
  const placements: Placement[] = [];
  for (let each = top; each && each.depth > skipped; each = each.below) placements.push(each.placement);
  return placements.reverse();
}

export function captionOf({ event }: Frame): string {
  if (event.type === 'stage') return `Stage: ${event.stage}`;
  if (event.type === 'restart') return 'Starts again';
  if (event.type === 'remove') return `Takes back ${event.count} ${event.count === 1 ? 'piece' : 'pieces'}`;
  const { piece, area, role } = event.placement;
  return `Places ${piece} (${[area, role].filter(Boolean).join(', ')})`;
}
