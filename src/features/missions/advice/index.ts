import { type Diagnostic, impossible, invalid, isFailure, warning } from '../../../core/diagnostics.ts';
import { memo } from '../../../core/memo.ts';
import { streamOf } from '../../../core/random.ts';
import { listed, suggest } from '../../../core/words.ts';
import { fitsLayout } from '../../../generate/stages.ts';
import { nestedPiecesOf } from '../../../layouts/shared/supply.ts';
import type { Bundle } from '../../../model/bundle.ts';
import { placeOf } from '../../../model/origin.ts';
import type { Plan } from '../../../model/plan.ts';
import { leftOpen, type Setting } from '../../../model/setting.ts';
import { narrowToBiome } from '../../biomes/rules.ts';
import { checkForces, checkWeather, factionsOf } from '../../forces/advice.ts';
import { narrowToFaction } from '../../forces/rules.ts';
import { chooseObjectives, hasRoomFor } from '../choose.ts';
import { hostsOf, needsHost, objectsIn, servingOf, unservedIn } from '../hosts.ts';
import { fillsSlot, hostingOf, isNamedBy, suitsSetting } from '../rules.ts';
import { checkStages } from './stages.ts';

type Checks = Generator<Diagnostic>;
type Staged = Setting & { plan: Plan };

/** Each biome and faction that can come up, with the plan that they leave. */
function settingsOf(plan: Plan): Staged[] {
  const biomes = leftOpen(plan, 'biome').map((id) => ({
    id,
    extras: plan.biomes![id].extras?.pool.map(({ name }) => name),
  }));
  return (biomes.length ? biomes : [undefined]).flatMap((biome) =>
    factionsOf(plan).map((faction) => ({ biome, faction, plan: narrowToFaction(narrowToBiome(plan, biome), faction) })),
  );
}

/** Every name under any piece's `hosts`, whatever the options. */
const hostedNames = memo(({ recipe }: Bundle) => {
  const names = new Set<string>();
  const visit = (value: unknown, inHosts: boolean): void => {
    if (typeof value === 'string' && inHosts) names.add(value);
    if (typeof value !== 'object' || !value) return;
    for (const [key, inner] of Object.entries(value))
      if (!['shape', '$at', 'targets', 'data'].includes(key)) visit(inner, inHosts || key === 'hosts');
  };
  visit(recipe, false);
  return [...names];
});

function* checkHostings(plan: Plan): Checks {
  const ids = Object.keys(plan.objectives!);
  for (const piece of plan.pieces) {
    for (const hosting of piece.hosts ?? []) {
      const named = ids.filter((id) => isNamedBy(plan, id, [hosting.objective]));
      const roles = named.flatMap((id) => Object.keys(plan.objectives![id].targets));
      const stray = Object.keys(hosting.targets ?? {}).find((role) => !roles.includes(role));
      if (!named.length) {
        const help = suggest(
          hosting.objective,
          ids.flatMap((id) => [id, ...plan.objectives![id].tags]),
        );
        const message = `\`${piece.id}\` hosts \`${hosting.objective}\`, which is no objective`;
        yield warning('unused-host', message, { ...placeOf(hosting), help });
      } else if (stray !== undefined) {
        const message = `\`${hosting.objective}\` has no target \`${stray}\``;
        yield warning('unused-host', message, { ...placeOf(hosting, 'targets'), help: suggest(stray, roles) });
      }
    }
  }
}

/** A piece that names an objective by its id promises to serve it. By a tag, it hosts those that it can. */
function* checkServing(plan: Plan, id: string): Checks {
  const rule = plan.objectives![id];
  for (const piece of plan.pieces) {
    const hosting = hostingOf(plan, piece, id);
    const role = hosting?.objective === id ? unservedIn(plan, piece, id) : undefined;
    if (role === undefined) continue;
    const { name } = servingOf(plan, piece, id, role);
    const has = `it is sure to have ${objectsIn(plan, piece, name)} of \`${name}\`, and needs ${rule.targets[role].count[0]}`;
    yield impossible('cannot-complete', `\`${id}\` cannot be completed in \`${piece.id}\`: ${has}`, {
      ...placeOf(hosting),
      notes: [{ ...placeOf(rule.targets[role]), message: `the target \`${role}\`` }],
      help: `give it spawners, drawn objects, parts without \`chance\` or sockets named \`${name}\`, or give the target an \`actor\``,
    });
  }
}

