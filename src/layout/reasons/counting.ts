import { type Diagnostic, impossible, type Note } from '../../core/diagnostics.ts';
import { angleOf, sum } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { counted, grouped, listed } from '../../core/words.ts';
import { sideNames } from '../../model/directions.ts';
import { placeOf } from '../../model/origin.ts';
import type { Piece } from '../../model/piece.ts';
import { piecesFor } from '../../model/plan.ts';
import type { GraphLink } from '../../model/rules/assemble.ts';
import { GLYPHS } from '../../model/shape.ts';
import { nestedPiecesOf } from '../parts/slots.ts';
import { distinct, type DoorKind, kindsBeyond, kindsIn, kindText, meets } from './door-kinds.ts';
import { type GraphPlan, idsOf, roomsOf } from './rooms.ts';

const fixedDoors = ({ shape }: Piece) => shape.doors.filter((door) => !door.optional).length;

export function doorsAgainstLinks(plan: GraphPlan): Diagnostic[] {
  const { ids, linksOf, kitOf } = roomsOf(plan);
  const forbids = plan.layout.unused === 'forbid';
  return ids.flatMap((id) => {
    const [kit, links, room] = [kitOf(id), linksOf.get(id)!, plan.layout.rooms[id]];
    const enough = kit.filter(({ shape }) => shape.doors.length >= links.length);
    if (!kit.length || enough.some((piece) => !forbids || fixedDoors(piece) <= links.length)) return [];
    const nearest = enough.length
      ? enough.reduce((a, b) => (fixedDoors(b) < fixedDoors(a) ? b : a))
      : kit.reduce((a, b) => (b.shape.doors.length > a.shape.doors.length ? b : a));
    const notes = [
      {
        ...placeOf(links.at(-1) ?? room),
        message: `\`${id}\` has ${counted(links.length, 'link')}, so it needs ${enough.length ? 'exactly ' : ''}${counted(links.length, 'door')}`,
      },
      { ...placeOf(room, 'use'), message: `it takes only ${listed(idsOf(kit), 'or')}` },
      {
        ...placeOf(nearest),
        message: `the nearest, \`${nearest.id}\`, has ${enough.length ? fixedDoors(nearest) : nearest.shape.doors.length}`,
      },
    ];
    const help = `give \`${id}\` a piece with ${enough.length ? `just ${counted(links.length, 'door')}, since \`unused\` is \`forbid\`` : 'more doors, or fewer links'}`;
    return impossible(enough.length ? 'too-many-doors' : 'too-few-doors', `nothing can fill the room \`${id}\``, {
      ...placeOf(room),
      notes,
      help,
    });
  });
}

function doorNote(plan: GraphPlan, role: string, kit: Piece[]): Note {
  const describe = (kind: DoorKind) => {
    const ways = kindsIn(kit).filter((other) => kindText(other) === kindText(kind) && other.facing && !other.facing[2]);
    const names = ways.map(({ facing }) => sideNames(plan.view)[angleOf(facing![0], facing![1]) / 90]);
    return kindText(kind) + (names.length % 4 ? ` (facing ${names.join(', ')})` : '');
  };
  const doors = [...new Set(kindsIn(kit).map(describe))];
  return {
    ...placeOf(kit[0]),
    message: `${role} takes ${listed(idsOf(kit), 'or')}, ${doors.length ? `whose doors are ${doors.join('; ')}` : 'with no doors'}`,
  };
}

export function doorsThatMeetNothing(plan: GraphPlan): Diagnostic[] {
  const { links, kitOf, corridorOf } = roomsOf(plan);
  const canJoin = (link: GraphLink) => {
    const { kit, pieces } = corridorOf(link);
    let open = kindsIn(kitOf(link.from));
    for (let placed = 0; placed <= pieces[1] && open.length; placed++) {
      if (placed >= pieces[0] && kindsIn(kitOf(link.to)).some((kind) => open.some((other) => meets(plan, kind, other))))
        return true;
      const next = kindsBeyond(plan, open, kit);
      // Past the least length, kinds only add up; when none is new, none ever will be.
      if (placed >= pieces[0] && distinct([...open, ...next]).length === open.length) break;
      open = placed >= pieces[0] ? distinct([...open, ...next]) : next;
    }
    return false;
  };
  const kits: Piece[][] = [];
  const numberOf = (kit: Piece[]) => (!kit.length ? -1 : kits.includes(kit) ? kits.indexOf(kit) : kits.push(kit) - 1);
  const firstOfEachKind = new Map<string, GraphLink>();
  for (const link of links) {
    const key = [kitOf(link.from), kitOf(link.to), corridorOf(link).kit]
      .map(numberOf)
      .concat(corridorOf(link).pieces)
      .join();
    entryOf(firstOfEachKind, key, () => link);
  }
  return [...firstOfEachKind.values()]
    .filter((link) => kitOf(link.from).length && kitOf(link.to).length && !canJoin(link))
    .map((link) => {
      const { kit } = corridorOf(link);
      const notes = [
        doorNote(plan, `\`${link.from}\``, kitOf(link.from)),
        ...(kit.length ? [doorNote(plan, 'the corridor', kit)] : []),
        doorNote(plan, `\`${link.to}\``, kitOf(link.to)),
      ];
      const help = 'two doors join when they have one width and type, and face each other';
      return impossible('doors-do-not-meet', `no doors can join \`${link.from}\` to \`${link.to}\``, {
        ...placeOf(link),
        notes,
        help,
      });
    });
}

