// A chart on a board that pans and zooms.
import { signal } from '@preact/signals';
import { useCallback, useMemo, useRef, useState } from 'preact/hooks';
import { Board, SLIP } from '../map/Board.tsx';
import type { Camera, Spot } from '../map/camera.ts';
import { entryOf } from '../small.ts';
import { recipe } from '../state/project.ts';
import { arrange, NODE, nodeAt, type Places, sectionNear } from './arrange.ts';
import type { Chart, ChartLink, ChartNode } from './chart.ts';
import { curvesOf } from './curves.ts';
import { addNode, drop, type Put } from './gestures.ts';
import { Badge, type Grip, LinkShape, LinkSign, lockColor, NodeShape } from './Parts.tsx';
import { chosenKey, keyOf } from './state.ts';

/** The board counts in cells, and fits none larger than this. A chart is then at its own size. */
const PIXELS = 64;

/** For each chart, where its nodes have been. They stay there while it is edited. */
const kept = new Map<string, Places>();
const nameOf = ({ kind, path }: Chart) => `${recipe.value} ${kind} ${path}`;
const keptOf = (chart: Chart) => entryOf(kept, nameOf(chart), () => new Map());
const [moves, tidyings] = [signal(0), signal(0)];

export function keepPlace(chart: Chart, id: string, as: string): void {
  const place = keptOf(chart).get(id);
  if (place) keptOf(chart).set(as, place);
}

export function tidy(chart: Chart): void {
  keptOf(chart).clear();
  tidyings.value++;
}

function placesOf(chart: Chart): Places {
  const places = arrange(chart, keptOf(chart));
  for (const [id, place] of places) keptOf(chart).set(id, place);
  return places;
}

function boundsOf(places: Places) {
  const reach = (end: (...values: number[]) => number, side: number) =>
    [NODE.width / 2, NODE.height].map((half, axis) => {
      const all = [...places.values()].map((place) => place[axis]);
      return (end(...(all.length ? all : [0])) + side * half) / PIXELS;
    });
  return { min: reach(Math.min, -1), max: reach(Math.max, 1) };
}

interface Drag {
  grip: Grip;
  from: Spot;
  /** Undefined while it may still be a click. */
  to?: Spot;
}

/** Where the node that is held lies now. */
function movedBy({ grip, from, to = from }: Drag, places: Places): Spot {
  return 'node' in grip ? places.get(grip.node.id)!.map((value, axis) => value + to[axis] - from[axis]) : to;
}

export function ChartBoard({ chart, blamed }: { chart: Chart; blamed: Set<ChartNode | ChartLink> }) {
  const [layer, view] = [useRef<SVGGElement>(null), useRef<Camera>(undefined)];
  const [drag, setDrag] = useState<Drag>();
  const held = useRef<Drag>(undefined);
  const resting = useMemo(() => placesOf(chart), [chart, moves.value, tidyings.value]);

  const draw = useCallback(
    (_: CanvasRenderingContext2D, camera: Camera) => {
      view.current = camera;
      layer.current?.setAttribute('transform', String(camera.matrix.scale(1 / PIXELS)));
    },
    [chart.nodes.length],
  );
  function pointOf({ clientX, clientY }: MouseEvent): Spot {
    const { left, top } = layer.current!.ownerSVGElement!.getBoundingClientRect();
    return view.current!.unproject([clientX - left, clientY - top]).map((cells) => cells * PIXELS);
  }
  const put: Put = (id, at) => {
    keptOf(chart).set(id, at);
    moves.value++;
  };
  const hold = (next: Drag | undefined) => setDrag((held.current = next));
  const grip = (taken: Grip) => (event: PointerEvent) => {
    if (event.button) return;
    event.stopPropagation();
    layer.current!.setPointerCapture(event.pointerId);
    hold({ grip: taken, from: pointOf(event) });
  };
  function onPointerMove(event: PointerEvent) {
    if (!held.current) return;
    const [{ from, to }, now] = [held.current, pointOf(event)];
    const pixels = (Math.hypot(now[0] - from[0], now[1] - from[1]) * view.current!.scale) / PIXELS;
    if (to || pixels > SLIP) hold({ ...held.current, to: now });
  }
  function onPointerUp() {
    const last = held.current;
    hold(undefined);
    if (!last) return;
    const { grip: taken, to } = last;
    if (to) drop(chart, resting, taken, to, movedBy(last, resting), put);
    else if ('node' in taken) chosenKey.value = keyOf(taken.node);
    else if ('link' in taken) chosenKey.value = taken.link.path ? keyOf(taken.link) : `node ${taken.link.to}`;
  }
  function onDblClick(event: MouseEvent) {
    const [at, target] = [pointOf(event), event.target as Element];
    if (target.matches('.surface, canvas')) addNode(chart, (id) => put(id, at));
  }

  const { grip: taken, from, to } = drag ?? {};
  const carried = to && 'node' in taken! && !taken.isPort && taken.node.parent === undefined ? taken.node : undefined;
  const places = carried ? new Map([...resting, [carried.id, movedBy(drag!, resting)]]) : resting;
  const curves = useMemo(() => curvesOf(chart.links, places), [chart, places]);
  const isReaching = to && ('lock' in taken! || ('node' in taken! && taken.isPort));
  const isReordering = carried && chart.kind === 'route';
  const aim = isReordering
    ? sectionNear(chart, resting, places.get(carried.id)![0])
    : isReaching && nodeAt(chart, resting, to);
  const common = (part: ChartNode | ChartLink) => ({
    chart,
    grip,
    classes: `${blamed.has(part) ? 'blamed' : ''} ${part === aim && part !== carried ? 'aimed' : ''}`,
  });

  return (
    <div class="charted" onDblClick={onDblClick}>
      <Board
        label="The flow"
        bounds={boundsOf(resting)}
        subject={`${nameOf(chart)} ${tidyings.value}`}
        draw={draw}
        onPick={() => (chosenKey.value = '')}
        over={
          <svg class="chart">
            <g ref={layer} {...{ onPointerMove, onPointerUp }} onPointerCancel={() => hold(undefined)}>
              {chart.links.map((link, index) => (
                <LinkShape {...common(link)} link={link} curve={curves[index]} />
              ))}
              {chart.nodes.map((node) => (
                <NodeShape key={node.id} {...common(node)} node={node} at={places.get(node.id)!} />
              ))}
              {chart.links.map((link, index) => (
                <LinkSign link={link} curve={curves[index]} grip={grip} />
              ))}
              {isReaching && <path class="thread" d={`M${from}L${to}`} />}
              {isReaching && 'lock' in taken! && <Badge icon="key" color={lockColor(taken.lock!)} at={to} />}
            </g>
          </svg>
        }
      />
    </div>
  );
}
