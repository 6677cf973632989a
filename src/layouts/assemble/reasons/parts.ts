// How a failing graph is cut down to some of its links, and a failing route to some of its sections.
import type { Note } from '../../../core/diagnostics.ts';
import type { Stepper } from '../../../core/stepper.ts';
import { counted } from '../../../core/words.ts';
import type { Job } from '../../../model/job.ts';
import type { Layout } from '../../../model/level.ts';
import { layoutKindOf } from '../../../model/modules.ts';
import type { Located } from '../../../model/origin.ts';
import { namesOf, noteAt } from '../../shared/faults.ts';
import { layOutGraph } from '../graph/problem.ts';
import { type Edge, roomsOf, explore, type GraphPlan, networkOf, subgraphOf } from '../graph/network.ts';
import { sitesOf } from '../graph/sites.ts';
import { specsOf, type RoutePlan, sectionSpecsOf } from '../route/spec.ts';
import type { GraphRules } from '../schema.ts';
import { withLayout } from './edits.ts';
import { linkNotes, ringsOf } from './rings.ts';

/** A part is a list of the indexes of links, or of sections. */
export interface Parts {
  whole: number[];
  /** The parts that are searched alone after a search of the whole has given up. */
  suspects: number[][];
  /** The keys of rules that mean something else to a part, or under which its search proves nothing. */
  needWhole: string[];
  /** Searches a part, under the rules of the job. Undefined if it cannot stand alone. */
  search(job: Job, part: number[]): Stepper<Layout> | undefined;
  describe(part: number[]): { message: string; rules: Located; notes: Note[] };
}

/** Each costs a search of its own. */
const SUSPECTS = 24;

export function graphParts(plan: GraphPlan): Parts {
  const { rooms, edges } = networkOf(plan);
  const indexesOf = (some: Edge[]) => some.map(({ index }) => index);
  const stars = rooms.map((room) => room.edges).filter(({ length }) => length > 2);
  stars.sort((a, b) => b.length - a.length);
  return {
    whole: indexesOf(edges),
    suspects: [...ringsOf(plan).slice(0, SUSPECTS), ...stars.slice(0, SUSPECTS / 4)].map(indexesOf),
    needWhole: edges.length < rooms.length ? [] : ['player'],
    search(job, part) {
      const network = subgraphOf(part.map((index) => networkOf(job.plan as GraphPlan).edges[index]));
      if (explore(network.rooms[0], () => true).size < network.rooms.length) return undefined;
      return layOutGraph(job as Job<GraphRules>, network);
    },
    describe(part) {
      const links = part.map((index) => edges[index]);
      const named = links.length ? roomsOf(links) : rooms;
      const roomNotes = named.slice(0, 12).map(({ index, id, rules, edges: { length } }) => {
        const pieces = namesOf(sitesOf(plan).rooms[index].pool.pieces, 'or', 6);
        return noteAt(rules, '', `\`${id}\`, with ${counted(length, 'link')}, takes ${pieces}`);
      });
      const message = `${namesOf(named)} cannot be laid out together`;
      return { message, rules: (links[0] ?? rooms[0]).rules, notes: [...linkNotes(links), ...roomNotes] };
    },
  };
}

/** Some sections in a row, between one piece of the section before them and one of the section after. */
function runOf(plan: RoutePlan, part: number[]) {
  const [first, last] = [part[0], part.at(-1)!];
  const sections = sectionSpecsOf(plan);
  const isCut = specsOf(plan).some(({ section, rejoin = section }) => part.includes(section) && !part.includes(rejoin));
  const mayLackNeighbour = [sections[first - 1], sections[last + 1]].some((spec) => spec?.size[0] === 0);
  if (last - first >= part.length || isCut || mayLackNeighbour) return undefined;
  return plan.layout.sections.flatMap((section, index) => {
    const { id, use, except } = section;
    if (part.includes(index)) return section;
    return index === first - 1 || index === last + 1 ? { id, use, except, pieces: [1, 1] } : [];
  });
}

export function routeParts(plan: RoutePlan): Parts {
  const { sections } = plan.layout;
  const whole = [...sections.keys()];
  return {
    whole,
    suspects: whole.slice(0, SUSPECTS).map((index) => [index]),
    needWhole: ['unused', 'pins', 'min', 'weight'],
    search(job, part) {
      const run = runOf(job.plan as RoutePlan, part);
      return run && layoutKindOf(plan).layOut({ ...job, plan: withLayout(job.plan as RoutePlan, { sections: run }) });
    },
    describe(part) {
      const [before, after] = [sections[part[0] - 1], sections[part.at(-1)! + 1]];
      const notes = [
        ...(before ? [noteAt(before, '', `the way comes from a piece of \`${before.id}\``)] : []),
        ...(after ? [noteAt(after, '', `it goes on to a piece of \`${after.id}\``)] : []),
      ];
      const message = `every way to lay out ${namesOf(part.map((index) => sections[index]))} fails`;
      return { message, rules: sections[part[0]], notes };
    },
  };
}
