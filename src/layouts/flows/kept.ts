// What pins keep of a flow, before the rest of it grows.
import { type Diagnostic, impossible, LevelError } from '../../core/diagnostics.ts';
import type { GraphPlan } from '../assemble/graph/network.ts';
import type { AssemblyPin } from '../assemble/schema.ts';
import { at } from '../shared/faults.ts';
import type { Grammar } from './grammar.ts';
import { GraphGrowth } from './growth.ts';
import { isSameLink, keepsReplacement } from './rules.ts';

const HELP = 'pin the replacements that lead to it too, in the order made, as `levelwright pins` prints them';

const outside = (pin: AssemblyPin, message: string): Diagnostic =>
  impossible('pin-outside', message, at(pin, '', HELP));

function replay(growth: GraphGrowth, grammar: Grammar, pin: AssemblyPin): Diagnostic | undefined {
  const { area, rule, joins = [] } = pin;
  const production = grammar.productions.find(({ id }) => id === rule);
  if (!production) return outside(pin, `a pin keeps the pattern \`${rule}\`, which no flow can use`);
  if (area === undefined || joins.length !== 2)
    return outside(
      pin,
      `a pin that keeps \`${rule}\` needs an \`area\` to call it by, and the two rooms that it \`joins\``,
    );
  const [from, to] = joins.map((room) => growth.names.indexOf(room));
  const same = growth.steps.find(({ id }) => id === area);
  if (same?.production === production && same.bud.from === from && same.bud.to === to) return undefined;
  if (
    same ||
    growth.names.some((name) => name.startsWith(`${area}.`)) ||
    growth.uses[production.index] >= production.max
  )
    return impossible(
      'pins-clash',
      `the pins keep \`${rule}\` as \`${area}\`, which is taken, or more often than its \`max\``,
      at(pin, '', 'take all pins from one level'),
    );
  const bud = growth.firstBetween(from, to, production);
  if (!bud || !production.fits.has(bud.lie))
    return outside(pin, `no link from \`${joins[0]}\` to \`${joins[1]}\` may grow into \`${rule}\``);
  growth.replace(bud, production, area);
}

/** A growth that has made the pinned replacements. Throws if they cannot be made. */
export function pinnedGrowth({ layout: { pins = [] } }: GraphPlan, grammar: Grammar, size: number): GraphGrowth {
  const growth = new GraphGrowth(grammar, size);
  for (const pin of pins.filter(keepsReplacement)) {
    const fault = replay(growth, grammar, pin);
    if (fault) throw new LevelError(fault);
  }
  growth.pinned = growth.steps.length;
  for (const pin of pins.filter(({ link }) => link !== undefined)) {
    const bud = growth.buds.find(({ area, written }) => isSameLink({ area, link: written.index }, pin));
    bud?.banned.push(...bud.written.options);
  }
  return growth;
}
