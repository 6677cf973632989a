import { type Diagnostic, impossible, invalid } from '../../core/diagnostics.ts';
import { listed } from '../../core/words.ts';
import { placeOf } from '../../model/origin.ts';
import type { GraphLink, GraphRules } from '../../model/rules/assemble.ts';
import { isSecret } from '../../model/rules/locks.ts';
import { hideKeys, outOfReach } from './hide.ts';
import { listsBy, mazeOf, type Passage, passagesOf, soonest } from './maze.ts';
import { IN_HAND, play } from './play.ts';
import { keyedDoors, keyRuleOf, type LockPlan, usesKeysUp, writtenLocks } from './rules.ts';

/** A graph's rooms by number, and the ways between them. */
export interface Rooms {
  ids: string[];
  links: GraphLink[];
  passages: Passage[];
  start: number;
  goal: number;
}

/** Undefined for a graph with no start or goal, or in several parts: those are the layout's to refuse. */
export function roomsOf(rules: GraphRules): Rooms | undefined {
  const ids = Object.keys(rules.rooms);
  const numbers = new Map(ids.map((id, number) => [id, number]));
  const links = rules.links.filter(({ from, to }) => numbers.has(from) && numbers.has(to));
  const passages = links.flatMap((rule, link) =>
    passagesOf(
      {
        from: numbers.get(rule.from)!,
        to: numbers.get(rule.to)!,
        link,
        lock: rule.lock,
        secret: isSecret(rules, rule),
      },
      rule.oneWay,
    ),
  );
  const [start, goal] = [rules.start ?? ids[0], rules.goal ?? ids.at(-1)!].map((id) => numbers.get(id));
  if (start === undefined || goal === undefined) return undefined;
  const joined = soonest(listsBy(ids.length, [...passages, ...passages.map(reversed)], 'from'), start);
  return joined.size === ids.length ? { ids, links, passages, start, goal } : undefined;
}

const reversed = (passage: Passage) => ({ ...passage, from: passage.to, to: passage.from });

/** With every lock open, each room can be reached, and the goal from each. */
export function checkOneWay({ ids, links, passages, start, goal }: Rooms): Diagnostic[] {
  const reach = (ways: Passage[], from: number) => soonest(listsBy(ids.length, ways, 'from'), from);
  const [entered, finishing] = [reach(passages, start), reach(passages.map(reversed), goal)];
  const blamed = (room: (number: number) => boolean, link: (passage: Passage) => boolean) => {
    const at = passages.find(link);
    return at ? [{ names: listed(ids.filter((_, number) => room(number))), link: links[at.link!] }] : [];
  };
  const unseen = blamed(
    (room) => !entered.has(room),
    ({ from, to }) => !entered.has(from) && entered.has(to),
  );
  const traps = blamed(
    (room) => entered.has(room) && !finishing.has(room),
    ({ from, to }) => entered.has(from) && finishing.has(from) && !finishing.has(to),
  );
  return [
    ...unseen.map(({ names, link }) =>
      impossible(
        'no-way-in',
        `the player cannot get to ${names}: the link from \`${link.from}\` to \`${link.to}\` only leads out`,
        {
          ...placeOf(link, 'oneWay'),
          help: `turn that link round, remove its \`oneWay\`, or add a link into \`${link.from}\``,
        },
      ),
    ),
    ...traps.map(({ names, link }) =>
      impossible(
        'no-way-on',
        `after the one-way link from \`${link.from}\`, the player is stuck in ${names}, with no way to \`${ids[goal]}\``,
        { ...placeOf(link, 'oneWay'), help: `add a link out of \`${link.to}\`, or remove \`oneWay\`` },
      ),
    ),
  ];
}

export function checkHiding(plan: LockPlan, { ids, links, passages, start, goal }: Rooms): Diagnostic[] {
  const maze = mazeOf(
    ids.length,
    passages,
    start,
    [goal],
    [...writtenLocks(plan)].filter((lock) => usesKeysUp(plan, lock)),
  );
  const hidings = keyedDoors(plan, links).map((link) => {
    const rule = keyRuleOf(plan, link.lock);
    const rooms = [...ids.keys()].filter((room) => rule.in?.includes(ids[room]) ?? true);
    const zones = new Set([...(rooms.includes(start) ? [IN_HAND] : []), ...rooms.map((room) => maze.zoneOf[room])]);
    return { lock: link.lock, link, rule, zones: () => zones };
  });
  if (
    maze.usedUp.size &&
    play(
      maze,
      hidings.map(({ lock }) => ({ lock, zone: IN_HAND })),
      true,
    ).gaveUp
  ) {
    const message = `the keys of ${listed(maze.usedUp)} can be spent in too many orders to play them all`;
    return [
      invalid('bad-lock', message, {
        ...placeOf(plan.layout, 'locks'),
        help: 'put some of their doors behind others, or use keys that are not used up',
      }),
    ];
  }
  // A key that may lie anywhere can lie at the start.
  const tied = hidings.filter(({ rule }) => rule.in);
  if (!tied.length) return [];
  const lost = outOfReach(maze, hidings);
  if (lost) {
    const message = `the key of \`${lost.lock}\` has nowhere to lie: the player cannot get to ${listed(lost.rule.in!, 'or')} without it, or without finding a secret door`; // prettier-ignore
    const notes = [
      { ...placeOf(lost.link), message: `it locks the way from \`${lost.link.from}\` to \`${lost.link.to}\`` },
    ];
    return [
      impossible('no-place-for-key', message, {
        ...placeOf(lost.rule, 'in'),
        notes,
        help: `let it lie in \`${ids[start]}\`, or in another room before its lock`,
      }),
    ];
  }
  if (hideKeys(maze, hidings) !== 'none') return [];
  // Blame only the keys that fail with all the others free.
  const freed = new Set<string>();
  const everywhere = () => [IN_HAND, ...maze.exits.keys()];
  for (const { lock } of tied) {
    freed.add(lock);
    if (
      hideKeys(
        maze,
        hidings.map((each) => (freed.has(each.lock) ? { ...each, zones: everywhere } : each)),
      ) !== 'none'
    )
      freed.delete(lock);
  }
  const blamed = tied.filter(({ lock }) => !freed.has(lock));
  const [names, rooms] = [blamed.map(({ lock }) => lock), blamed.flatMap(({ rule }) => rule.in!)].map((all) =>
    listed(new Set(all)),
  );
  const message = `with the keys of ${names} in ${rooms}, the player can leave one behind or spend it wrongly, and be stuck`;
  return [
    impossible('no-place-for-key', message, {
      ...placeOf(blamed[0].rule, 'in'),
      help: 'let keys lie in more rooms: after the last one-way link, and before any door that uses them up',
    }),
  ];
}
