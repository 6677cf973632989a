import { invalid, warning } from '../../core/diagnostics.ts';
import { boundsAround, type Point, SIDES } from '../../core/geometry.ts';
import { defined } from '../../formats/drawing.ts';
import type { ArtObject, Described } from '../../model/art.ts';
import { type Door, doorCells, GLYPHS } from '../../model/shape.ts';
import type { DoorSelector } from '../schema/drawn.ts';
import { cutThrough } from '../shapes/doors.ts';
import { doorOn, doorsFromRuns, glyphAt, openingsOf } from '../shapes/runs.ts';
import type { Traced } from './cells.ts';
import { cellsUnder, coverageOf, outlineOf } from './regions.ts';
import { isCalled, nameOf, type Picked, propertyIn } from './select.ts';
import type { Tracing } from './tracing.ts';

const isOutside = (rows: string[], x: number, y: number) => glyphAt(rows, x, y) === GLYPHS.outside;
const isSolid = (rows: string[], [x, y]: Point) => glyphAt(rows, x, y) === GLYPHS.solid;

const liesOnOutline = (rows: string[], door: Door) =>
  doorCells(door).every(([x, y]) => !isOutside(rows, x, y) && isOutside(rows, x + door.facing[0], y + door.facing[1]));

/** The door along a line that runs within a cell of the outline. */
function doorAlong(rows: string[], a: Point, b: Point): Door[] {
  const along = Math.abs(b[0] - a[0]) > Math.abs(b[1] - a[1]) ? 0 : 1;
  const [first, last] = [a[along], b[along]].map(Math.round).sort((p, q) => p - q);
  const across = (a[1 - along] + b[1 - along]) / 2;
  if (first === last || last - first > rows.length + rows[0].length || Math.abs(a[1 - along] - b[1 - along]) > 0.5)
    return [];
  const candidates = [Math.round(across), Math.floor(across), Math.ceil(across)].flatMap((line) =>
    [1, -1].map((way) => {
      const inner = way > 0 ? line - 1 : line;
      return along ? doorOn([inner, first], [way, 0], last - first) : doorOn([first, inner], [0, way], last - first);
    }),
  );
  return candidates.filter((door) => liesOnOutline(rows, door)).slice(0, 1);
}

/** The whole gap in a wall that a point stands in, or else a door of the given width about the point. */
function doorAtPoint(rows: string[], [x, y]: Point, width: number | undefined): Door[] {
  const half = (width ?? 1) / 2;
  const [left, top] = [x, y].map((middle) => Math.floor(middle - half + 0.5));
  const away = (door: Door) => Math.abs(door.facing[0] ? door.at[0] - x : door.at[1] - y);
  const [door] = [
    ...doorAlong(rows, [left, y], [left + 2 * half, y]),
    ...doorAlong(rows, [x, top], [x, top + 2 * half]),
  ].sort((a, b) => away(a) - away(b));
  if (!door || width !== undefined || !rows.some((row) => row.includes(GLYPHS.solid))) return door ? [door] : [];
  return [openingsOf(rows).find((gap) => overlap(gap, door)) ?? door];
}

function overlap(a: Door, b: Door): boolean {
  const along = a.facing[0] ? 1 : 0;
  const inLine = String(a.facing) === String(b.facing) && a.at[1 - along] === b.at[1 - along];
  return inLine && Math.abs(a.at[along] - b.at[along]) < (a.width + b.width) / 2;
}

class DoorFinder {
  /** The type of each marked cell of the outline, or `true`. */
  private readonly marked = new Map<number, string | true>();
  private readonly covered = new Set<number>();
  private readonly lines: Door[] = [];
  private readonly tracing: Tracing;
  private readonly traced: Traced;
  private readonly rule: DoorSelector;

  constructor(tracing: Tracing, traced: Traced, rule: DoorSelector) {
    this.tracing = tracing;
    this.traced = traced;
    this.rule = rule;
  }

  private typeOf(...holders: Described[]): string | undefined {
    const property =
      this.tracing.field('doorType', holders) ?? holders.map((each) => propertyIn(each, 'doorType')).find(Boolean);
    return this.rule.type ?? (property?.value ? String(property.value) : undefined);
  }

  private pointOf(cell: number): Point {
    const [width] = this.traced.size;
    return [cell % width, Math.floor(cell / width)];
  }

  /** A mark that is partly on a gap means the gap. One that is all on wall cuts the wall. */
  private markCells(cells: number[], type: string | undefined, isOneMark: boolean): boolean {
    const { rows } = this.traced;
    const onOutline = cells.filter((cell) => {
      const [x, y] = this.pointOf(cell);
      return !isOutside(rows, x, y) && SIDES.some(([dx, dy]) => isOutside(rows, x + dx, y + dy));
    });
    for (const cell of cells) this.covered.add(cell);
    const open = onOutline.filter((cell) => !isSolid(rows, this.pointOf(cell)));
    for (const cell of isOneMark && open.length ? open : onOutline) this.marked.set(cell, type ?? true);
    return onOutline.length > 0;
  }

