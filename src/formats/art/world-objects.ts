// What a level holds besides pieces and actors, as objects for the editors' files.
import { type Diagnostic, warning } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import { grouped } from '../../core/words.ts';
import type { ArtObject } from '../../model/art.ts';
import { type Level, scatterPoses } from '../../model/level.ts';
import { propertiesOf } from '../../model/tilesets.ts';
import type { Stance } from './marks.ts';

/** The tile of this class standing at a point, or else just the point. */
type Figure = (name: string, stance: Stance) => ArtObject;

const MOST_OBJECTS = 200_000;

/** A point for each deposit, and an object of the class `RESOURCE-TIER` on each of its cells. */
function depositObjects({ deposits = [] }: Level, figure: Figure): ArtObject[] {
  return deposits.flatMap(({ resource, at, amount, cells, tiers }, deposit) => [
    { ...figure('deposit', { at, turn: 0 }), name: resource, properties: propertiesOf({ deposit, amount }) },
    ...cells.map(([x, y, share], cell) => ({
      ...figure(`${resource}-${tiers[cell]}`, { at: [x + 0.5, y + 0.5, 0], turn: 0 }),
      properties: propertiesOf({ deposit, amount: share }),
    })),
  ]);
}

/** From the top down, so that nearer props are drawn over further ones. */
function propObjects({ scatter = [] }: Level, figure: Figure): ArtObject[] {
  const props = scatter.flatMap(({ actor, points }) => scatterPoses(points).map((pose) => ({ actor, pose })));
  return props.sort((a, b) => a.pose.at[1] - b.pose.at[1]).map(({ actor, pose }) => figure(actor, pose));
}

/** The layers `Deposits`, `Props` and `Starts`, each only for a level that has such things. */
export function worldLayers(level: Level, figure: Figure, warn: (diagnostic: Diagnostic) => void) {
  const { deposits = [], scatter = [], starts = [] } = level;
  const startObjects = () =>
    starts.map((at, player) => ({ ...figure('start', { at, turn: 0 }), properties: propertiesOf({ player }) }));
  const layers = [
    { name: 'Deposits', count: sum(deposits.map(({ cells }) => cells.length + 1)), make: depositObjects },
    { name: 'Props', count: sum(scatter.map(({ points }) => points.length / 5)), make: propObjects },
    { name: 'Starts', count: starts.length, make: startObjects },
  ];
  return layers.flatMap(({ name, count, make }) => {
    if (count <= MOST_OBJECTS) return count ? { name, objects: make(level, figure) } : [];
    const message = `the layer \`${name}\` is left out: it has ${grouped(count)} objects, and the limit is ${grouped(MOST_OBJECTS)}`;
    warn(warning('too-many-objects', message, { help: 'read them from `--to json`' }));
    return [];
  });
}
