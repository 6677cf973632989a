// `leads`: the way in which the doors at the ends of a link must face.
import { impossible } from '../../core/diagnostics.ts';
import type { Vec } from '../../core/geometry.ts';
import type { Direction, View } from '../../model/directions.ts';
import type { Located } from '../../model/origin.ts';
import { at } from '../shared/faults.ts';
import type { Node } from './node.ts';
import type { Port, Template } from './template.ts';

/** A door within 45 degrees of a direction leads that way. */
export const ALIGNED = 0.7072;

export const opposite = (way: Vec) => way.map((part) => -part) as Vec;

export const isAligned = (facing: Vec, [x, y, z]: Vec) => facing[0] * x + facing[1] * y + facing[2] * z > ALIGNED;

/** Whether a door of a placed piece faces this way. */
export const opensTo = (node: Node, port: Port, [x, y, z]: Vec) =>
  node.faces(port, x, y) + port.door.facing[2] * z > ALIGNED;

/** Where a free piece faces is known only once it stands. */
export const mayFace = ({ free }: Template, { door, upright }: Port, way: Vec) =>
  (free && upright && !way[2]) || isAligned(door.facing, way);

export const mayOpenTo = (template: Template, way: Vec) => template.ports.some((port) => mayFace(template, port, way));

export function noDoorThatLeads(where: string, rules: Located & { leads?: Direction }, view: View) {
  const isHeight = view === 'top' && (rules.leads === 'up' || rules.leads === 'down');
  const help = isHeight
    ? 'in top view that takes a door in a floor or ceiling: write `north` or `south`, or set `view: side`'
    : 'add a piece with a door on that side, or let pieces `turn`';
  const message = `no piece of ${where} has the doors for \`leads: ${rules.leads}\``;
  return impossible('no-such-door', message, at(rules, 'leads', help));
}
