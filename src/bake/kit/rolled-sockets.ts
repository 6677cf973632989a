// A socket that is there by chance stays so in the bundle, where hoisting each would double the shapes.
import { choicesIn, type IfChoice } from '../../model/choices.ts';
import type { Shape } from '../../model/shape.ts';
import type { Entry } from './entry.ts';

const isRolled = (socket: object): socket is IfChoice =>
  choicesIn(socket).length === 1 && '$if' in socket && 'at' in ((socket as IfChoice).value as object);

/** Gives keys in which such sockets are always there, and last; `restore` gives a baked shape their conditions back. */
export function liftConditions(keys: Entry): { keys: Entry; restore(shape: Shape): object } {
  const written: object[] = Array.isArray(keys.sockets) ? keys.sockets : [];
  const rolled = written.filter(isRolled);
  if (!rolled.length) return { keys, restore: (shape) => shape };
  return {
    keys: { ...keys, sockets: [...written.filter((socket) => !isRolled(socket)), ...rolled.map(({ value }) => value)] },
    restore(shape) {
      const [fixed, last] = [shape.sockets.slice(0, -rolled.length), shape.sockets.slice(-rolled.length)];
      return { ...shape, sockets: [...fixed, ...last.map((value, i) => ({ ...rolled[i], value }))] };
    },
  };
}
