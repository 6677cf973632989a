// Decides small layouts by trying everything, cell by cell. It shares no table or rule with the solver.
import { memo } from '../../src/core/memo.ts';
import { doorCells } from '../../src/model/shape.ts';
import { variantOf } from '../../src/space/variants.ts';

const STEPS = [[1, 0], [0, 1], [-1, 0], [0, -1]]; // prettier-ignore
const keyOf = (x, y) => 1000 * y + x;

let triesLeft = 0;

/** What `exists` says of a plan, or undefined if that takes too long to find. */
export function decide(exists, plan) {
  triesLeft = 20_000;
  try {
    return exists(plan);
  } catch (error) {
    if (triesLeft >= 0) throw error;
  }
}

/** Steps from a cell to each that can be walked to. */
function walk(rows, [startX, startY], passes) {
  const steps = new Map([[keyOf(startX, startY), 1]]);
  const queue = [[startX, startY]];
  for (const [x, y] of queue) {
    for (const [nextX, nextY] of STEPS.map(([dx, dy]) => [x + dx, y + dy])) {
      if (!passes(rows[nextY]?.[nextX] ?? ' ') || steps.has(keyOf(nextX, nextY))) continue;
      steps.set(keyOf(nextX, nextY), steps.get(keyOf(x, y)) + 1);
      queue.push([nextX, nextY]);
    }
  }
  return steps;
}

const formsOf = memo((piece) => {
  const all = (piece.turn ? [0, 90, 180, 270] : [0]).flatMap((turn) =>
    (piece.mirror ? [false, true] : [false]).map((mirror) => variantOf(piece.shape, turn, mirror)),
  );
  return [...new Map(all.map((variant) => [String(variant.cells), variant])).values()].map(
    ({ cells: rows, doors, size }) => {
      const cells = rows.flatMap((row, y) => [...row].flatMap((glyph, x) => (glyph === ' ' ? [] : [keyOf(x, y)])));
      const far = (passes) =>
        doors.map((a) => doors.map((b) => walk(rows, doorCells(a)[0], passes).get(keyOf(...doorCells(b)[0]))));
      return { piece, size, cells, doors, open: far((glyph) => glyph === '.'), crossed: far((glyph) => glyph !== ' ') };
    },
  );
});

const faces = (a, b) => a.width === b.width && a.facing[0] === -b.facing[0] && a.facing[1] === -b.facing[1];

/**
 * Whether pieces can be found for `slots`, each `{ use, joins }`, where `joins` lists earlier slots. `holds` gets the
 * placed pieces, each with `doorTo`, the index of its door to each slot that it joins.
 */
function canEmbed(pieces, layout, slots, holds) {
  const forms = pieces.flatMap(formsOf);
  const [placed, taken] = [[], new Set()];
  const usesOf = (piece) => placed.filter(({ form }) => form.piece === piece).length;
  const isFree = ({ form, doorTo }, door) =>
    [...doorTo.values()].every((used) => used !== door && form.open[used][door]);
  const spans = (axis) =>
    Math.max(...placed.map(({ at, form }) => at[axis] + form.size[axis])) -
    Math.min(...placed.map(({ at }) => at[axis]));

  const joinAll = (index, joins, then) => {
    if (!joins.length) return then();
    const [a, b] = [placed[index], placed[joins[0]]];
    return a.form.doors.some((mine, i) =>
      b.form.doors.some((theirs, j) => {
        const meet = [0, 1].every((axis) => a.at[axis] + mine.at[axis] === b.at[axis] + theirs.at[axis]);
        if (!meet || !faces(mine, theirs) || !isFree(a, i) || !isFree(b, j)) return false;
        a.doorTo.set(joins[0], i);
        b.doorTo.set(index, j);
        const found = joinAll(index, joins.slice(1), then);
        a.doorTo.delete(joins[0]);
        b.doorTo.delete(index);
        return found;
      }),
    );
  };

  const spotsOf = (form, host) =>
    host
      ? host.form.doors.flatMap((theirs) =>
          form.doors
            .filter((mine) => faces(mine, theirs))
            .map((mine) => [0, 1].map((axis) => host.at[axis] + theirs.at[axis] - mine.at[axis])),
        )
      : [[0, 0]];

  const put = ({ use, joins }, then) =>
    forms.some((form) => {
      if (!use.includes(form.piece.id) || usesOf(form.piece) >= (form.piece.max ?? Infinity)) return false;
      return spotsOf(form, placed[joins[0]]).some((at) => {
        if (--triesLeft < 0) throw new RangeError('too many tries');
        const cells = form.cells.map((cell) => cell + keyOf(...at));
        if (cells.some((cell) => taken.has(cell))) return false;
        placed.push({ form, at, doorTo: new Map() });
        cells.forEach((cell) => taken.add(cell));
        const fits = (layout.bounds ?? []).every((most, axis) => spans(axis) <= most);
        const found = fits && joinAll(placed.length - 1, joins, then);
        cells.forEach((cell) => taken.delete(cell));
        placed.pop();
        return found;
      });
    });

  const isIdle = ({ form, doorTo }) => doorTo.size < form.doors.length;
  const closeDoors = () => {
    const idle = layout.unused === 'wall' ? -1 : placed.findIndex(isIdle);
    if (idle < 0) return pieces.every((piece) => usesOf(piece) >= piece.min);
    return (
      Boolean(layout.unused.cap) &&
      idle < slots.length &&
      put({ use: layout.unused.cap, joins: [idle] }, () => !isIdle(placed.at(-1)) && closeDoors())
    );
  };
  const fill = (index) =>
    index < slots.length ? put(slots[index], () => fill(index + 1)) : holds(placed) && closeDoors();
  return fill(0);
}

