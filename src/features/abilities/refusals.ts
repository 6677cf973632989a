import { type Diagnostic, impossible } from '../../core/diagnostics.ts';
import { listed } from '../../core/words.ts';
import { at, noteAt } from '../../layouts/shared/faults.ts';
import type { Located } from '../../model/origin.ts';
import type { Plan } from '../../model/plan.ts';
import type { Player } from '../player/schema.ts';
import type { FindingOrder, Held } from './order.ts';
import { playerWith } from './rules.ts';

/** What would stop one player and not the other. */
function obstaclesBetween(was: Player, is: Player): string[] {
  const [low, high] = [was.jump, is.jump];
  const between = (least: number, most: number) => `between ${Math.min(Math.floor(least) + 1, most)} and ${most}`;
  const obstacles = [
    high.up > low.up && `a ledge ${between(low.up, high.up)} high`,
    high.across > low.across && `a gap ${between(low.across, high.across)} wide`,
    is.height < was.height && `a passage lower than ${was.height}, and no lower than ${is.height}`,
    is.radius < was.radius && `a passage narrower than ${2 * was.radius}, and no narrower than ${2 * is.radius}`,
    is.fall !== was.fall && `a drop ${between(was.fall!, is.fall!)} deep`,
    is.climbs !== was.climbs && `a wall more than ${low.up} high`,
    is.drops !== was.drops && 'a platform to drop through',
    is.airJumps !== was.airJumps && 'a ledge or gap that takes one more jump in the air',
    is.dash !== was.dash && 'a gap that takes a dash',
    is.wallJumps !== was.wallJumps && 'a shaft that takes wall jumps',
    is.crawl !== was.crawl && `a passage that must be crawled, of ${is.crawl} or more`,
    is.swims !== was.swims && 'water across the way',
    is.survives !== was.survives && 'harmful cells across the way',
    is.breaks !== was.breaks && 'breakable cells across the way',
  ];
  return obstacles.filter((obstacle) => obstacle !== false);
}

function obstacleFor(plan: Plan, name: string, others: string[]): string {
  const obstacles = obstaclesBetween(playerWith(plan, others), playerWith(plan, [...others, name]));
  return obstacles.join(', or ') || 'anything that stops a player';
}

/** The pieces of `where` were looked at, such as "`high`". `why` tells why the gate must be among those. */
export function noGate(order: FindingOrder, lacking: Held, rules: Located, where: string, why = ''): Diagnostic {
  const { plan } = order;
  // One that is only found on the way to another needs no gate of its own.
  const isImplied = (bit: Held) => order.implied(lacking & ~bit) & bit;
  const bits = order.bitsOf(lacking).filter((bit) => !isImplied(bit));
  const names = bits.flatMap(order.namesOf);
  const obstacles = bits.map((bit, i) => obstacleFor(plan, names[i], order.namesOf(order.without(bit))));
  const held = order.namesOf(bits.reduce((all, bit) => all & order.without(bit), order.all));
  const despite = held.length ? ` that ${listed(held)} cannot pass` : '';
  const message = `no piece of ${where} has ${obstacles.join(' and ')}${despite}, as a gate for ${listed(names)}${why}`;
  const help = 'draw one or widen `use`; `levelwright check` lists the gates among all the pieces';
  const note = 'a gate must stop a player who is a little stronger than stated, with all else that they can have found';
  return impossible('no-gate', message, at(rules, 'needs', help, [noteAt(plan.abilities![names[0]], '', note)]));
}

export function leftBehind(name: string, where: string, rules: Located): Diagnostic {
  const message = `a player who gets to ${where} without \`${name}\` can neither go on nor go back for it`;
  return impossible('ability-left-behind', message, at(rules, '', 'add a link back, or remove a `oneWay`'));
}