export function countsOfPieces(plan: GraphPlan): Diagnostic[] {
  const { ids, links, kitOf, corridorOf } = roomsOf(plan);
  const { rooms, unused } = plan.layout;
  const roomsByKit = new Map<Piece[], string[]>();
  for (const id of ids) entryOf(roomsByKit, kitOf(id), () => []).push(id);

  const tooFew = [...roomsByKit.keys()].flatMap((kit) => {
    const supply = sum(kit.map(({ max = Infinity }) => max));
    if (supply === Infinity || !kit.length) return [];
    const takers = [...roomsByKit].flatMap(([other, its]) => (other.every((piece) => kit.includes(piece)) ? its : []));
    if (takers.length <= supply) return [];
    const notes = kit
      .slice(0, 8)
      .map((piece) => ({ ...placeOf(piece, 'max'), message: `\`${piece.id}\` has \`max: ${piece.max}\`` }));
    const message = `${listed(takers.slice(0, supply + 1))} need ${counted(supply + 1, 'piece')}, and theirs allow ${supply} in all`;
    return impossible('too-few-pieces', message, {
      ...placeOf(rooms[takers[0]]),
      notes,
      help: 'raise a `max`, or let these rooms use more pieces',
    });
  });

  const caps = typeof unused === 'object' ? piecesFor(plan, { use: unused.cap }) : [];
  const owed = plan.pieces.filter(
    (piece) => piece.min > 0 && !caps.includes(piece) && !nestedPiecesOf(plan).has(piece),
  );
  const tooMany = [...owed.map((piece) => [piece]), owed].flatMap((group) => {
    const hosts = (kit: Piece[]) => group.some((piece) => kit.includes(piece));
    const places =
      ids.filter((id) => hosts(kitOf(id))).length +
      sum(links.map(corridorOf).map(({ kit, pieces }) => (hosts(kit) ? pieces[1] : 0)));
    const wanted = sum(group.map(({ min }) => min));
    if (wanted <= places) return [];
    const message = `${listed(idsOf(group))} must appear ${counted(wanted, 'time')}, and the graph has ${counted(places, 'place')} for that`;
    return impossible('too-few-places', message, {
      ...placeOf(group[0], 'min'),
      help: 'lower `min`, or let more rooms use it',
    });
  });
  return [...tooFew, ...tooMany.slice(0, 1)];
}

const cellsOf = memo(({ shape }: Piece) => [...shape.cells!.join('')].filter((glyph) => glyph !== GLYPHS.outside));

export function areaAgainstBounds(plan: GraphPlan): Diagnostic[] {
  const { bounds, overlap } = plan.layout;
  const { ids, links, kitOf, corridorOf } = roomsOf(plan);
  if (!bounds || plan.pieces.some(({ shape }) => shape.boxes)) return [];
  // Where neighbours share walls, only the floor is sure to be a piece's own.
  const least = memo((kit: Piece[]) =>
    Math.min(
      ...kit.map((piece) =>
        overlap
          ? cellsOf(piece).filter((glyph) => glyph !== GLYPHS.solid).length -
            sum(piece.shape.doors.map(({ width }) => width * overlap))
          : cellsOf(piece).length,
      ),
    ),
  );
  const corridors = links.map(corridorOf).filter(({ pieces }) => pieces[0]);
  const area = sum(ids.map((id) => least(kitOf(id)))) + sum(corridors.map(({ kit, pieces }) => least(kit) * pieces[0]));
  if (area <= bounds[0] * bounds[1] || area === Infinity || (overlap && plan.pieces.some(({ shape }) => shape.thin)))
    return [];
  const message = `the rooms ${listed(ids)} take at least ${grouped(area)} cells, and \`bounds\` holds ${grouped(bounds[0] * bounds[1])}`;
  return [
    impossible('out-of-bounds', message, {
      ...placeOf(plan.layout, 'bounds'),
      help: 'make `bounds` larger, or the rooms fewer or smaller',
    }),
  ];
}
