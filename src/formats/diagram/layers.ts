import { boundsOf } from '../../compose/queries.ts';
import { boundsAround, type Vec } from '../../core/geometry.ts';
import { angleOf, lerp } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import { isInPlay } from '../../model/in-play.ts';
import type { Level, Placement } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { doorCells } from '../../model/shape.ts';
import { variantOf } from '../../space/variants.ts';
import { rgbaOf } from '../color.ts';
import { caption, icon, pointsOf, short, tag, tooltip } from './markup.ts';
import { drawingOrder, endsOf, groupOf, pathLine } from './outlines.ts';
import { shapeMarkup } from './shapes.ts';
import { areaColor, ICONS, INK, markColor, plainIcon } from './style.ts';

interface LegendEntry {
  name: string;
  outline: string;
  color: string;
}

/** One level being drawn, in its own coordinates. */
export interface Sketch {
  plan: Plan;
  level: Level;
  /** The size of a pixel. */
  pixel: number;
  /** The radius of an icon. */
  mark: number;
  /** Shared by the levels of one sheet, so that their colours agree. */
  key: Key;
}

/** Hands out colours and icons by name, and remembers them for the legend. */
export class Key {
  readonly shapes = new Map<string, string>();
  private readonly groups = new Map<string, Map<string, LegendEntry>>();

  entry(group: string, name: string, make: (index: number) => Omit<LegendEntry, 'name'>): LegendEntry {
    const entries = entryOf(this.groups, group, () => new Map());
    return entryOf(entries, name, () => ({ name, ...make(entries.size) }));
  }

  get legend(): LegendEntry[] {
    return [...this.groups.values()].flatMap((entries) => [...entries.values()]);
  }
}

const ROLE_OPACITY: Partial<Record<Placement['role'], number>> = {
  branch: 0.62,
  loop: 0.8,
  cap: 0.45,
  corridor: 0.7,
  fill: 0.5,
};

const groupColor = (key: Key, group: string) =>
  key.entry('areas', group, (index) => ({ outline: ICONS.square, color: areaColor(index) })).color;

