// Names that can only be judged once the choices are made.
import { type Diagnostic, invalid, warning } from '../core/diagnostics.ts';
import { own } from '../core/memo.ts';
import { suggest } from '../core/words.ts';
import { placeOf } from '../model/origin.ts';
import type { Plan } from '../model/plan.ts';
import { scopesOf } from '../model/scopes.ts';

/** An actor that `when` or `chance` leaves out would be spawned without its needs. */
export function absentActors(plan: Plan): Diagnostic[] {
  return scopesOf(plan).flatMap(({ title, spawn = {} }) =>
    Object.entries(spawn).flatMap(([actor, rule]) => {
      if (own(plan.actors, actor)) return [];
      const help = 'put the condition on this entry of `spawn`, in place of the actor';
      return invalid('unknown-name', `${title} spawns \`${actor}\`, which is left out`, { ...placeOf(rule), help });
    }),
  );
}

/** A type needs no declaration, so nothing else would show that one is misspelt. */
export function unusedDoorTypes({ doors = {}, pieces }: Plan): Diagnostic[] {
  const declared = Object.entries(doors);
  if (!declared.length) return [];
  const all = pieces.flatMap(({ shape }) => shape.doors);
  const used = new Set(all.map(({ type }) => type ?? 'default'));
  // The gaps in rock have no type, and are held to the declared widths.
  const widths = new Set(all.filter(({ type }) => type === undefined).map(({ width }) => width));
  return declared
    .filter(([type, { width }]) => !used.has(type) && !widths.has(width!))
    .map(([type, rule]) =>
      warning('unused-door-type', `no door has the type \`${type}\``, { ...placeOf(rule), help: suggest(type, used) }),
    );
}
