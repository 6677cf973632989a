// Why a piece cannot be crossed: where the player gets to from one door, and where they get stuck.
import { withAbilities } from '../../features/abilities/rules.ts';
import { withDoors } from '../../model/doorways.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import { crossingsOf } from '../../play/crossings.ts';
import { trialOf } from '../../play/movement/crossings.ts';
import type { Span } from '../../play/movement/flight.ts';
import { isPlace, type Tread } from '../../play/movement/treads.ts';
import type { PieceGate } from '../../play/progress/gates.ts';
import { withSpace } from '../../space/modules.ts';
import { type Variant, variantsOf } from '../../space/variants.ts';
import type { Layers } from './marks.ts';
import { caption, drawLegend, short, svgDocument, tag, svgTransform } from './markup.ts';
import { endsOf } from './outlines.ts';
import { figureOf } from './pieces.ts';
import { INK, type Look } from './style.ts';
import { svgPen } from './svg.ts';

const COLORS = {
  'way in': '#4cc9f0',
  'way out': '#ffd23f',
  reached: INK.start,
  stuck: INK.goal,
  'not reached': INK.faint,
  'in the air': '#2f5578',
};
const AIR = '#232735';

/** In pixels. */
const [PANEL, GUTTER, HEAD, TOP] = [420, 24, 30, 70];

/** More panels than these would only repeat each other. */
const [COLUMNS, MOST_PANELS, MOST_DOORS] = [3, 12, 12];

type Failure = [variant: Variant, from: number, to: number];

function failuresOf(plan: Plan, piece: Piece): Failure[] {
  const doors = [...piece.shape.doors.keys()].slice(0, MOST_DOORS);
  const test = doors.length > 1 ? 'safe' : 'reaches';
  const pairs = doors.flatMap((from) =>
    doors.filter((to) => to !== from || doors.length === 1).map((to) => [from, to] as const),
  );
  // A mirror changes nothing for the player, and from above neither does a turn.
  const variants = variantsOf(piece).filter(({ pose }) => !pose.mirror && (plan.view === 'side' || !pose.turn));
  return variants.flatMap((variant) =>
    pairs
      .filter((pair) => !crossingsOf(withSpace(plan), variant)[test](...pair))
      .map((pair): Failure => [variant, ...pair]),
  );
}

const heightOf = ({ size: [width, height] }: Variant) => PANEL * Math.min(1, (height + 1) / (width + 1));

function panelOf(plan: Plan, piece: Piece, [variant, from, to]: Failure): string {
  const trial = trialOf(plan, variant, from, to);
  const { survey, margin } = trial;
  const { perCell, halfWidths, legs } = survey.body;
  const [entry, exit] = [variant.doors[from], variant.doors[to]];
  const { reached, traps, arrives } = trial.cross(entry, exit);
  const flights = new Set<string>();
  const stroke = ({ line, low, high }: Omit<Tread, 'kind'>) => {
    const y = (line - (legs ? 0 : halfWidths.length / 2)) / perCell - margin;
    // A little longer than it is, so that a place of no length shows.
    return `M${short(low - margin - 0.05)} ${short(y)}H${short(high - margin + 0.05)}`;
  };
  const watch = (span: Span) => flights.add(stroke({ ...span, line: span.line - 0.5 }));
  if (legs && entry.facing[1]) trial.landingsOf(entry, undefined, watch);
  for (const tread of reached) survey.eachWay(tread, () => {}, { watch });

  const strokes = (paths: string[], color: string, cells: number) => [
    { figure: [{ path: paths.join(''), stroke: color, cells }], color },
  ];
  const places = (color: string, treads: Iterable<Tread>) =>
    strokes([...treads].filter(isPlace).map(stroke), color, 0.2);
  const [air, ...walls] = figureOf({ ...piece.shape, cells: withDoors(variant, [entry, exit]), rock: variant.rock });
  const layers: Layers = {
    air: [
      { figure: [{ ...air, fill: AIR }], color: AIR },
      ...strokes([...flights], COLORS['in the air'], 1.02 / perCell),
    ],
    walls: [{ figure: walls, color: INK.wall }],
    unreached: places(INK.faint, survey.treads),
    reached: places(COLORS.reached, reached),
    stuck: places(COLORS.stuck, arrives ? traps : []),
    doors: [exit, entry].map((door, i) => ({ line: endsOf(door), width: 5, color: COLORS[i ? 'way in' : 'way out'] })),
  };
  const scale = PANEL / (Math.max(variant.size[0], variant.size[1]) + 1);
  const way = [entry, exit].map(({ at }) => `[${at[0]}, ${at[1]}]`).join(' to ');
  const turned = variant.pose.turn ? `turned by ${variant.pose.turn}°, ` : '';
  const title = `${turned}${way}: ${!arrives ? 'out of reach' : traps.length ? 'the player can get stuck' : 'in reach'}`;
  const drawn = svgPen(scale).draw(layers, [scale / 2, scale / 2]);
  // An `svg` of its own cuts off the flights that leave the piece.
  const panel = tag('svg', { y: HEAD, width: (variant.size[0] + 1) * scale, height: heightOf(variant) }, drawn);
  return caption(title, { y: HEAD - 10, fill: INK.text, 'font-size': 14 }) + panel;
}

function sheetOfPanels(title: string, panels: [Plan, Piece, Failure][], columns = COLUMNS): string {
  const across = PANEL + GUTTER;
  const down = Math.max(...panels.map(([, , [variant]]) => heightOf(variant))) + HEAD + GUTTER;
  const drawn = panels.map((panel, i) => {
    const transform = svgTransform([GUTTER + (i % columns) * across, TOP + Math.floor(i / columns) * down]);
    return tag('g', { transform }, panelOf(...panel));
  });
  const looks = Object.entries(COLORS).map(([name, color]): [string, Look] => [name, { color }]);
  const width = GUTTER + Math.max(1.5, Math.min(columns, panels.length)) * across;
  const height = TOP + Math.ceil(panels.length / columns) * down;
  const heading = caption(title, { x: GUTTER, y: 32, fill: INK.text, 'font-size': 20 });
  return svgDocument(width, height, heading, drawLegend(looks, GUTTER, 46).markup, drawn);
}

/** An SVG for each piece that has a pair of doors between which the player cannot get safely, with a panel for each pair. */
export function crossingDiagrams(plan: Plan): { piece: string; svg: string }[] {
  const ablest = plan.abilities && plan.player ? withAbilities(plan, Object.keys(plan.abilities)) : plan;
  return plan.pieces.flatMap((piece) => {
    const failures = piece.shape.cells ? failuresOf(ablest, piece).slice(0, MOST_PANELS) : [];
    const panels = failures.map((failure): [Plan, Piece, Failure] => [ablest, piece, failure]);
    return failures.length ? { piece: piece.id, svg: sheetOfPanels(piece.id, panels) } : [];
  });
}

/** Each way through a gate twice: for the player who is stopped, and for the one who has the ability. */
export function gateDiagram({ piece, ability, ways, stopped, able }: PieceGate): string {
  const panels = ways.flatMap((way) => [stopped, able].map((plan): [Plan, Piece, Failure] => [plan, piece, way]));
  return sheetOfPanels(`${piece.id}: without and with ${ability}`, panels.slice(0, MOST_PANELS), 2);
}
