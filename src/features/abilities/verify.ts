import { flood } from '../../core/flood.ts';
import { counted } from '../../core/words.ts';
import { type Actor, type Link, pickupsIn } from '../../model/level.ts';
import { fault, type Faults } from '../../verify/check.ts';
import type { PlayerPlace } from '../../verify/passing.ts';
import { placesOf, placesWith } from '../../verify/places.ts';
import { type Scene, titleOf } from '../../verify/scene.ts';
import { placedBounds } from '../../verify/space.ts';
import { areasThat, givenIn, guardsOf, liesIn, piecesBehind } from './region.ts';
import { giftsOf } from './rules.ts';

/** Each ability is found once, where the recipe gives it. */
function* checkGifts({ plan, level, all }: Scene): Faults {
  const [names, gifts] = [givenIn(plan), giftsOf(level)];
  for (const name of new Set([...names, ...gifts.map(({ gives }) => gives!)])) {
    const found = gifts.filter(({ gives }) => gives === name);
    const [area] = areasThat(plan, 'gives', name);
    const [{ actor, opens, in: home }] = [...found, {} as Actor];
    if (found.length !== Number(names.includes(name)))
      yield fault('wrong-ability', `\`${name}\` is found ${counted(found.length, 'time')}`, area?.rule, 'gives');
    else if (actor !== name || opens !== undefined || !all[home!] || !liesIn(level, all[home!].host.index, area))
      yield fault('wrong-ability', `\`${name}\` is not what or where it should be`, area.rule, 'gives');
  }
  const lists = Object.entries(level.gated ?? {});
  const isList = (pieces: number[]) => pieces.every((piece, i) => all[piece] && !(pieces[i - 1] >= piece));
  if (lists.length !== names.length || !lists.every(([name, pieces]) => names.includes(name) && isList(pieces)))
    yield fault('wrong-ability', "the level's `gated` is not a list of pieces for each ability");
}

/** Where the stronger player gets who never takes an ability. No key is ever used up, which only helps them. */
function placesWithout(scene: Scene, name: string) {
  const { level } = scene;
  const places = placesWith(
    scene,
    giftsOf(level).filter(({ gives }) => gives !== name),
    'stronger',
  );
  const keys = pickupsIn(level).filter(({ opens }) => opens !== undefined);
  for (let opened: (string | undefined)[] = []; ;) {
    const isOpen = ({ lock }: Link) => opened.includes(lock);
    const within = flood(places.start ? [places.start] : [], (place) =>
      places
        .movesFrom(place)
        .flatMap(({ to, locked, lid }) => (locked.every(isOpen) && !(lid && isOpen(lid)) ? to : [])),
    );
    const touches = ({ at }: Actor) => places.placesAt(at).some((place) => within.has(place));
    const found = keys.filter(touches).map(({ opens }) => opens);
    if (found.length === opened.length) return { within, touches };
    opened = found;
  }
}

/** To lean over the sill of a piece is not to be in it. */
function isWellInside({ home, low, high }: PlayerPlace): boolean {
  const { min, max } = placedBounds(home);
  return high > min[0] + 0.5 && low < max[0] - 0.5;
}

/** Each ability can be got, and without it the stronger player gets into nothing that the recipe or the level says it opens. */
function* checkGates(scene: Scene): Faults {
  const { plan, level, all } = scene;
  const places = level.gated && placesOf(scene);
  if (!places) return;
  const gifts = giftsOf(level);
  for (const { gives, at } of gifts) {
    const [name, rule] = [gives!, plan.abilities![gives!]];
    if (!places.placesAt(at).length) yield fault('key-out-of-reach', `the player cannot get to \`${name}\``, rule);
    const { within, touches } = placesWithout(scene, name);
    const entered = new Set([...within].filter(isWellInside).map(({ home }) => home.index));
    const [behind, gated] = [piecesBehind(plan, level, name), new Set(level.gated![name])];
    const breach = [...behind, ...gated].find((piece) => entered.has(piece));
    const taken = gifts.find((other) => guardsOf(plan, other.gives!).includes(name) && touches(other));
    const what = breach !== undefined ? `into ${titleOf(all[breach])}` : taken && `to \`${taken.gives}\``;
    if (what) yield fault('gate-bypassed', `the player gets ${what} without \`${name}\``, rule);
    else if (!behind.every((piece) => gated.has(piece)))
      yield fault('wrong-ability', `the level's \`gated\` lacks a piece that needs \`${name}\``, rule);
  }
}

export const abilityVerifier = { contents: [checkGifts], play: [checkGates] };
