import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import { at } from '../../layouts/shared/faults.ts';
import type { Plan } from '../../model/plan.ts';
import { joiningOf } from '../../model/region.ts';
import { mostStarts } from './check.ts';
import { START_TAG } from './rules.ts';

export function adviseOnResources(plan: Plan): Diagnostic[] {
  const [id, rule] = Object.entries(plan.resources ?? {}).find(([, { basic }]) => basic) ?? [];
  if (!rule || joiningOf(plan) !== 'edges' || mostStarts(plan)) return [];
  const message = `\`${id}\` is basic, and no piece has a socket to start on`;
  return [warning('no-start', message, at(rule, 'basic', `add sockets tagged \`${START_TAG}\``))];
}
