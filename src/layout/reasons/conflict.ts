import { type Diagnostic, impossible, type Note } from '../../core/diagnostics.ts';
import type { Stepper } from '../../core/stepper.ts';
import { listed } from '../../core/words.ts';
import { placeOf } from '../../model/origin.ts';
import type { Chain, GraphLink, RouteRules } from '../../model/rules/assemble.ts';
import { linkNotes } from './rings.ts';
import { type Assembled, endsOf, type GraphPlan, idsOf, isGraph, otherEnd, ringsOf, roomsOf } from './rooms.ts';
import { shrink } from './shrink.ts';

/** Whether a short search proves that a plan has no layout. */
export type Prover = (plan: Assembled) => Stepper<boolean>;

/** A rule that can be taken away, which only makes a plan easier. */
export interface Rule extends Note {
  /** How to say that it was dropped. */
  undo: string;
  without(plan: Assembled): Assembled;
  /** With fewer rooms, this rule is harder to meet rather than easier. */
  needsAllRooms?: boolean;
}

export const withLayout = (plan: Assembled, change: object) =>
  ({ ...plan, layout: { ...plan.layout, ...change } }) as Assembled;

export const withPieces = (plan: Assembled, ids: string[], change: object): Assembled => ({
  ...plan,
  pieces: plan.pieces.map((piece) => (ids.includes(piece.id) ? { ...piece, ...change } : piece)),
});

export const withSection = (plan: Assembled, id: string, change: Partial<Chain>) =>
  withLayout(plan, {
    sections: (plan.layout as RouteRules).sections.map((section) =>
      section.id === id ? { ...section, ...change } : section,
    ),
  });

export function rulesOf(plan: Assembled): Rule[] {
  const { layout, pieces, player } = plan;
  const rules: Rule[] = [];
  const add = (holder: object, key: string, subject: string, without: Rule['without'], needsAllRooms = false) =>
    rules.push({
      ...placeOf(holder, key),
      message: `\`${key}\`${subject}`,
      undo: `removing \`${key}\`${subject}`,
      without,
      needsAllRooms,
    });
  if (layout.bounds) add(layout, 'bounds', '', (each) => withLayout(each, { bounds: undefined }));
  if (layout.unused !== 'wall') add(layout, 'unused', '', (each) => withLayout(each, { unused: 'wall' }), true);
  // A part of a graph has another start and goal, so the player may have to cross its rooms the other way.
  if (player) add(plan, 'player', '', (each) => ({ ...each, player: undefined }), true);
  if (layout.pins?.length) add(layout, 'pins', '', (each) => withLayout(each, { pins: undefined }), true);
  // Such a piece is placed only for its `min`, or where no other has doors enough.
  const weightless = pieces.filter(({ weight }) => !weight);
  if (weightless.length)
    add(
      weightless[0],
      'weight',
      ` of ${listed(idsOf(weightless))}`,
      (each) => withPieces(each, idsOf(weightless), { weight: 1 }),
      true,
    );
  for (const piece of pieces) {
    if (piece.min) add(piece, 'min', ` of \`${piece.id}\``, (each) => withPieces(each, [piece.id], { min: 0 }), true);
    if (piece.max) add(piece, 'max', ` of \`${piece.id}\``, (each) => withPieces(each, [piece.id], { max: undefined }));
  }
  for (const section of layout.kind === 'route' ? layout.sections : []) {
    for (const key of ['avoid', 'repeatGap', 'loops', 'branches'] as const) {
      if (section[key])
        add(section, key, ` of \`${section.id}\``, (each) => withSection(each, section.id, { [key]: undefined }));
    }
  }
  return rules;
}

const keeping = (plan: Assembled, all: Rule[], kept: Rule[]) =>
  all.reduce((eased, rule) => (kept.includes(rule) ? eased : rule.without(eased)), plan);