/** Its group's colour, faded towards the page if it is off the main way. */
function floorOf(sketch: Sketch, placement: Placement): string {
  const { key, plan, level } = sketch;
  if (placement.parent !== undefined) return floorOf(sketch, level.pieces[placement.parent]);
  const color = groupColor(key, groupOf(plan, placement));
  const [page, opacity] = [rgbaOf(INK.page), ROLE_OPACITY[placement.role] ?? 1];
  const bytes = rgbaOf(color)
    .slice(0, 3)
    .map((byte, i) => Math.round(lerp(page[i], byte, opacity)));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

export function drawPieces(sketch: Sketch): string {
  const { plan, level, key, pixel } = sketch;
  const pieces = drawingOrder(level).map((index) => {
    const placement = level.pieces[index];
    const { piece, at, turn, mirror, area, role } = placement;
    const markup = shapeMarkup(pieceOf(plan, piece).shape);
    const id = entryOf(key.shapes, markup, () => `shape${key.shapes.size}`);
    const transform = `translate(${pointsOf([at])})${turn ? ` rotate(${short(turn)})` : ''}${mirror ? ' scale(-1,1)' : ''}`;
    return tag(
      'use',
      { href: `#${id}`, transform, color: floorOf(sketch, placement) },
      tooltip(`${index}: ${piece} (${[area, role].filter(Boolean).join(', ')})`),
    );
  });
  return tag('g', { class: 'pieces', 'stroke-width': Math.min(pixel * 2.5, sketch.mark / 2) }, pieces);
}

/** Opens the doors in use and walls the others. */
export function drawDoorways(sketch: Sketch): string {
  const { plan, level, pixel } = sketch;
  const doors = level.doors.toSorted((a, b) => Number(a.link !== undefined) - Number(b.link !== undefined));
  const doorways = doors.map((door) => {
    const { link } = door;
    const { cells, thin } = pieceOf(plan, level.pieces[door.piece].piece).shape;
    const fill = link === undefined ? INK.wall : floorOf(sketch, level.pieces[door.piece]);
    if (cells && !thin) {
      const { min, max } = boundsAround(doorCells(door));
      return tag('rect', { x: min[0], y: min[1], width: max[0] - min[0] + 1, height: max[1] - min[1] + 1, fill });
    }
    return tag('polyline', {
      points: pointsOf(endsOf(door)),
      stroke: fill,
      'stroke-width': pixel * (link === undefined ? 2.5 : 3.5),
    });
  });
  return tag('g', { class: 'doorways' }, doorways);
}

export function drawPath({ level, mark }: Sketch): string {
  const points = pathLine(level);
  const style = {
    fill: 'none',
    stroke: INK.path,
    'stroke-opacity': 0.55,
    'stroke-width': mark * 0.35,
    'stroke-linejoin': 'round',
  };
  return points.length > 1 ? tag('polyline', { class: 'path', points: pointsOf(points), ...style }) : '';
}

const lockColor = (key: Key, lock: string) =>
  key.entry('locks', lock, (index) => ({ outline: ICONS.lock, color: markColor(index + 1) })).color;

export function drawDoors({ level, key, mark }: Sketch): string {
  const dots = level.doors.flatMap(({ at, piece, type, width, link }) => {
    const joined = link === undefined ? undefined : level.links[link];
    if (joined && joined.from !== piece) return [];
    const name = `${type ?? 'door'}${width === 1 ? '' : `, ${width} wide`}`;
    const { color } = key.entry('doors', name, (index) => ({ outline: ICONS.dot, color: markColor(index + 3) }));
    if (!joined)
      return tag(
        'circle',
        { cx: at[0], cy: at[1], r: mark * 0.3, fill: color, opacity: 0.45 },
        tooltip(`unused ${name}`),
      );
    const { oneWay, lock, secret, facing } = joined;
    const gates = [
      ...(oneWay ? [icon(ICONS.arrow, INK.text, at, mark * 1.2, 'one way', angleOf(facing[0], facing[1]))] : []),
      ...(lock ? [icon(ICONS.lock, lockColor(key, lock), at, mark * 1.5, `lock ${lock}`)] : []),
    ];
    if (gates.length) return gates;
    const look = secret && key.entry('doors', 'secret', () => ({ outline: ICONS.dot, color: INK.secret }));
    return icon(ICONS.dot, look?.color ?? color, at, mark * 0.7, name);
  });
  return tag('g', { class: 'doors' }, dots);
}

export function drawActors({ plan, level, key, mark }: Sketch): string {
  const entryFor = (actor: string) =>
    key.entry('actors', actor, (index) => ({ outline: ICONS[plainIcon(index)], color: markColor(index) }));
  const shown = level.actors.filter(isInPlay);
  for (const name of [...new Set(shown.filter(({ opens }) => !opens).map(({ actor }) => actor))].sort(byText))
    entryFor(name);
  // What touches the ground at its point is drawn standing on it.
  const lifted = (at: Vec, normal: Vec = [0, plan.view === 'side' ? -1 : 0, 0], radius = mark) => [
    at[0] + normal[0] * radius,
    at[1] + normal[1] * radius,
  ];
  const deposits = (level.deposits ?? []).map(({ resource, at, amount }) => {
    const { outline, color } = key.entry('resources', resource, (index) => ({
      outline: ICONS.diamond,
      color: markColor(index + 3),
    }));
    return icon(outline, color, at, mark * 1.4, `${amount} ${resource}`);
  });
  const actors = shown.map(({ actor, at, normal, opens }) => {
    if (opens) return icon(ICONS.key, lockColor(key, opens), lifted(at, normal), mark * 1.4, `key to ${opens}`);
    const { outline, color } = entryFor(actor);
    return icon(outline, color, lifted(at, normal), mark, actor);
  });
  const landmarks = (['start', 'goal'] as const).flatMap((name) => {
    if (!level[name]) return [];
    const { outline, color } = key.entry('landmarks', name, () => ({ outline: ICONS.flag, color: INK[name] }));
    return icon(outline, color, lifted(level[name], undefined, mark * 1.6), mark * 1.6, name);
  });
  return tag('g', { class: 'actors' }, deposits, actors, landmarks);
}

/** Each piece's place in the order of placement, and a room's name, where there is space for them. */
export function drawLabels({ plan, level, pixel }: Sketch): string {
  if (plan.layout.kind === 'tiles') return '';
  const labels = level.pieces.flatMap(({ role, area }, index) => {
    const { min, max } = boundsOf(plan.bundle, level, index);
    if (role === 'part' || Math.min(max[0] - min[0], max[1] - min[1]) < pixel * 30) return [];
    const text = role === 'room' && max[0] - min[0] > pixel * (area!.length * 6 + 20) ? `${index} ${area}` : `${index}`;
    const { turn, mirror, piece } = level.pieces[index];
    const { shape } = pieceOf(plan, piece);
    // The corner of its bounds may lie outside a piece that is no rectangle.
    const inset = shape.cells && turn % 90 === 0 ? variantOf(shape, turn, mirror).cells![0].search(/\S/) : 0;
    if (shape.boxes) return caption(text, { x: (min[0] + max[0]) / 2 / pixel, y: (min[1] + max[1]) / 2 / pixel - 6 });
    return caption(text, { x: (min[0] + inset) / pixel + 3, y: min[1] / pixel + 11 });
  });
  const style = {
    'font-size': 10,
    fill: INK.text,
    stroke: INK.page,
    'stroke-width': 2,
    'stroke-opacity': 0.6,
    'paint-order': 'stroke',
  };
  return tag('g', { class: 'labels', transform: `scale(${Number(pixel.toPrecision(8))})`, ...style }, labels);
}

export function drawLand({ level, pixel, key }: Sketch): string {
  const roads = (level.roads ?? []).map(({ points, width }) =>
    tag('polyline', {
      points: pointsOf(points),
      fill: 'none',
      stroke: '#e9d8a6',
      'stroke-opacity': 0.5,
      'stroke-width': width,
      'stroke-linejoin': 'round',
    }),
  );
  const sites = (level.sites ?? []).map(({ site, at, radius }) => {
    const color = groupColor(key, site);
    return tag(
      'circle',
      {
        cx: at[0],
        cy: at[1],
        r: radius,
        fill: color,
        'fill-opacity': 0.15,
        stroke: color,
        'stroke-width': pixel * 1.5,
      },
      tooltip(site),
    );
  });
  return level.terrain ? tag('g', { class: 'land' }, roads, sites) : '';
}
