import { type Diagnostic, invalid, warning } from '../../core/diagnostics.ts';
import { thousandths } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { placeOf } from '../../model/origin.ts';
import { pieceOf } from '../../model/plan.ts';
import type { Writing } from '../writer.ts';
import { lastingHazardsOf } from './barriers.ts';
import { type BuiltNavmesh, islandsUnder, withNavmesh } from './build.ts';
import { isHatch, type WalkStop, walkStopsOf } from './stops.ts';

const placed = ({ title, at }: WalkStop) => `${title} (${at.map(thousandths).join(', ')})`;

function* faultsOf({ plan, level }: Writing, built: BuiltNavmesh): Generator<Diagnostic> {
  const { height, radius, step, slope } = built.agent;
  const help = `mend the mesh, or set \`player\`: this one is ${height} m tall and ${2 * radius} m wide, and walks up ${step} m and ${slope}°`;
  const fault = (message: string, piece?: number) => {
    const own = piece === undefined ? undefined : pieceOf(plan, level.pieces[piece]);
    const where = own ? `in piece ${piece}, \`${own.id}\`, ` : '';
    return invalid('mesh-in-the-way', where + message, { ...placeOf(own), help });
  };
  const all = walkStopsOf(level, built);
  for (const stop of all.filter(({ polygon }) => !polygon))
    yield fault(`there is no room to stand at ${placed(stop)}`, stop.pieces[0]);

  const stops = all.filter(({ polygon }) => polygon);
  const islands = islandsUnder(
    built,
    stops.map(({ polygon }) => polygon!),
  );
  // A door lies in two pieces, so where each piece holds together the level does. Tiles have no doors.
  const firsts = new Map<number | undefined, number>();
  const hatches = level.links.filter(isHatch);
  let isWhole = stops.length === all.length && !hatches.length;
  for (const [index, stop] of stops.entries()) {
    for (const piece of stop.pieces) {
      const first = entryOf(firsts, piece, () => index);
      if (islands[first] === islands[index]) continue;
      isWhole = false;
      yield fault(`no way leads from ${placed(stops[first])} to ${placed(stop)}`, piece);
    }
  }
  const stray = isWhole && stops.find((_, index) => islands[index] !== islands[0]);
  if (stray) yield fault(`no way leads from ${placed(stops[0])} to ${placed(stray)}`);
  for (const { from, to } of hatches)
    yield warning(
      'hatch-not-walked',
      `the hatch between pieces ${from} and ${to} is taken on trust: a navmesh has no ladders`,
    );
}

export const walkMeshes = (writing: Writing) =>
  withNavmesh(writing, lastingHazardsOf(writing.plan), (built) => [...faultsOf(writing, built)]);
