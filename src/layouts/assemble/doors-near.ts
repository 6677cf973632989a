// A room with doors anywhere has one for each cell of its walls, which is too many to hold each against each.
import { TOLERANCE } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Node } from './node.ts';
import type { Port, Template } from './template.ts';

/** Up to this many doors, looking at them all is quicker than hashing. */
const FEW = 64;
const SIDE = 8;

const bucket = (value: number) => Math.floor(value / SIDE);
const keyOf = (column: number, row: number) => column * 65_537 + row;

const bucketsOf = memo(({ ports }: Template) => {
  const buckets = new Map<number, Port[]>();
  for (const port of ports) entryOf(buckets, keyOf(bucket(port.x), bucket(port.y)), () => []).push(port);
  return buckets;
});

/** The doors of a placed piece that lie within `reach` of a point, seen from above, and perhaps others. */
export function doorsNear(node: Node, worldX: number, worldY: number, reach: number): Port[] {
  const { template, cos, sin } = node;
  const across = (2 * reach) / SIDE + 2;
  if (template.ports.length <= Math.max(FEW, across * across)) return template.ports;
  const x = (worldX - node.x) * cos + (worldY - node.y) * sin;
  const y = (worldY - node.y) * cos - (worldX - node.x) * sin;
  const [buckets, far, found] = [bucketsOf(template), reach + TOLERANCE, [] as Port[]];
  for (let row = bucket(y - far); row <= bucket(y + far); row++)
    for (let column = bucket(x - far); column <= bucket(x + far); column++)
      found.push(...(buckets.get(keyOf(column, row)) ?? []));
  return found;
}
