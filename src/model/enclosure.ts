// A level that is joined by doors is enclosed. So before anything else sees a piece, its outline is shut but for its doors.
import { maskWhere, regionFrom } from '../core/grid/regions.ts';
import { entryOf, memo } from '../core/memo.ts';
import { SIDE_INDEXES, sideFacing } from '../core/sides.ts';
import { vectorOf } from './directions.ts';
import { fixedDoorCells, openedCells, outerSides, withDoors } from './doorways.ts';
import type { Recipe } from './recipe.ts';
import { regionOf } from './region.ts';
import { type Door, doorCells, GLYPHS, type Shape, glyphIn } from './shape.ts';

/** What a recipe asks of its pieces' outlines. */
export interface Enclosure {
  /** The sides that are open air. */
  air?: number[];
  /** The player falls out through air below, so that it is a hazard. */
  hasPits: boolean;
  /** Neighbours share their walls, which must then be cells. */
  sharesWalls: boolean;
  /** A piece with no doors is fill, which needs no floor. Elsewhere it is a whole level. */
  hasFill: boolean;
}

const DOWN = 1;

export function enclosureOf(recipe: Recipe): Enclosure {
  const { openAir, view, player } = recipe;
  const { overlap, shutIn } = regionOf(recipe);
  const named = (side: number) =>
    Array.isArray(openAir) ? openAir.some((way) => sideFacing(vectorOf(way, 'side')) === side) : openAir;
  const air = SIDE_INDEXES.filter(named);
  return {
    air: air.length ? air : undefined,
    hasPits: view === 'side' && player !== undefined && air.includes(DOWN),
    sharesWalls: !!overlap,
    hasFill: !!shutIn,
  };
}

const isOutside = (glyph: string = GLYPHS.outside) => glyph === GLYPHS.outside;

/** The shape with every open cell walled that lies on its outline or in an optional door, but for those of fixed doors. */
function shut(shape: Shape, hasPits: boolean): Shape {
  const { cells, doors, air, size } = shape;
  const indexes = (some: number[][]) => new Set(some.map((cell) => cell[1] * size[0] + cell[0]));
  const fixed = indexes(fixedDoorCells(shape));
  const optional = indexes(
    doors.filter((door) => door.optional && !air?.includes(sideFacing(door.facing))).flatMap(doorCells),
  );
  const rows = cells!.map((row, y) => {
    const [above, below] = [cells![y - 1] ?? '', cells![y + 1] ?? ''];
    let shutRow = row;
    for (let x = 0; x < row.length; x++) {
      if (row[x] === GLYPHS.outside || row[x] === GLYPHS.solid || fixed.has(y * size[0] + x)) continue;
      const isRim = isOutside(row[x - 1]) || isOutside(row[x + 1]) || isOutside(above[x]) || isOutside(below[x]);
      const isWall = optional.has(y * size[0] + x) || (isRim && outerSides(shape, x, y).length);
      if (isWall || (hasPits && row[x] === GLYPHS.open && isOutside(below[x])))
        shutRow = shutRow.slice(0, x) + (isWall ? GLYPHS.solid : GLYPHS.hazard) + shutRow.slice(x + 1);
    }
    return shutRow;
  });
  return rows.every((row, y) => row === cells![y]) ? shape : { ...shape, cells: rows, drawn: cells };
}

/** Whether over half of a door can open. Two such doors always have a way between them, however they are turned. */
function isPassable(shape: Shape, door: Door): boolean {
  // A door that may be cut anywhere can run beside the outline on its way through a thick wall, and cells there stay shut.
  const deepest = door.optional ? (door.depth ?? 1) : 1;
  for (let depth = 1, before = 0; depth <= deepest; depth++) {
    const opened = openedCells(shape, [{ ...door, depth }]).length;
    if (2 * (opened - before) <= door.width) return false;
    before = opened;
  }
  return true;
}

/** For each door, the first of these doors that open cells lead to from it; -1 if they lead to no floor at all. */
function groupsOf(rows: string[], doors: Door[]): number[] {
  const width = rows[0].length;
  const open = maskWhere(rows, (glyph) => !' #'.includes(glyph));
  const own = doors.map((door) => doorCells(door).map(([x, y]) => y * width + x));
  const inDoors = new Set(own.flat());
  const groups = doors.map(() => -1);
  own.forEach((cells, first) => {
    if (groups[first] >= 0) return;
    const found = regionFrom(open, width, cells);
    if (found.every((isFound, cell) => !isFound || inDoors.has(cell))) return;
    own.forEach((others, door) => others.some((cell) => found[cell]) && (groups[door] = first));
  });
  return groups;
}

/** Whether walls of cells would take away a way between fixed doors, or all floor behind one. */
function cutsOff(open: Shape, walled: Shape): boolean {
  const doors = open.doors.filter((door) => !door.optional);
  const groupsIn = ({ cells, drawn }: Shape) => groupsOf(withDoors({ ...open, cells, drawn }, doors), doors).join();
  return walled !== open && groupsIn(open) !== groupsIn(walled);
}

/** The fixed doors that an enclosed shape has lost, since no more than half of each could open. */
export const lostDoorsOf = memo((_: Shape): Door[] => []);

function enclose(drawn: Shape, { air, hasPits, sharesWalls, hasFill }: Enclosure): Shape {
  const open = air ? { ...drawn, air } : drawn;
  if (open.thin) return open;
  const walled = shut(open, hasPits);
  const passable = open.doors.filter((door) => isPassable(walled, door));
  // A door that reaches a corner makes another of its last cell, which nobody misses.
  const kept = new Set(passable.length < open.doors.length ? passable.flatMap(doorCells).map(String) : []);
  const isMissed = (door: Door) => !door.optional && doorCells(door).some((cell) => !kept.has(String(cell)));
  const losesDoor = open.doors.some((door) => !passable.includes(door) && (!passable.length || isMissed(door)));
  const losesFloor = walled !== open && !hasFill && !walled.cells!.some((row) => /[^ #]/.test(row));
  const cutsWall = (door: Door) => doorCells(door).some(([x, y]) => glyphIn(open.cells!, x, y) === GLYPHS.solid);
  // A piece with no room for a wall of cells, such as a bare strip of floor, gets one of no thickness.
  if ((losesDoor || losesFloor || cutsOff(open, walled)) && !sharesWalls && !open.doors.some(cutsWall))
    return { ...open, thin: true };
  if (passable.length === open.doors.length) return walled;
  const narrowed = shut({ ...open, doors: passable }, hasPits);
  lostDoorsOf(narrowed).push(...open.doors.filter((door) => !passable.includes(door) && isMissed(door)));
  return narrowed;
}

const enclosedFor = memo((_: Shape) => new Map<string, Shape>());

/** The shape itself, if it is enclosed as drawn. */
export const enclosed = (shape: Shape, enclosure: Enclosure): Shape =>
  shape.cells ? entryOf(enclosedFor(shape), JSON.stringify(enclosure), () => enclose(shape, enclosure)) : shape;