  /** Whether it lies on the outline. */
  addObject(object: ArtObject, layer: Described): boolean {
    const { drawing, baking } = this.tracing;
    const { rows, corner } = this.traced;
    const type = this.typeOf(object, layer);
    const points = outlineOf(object, drawing).map(([x, y]): Point => [x - corner[0], y - corner[1]]);
    const { min, max } = boundsAround(points);
    let doors: Door[];
    if (min[0] === max[0] && min[1] === max[1]) {
      const width = propertyIn(object, 'width')?.value;
      doors = doorAtPoint(rows, points[0], Number.isInteger(width) ? (width as number) : baking.doorWidth(type));
    } else if (object.shape === 'polyline') {
      doors = points.slice(1).flatMap((point, i) => doorAlong(rows, points[i], point));
      if (points.length > 2) doors = doors.map((door) => ({ ...door, optional: true }));
    } else if (this.markCells([...cellsUnder(object, this.traced, drawing)], type, true)) {
      return true;
    } else {
      // Too thin to cover a cell's centre, or just outside the piece.
      const edges = points.map((point, i) => [point, points.at(i - 1)!].map((each) => each.map(Math.round) as Point));
      doors = edges.flatMap(([a, b]) => doorAlong(rows, a, b)).slice(0, 1);
    }
    for (const door of doors) this.lines.push({ ...door, type });
    return doors.length > 0;
  }

  addTiles(picked: Picked['tiles'][number]): boolean {
    const covered = coverageOf({ objects: [], tiles: [picked] }, this.traced, this.tracing.drawing);
    const cells: number[] = [];
    for (let cell = -1; (cell = covered.indexOf(1, cell + 1)) >= 0;) cells.push(cell);
    return this.markCells(cells, this.typeOf(picked.tile.details ?? {}, picked.layer), false);
  }

  /** A mark that fills a gap in a thick wall makes a door as deep. */
  private deepened(door: Door): Door {
    const { rows, size } = this.traced;
    const fillsGap = (depth: number) => {
      const [jamb, ...cells] = doorCells({ ...door, width: door.width + 2, depth }).slice(-door.width - 2);
      const jambs = [jamb, cells.pop()!];
      const isGap = ([x, y]: Point) =>
        !isOutside(rows, x, y) && !isSolid(rows, [x, y]) && this.covered.has(y * size[0] + x);
      return jambs.every((cell) => isSolid(rows, cell)) && cells.every(isGap);
    };
    let depth = 0;
    while (fillsGap(depth + 1)) depth++;
    return depth > 1 ? { ...door, depth } : door;
  }

  doors(): Door[] {
    const { rows, size } = this.traced;
    const runs = this.marked.size ? doorsFromRuns(rows, (x, y) => this.marked.get(y * size[0] + x)) : [];
    const { optional } = this.rule;
    return [...runs.map((door) => this.deepened(door)), ...this.lines].map((door) =>
      optional === undefined ? door : { ...door, optional: optional || undefined },
    );
  }
}

/** With no selector, the objects that are called door and lie on the outline. */
function pickDoors(tracing: Tracing, traced: Traced, rule: DoorSelector | undefined): Door[] {
  const { type, optional, $at, ...selector } = (rule ?? {}) as DoorSelector & { $at?: unknown };
  const asked = Object.keys(selector);
  const picked = asked.length ? tracing.pick(rule!, 'doors') : { ...tracing.all, tiles: [] };
  const free = picked.objects.filter(({ object }) => tracing.marks.get(object) !== 'boundary');
  const called = free.filter(({ object }) => isCalled(object, 'door'));
  // A layer of doors may hold other marks too, such as a pivot.
  const objects = !asked.length || (String(asked) === 'layer' && called.length) ? called : free;

  const finder = new DoorFinder(tracing, traced, rule ?? {});
  const stray = (what: string, thing: { line?: number }) => {
    const message = `${what} in \`${tracing.drawing.name}\` is picked as a door, and is not on the outline`;
    const help = 'move it to the edge of the piece, or narrow `doors`';
    if (asked.length) tracing.baking.report(warning('door-off-outline', message, { ...tracing.placeOf(thing), help }));
  };
  for (const { object, layer } of objects) {
    if (finder.addObject(object, layer)) tracing.marks.set(object, 'door');
    else stray(`\`${object.name ?? object.class ?? `object ${object.id}`}\``, object);
  }
  const onOutline = picked.tiles.filter((tiles) => finder.addTiles(tiles));
  if (picked.tiles.length && !onOutline.length)
    stray(`a cell of \`${nameOf(picked.tiles[0].layer)}\``, picked.tiles[0].layer);
  return finder.doors();
}

function cut(door: Door, rows: string[], tracing: Tracing): Door[] {
  const through = doorCells(door).some((cell) => isSolid(rows, cell)) ? cutThrough(rows, door) : door;
  if (through || door.optional) return through ? [through] : [];
  const message = `the door of \`${tracing.drawing.name}\` at [${door.at.slice(0, 2).join(', ')}] has no floor behind it`;
  const help = 'move it along the wall, or open the cells behind it';
  tracing.baking.report(invalid('bad-door', message, { ...tracing.placeOf(), help }));
  return [];
}

/** The doors that the drawing marks, or that `openings` finds. Doors that overlap are each optional. */
export function traceDoors(tracing: Tracing, traced: Traced): Door[] {
  const found = (tracing.keys.doors ?? [undefined]).flatMap((rule) => {
    if (rule === 'openings') return openingsOf(traced.rows);
    return rule && ('at' in rule || 'anywhere' in rule) ? [] : pickDoors(tracing, traced, rule);
  });
  // Of two rules that find one door, the first gives its type.
  const byPlace = new Map(found.toReversed().map((door) => [String([door.at, door.facing, door.width]), door]));
  const doors = found.filter((door) => byPlace.get(String([door.at, door.facing, door.width])) === door);
  const uses = new Map<string, number>();
  const stretchOf = (door: Door) => doorCells(door).map((cell) => String([cell, door.facing]));
  for (const key of doors.flatMap(stretchOf)) uses.set(key, (uses.get(key) ?? 0) + 1);
  return doors
    .map((door): Door => (stretchOf(door).some((key) => uses.get(key)! > 1) ? { ...door, optional: true } : door))
    .flatMap((door) => cut(defined(door), traced.rows, tracing));
}
