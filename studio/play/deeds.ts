// What the one key for acts does. The studio has no weapons, so to act on a thing is to do to it whatever its objective asks.
import type { Vec } from 'levelwright';
import type { GameEvent, ObjectiveProgress } from 'levelwright/runtime';
import type { Floor } from './floor.ts';

/** Ids are those of the level that the player is in. */
export interface Deed {
  label: string;
  events: GameEvent[];
}

/** Whether a point is within so many cells of the player, and no floor lies between them. */
export type IsWithin = (point: Vec, radius: number) => boolean;

/** In metres: how near an enemy must be to be struck. */
const STRIKE = 12;

/** The mission puts the portals that lead to a level before the ids of its targets. */
export const prefixOf = ({ way }: Floor) => way.map((portal) => `${portal}/`).join('');

export function deedFor(
  { id: objective, stage, targets, at: place, radius }: ObjectiveProgress,
  floor: Floor,
  at: Vec,
  isWithin: IsWithin,
): Deed | undefined {
  const deed = (label: string, event: GameEvent) => ({ label, events: [{ with: stage.requires?.[0], ...event }] });
  const target = targets.find((each) => each.carrier === undefined && isWithin(each.at, radius));
  const [id, prompt] = [target?.id.slice(prefixOf(floor).length), target?.prompt];
  const isThere = isWithin(place, radius);
  switch (stage.type) {
    case 'destroy':
    case 'kill':
      return id === undefined ? undefined : deed('destroy', { type: 'destroyed', id });
    case 'collect':
    case 'deliver':
      return id === undefined ? undefined : deed('pick up', { type: 'pickup', id, player: '0' });
    case 'escort':
      return id === undefined ? undefined : deed('lead', { type: 'moved', id, at });
    case 'interact': {
      if (!prompt || prompt.asks === 'nothing') return undefined;
      const input =
        prompt.asks === 'code' ? prompt.code[prompt.amount] : prompt.asks === 'dial' ? prompt.bearing : undefined;
      return deed(prompt.asks === 'press' ? 'use' : `work the ${prompt.asks}`, { type: 'interact', id, input });
    }
    case 'call-in':
      return isThere ? deed('call it in', { type: 'call-in', at }) : undefined;
    case 'reach':
    case 'defend':
    case 'wait':
    case 'extract':
      return undefined;
    default:
      return isThere ? deed(stage.type, { type: 'progress', objective }) : undefined;
  }
}

export function strike(open: ObjectiveProgress[], { scene: { level }, gone, forces }: Floor, isWithin: IsWithin) {
  const isNear = ({ id, at }: { id: string; at: Vec }) => !gone.has(id) && isWithin(at, STRIKE / level.unit);
  const hunt = open.find(({ stage }) => stage.type === 'kill' && !stage.target)?.stage;
  const hunted = hunt ? level.actors.filter(({ actor, source }) => hunt.actor?.includes(actor) ?? !source) : [];
  const near = [...(forces?.director.living.values() ?? []), ...hunted].filter(isNear);
  const events: GameEvent[] = [
    ...new Map(near.map(({ id, actor }) => [id, { type: 'killed', id, actor, with: hunt?.requires?.[0] }])).values(),
  ];
  if (events.length) return { label: 'strike', events };
  const spawner = level.spawners?.find(isNear);
  return spawner && { label: `destroy the ${spawner.spawner}`, events: [{ type: 'destroyed', id: spawner.id }] };
}
