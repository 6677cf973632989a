// Follows the player through a whole level: the weaker one to the goal, and the stronger one to each gate.
import type { Stepper } from '../../core/stepper.ts';
import type { Link } from '../../model/level.ts';
import { Inventory } from '../../play/progress/inventory.ts';
import { keyFault, keysOf } from '../../play/progress/key-reach.ts';
import type { Roaming } from '../../play/progress/roaming.ts';
import type { Fault } from '../../play/reach.ts';
import type { Grounds } from './ground.ts';
import { givenIn, guardsOf, piecesBehind } from './region.ts';
import { giftsOf } from './rules.ts';

const nameOf = ({ level }: Grounds, piece: number) => `\`${level.pieces[piece].piece ?? level.pieces[piece].role}\``;

const placesOf = ({ level }: Grounds) =>
  [...level.pieces.keys()].filter((piece) => level.pieces[piece].role !== 'part');

/** With every set of abilities that the player can hold, the goal is in reach from everywhere. */
export function* progressFault(grounds: Grounds): Stepper<Fault | undefined> {
  const { level } = grounds;
  const gifts = giftsOf(level);
  const roaming = yield* grounds.roamSteps({ gifts });
  const goals = roaming.treadsAt(level.goal!);
  if (!goals.length) {
    const piece = level.path.findLast((each) => grounds.isEntered(roaming, each)) ?? level.path[0];
    return {
      code: 'goal-out-of-reach',
      message: `the player gets as far as ${nameOf(grounds, piece)}, and not to the goal`,
      piece,
    };
  }
  const trap = roaming.trapFault(level, goals);
  if (trap) return trap;
  const piece = placesOf(grounds).find((each) => !grounds.isEntered(roaming, each));
  if (piece !== undefined)
    return { code: 'piece-out-of-reach', message: `the player cannot get into ${nameOf(grounds, piece)}`, piece };
  const lost = gifts.find(({ at }) => !roaming.treadsAt(at).length);
  if (lost) return { code: 'key-out-of-reach', message: `the player cannot get to \`${lost.gives}\``, piece: lost.in! };
  return yield* keyFault(level, (shut) => grounds.roamSteps({ gifts, shut }));
}

/** As far as the stronger player gets without one ability, opening every lock whose key they reach. */
function* withKeys(grounds: Grounds, roam: (shut: Link[]) => Stepper<Roaming>): Stepper<Roaming> {
  const keys = keysOf(grounds.level);
  for (let shut = grounds.level.links.filter(({ lock }) => lock !== undefined); ;) {
    const [roaming, inventory] = [yield* roam(shut), new Inventory()];
    for (const key of keys) if (roaming.treadsAt(key.at).length) inventory.pickUp(key);
    if (!shut.some(inventory.isOpen)) return roaming;
    shut = shut.filter((link) => !inventory.isOpen(link));
  }
}

/** Notes in the level what each ability opens, and says if that is less than the recipe asks. */
export function* gateFault(grounds: Grounds): Stepper<Fault | undefined> {
  const { plan, level } = grounds;
  const gifts = giftsOf(level);
  let fault: Fault | undefined;
  const gated: [string, number[]][] = [];
  for (const name of givenIn(plan)) {
    const others = gifts.filter(({ gives }) => gives !== name);
    const roam = (shut: Link[]) => grounds.roamSteps({ gifts: others, shut, bound: 'stronger' });
    const behind = piecesBehind(plan, level, name);
    const guarded = others.filter(({ gives }) => guardsOf(plan, gives!).includes(name));
    // A locked link may be all that keeps a loop from leading round a gate.
    const hasLoop = level.links.length >= placesOf(grounds).length;
    const roaming = yield* hasLoop && keysOf(level).length ? withKeys(grounds, roam) : roam([]);
    const piece =
      behind.find((each) => grounds.isEntered(roaming, each)) ??
      guarded.find(({ at }) => roaming.treadsAt(at).length)?.in;
    if (piece !== undefined)
      fault ??= {
        code: 'gate-bypassed',
        message: `the player gets into ${nameOf(grounds, piece)} without \`${name}\``,
        piece,
      };
    gated.push([name, placesOf(grounds).filter((each) => !grounds.isEntered(roaming, each))]);
  }
  level.gated = Object.fromEntries(gated);
  return fault;
}
