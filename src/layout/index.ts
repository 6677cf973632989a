import type { LayoutKind } from '../model/job.ts';
import type { Plan } from '../model/plan.ts';
import { graph } from './assemble/graph.ts';
import { route } from './assemble/route.ts';
import { withCounting } from './reasons/index.ts';
import { terrain } from './terrain/index.ts';
import { tiles } from './tiles/index.ts';
import { walk } from './walk/index.ts';

const KINDS = { route, graph: withCounting(graph), walk, tiles, terrain };

export const layoutKindOf = (plan: Plan) => KINDS[plan.layout.kind] as LayoutKind;