/** The rooms of these links alone; undefined if they fall apart. */
function partOf(plan: GraphPlan, links: GraphLink[]): Assembled | undefined {
  const reached = new Set([links[0].from]);
  const { linksOf } = roomsOf(plan);
  const kept = new Set(links);
  for (const room of reached)
    for (const link of linksOf.get(room)!) if (kept.has(link)) reached.add(otherEnd(link, room));
  if (reached.size < endsOf(links).length) return undefined;
  // Which way a link is passed matters to a player only, and for the whole graph.
  const rooms = Object.fromEntries([...reached].map((id) => [id, { ...plan.layout.rooms[id], secret: undefined }]));
  return withLayout(plan, {
    rooms,
    links: links.map((link) => ({ ...link, oneWay: undefined, lock: undefined, secret: undefined })),
    start: undefined,
    goal: undefined,
  });
}

/** The most rings and crowded rooms that are searched alone, after a search of the whole has given up. */
const SUSPECTS = 24;

/** A small part of a graph that has no layout, whatever the rest does. */
function* failingPart(plan: GraphPlan, prove: Prover): Stepper<GraphLink[] | undefined> {
  const { linksOf, links } = roomsOf(plan);
  const stars = [...linksOf.values()].filter(({ length }) => length > 2).sort((a, b) => b.length - a.length);
  for (const part of [...ringsOf(plan).slice(0, SUSPECTS), ...stars.slice(0, SUSPECTS / 4)]) {
    if (part.length < links.length && (yield* prove(partOf(plan, part)!))) return part;
  }
}

export interface Conflict {
  diagnostic: Diagnostic;
  /** The blamed rooms and rules as a plan of their own, which fails too. */
  alone: Assembled;
  rules: Rule[];
  links?: GraphLink[];
}

function describe(plan: Assembled, rules: Rule[], links: GraphLink[] | undefined): Diagnostic {
  const ruleNotes = rules.map(({ file, line, message }) => ({ file, line, message: `with ${message}` }));
  const help = 'change one of the lines named here';
  if (!isGraph(plan) || !links?.length) {
    const names = isGraph(plan) ? roomsOf(plan).ids : (plan.layout as RouteRules).sections.map(({ id }) => id);
    const place = rules[0] ?? placeOf(plan.layout);
    return impossible('no-layout', `every way to lay out ${listed(names)} fails`, {
      file: place.file,
      line: place.line,
      notes: ruleNotes,
      help,
    });
  }
  const { kitOf } = roomsOf(plan);
  const rooms = endsOf(links);
  const roomNotes = rooms
    .slice(0, 12)
    .map((id) => ({
      ...placeOf(plan.layout.rooms[id]),
      message: `\`${id}\` takes ${listed(idsOf(kitOf(id)), 'or', 6)}`,
    }));
  return impossible('no-layout', `${listed(rooms)} cannot be laid out together`, {
    ...placeOf(links[0]),
    notes: [...linkNotes(links), ...roomNotes, ...ruleNotes],
    help,
  });
}

/** The smallest set of rooms and rules that conflict. If the whole is not `proved` to fail, a part of it must be. */
export function* findConflict(plan: Assembled, proved: boolean, prove: Prover): Stepper<Conflict | undefined> {
  const all = rulesOf(plan);
  let rules = all;
  let links = isGraph(plan) ? roomsOf(plan).links : undefined;
  const within = (kept: Rule[], some = links) => {
    const eased = keeping(plan, all, kept);
    return isGraph(eased) && some!.length < roomsOf(eased).links.length ? partOf(eased, some!) : eased;
  };
  if (!proved) {
    rules = all.filter(({ needsAllRooms }) => !needsAllRooms);
    links = isGraph(plan) ? yield* failingPart(keeping(plan, all, rules) as GraphPlan, prove) : undefined;
    if (!links) return undefined;
  }
  if (rules.length) rules = (yield* prove(within([])!)) ? [] : yield* shrink(rules, (kept) => prove(within(kept)!));
  if (links && !rules.some(({ needsAllRooms }) => needsAllRooms)) {
    links = yield* shrink(links, function* (kept) {
      const part = within(rules, kept);
      return part !== undefined && (yield* prove(part));
    });
  }
  return { diagnostic: describe(plan, rules, links), alone: within(rules)!, rules, links };
}