const valuesOf = ([low, high]) => Array.from({ length: high - low + 1 }, (_, i) => low + i);

/** `slots` with a row of new ones from the slot `from`, the last of which also joins the slot `to`. */
function withRow(slots, uses, from, to) {
  const row = uses.map((use, i) => ({ use, joins: i ? [slots.length + i - 1] : from === undefined ? [] : [from] }));
  if (to !== undefined) row.at(-1).joins.push(to);
  return [...slots, ...row];
}

/** The links must come in an order in which each starts at a room that is placed. */
export function graphExists({ pieces, layout }) {
  const build = (slots, slotOf, [link, ...rest]) => {
    if (!link) return canEmbed(pieces, layout, slots, () => true);
    const [from, to] = slotOf[link.from] === undefined ? [link.to, link.from] : [link.from, link.to];
    return valuesOf(layout.corridors?.pieces ?? [0, 0]).some((count) => {
      const uses = Array(count).fill(layout.corridors?.use);
      if (slotOf[to] === undefined)
        return build(
          withRow(slots, [...uses, layout.rooms[to].use], slotOf[from]),
          { ...slotOf, [to]: slots.length + count },
          rest,
        );
      if (count) return build(withRow(slots, uses, slotOf[from], slotOf[to]), slotOf, rest);
      const [early, late] = [slotOf[from], slotOf[to]].sort((a, b) => a - b);
      return build(slots.with(late, { ...slots[late], joins: [...slots[late].joins, early] }), slotOf, rest);
    });
  };
  const [[first, { use }]] = Object.entries(layout.rooms);
  return build([{ use, joins: [] }], { [first]: 0 }, layout.links);
}

const AVOIDED = { east: [1, 0], south: [0, 1], west: [-1, 0], north: [0, -1] };

export function routeExists({ pieces, layout }) {
  const { sections } = layout;
  const slotsIn = (path, id) => path.flatMap((section, slot) => (section.id === id ? [slot] : []));
  const pathHolds = (path) => (placed) =>
    sections.every((section) => {
      let length = 0;
      for (const slot of slotsIn(path, section.id)) {
        const { form, doorTo } = placed[slot];
        const [entry, exit] = [doorTo.get(slot - 1), slot + 1 < path.length ? doorTo.get(slot + 1) : undefined];
        if (section.avoid?.some((name) => AVOIDED[name].every((step, axis) => form.doors[exit]?.facing[axis] === step)))
          return false;
        if (section.repeatGap && path[slot - 1] === section && placed[slot - 1].form.piece === form.piece) return false;
        length += entry === undefined || exit === undefined ? 1 : form.crossed[entry][exit];
      }
      return !section.length || valuesOf(section.length).includes(length);
    });

  const addSides = (path, slots, [side, ...rest]) => {
    if (!side) return canEmbed(pieces, layout, slots, pathHolds(path));
    const { rule, section, isLoop, count } = side;
    if (count === undefined)
      return valuesOf(rule.count).some((value) => addSides(path, slots, [{ ...side, count: value }, ...rest]));
    if (!count) return addSides(path, slots, rest);
    const ends = isLoop ? slotsIn(path, rule.rejoin ?? section.id) : [undefined];
    return valuesOf(rule.pieces).some((size) => {
      const uses = Array(size)
        .fill(rule.use)
        .with(-1, rule.end ?? rule.use);
      return slotsIn(path, section.id).some((from) =>
        ends.some(
          (to) =>
            to !== from && addSides(path, withRow(slots, uses, from, to), [{ ...side, count: count - 1 }, ...rest]),
        ),
      );
    });
  };

  const sides = sections.flatMap((section) => [
    ...(section.loops ?? []).map((rule) => ({ rule, section, isLoop: true })),
    ...(section.branches ?? []).map((rule) => ({ rule, section })),
  ]);
  const addSections = (path, [section, ...rest]) => {
    if (!section)
      return (
        path.length > 0 &&
        addSides(
          path,
          withRow(
            [],
            path.map(({ use }) => use),
          ),
          sides,
        )
      );
    // Every piece but the first and last crosses at least 2 cells.
    const counts = section.pieces ?? [1, Math.floor(section.length[1] / 2) + 1];
    return valuesOf(counts).some((count) => addSections([...path, ...Array(count).fill(section)], rest));
  };
  return addSections([], sections);
}
