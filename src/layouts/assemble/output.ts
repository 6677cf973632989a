import { tidyVec, type Vec } from '../../core/geometry.ts';
import { tidy } from '../../core/maths.ts';
import { passDown } from '../../model/job.ts';
import type { Layout, LevelDoor, Link, Placement } from '../../model/level.ts';
import { Extent } from '../../space/footprint.ts';
import { bareLayout, levelDoor } from '../shared/result.ts';
import type { Board } from './board.ts';
import type { Port } from './template.ts';
import type { Node } from './node.ts';

interface Corner {
  x: number;
  y: number;
  z: number;
}

function pointOf(node: Node, point: Vec, corner: Corner): Vec {
  const x = node.x + point[0] * node.cos - point[1] * node.sin - corner.x;
  const y = node.y + point[0] * node.sin + point[1] * node.cos - corner.y;
  if (node.template.variant.cells) return [x + 0, y + 0, 0];
  return [tidy(x), tidy(y), tidy(node.z + point[2] - corner.z)];
}

function facingOf({ template, cos, sin }: Node, { door: { facing } }: Port): Vec {
  if (template.variant.cells) return [facing[0] + 0, facing[1] + 0, 0];
  return [tidy(facing[0] * cos - facing[1] * sin), tidy(facing[0] * sin + facing[1] * cos), tidy(facing[2])];
}

export function placementOf(node: Node, corner: Corner): Placement {
  const { template, site } = node;
  const { at, turn, mirror } = template.variant.pose;
  const placement: Placement = {
    piece: template.piece.id,
    at: pointOf(node, at, corner),
    turn: template.free ? node.angle : turn,
    mirror,
    role: site.role,
  };
  if (site.area !== undefined) placement.area = site.area;
  if (site.rule !== undefined) placement.rule = site.rule;
  if (site.chain !== undefined) placement.chain = site.chain;
  return passDown(placement, template.piece, site.rules);
}

const doorOf = (node: Node, port: Port, corner: Corner, link: number) =>
  levelDoor(port.door, node.index, pointOf(node, port.door.at, corner), facingOf(node, port), link);

function listDoors(node: Node, corner: Corner, doors: LevelDoor[]): void {
  for (const port of node.template.fixed) {
    let use = node.used;
    while (use && use.port !== port) use = use.before;
    doors.push(doorOf(node, port, corner, use ? use.joint : -1));
  }
  for (let use = node.used; use; use = use.before)
    if (!use.port.fixed) doors.push(doorOf(node, use.port, corner, use.joint));
}

/** The links that a joint became: its own, and the one beyond if a corridor was carved there. */
export const hopsAt = ({ links }: Layout, joint: number, onward?: Map<number, Link>): Link[] =>
  onward?.has(joint) ? [links[joint], onward.get(joint)!] : [links[joint]];

/** What is on the board, moved to start at 0. Links keep the order of joints; `isReversed` turns one round. */
export function layoutOf(board: Board, isReversed: (joint: number) => boolean): Layout {
  const nodes = board.nodes.slice(0, board.count);
  if (!nodes.length) return bareLayout([0, 0, 0]);
  const hull = new Extent().span(nodes[0].extent, nodes[0].extent);
  for (const node of nodes) hull.span(hull, node.extent);
  const corner = { x: hull.left, y: hull.top, z: hull.floor };
  const doors: LevelDoor[] = [];
  for (const node of nodes) listDoors(node, corner, doors);
  const links = board.joints.map((joint, index): Link => {
    const back = isReversed(index);
    const from = back ? joint.to : joint.from;
    const port = back ? joint.into : joint.out;
    const to = (back ? joint.from : joint.to).index;
    const at = pointOf(from, port.door.at, corner);
    return { from: from.index, to, at, facing: facingOf(from, port), width: port.door.width };
  });
  const size = tidyVec([
    hull.right - hull.left,
    hull.bottom - hull.top,
    board.kit.onCells ? 0 : hull.roof - hull.floor,
  ]);
  return { size, pieces: nodes.map((node) => placementOf(node, corner)), links, doors, path: [] };
}
