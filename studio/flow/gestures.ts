// What a drag on a chart does.
import { moveAt } from '../editor/yaml-text.ts';
import type { Spot } from '../map/camera.ts';
import { nodeAt, type Places, sectionNear } from './arrange.ts';
import type { Chart, ChartNode } from './chart.ts';
import { addLink, addRoom, addSection, addSide, freshNode, placeKey } from './edits.ts';
import type { Grip } from './Parts.tsx';
import { canCarve, changeChart, keyOf, loopsNeedCarving } from './state.ts';

/** A room or section that is still to be made, and the way to give it a place. */
export type Put = (id: string, at: Spot) => void;

export function addNode(chart: Chart, put?: (id: string) => void, from?: ChartNode): void {
  const id = freshNode(chart, chart.kind === 'route' ? 'section' : 'room');
  put?.(id);
  changeChart((text) => {
    if (chart.kind === 'route') return addSection(text, id);
    const added = addRoom(text, chart.path, id);
    return from ? addLink(added, chart.path, from.id, id) : added;
  }, `node ${id}`);
}

function join(chart: Chart, from: ChartNode, to: ChartNode | undefined, put: (id: string) => void): void {
  if (chart.kind === 'route') {
    if (from.rule.carve || (to && to.kind !== 'section')) return;
    const loop = to && { rejoin: to === from ? undefined : to.id, carves: canCarve.value };
    changeChart((text) => addSide(text, from, loop));
  } else if (!to) addNode(chart, put, from);
  else if (to !== from) {
    const path = [...chart.path, 'links', chart.links.length + chart.varying];
    changeChart(
      (text) => addLink(text, chart.path, from.id, to.id, loopsNeedCarving.value),
      keyOf({ from: '', to: '', rule: {}, path }),
    );
  }
}

/** `at` is where the mouse let go, and `moved` where a node that it held then lies. */
export function drop(chart: Chart, places: Places, grip: Grip, at: Spot, moved: Spot, put: Put): void {
  const target = nodeAt(chart, places, at);
  if ('lock' in grip) {
    const home = target && ['room', 'section'].includes(target.kind) ? target.id : undefined;
    if (home !== undefined || !('link' in grip)) changeChart((text) => placeKey(text, chart.path, grip.lock!, home));
  } else if (!('node' in grip)) return;
  else if (grip.isPort) join(chart, grip.node, target, (id) => put(id, at));
  else if (chart.kind !== 'route') put(grip.node.id, moved);
  else if (grip.node.kind === 'section') {
    const other = sectionNear(chart, places, moved[0]);
    if (other !== grip.node) changeChart((text) => moveAt(text, grip.node.path, other.path.at(-1) as number));
  }
}