/** Why no mission of these settings can have an objective. */
function whyUnused(plan: Plan, settings: Staged[], id: string): string | undefined {
  const rule = plan.objectives![id];
  const suited = settings.filter((setting) => suitsSetting(plan, id, setting));
  if (!suited.length) return 'no biome and faction allow it';
  const slots = rule.slot.filter((slot) => fillsSlot(plan, id, slot) && plan.mission?.[slot]?.count[1] !== 0);
  if (!rule.always && !slots.length) return 'no slot of the mission takes it';
  const canHost = ({ plan: narrowed }: Staged) =>
    hostsOf(narrowed, id).some(({ id: host }) => hasRoomFor(narrowed, [{ id, slot: 'core', host }], fitsLayout));
  if (needsHost(rule) && !suited.some(canHost))
    return 'of the pieces that host it, none both serves its targets and is allowed by the layout, biome and faction';
}

function* checkPlace(plan: Plan, id: string): Checks {
  const rule = plan.objectives![id];
  if (rule.at && rule.site)
    yield invalid('bad-objective', `\`${id}\` has both \`at\` and \`site\``, {
      ...placeOf(rule, 'at'),
      help: 'keep one',
    });
  if (!needsHost(rule)) return;
  const hosts = plan.pieces.filter((piece) => hostingOf(plan, piece, id));
  const onlyParts = hosts.length > 0 && hosts.every((piece) => nestedPiecesOf(plan).has(piece));
  if (isNamedBy(plan, id, hostedNames(plan.bundle)) && !onlyParts) return yield* checkServing(plan, id);
  const why = onlyParts
    ? `${listed(hosts.map((piece) => piece.id))} can only be parts`
    : 'no piece names it or its tags';
  yield impossible('no-host', `nothing can host \`${id}\`: ${why}`, {
    ...placeOf(rule),
    help: `add \`hosts: ${id}\` to a piece that the layout uses, or give the objective \`at: anywhere\``,
  });
}

function* checkPool(plan: Plan, settings: Staged[]): Checks {
  for (const [id, rule] of Object.entries(plan.objectives!)) {
    const why = whyUnused(plan, settings, id);
    if (!why) continue;
    const help = 'let the layout `use` a piece that hosts it, widen its `biomes` or `factions`, or remove it';
    yield warning('unused-objective', `no mission can have \`${id}\``, {
      ...placeOf(rule),
      notes: [{ message: why }],
      help,
    });
  }
  for (const setting of settings) {
    const chosen = chooseObjectives(setting.plan, setting, streamOf(''), fitsLayout);
    if (!Array.isArray(chosen) && chosen.kind === 'impossible') yield chosen;
  }
}

/** What is wrong with a recipe's objectives, enemies and weather. It is no part of generation, which stays small. */
export function checkMissions(plan: Plan): Diagnostic[] {
  const found = [...checkForces(plan), ...checkWeather(plan)];
  if (!plan.objectives) {
    const help = 'add `objectives`, or remove it';
    return plan.mission
      ? [...found, invalid('bad-objective', 'the mission has no objectives', { ...placeOf(plan, 'mission'), help })]
      : found;
  }
  found.push(...checkHostings(plan));
  for (const id of Object.keys(plan.objectives)) found.push(...checkStages(plan, id), ...checkPlace(plan, id));
  if (found.some(isFailure)) return found;
  const settings = settingsOf(plan).filter((setting) => fitsLayout(setting.plan));
  return settings.length ? [...found, ...checkPool(plan, settings)] : found;
}
