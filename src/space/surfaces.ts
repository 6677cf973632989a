import { type Point, tidyVec, type Vec } from '../core/geometry.ts';
import { sum, tidy } from '../core/maths.ts';
import { entryOf, memo } from '../core/memo.ts';
import { type Ribbon, RIBBONS, type Surface } from '../features/spots/rules.ts';
import type { SurfaceNeeds } from '../features/spots/schema.ts';
import type { Plan } from '../model/plan.ts';
import { facesOf } from './surface-faces.ts';
import type { Variant } from './variants.ts';

/** A place on a surface, in its variant's space. */
export interface SurfaceSocket {
  at: Vec;
  /** A unit vector out of the surface. */
  normal: Vec;
  surface: Surface;
  ribbon: Ribbon;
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

function bakeSockets({ view, unit }: Scene, variant: Variant): SurfaceSocket[] {
  const faces = facesOf(variant, Math.max(1 / unit, LEAST_SPACING));
  const keyOf = ([x, y]: Point) => Math.round(x * 4096) * 0x4000000 + Math.round(y * 4096);
  const startingAt = new Map(faces.map(({ from }, i) => [keyOf(from), i]));
  const nexts = faces.map(({ to }) => startingAt.get(keyOf(to)));
  const previouses = new Map(nexts.map((next, i) => [next, i]));
  const normals = faces.map(({ normal }) => tidyVec(normal));
  const ribbons = (view === 'side' ? Object.keys(RIBBONS) : ['player']) as Ribbon[];
  return ribbons.flatMap((ribbon, round) => {
    const z = tidy(RIBBONS[ribbon] / unit);
    const onRibbon = (face: number | undefined) => (face === undefined ? face : face + round * faces.length);
    return faces.map(({ at, normal, clearance, length }, i): SurfaceSocket => {
      const up = view === 'side' ? -normal[1] : 0;
      return {
        at: [tidy(at[0]), tidy(at[1]), z],
        normal: normals[i],
        surface: up > LEVEL ? 'floor' : up < -LEVEL ? 'ceiling' : 'wall',
        ribbon,
        clearance: tidy(clearance),
        length,
        previous: onRibbon(previouses.get(i)),
        next: onRibbon(nexts[i]),
      };
    });
  });
}

const bakedFor = memo((_: Variant) => new Map<string, SurfaceSocket[]>());

/** About one a metre along rock, and one on each face of a cell; in side view, on each of the three ribbons. */
export const surfaceSockets = (scene: Scene, variant: Variant) =>
  entryOf(bakedFor(variant), scene.view + scene.unit, () => bakeSockets(scene, variant));

/** The sockets that an actor at `index` takes, or undefined if they do not meet its needs. */
function socketsTaken(sockets: SurfaceSocket[], index: number, needs: SurfaceNeeds): number[] | undefined {
  const middle = sockets[index];
  if (middle.ribbon !== (needs.ribbon ?? 'player')) return;
  const { surface = middle.surface, clearance = 0, width = 0 } = needs;
  const serves = (socket: SurfaceSocket) => socket.surface === surface && socket.clearance >= clearance;
  if (!serves(middle)) return;
  const run = [index];
  if (!width) return run;
  for (const way of ['previous', 'next'] as const) {
    // Sockets are only about a metre long, and a width of 3 should take three of them.
    for (let last = middle, owed = (width * 0.95 - middle.length) / 2; owed > 0; owed -= last.length) {
      const next = last[way];
      if (next === undefined || run.includes(next) || !serves((last = sockets[next]))) return;
      run.push(next);
    }
  }
  return run;
}

const fitsFor = memo((_: SurfaceSocket[]) => new Map<string, SurfaceFit[]>());

/** An actor with no needs at all stands on a floor. */
export function fitsOf(scene: Scene, variant: Variant, needs: SurfaceNeeds = { surface: 'floor' }): SurfaceFit[] {
  const sockets = surfaceSockets(scene, variant);
  return entryOf(fitsFor(sockets), `${needs.surface} ${needs.clearance} ${needs.ribbon} ${needs.width}`, () => {
    const fits: SurfaceFit[] = [];
    for (let index = 0; index < sockets.length; index++) {
      const run = socketsTaken(sockets, index, needs);
      if (run) fits.push({ socket: sockets[index], run });
    }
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
    const runAt = (width: number) => socketsTaken(sockets, index, { ...needs, width });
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
