import type { Actor } from './level.ts';

export const isDecoration = ({ source }: Actor) => source === 'prop' || source === 'prefab' || source === 'foliage';

/** An object that is drawn only to say where the start or the goal is. */
export const isMarker = (actor: string) => /^(start|goal)$/i.test(actor);

/** Whether an actor is something that the player meets. */
export const isInPlay = (actor: Actor) => !isDecoration(actor) && !(actor.source === 'drawn' && isMarker(actor.actor));
