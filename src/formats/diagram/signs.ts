// How each thing in a level is marked.
import { type Coordinates, turnVector } from '../../core/geometry.ts';
import type { Actor, Level, Link } from '../../model/level.ts';
import type { Door } from '../../model/shape.ts';
import type { PortalEnd } from '../writer.ts';
import { type Mark, type Sketch, stepFrom } from './marks.ts';
import { endsOf } from './outlines.ts';
import { iconRadius, INK } from './style.ts';

/** A line, so that it lies on the ground in a slanted or 3D view too. Steps of 7.5° look round. */
export const ringAround = (at: Coordinates, radius: number): Coordinates[] =>
  Array.from({ length: 49 }, (_, i) => stepFrom(at, turnVector({ turn: i * 7.5, mirror: false }, [radius, 0])));

/** Seen from the side, what stands at a point is drawn above it. */
export const lifted = ({ view }: Level, at: Coordinates, normal: Coordinates = [0, -1]) =>
  view === 'side' ? stepFrom(at, normal, 0.5) : at;

export function actorMark({ level, palette }: Sketch, { actor, at: foot, normal, opens, gives }: Actor): Mark {
  const at = lifted(level, foot, normal);
  if (gives !== undefined) return { ...palette.other('ability', gives, 'star'), at, size: 1.8, title: gives };
  if (opens === undefined) return { ...palette.actor(actor), at, title: actor, isDetail: true };
  return { ...palette.lock(opens), at, icon: 'key', size: 1.6, title: `key to ${opens}` };
}

export function landmarks({ level, palette }: Sketch): Mark[] {
  const flags = (kind: 'start' | 'goal', points: (Coordinates | undefined)[]) =>
    points.flatMap((at, index): Mark | [] => {
      if (!at) return [];
      const look = palette.look('landmark', kind, () => ({ icon: 'flag', color: INK[kind] }));
      return { ...look, at: lifted(level, at), size: 1.7, title: kind, thing: { kind, index } };
    });
  return [...flags('start', level.starts ?? [level.start]), ...flags('goal', [level.goal])];
}

/** A ring, with the portal's name under it. */
export function portalMarks({ level, palette, scale }: Sketch, portal: Pick<PortalEnd, 'id' | 'at' | 'back'>): Mark[] {
  const [at, title] = [lifted(level, portal.at), portal.back ? `${portal.id}, back` : portal.id];
  const look = palette.look('landmark', 'portal', () => ({ icon: 'ring', color: INK.portal }));
  const name = {
    at: stepFrom(at, [0, scale ? (2 * iconRadius(scale) + 8) / scale : 1]),
    label: title,
    color: INK.text,
  };
  return [{ ...look, at, size: 2, title: `portal ${title}` }, name];
}

export function gateMark({ palette }: Sketch, link: Link): Mark | undefined {
  const { at, facing, lock, oneWay, secret } = link;
  const line = endsOf(link);
  if (lock !== undefined) return { ...palette.lock(lock), at, line, width: 4, size: 1.6, title: `lock ${lock}` };
  if (oneWay) return { at, icon: 'arrow', size: 1.3, toward: stepFrom(at, facing), color: INK.text, title: 'one way' };
  const look = secret && palette.look('gate', 'secret', () => ({ icon: 'ring', color: INK.secret }));
  return look && { ...look, at, line, isDashed: true, title: 'secret' };
}

export function doorMark({ palette }: Sketch, door: Door, isUsed = true): Mark {
  const { at, type = 'door', width } = door;
  const title = width === 1 ? type : `${type}, ${width} wide`;
  const mark = { at, line: endsOf(door), isDetail: true };
  if (isUsed) return { ...mark, ...palette.other('door', title, 'dot'), size: 0.7, width: 3, title };
  return { ...mark, color: INK.faint, width: 1.5, title: `unused ${title}` };
}

/** A place where an actor may stand, with a ray of `reach` cells out of its surface. */
export function spotMark({ at, normal }: { at: Coordinates; normal?: Coordinates }, reach = 0.8): Mark {
  const line = normal && [at, stepFrom(at, normal, reach)];
  return { at, icon: 'dot', size: 0.42, color: INK.socket, line, width: 1 };
}
