// The lines of a chart. A link bows out where it would run behind a node, or on another link.
import type { Spot } from '../map/camera.ts';
import { NODE, type Places } from './arrange.ts';
import type { ChartLink } from './chart.ts';

/** The point at a share of its way. */
export type Curve = (share: number) => [number, number];

/** How far its middle may lie to the side, in pixels. The first that is clear is taken. */
const BOWS = [0, 34, -34, 64, -64, 100, -100, 150, -150];
const SAMPLES = Array.from({ length: 19 }, (_, index) => (index + 1) / 20);

function bowed([fromX, fromY]: Spot, [toX, toY]: Spot, bow: number): Curve {
  const [across, down] = [toX - fromX, toY - fromY];
  const out = (4 * bow) / (Math.hypot(across, down) || 1);
  return (share) => {
    const aside = out * share * (1 - share);
    return [fromX + across * share + down * aside, fromY + down * share - across * aside];
  };
}

const isUnder = ([x, y]: Spot, [middleX, middleY]: Spot, margin: number) =>
  Math.abs(x - middleX) < NODE.width / 2 + margin && Math.abs(y - middleY) < NODE.height / 2 + margin;

/** Each from the edge of one node to the edge of the other. */
export function curvesOf(links: ChartLink[], places: Places): Curve[] {
  const middles: Spot[] = [];
  return links.map((link) => {
    const [from, to] = [places.get(link.from)!, places.get(link.to)!];
    const others = [...places.values()].filter((place) => place !== from && place !== to);
    const isApart = (curve: Curve) => middles.every(([x, y]) => Math.hypot(x - curve(0.5)[0], y - curve(0.5)[1]) > 24);
    const isClear = (curve: Curve) =>
      SAMPLES.map(curve).every((point) => !others.some((place) => isUnder(point, place, 4)));
    const tries = BOWS.map((bow) => bowed(from, to, bow));
    const curve = tries.find((each) => isApart(each) && isClear(each)) ?? tries.find(isApart) ?? tries[0];
    middles.push(curve(0.5));
    let [first, last] = [0, 1];
    while (first < 0.5 && isUnder(curve(first), from, 0)) first += 0.005;
    while (last > 0.5 && isUnder(curve(last), to, 0)) last -= 0.005;
    return (share) => curve(first + (last - first) * share);
  });
}

export function pathOf(curve: Curve): string {
  const [from, middle, to] = [0, 0.5, 1].map(curve);
  return `M${from}Q${middle.map((value, axis) => 2 * value - (from[axis] + to[axis]) / 2)} ${to}`;
}

export function headingAt(curve: Curve, share: number): number {
  const [[fromX, fromY], [toX, toY]] = [curve(share - 0.01), curve(share + 0.01)];
  return (Math.atan2(toY - fromY, toX - fromX) * 180) / Math.PI;
}
