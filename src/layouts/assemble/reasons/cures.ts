import { SIDES } from '../../../core/geometry.ts';
import type { Range } from '../../../core/random.ts';
import { listed, rangeText } from '../../../core/words.ts';
import type { Piece } from '../../../model/piece.ts';
import { piecesFor } from '../../../model/plan.ts';
import { type Door, doorCells, GLYPHS } from '../../../model/shape.ts';
import { namesOf } from '../../shared/faults.ts';
import { type GraphPlan, isGraph, networkOf } from '../graph/network.ts';
import type { AssemblyPlan } from '../kit.ts';
import type { Chain } from '../schema.ts';
import { removableRules, sectionsIn, withLayout, withPieces, withSection } from './edits.ts';
import { carve } from '../../carve/index.ts';

/** One small change to a recipe. It is a cure only once it has been seen to solve. */
export interface RecipeChange {
  /** Fits before "solves this seed". */
  text: string;
  plan: AssemblyPlan;
}

/** Whether the diagnostics speak of a room, section or piece. */
type Blamed = (name: string) => boolean;

function corridorChanges(plan: GraphPlan): RecipeChange[] {
  const { corridors, links } = plan.layout;
  const wider = ([low, high]: Range) =>
    [1, 2, 4].map((more): Range => [more > 1 ? 0 : Math.max(0, low - 1), high + more]);
  const own = links
    .filter((link) => link.corridors && !link.corridors.carve)
    .slice(0, 4)
    .map((link) => {
      const pieces = wider(link.corridors!.pieces)[1];
      const changed = links.map((other) =>
        other === link ? { ...link, corridors: { ...link.corridors, pieces } } : other,
      );
      return {
        text: `\`pieces: ${rangeText(pieces)}\` on the corridor from \`${link.from}\` to \`${link.to}\``,
        plan: withLayout(plan, { links: changed }),
      };
    });
  if (corridors?.carve) return own;
  if (corridors) {
    const shared = wider(corridors.pieces).map((pieces) => ({
      text: `\`corridors: { pieces: ${rangeText(pieces)} }\``,
      plan: withLayout(plan, { corridors: { ...corridors, pieces } }),
    }));
    return [...shared, ...own];
  }
  // A tag whose pieces all have just two doors is what a designer means by a corridor.
  const tags = [...new Set(plan.pieces.flatMap(({ tags, id }) => (tags.length ? tags : [id])))];
  const use = tags.find((tag) => piecesFor(plan, { use: [tag] }).every(({ shape }) => shape.doors.length === 2));
  const added =
    use === undefined
      ? []
      : [2, 4].map((most) => ({
          text: `\`corridors: { use: ${use}, pieces: 0..${most} }\``,
          plan: withLayout(plan, { corridors: { use: [use], pieces: [0, most] } }),
        }));
  return [...own, ...added];
}

function carvingChanges(plan: GraphPlan): RecipeChange[] {
  if (plan.layout.corridors?.carve) return [];
  const carved = withLayout(plan, { corridors: { carve: true, pieces: [1, 1] } });
  return [{ text: '`corridors: { carve: true }`', plan: { ...carved, modules: { ...plan.modules, carve } } }];
}

function sizeChanges(plan: AssemblyPlan, blamed: Blamed): RecipeChange[] {
  return sectionsIn(plan)
    .filter(({ id }) => blamed(id))
    .slice(0, 3)
    .flatMap((section) => {
      const key = section.length ? 'length' : 'pieces';
      const [low, high] = section[key]!;
      const sizes = [high + 1, low - 1, high + 2].filter((size) => size > 0);
      const resized = sizes.map((size) => ({
        text: `\`${key}: ${size}\` in \`${section.id}\``,
        plan: withSection(plan, section.id, { [key]: [size, size] }),
      }));
      const loosen = <Loop extends Chain>(loop: Loop): Loop => {
        const measure = loop.length ? 'length' : 'pieces';
        return { ...loop, [measure]: [Math.max(1, loop[measure]![0] - 1), loop[measure]![1] + 4] };
      };
      const loops = section.loops?.some(({ carve }) => carve) ? [] : (section.loops?.map(loosen) ?? []);
      const text = `${listed(loops.map((loop) => `${loop.length ? 'length' : 'pieces'}: ${rangeText(loop.length ?? loop.pieces!)}`))} for the loops of \`${section.id}\``;
      return [...(loops.length ? [{ text, plan: withSection(plan, section.id, { loops }) }] : []), ...resized];
    });
}

