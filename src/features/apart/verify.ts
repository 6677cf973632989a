import { counted } from '../../core/words.ts';
import { allows } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { fault, type Faults } from '../../verify/check.ts';
import { type Placed, type Scene, titleOf } from '../../verify/scene.ts';

const counts = ({ role }: Placed) => role !== 'corridor' && role !== 'cap';

/** The pieces that count, one step further out than these. */
function ringAround(inner: Placed[], seen: Set<Placed>): Placed[] {
  const [queue, ring] = [[...inner], [] as Placed[]];
  for (const { ends } of queue) {
    for (const { to } of ends) if (seen.size < seen.add(to).size) (counts(to) ? ring : queue).push(to);
  }
  return ring;
}

function* checkDistances({ plan, laidOut }: Scene): Faults {
  for (const rule of regionOf(plan).apart ?? []) {
    const isOf = (use: string[]) => (placed: Placed) => counts(placed) && allows(plan, { use }, placed.source);
    for (const first of laidOut.filter(isOf(rule.use))) {
      const seen = new Set([first]);
      for (let between = 0, ring = [first]; between < rule.pieces && ring.length; between++) {
        ring = ringAround(ring, seen);
        for (const other of ring.filter(isOf(rule.from))) {
          const message = `${titleOf(first)} and ${titleOf(other)} have ${counted(between, 'piece')} between them, not ${rule.pieces}`;
          yield fault('too-near', message, rule);
        }
      }
    }
  }
}

export const apartVerifier = { contents: [checkDistances] };
