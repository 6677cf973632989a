// What might mark doors: whatever has a word for one in its name, and whatever is drawn only on the rooms' outer walls.
import { boundsAround, type Point } from '../../../core/geometry.ts';
import { GLYPHS } from '../../../model/shape.ts';
import { footOf, polygonOf } from '../../drawn/regions.ts';
import { isCalled, select, wordsOf } from '../../drawn/select.ts';
import { DOOR_WORDS, type DoorGuess, MARKED } from '../doors.ts';
import { groupedBy } from '../sets.ts';
import { distinct, nameIn, type NameSelector, picksIn, picksText, type DrawingSketch } from './sketch.ts';

/** A name that says nothing counts for a little less than gaps do, since windows and torches line walls too. */
const UNNAMED = 0.9;
/** Where more than a quarter of the rooms lack a mark, it is more likely a thing of the game's, such as a locked gate. */
const MOST = 0.75;
/** Each takes a bake. */
const MOST_UNNAMED = 3;

function liesOnWalls(picker: NameSelector, sketches: DrawingSketch[]): boolean {
  let [rooms, onWalls, marks] = [0, 0, 0];
  for (const { all, drawing, rows, corner, size } of sketches) {
    const { objects, tiles } = select(all, picker, drawing);
    const walls = rows.flatMap((row, y) =>
      row.includes(GLYPHS.solid)
        ? [
            [row.indexOf(GLYPHS.solid), y],
            [row.lastIndexOf(GLYPHS.solid) + 1, y + 1],
          ]
        : [],
    );
    const { min, max } = boundsAround(walls.length ? walls : [[0, 0], size]);
    const isOnWall = (point: Point) =>
      point.some((at, axis) => Math.min(at - corner[axis] - min[axis], max[axis] - at + corner[axis]) <= 1);
    const cells = tiles.flatMap(({ cells }) =>
      cells.flatMap((x, i): Point[] => (i % 2 ? [] : [[x + 0.5, cells[i + 1] + 0.5]])),
    );
    const points = [
      ...cells,
      ...objects.map(({ object }) => (object.points ? polygonOf(object, drawing)[0] : footOf(object, drawing, 'top'))),
    ];
    // What takes up half of the rim is the wall itself.
    if (points.length > size[0] + size[1]) return false;
    rooms += Number(points.length > 0);
    marks += points.length;
    onWalls += points.filter(isOnWall).length;
  }
  return 2 * rooms > sketches.length && onWalls >= 0.9 * marks;
}

/** `Door 1` and `Door 2` are one name. */
const numberless = (picker: NameSelector): NameSelector =>
  picker.name ? { name: picker.name.replace(/(?<=\p{L})[\s_-]*\d+$/u, '*') } : picker;

export function markedDoorGuesses(sketches: DrawingSketch[]): DoorGuess[] {
  const pickers = distinct(sketches.flatMap(({ all }) => picksIn(all)).map(numberless));
  const wordIn = (picker: NameSelector) => DOOR_WORDS.exec(wordsOf(nameIn(picker)).join(' '))?.[0].slice(0, 4);
  const roomsWith = (some: NameSelector[]) =>
    sketches.filter(({ all, drawing }) =>
      some.some((picker) => Object.values(select(all, picker, drawing)).some(({ length }) => length)),
    ).length;
  const guessOf = (some: NameSelector[], why: string, trust: number): DoorGuess => ({
    doors: some.length > 1 ? some : some[0],
    note: `Doors are marked by ${picksText(some)}, ${why}.`,
    trust,
  });
  const named = pickers.filter(wordIn);
  // One layer, class or name for each word; then each word however it is given; then all, as for `entrance` and `exit`.
  const groups = [
    ...groupedBy(named, (picker) => Object.keys(picker) + wordIn(picker)!),
    ...groupedBy(named, (picker) => String(Object.keys(picker))),
    named,
  ];
  const distinctGroups = new Map(groups.filter(({ length }) => length).map((group) => [JSON.stringify(group), group]));
  const byName = [...distinctGroups.values()].map((group) => {
    const trust = roomsWith(group) >= MOST * sketches.length ? MARKED : UNNAMED;
    // A door may be the game's own gate. A connection can only be where rooms join.
    const isJoint = group.every((picker) => /^(conn|link|lnk)/.test(wordIn(picker)!));
    return guessOf(group, 'going by the name', isJoint ? 1.1 * trust : trust);
  });
  const byPlace = pickers.filter((picker) => !wordIn(picker) && liesOnWalls(picker, sketches)).slice(0, MOST_UNNAMED);
  const isUsual = ({ all }: DrawingSketch) => all.objects.some(({ object }) => isCalled(object, 'door'));
  const usual = { note: 'Doors are the objects called `door` on the outline, which needs no key.', trust: MARKED };
  return [
    ...(sketches.filter(isUsual).length >= MOST * sketches.length ? [usual] : []),
    ...byName,
    ...byPlace.map((picker) => guessOf([picker], 'which is drawn only on outer walls', UNNAMED)),
  ];
}
