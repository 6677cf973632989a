import type { Vec } from '../core/geometry.ts';
import { sum, tidy } from '../core/maths.ts';
import { entryOf, memo } from '../core/memo.ts';
import { type Ribbon, RIBBONS, type Surface } from '../features/spots/rules.ts';
import type { SurfaceNeeds } from '../features/spots/schema.ts';
import type { Plan } from '../model/plan.ts';
import { type Face, facesOf } from './surface-faces.ts';
import type { Variant } from './variants.ts';

/** A place on a surface, in its variant's space, on the player's ribbon. The other ribbons have the same places. */
export interface SurfaceSocket {
  at: Vec;
  /** A unit vector out of the surface. */
  normal: Vec;
  surface: Surface;
  /** Free cells along the normal, whichever doors are walled. */
  clearance: number;
  /** How much of the surface it stands for. */
  length: number;
  /** The indexes of its neighbours along the surface. On a floor, `next` is to the right. */
  previous?: number;
  next?: number;
}

/** Where an actor could stand, and the indexes of all the sockets that it would take. */
export interface SurfaceFit {
  socket: SurfaceSocket;
  run: number[];
}

type Scene = Pick<Plan, 'view' | 'unit'>;

/** In cells; it keeps a very large `unit` from making millions of sockets. */
const LEAST_SPACING = 0.05;

/** The cosine of 45 degrees, rounded down so that 45 degrees itself is level. */
const LEVEL = 0.7071;

function socketOn({ x, y, normalX, normalY, clearance, length }: Face, hasUp: boolean): SurfaceSocket {
  return {
    at: [tidy(x), tidy(y), 0],
    normal: [tidy(normalX), tidy(normalY), 0],
    surface: hasUp && normalY < -LEVEL ? 'floor' : hasUp && normalY > LEVEL ? 'ceiling' : 'wall',
    clearance: tidy(clearance),
    length,
    previous: undefined,
    next: undefined,
  };
}

/** How far a ribbon lies towards the viewer, in cells. */
export const depthOfRibbon = ({ unit }: Scene, ribbon: Ribbon = 'player') => tidy(RIBBONS[ribbon] / unit);

function bakeSockets({ view, unit }: Scene, variant: Variant): SurfaceSocket[] {
  const faces = facesOf(variant, Math.max(1 / unit, LEAST_SPACING));
  const startingAt = new Map<number, number>();
  const sockets: SurfaceSocket[] = [];
  for (let i = 0; i < faces.length; i++) {
    startingAt.set(faces[i].from, i);
    sockets.push(socketOn(faces[i], view === 'side'));
  }
  for (let i = 0; i < faces.length; i++) {
    const next = (sockets[i].next = startingAt.get(faces[i].to));
    if (next !== undefined) sockets[next].previous = i;
  }
  return sockets;
}

const bakedFor = memo((_: Variant) => new Map<string, SurfaceSocket[]>());

/** About one a metre along rock, and one on each face of a cell. */
export const surfaceSockets = (scene: Scene, variant: Variant) =>
  entryOf(bakedFor(variant), scene.view + scene.unit, () => bakeSockets(scene, variant));

const serves = (socket: SurfaceSocket, surface: Surface, clearance: number) =>
  socket.surface === surface && socket.clearance >= clearance;

/** The sockets that an actor of some width takes at one that serves it, or undefined if those beside it do not. */
function socketsTaken(sockets: SurfaceSocket[], index: number, clearance: number, width: number): number[] | undefined {
  const middle = sockets[index];
  const run = [index];
  for (const way of ['previous', 'next'] as const) {
    // Sockets are only about a metre long, and a width of 3 should take three of them.
    for (let last = middle, owed = (width * 0.95 - middle.length) / 2; owed > 0; owed -= last.length) {
      const next = last[way];
      if (next === undefined || run.includes(next) || !serves((last = sockets[next]), middle.surface, clearance))
        return;
      run.push(next);
    }
  }
  return run;
}

const fitsFor = memo((_: SurfaceSocket[]) => new Map<string, SurfaceFit[]>());

/** An actor with no needs at all stands on a floor. */
export function fitsOf(scene: Scene, variant: Variant, needs: SurfaceNeeds = { surface: 'floor' }): SurfaceFit[] {
  const sockets = surfaceSockets(scene, variant);
  const { surface, ribbon = 'player', clearance = 0, width = 0 } = needs;
  if (ribbon !== 'player' && scene.view !== 'side') return [];
  return entryOf(fitsFor(sockets), `${surface} ${clearance} ${width}`, () => {
    const fits: SurfaceFit[] = [];
    sockets.forEach((socket, index) => {
      if (!serves(socket, surface ?? socket.surface, clearance)) return;
      const run = width ? socketsTaken(sockets, index, clearance, width) : [index];
      if (run) fits.push({ socket, run });
    });
    return fits;
  });
}

/** Says what comes closest to needs that none of these pieces meets. */
export function nearestMiss(scene: Scene, variants: [id: string, Variant][], needs: SurfaceNeeds): string {
  const { surface, ribbon, clearance = 0 } = needs;
  const bestOf = (eased: SurfaceNeeds, measure: (fit: SurfaceFit, variant: Variant) => number) =>
    variants
      .flatMap(([id, variant]) =>
        fitsOf(scene, variant, eased).map((fit) => ({ id, ...fit, size: measure(fit, variant) })),
      )
      .sort((a, b) => b.size - a.size)
      .map(({ id, socket, size }) => [
        `the nearest miss is a ${socket.surface} in \`${id}\``,
        Math.floor(size * 10) / 10,
      ])[0];
  const widthAt = ({ run: [index] }: SurfaceFit, variant: Variant) => {
    const sockets = surfaceSockets(scene, variant);
    const runAt = (width: number) => socketsTaken(sockets, index, clearance, width);
    let width = 0;
    while (width < needs.width! && runAt(width + 1)) width++;
    return sum(runAt(width)!.map((i) => sockets[i].length));
  };
  const narrow = needs.width && bestOf({ surface, ribbon, clearance }, widthAt);
  if (narrow) return `${narrow[0]} that is ${narrow[1]} wide`;
  const low = bestOf({ surface, ribbon }, ({ socket }) => socket.clearance);
  if (low) return `${low[0]} with a clearance of ${low[1]}`;
  if (scene.view === 'top') return "seen from above, rock is all wall, and there is only the player's ribbon";
  return `none of them has a ${surface ?? 'surface'}`;
}