function turnChanges(plan: AssemblyPlan, suspects: Piece[]): RecipeChange[] {
  return (['turn', 'mirror'] as const).flatMap((key) => {
    const lacking = suspects.filter((piece) => !piece[key]);
    const groups = [...lacking.slice(0, 3).map((piece) => [piece]), ...(lacking.length > 1 ? [lacking] : [])];
    return groups.map((group) => ({
      text: `\`${key}: true\` on ${namesOf(group)}`,
      plan: withPieces(plan, group, { [key]: true }),
    }));
  });
}

/** Places where a piece could have one more door like its first: on each side, the one furthest from the doors there. */
function spareDoors({ shape: { cells, doors } }: Piece): Door[] {
  if (!cells || !doors.length || doors.some(({ optional }) => optional)) return [];
  const glyphsOf = (door: Door, inward: number) =>
    doorCells(door).map(
      ([x, y]) => cells[y - door.facing[1] * inward]?.[x - door.facing[0] * inward] ?? GLYPHS.outside,
    );
  const { width, type } = doors[0];
  return SIDES.flatMap(([dx, dy]) => {
    const places = cells.flatMap((row, y) =>
      [...row].map((_, x): Door => ({
        at: [x + (dy ? width / 2 : (dx + 1) / 2), y + (dx ? width / 2 : (dy + 1) / 2), 0],
        facing: [dx, dy, 0],
        width,
        type,
      })),
    );
    const fits = places.filter(
      (door) =>
        glyphsOf(door, -1).every((glyph) => glyph === GLYPHS.outside) &&
        !glyphsOf(door, 0).includes(GLYPHS.outside) &&
        glyphsOf(door, 1).every((glyph) => glyph === GLYPHS.open),
    );
    const beside = doors.filter(({ facing }) => facing[0] === dx && facing[1] === dy);
    const along = ({ at }: Door) => at[dx ? 1 : 0];
    const gap = (door: Door) =>
      beside.length
        ? Math.min(...beside.map((other) => Math.abs(along(other) - along(door)) - (other.width + width) / 2))
        : -Math.abs(along(door) - (dx ? cells.length : cells[0].length) / 2);
    const best = fits.sort((a, b) => gap(b) - gap(a))[0];
    return best && (!beside.length || gap(best) >= 0) ? { door: best, crowd: beside.length } : [];
  })
    .sort((a, b) => a.crowd - b.crowd)
    .map(({ door }) => door);
}

function doorChanges(plan: AssemblyPlan, suspects: Piece[]): RecipeChange[] {
  return suspects.slice(0, 2).flatMap((piece) =>
    spareDoors(piece).map((door) => {
      const opened = new Set(doorCells(door).map(String));
      const cells = piece.shape.cells!.map((row, y) =>
        [...row].map((glyph, x) => (opened.has(`${x},${y}`) ? GLYPHS.open : glyph)).join(''),
      );
      const shape = { ...piece.shape, cells, doors: [...piece.shape.doors, door] };
      return {
        text: `one more door on \`${piece.id}\`, at [${door.at[0]}, ${door.at[1]}],`,
        plan: withPieces(plan, [piece], { shape }),
      };
    }),
  );
}

/** Changes that might cure a plan, the smallest first. */
export function changesFor(plan: AssemblyPlan, blamed: Blamed): RecipeChange[] {
  const rooms = isGraph(plan) ? networkOf(plan).rooms.map(({ id, rules }) => ({ ...rules, id })) : [];
  const theirs = [...rooms, ...sectionsIn(plan)]
    .filter(({ id }) => blamed(id))
    .flatMap((area) => piecesFor(plan, area));
  const suspects = [...new Set([...plan.pieces.filter(({ id }) => blamed(id)), ...theirs])];
  const { bounds } = plan.layout;
  const larger = bounds ? [1.25, 1.5, 2].map((times) => bounds.map((side) => Math.ceil(side * times))) : [];
  return [
    ...(isGraph(plan) ? corridorChanges(plan) : sizeChanges(plan, blamed)),
    ...larger.map((sides) => ({
      text: `\`bounds: [${sides.join(', ')}]\``,
      plan: withLayout(plan, { bounds: sides }),
    })),
    ...turnChanges(plan, suspects),
    ...doorChanges(plan, suspects),
    ...(isGraph(plan) ? carvingChanges(plan) : []),
    ...removableRules(plan)
      .slice(0, 8)
      .map(({ text, without }) => ({ text: `removing ${text}`, plan: without(plan) })),
  ];
}
