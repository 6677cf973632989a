// What `check` says of doors.
import { doorsOfPieces, type PieceDoors } from '../bake/kit/doors.ts';
import { entryOf } from '../core/memo.ts';
import { counted, listed } from '../core/words.ts';
import { nestedPiecesOf } from '../layouts/shared/supply.ts';
import type { Bundle } from '../model/bundle.ts';
import { artIdsOf } from '../model/door-types.ts';
import type { Piece } from '../model/piece.ts';
import { planOf } from '../model/plan.ts';
import { joinsByDoors } from '../model/region.ts';
import type { Report } from './report.ts';

type ListedDoor = PieceDoors['doors'][number];

const kindText = ({ width, type, optional, blind }: ListedDoor) =>
  [`${width} wide`, type && `of type \`${type}\``, optional && 'optional', blind && 'into a nook']
    .filter(Boolean)
    .join(', ');

const placeText = ({ at }: ListedDoor) => `[${(at[2] ? at : at.slice(0, 2)).join(', ')}]`;

/** A wall of `anywhere` doors takes one line. */
function linesOf({ id, doors }: PieceDoors): string[] {
  const groups = new Map<string, ListedDoor[]>();
  doors.forEach((door, index) =>
    entryOf(groups, door.optional ? String([door.side, kindText(door), door.meets]) : String(index), () => []).push(
      door,
    ),
  );
  const lines = [...groups.values()].map(([door, ...more]) => {
    const where = more.length
      ? `${more.length + 1} from ${placeText(door)} to ${placeText(more.at(-1)!)}`
      : `at ${placeText(door)}`;
    return `  ${door.side.padEnd(5)} ${where}, ${kindText(door)}: meets ${listed(door.meets, 'and', 4) || 'nothing'}`;
  });
  return [`${id}: ${doors.length ? counted(doors.length, 'door') : 'no doors'}`, ...lines];
}

/** Always the pieces that cannot be joined; with `isAsked`, every piece. Parts and the art of doors need no door. */
export function tellDoors(report: Report, bundles: Bundle[], isAsked = false): void {
  const all: (PieceDoors & { recipe: string })[] = [];
  for (const bundle of bundles) {
    const plan = planOf(bundle, '1');
    if (!joinsByDoors(plan)) {
      if (isAsked) report.say(`the layout of \`${bundle.name}\` joins no pieces by doors`);
      continue;
    }
    const pieces = doorsOfPieces(bundle);
    all.push(...pieces.map((piece) => ({ recipe: bundle.name, ...piece })));
    if (isAsked)
      report.say(
        [...(bundles.length > 1 ? [`in \`${bundle.name}\`:`] : []), ...pieces.flatMap(linesOf), ''].join('\n'),
      );
    const art = artIdsOf(plan);
    const isInlaid = (piece: Piece) => nestedPiecesOf(plan).has(piece) || art.includes(piece.id);
    const doorless = plan.pieces.filter((piece) => !piece.shape.doors.length && !isInlaid(piece));
    const stranded = pieces.filter(({ doors }) => doors.some(({ meets }) => !meets.length));
    for (const [what, some] of [
      ['with no door', doorless],
      ['with a door that meets nothing', stranded],
    ] as const)
      if (some.length) report.say(`${counted(some.length, 'piece')} ${what}: ${listed(some.map(({ id }) => id))}`);
  }
  if (isAsked) report.result.pieces = all;
}
