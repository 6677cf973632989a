// Why a piece cannot be crossed: where the player gets to from one door, and where they get stuck.
import { withDoors } from '../../model/doorways.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import type { Door } from '../../model/shape.ts';
import { crossingsOf } from '../../play/crossings.ts';
import { trialOf } from '../../play/movement/crossings.ts';
import type { Sweep } from '../../play/movement/flight.ts';
import { isPlace, type Tread } from '../../play/movement/treads.ts';
import { withSpace } from '../../space/modules.ts';
import { type Variant, variantsOf } from '../../space/variants.ts';
import { caption, pointsOf, short, svgDocument, tag } from './markup.ts';
import { endsOf } from './outlines.ts';
import { INK } from './style.ts';

const COLORS = {
  air: '#232735',
  flight: '#2f5578',
  reached: INK.start,
  stuck: INK.goal,
  unreached: INK.faint,
  entry: '#4cc9f0',
  exit: '#ffd23f',
};
const CELLS = { solid: '#4b5168', platform: '#8a6a3e', ladder: '#8f7c35', hazard: '#8f3a33' };
const LEGEND = {
  entry: 'way in',
  exit: 'way out',
  reached: 'reached',
  stuck: 'stuck here',
  unreached: 'not reached',
  flight: 'in the air',
};

/** In pixels. */
const [PANEL, GUTTER, HEAD] = [420, 24, 30];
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

const doorLine = (door: Door, stroke: string) =>
  tag('polyline', { points: pointsOf(endsOf(door)), stroke, 'stroke-width': 0.25 });

function panelOf(plan: Plan, [variant, from, to]: Failure): string {
  const trial = trialOf(plan, variant, from, to);
  const { survey, margin } = trial;
  const { perCell, halfWidths, legs } = survey.body;
  const [entry, exit] = [variant.doors[from], variant.doors[to]];
  const { reached, traps, arrives } = trial.cross(entry, exit);
  const flights = new Set<string>();
  const stroke = ({ line, low, high }: Omit<Tread, 'kind'>) =>
    `M${short(low - margin - 0.05)} ${short((line - (legs ? 0 : halfWidths.length / 2)) / perCell - margin)}H${short(high - margin + 0.05)}`;
  const watch = (sweep: Sweep) => flights.add(stroke(sweep));
  if (legs && entry.facing[1]) trial.landingsOf(entry, undefined, watch);
  for (const tread of reached) survey.eachWay(tread, () => {}, { watch });

  const stuck = new Set(arrives ? traps : []);
  const stateOf = (tread: Tread) => (stuck.has(tread) ? 'stuck' : reached.has(tread) ? 'reached' : 'unreached');
  const places = survey.treads.filter(isPlace);
  const rows = withDoors(variant, [entry, exit]);
  const squares = (pattern: RegExp, fill: string, height = 1.02) =>
    rows.flatMap((row, y) =>
      [...row.matchAll(pattern)].map(({ index: x, 0: run }) => tag('rect', { x, y, width: run.length, height, fill })),
    );
  const [width, height] = variant.size;
  const title = `${variant.pose.turn ? `turned by ${variant.pose.turn}°, ` : ''}[${entry.at.slice(0, 2).join(', ')}] to [${exit.at.slice(0, 2).join(', ')}]`;
  return [
    caption(`${title}: ${arrives ? 'the player can get stuck' : 'out of reach'}`, {
      y: HEAD - 10,
      fill: INK.text,
      'font-size': 14,
    }),
    tag(
      'svg',
      {
        y: HEAD,
        width: PANEL,
        height: heightOf(variant),
        viewBox: `-0.5 -0.5 ${width + 1} ${height + 1}`,
        preserveAspectRatio: 'xMinYMin',
      },
      squares(/[^ ]+/g, COLORS.air),
      tag('path', {
        d: [...flights].join(''),
        stroke: COLORS.flight,
        'stroke-width': 1.02 / perCell,
        transform: `translate(0 ${-0.5 / perCell})`,
      }),
      squares(/#+/g, CELLS.solid),
      squares(/=+/g, CELLS.platform, 0.4),
      squares(/H+/g, CELLS.ladder),
      squares(/\^+/g, CELLS.hazard),
      (variant.rock ?? []).map((polygon) => tag('polygon', { points: pointsOf(polygon), fill: CELLS.solid })),
      (['unreached', 'reached', 'stuck'] as const).map((state) =>
        tag('path', {
          class: state,
          d: places
            .filter((tread) => stateOf(tread) === state)
            .map(stroke)
            .join(''),
          stroke: COLORS[state],
          'stroke-width': 0.2,
        }),
      ),
      doorLine(exit, COLORS.exit),
      doorLine(entry, COLORS.entry),
    ),
  ].join('');
}

/** An SVG for each piece that has a pair of doors between which the player cannot get safely, with a panel for each pair. */
export function crossingDiagrams(plan: Plan): { piece: string; svg: string }[] {
  return plan.pieces.flatMap((piece) => {
    const failures = piece.shape.cells ? failuresOf(plan, piece).slice(0, MOST_PANELS) : [];
    if (!failures.length) return [];
    const [across, down] = [
      PANEL + GUTTER,
      Math.max(...failures.map(([variant]) => heightOf(variant))) + HEAD + GUTTER,
    ];
    const panels = failures.map((failure, i) =>
      tag(
        'g',
        { transform: `translate(${GUTTER + (i % COLUMNS) * across} ${70 + Math.floor(i / COLUMNS) * down})` },
        panelOf(plan, failure),
      ),
    );
    const legend = Object.entries(LEGEND).flatMap(([key, text], i) => [
      tag('rect', { x: GUTTER + i * 104, y: 48, width: 14, height: 8, fill: COLORS[key as keyof typeof LEGEND] }),
      caption(text, { x: GUTTER + i * 104 + 19, y: 56, fill: INK.faint, 'font-size': 12 }),
    ]);
    const width = GUTTER + Math.max(1.5, Math.min(COLUMNS, panels.length)) * across;
    const heading = caption(piece.id, { x: GUTTER, y: 32, fill: INK.text, 'font-size': 20 });
    return {
      piece: piece.id,
      svg: svgDocument(width, 70 + Math.ceil(panels.length / COLUMNS) * down, heading, legend, panels),
    };
  });
}
