import { crossingsOf } from '../../play/crossings.ts';
import type { Passage } from '../../play/progress/passages.ts';
import type { Ground } from '../../space/spots/ground.ts';
import { planIn } from '../abilities/rules.ts';

/** A place where a key could lie. */
export interface Nook {
  place: number;
  piece: number;
  /** With a `player`, the door of the piece from which they must be able to get to it. */
  door?: number;
}

export interface Ways {
  places: number;
  passages: Passage[];
  start: number;
  goals: number[];
  nooks: Nook[];
}

/**
 * Each piece is a place. But one that a `player` cannot cross every way is a place for each door that they may come in
 * by, and another for wherever they can then get to that leaves them fewer ways out.
 */
export function waysOf(ground: Ground, passages: Passage[]): Ways {
  const { plan, level } = ground;
  const { pieces, path } = level;
  const laidOut = [...pieces.keys()].filter((piece) => pieces[piece].role !== 'part');
  const whole = { places: pieces.length, passages, start: path[0], goals: [path.at(-1)!] };
  if (!plan.player) return { ...whole, nooks: laidOut.map((piece) => ({ place: piece, piece })) };

  let { places } = whole;
  const nooks: Nook[] = [];
  const inner: Passage[] = [];
  // By piece and link: where the player is on coming in, and the places from which they can leave.
  const thresholds = new Map<string, { arrival: number; departures: number[] }>();
  for (const piece of laidOut) {
    const { doors, interior } = ground.room(piece);
    // What a gate needs is asked by the passage that leads on from it.
    const endsOf = (link: number) => [level.links[link].from, level.links[link].to];
    const { reaches, safe } = crossingsOf(planIn(plan, level, [...doors.keys()].flatMap(endsOf)), interior.variant);
    const used = [...doors.values()];
    if (used.every((from) => used.every((to) => reaches(from, to) && safe(from, to)))) {
      const isBeforeGate = ([link]: number[]) => planIn(plan, level, endsOf(link)) === planIn(plan, level, [piece]);
      nooks.push({ place: piece, piece, door: [...doors].find(isBeforeGate)?.[1] ?? used[0] });
      continue;
    }
    for (const link of doors.keys()) thresholds.set(`${piece} ${link}`, { arrival: places++, departures: [] });
    for (const [link, from] of doors) {
      const { arrival } = thresholds.get(`${piece} ${link}`)!;
      const depths = used.some((to) => reaches(from, to) && !safe(from, to)) ? places++ : arrival;
      inner.push({ from: arrival, to: depths });
      nooks.push({ place: depths, piece, door: from });
      for (const [exit, to] of doors)
        if (reaches(from, to)) thresholds.get(`${piece} ${exit}`)!.departures.push(safe(from, to) ? depths : arrival);
      if (piece === path.at(-1)) whole.goals.push(depths);
    }
  }
  const moves = passages.flatMap((passage) => {
    const to = thresholds.get(`${passage.to} ${passage.link}`)?.arrival ?? passage.to;
    const departures = thresholds.get(`${passage.from} ${passage.link}`)?.departures ?? [passage.from];
    return departures.map((from) => ({ ...passage, from, to }));
  });
  // The start has been put where the player can get on along the path.
  const first = passages.find(({ from, to }) => from === path[0] && to === path[1]);
  if (first && thresholds.has(`${first.from} ${first.link}`))
    moves.push({ ...first, to: thresholds.get(`${first.to} ${first.link}`)?.arrival ?? first.to });
  return { ...whole, places, passages: [...inner, ...moves], nooks };
}
