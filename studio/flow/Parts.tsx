// How a node and a link are drawn.
import { diagram } from 'levelwright/formats';
import { isChoice, namesAt } from '../editor/recipe-data.ts';
import type { Spot } from '../map/camera.ts';
import { SIGNAL } from '../map/scene.ts';
import { scene } from '../state/level.ts';
import { NODE } from './arrange.ts';
import { type Chart, type ChartLink, type ChartNode, keyPlacesOf, locksOf, textIn } from './chart.ts';
import { type Curve, headingAt, pathOf } from './curves.ts';
import { chosenKey, keyOf } from './state.ts';

/** What the mouse has taken hold of. */
export type Grip = { node: ChartNode; isPort?: true } | { link: ChartLink; lock?: string } | { lock: string };

interface Props {
  chart: Chart;
  classes: string;
  grip(grip: Grip): (event: PointerEvent) => void;
}

/** As on the map. */
export const lockColor = (name: string) => (scene.value?.palette ?? new diagram.Palette()).lock(name).color;

export const Badge = ({ icon, color, at }: Required<diagram.Look> & { at: Spot }) => (
  <g class="badge" transform={`translate(${at})`}>
    <circle r="11" />
    <path d={diagram.ICONS[icon]} transform="scale(6.5)" fill={color} fill-rule="evenodd" />
  </g>
);

const shortened = (text: string, most: number) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
const spelt = (value: unknown) => (isChoice(value) ? 'some' : String(value));

function captionOf({ kind, rule }: ChartNode): string {
  if (kind === 'end') return '';
  if (rule.carve) return 'carved';
  const pieces = isChoice(rule.use) ? 'varies' : namesAt(rule, ['use']).join(', ') || 'any piece';
  return kind === 'room' ? pieces : `${spelt(rule.pieces ?? rule.length)} × ${pieces}`;
}

const titleOf = ({ id, kind, parent, rule: { count = 1 } }: ChartNode) =>
  parent === undefined ? id : count === 1 ? kind : `${spelt(count)} ${kind === 'loop' ? 'loops' : 'branches'}`;

const choosing = (part: ChartNode | ChartLink) => ({
  role: 'button' as const,
  tabindex: 0,
  'aria-pressed': chosenKey.value === keyOf(part),
  onKeyDown: ({ key }: KeyboardEvent) => key === 'Enter' && (chosenKey.value = keyOf(part)),
});

export function NodeShape({ chart, node, at, classes, grip }: Props & { node: ChartNode; at: Spot }) {
  const { id, kind, rule } = node;
  const [right, top] = [NODE.width / 2, -NODE.height / 2];
  const caption = captionOf(node);
  const flag = chart.kind !== 'pattern' && (id === chart.start ? 'start' : id === chart.goal && 'goal');
  const keys = locksOf(chart).filter((lock) => keyPlacesOf(chart, lock).includes(id));
  const isFaint = rule.secret === true || rule.chance !== undefined || rule.when !== undefined;
  return (
    <g
      class={`node ${kind} ${isFaint ? 'faintly' : ''} ${classes}`}
      transform={`translate(${at})`}
      aria-label={id}
      onPointerDown={grip({ node })}
      {...choosing(node)}
    >
      <title>{[titleOf(node), caption].filter(Boolean).join(': ')}</title>
      <rect x={-right} y={top} width={NODE.width} height={NODE.height} rx={kind === 'end' ? -top : 9} />
      <text y={caption ? -3 : 5}>{shortened(titleOf(node), 14)}</text>
      <text class="faint" y="13">
        {shortened(caption, 17)}
      </text>
      {flag && <Badge icon="flag" color={SIGNAL[flag]} at={[6 - right, top]} />}
      {keys.map((lock, nth) => (
        <g class="key" onPointerDown={grip({ lock })}>
          <title>The key to {lock}</title>
          <Badge icon="key" color={lockColor(lock)} at={[right - 12 - 24 * nth, top]} />
        </g>
      ))}
      <g class="port" transform={`translate(${right} 0)`} onPointerDown={grip({ node, isPort: true })}>
        <title>Drag to join</title>
        <circle r="14" />
        <circle r="6" />
      </g>
    </g>
  );
}

export function LinkShape({ chart, link, curve, classes, grip }: Props & { link: ChartLink; curve: Curve }) {
  const { from, to, rule } = link;
  const [grows, path] = [namesAt(rule, ['grow']), pathOf(curve)];
  const hasArrow = rule.oneWay === true || chart.kind === 'route';
  return (
    <g
      class={`link ${rule.secret === true ? 'faintly' : ''} ${grows.length ? 'grows' : ''} ${classes}`}
      aria-label={`${from} to ${to}`}
      onPointerDown={grip({ link })}
      {...(link.path && choosing(link))}
    >
      <path class="reach" d={path} />
      <path class="line" d={path} />
      {hasArrow && (
        <path class="arrow" d="M0 0l-11-6v12z" transform={`translate(${curve(1)}) rotate(${headingAt(curve, 1)})`} />
      )}
    </g>
  );
}

/** A link's lock, or what it grows into. These lie over the nodes, so that none hides them. */
export function LinkSign({ link, curve, grip }: Pick<Props, 'grip'> & { link: ChartLink; curve: Curve }) {
  const [lock, grows, [x, y]] = [textIn(link.rule.lock), namesAt(link.rule, ['grow']), curve(0.5)];
  const label = lock ?? (grows.length > 1 ? `${grows.length} patterns` : grows[0]);
  if (label === undefined) return null;
  const isSteep = Math.abs(Math.abs(headingAt(curve, 0.5)) - 90) < 45;
  const away = lock === undefined ? 7 : 15;
  return (
    <g class="sign">
      <text
        x={isSteep ? x + away : x}
        y={isSteep ? y + 4 : y - away}
        style={{ textAnchor: isSteep ? 'start' : 'middle' }}
      >
        {shortened(label, 14)}
      </text>
      {lock !== undefined && (
        <g class="lock" onPointerDown={grip({ link, lock })}>
          <title>{lock}: drag to where its key lies</title>
          <Badge icon="lock" color={lockColor(lock)} at={[x, y]} />
        </g>
      )}
    </g>
  );
}
