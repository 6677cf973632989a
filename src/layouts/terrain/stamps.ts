import type { Point } from '../../core/geometry.ts';
import { cosDegrees, hypot, lerp, sinDegrees, smoothstep } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import { regionKind } from '../../model/land.ts';
import { eachNodeIn, valueAt } from './field.ts';
import type { Form } from './form.ts';
import type { Displacement, StampGroup, StampRule } from './schema.ts';

/** `profile` runs from centre to rim. `levels` is how far the ground beneath is evened out; `frays`, how ragged it is. */
const SHAPES = {
  crater: { profile: [-0.7, -0.69, -0.62, -0.45, -0.12, 0.3, 0.17, 0.08, 0.025, 0], levels: 0.8, frays: 0.04 },
  mesa: { profile: [1, 1, 1, 1, 0.99, 0.98, 0.95, 0.38, 0.2, 0.1, 0.03, 0], levels: 0.85, frays: 0.16 },
  hill: { profile: [1, 0.96, 0.85, 0.69, 0.5, 0.31, 0.15, 0.04, 0], levels: 0, frays: 0.08 },
  peak: { profile: [1, 0.78, 0.57, 0.39, 0.25, 0.14, 0.06, 0.015, 0], levels: 0, frays: 0.2 },
  basin: { profile: [-1, -1, -0.97, -0.88, -0.68, -0.42, -0.19, -0.05, 0], levels: 0.7, frays: 0.12 },
  dune: { profile: [1, 0.84, 0.64, 0.44, 0.27, 0.14, 0.05, 0.01, 0], levels: 0, frays: 0.03 },
};

/** Spots between pauses. */
const BATCH = 2;

function press({ grid, land, fray }: Form, stamp: StampRule, at: Point, random: Random): void {
  const { profile, levels, frays } = stamp.shape
    ? SHAPES[stamp.shape]
    : { profile: stamp.profile!, levels: 0, frays: 0 };
  const [radius, height, stretch, turn] = [stamp.radius, stamp.height, stamp.stretch, stamp.turn].map((span) =>
    random.between(span),
  );
  const [cos, sin] = [cosDegrees(turn) / radius, sinDegrees(turn) / radius];
  const base = valueAt(grid, land, ...at);
  const last = profile.length - 1;
  eachNodeIn(grid, { from: at, to: at, radius: radius * stretch }, (node, _distance, _share, x, y) => {
    const along = ((x - at[0]) * cos + (y - at[1]) * sin) / stretch;
    let across = (y - at[1]) * cos - (x - at[0]) * sin;
    if (stamp.shape === 'dune') {
      // A crescent, steep on its hollow side.
      across -= 0.7 * along * along;
      if (across > 0) across *= 2.2;
    }
    const out = hypot(along, across) * (1 + frays * Math.max(0, 1 + fray[node]));
    if (out >= 1) return;
    const ring = Math.floor(out * last);
    const ground = lerp(base, land[node], 1 - levels * (1 - smoothstep(0.5, 1, out)));
    land[node] = ground + height * lerp(profile[ring], profile[ring + 1], out * last - ring);
  });
}

export const stampCountOf = ({ density }: StampGroup, size: Point) => (density * size[0] * size[1]) / 1e6;

/** Throws darts for the group's spots. Where `spacing` or `region` leaves too little room there are fewer. */
export function* pressStamps(form: Form, group: StampGroup, size: Point, random: Random): Stepper<void> {
  const { spacing, region } = group;
  const squares = new Map<number, Point[]>();
  const side = Math.max(spacing, form.grid.spacing);
  const squareOf = (x: number, y: number) => Math.floor(y / side) * 16384 + Math.floor(x / side);
  const crowded = ([x, y]: Point) => {
    for (let around = 0; around < 9; around++) {
      const others = squares.get(squareOf(x, y + (Math.floor(around / 3) - 1) * side) + (around % 3) - 1);
      if (others?.some((other) => hypot(other[0] - x, other[1] - y) < spacing)) return true;
    }
    return false;
  };

  for (let spots = Math.floor(stampCountOf(group, size) + random.float()); spots > 0; spots--) {
    for (let dart = 0; dart < 12; dart++) {
      const at: Point = [random.float() * size[0], random.float() * size[1]];
      if (crowded(at)) continue;
      entryOf(squares, squareOf(...at), () => []).push(at);
      const stamp = random.weighted(group.features, (feature) => feature.weight);
      const belongs = !region || regionKind(form.regions, ...at) === region;
      if (random.chance(group.probability) && stamp && belongs) press(form, stamp, at, random);
      break;
    }
    if (spots % BATCH === 0) yield { stage: 'land', share: 1 };
  }
}

export function displace({ grid, land }: Form, { kind, at, to = at, radius, blend, height }: Displacement): void {
  const outer = radius + (blend ?? Math.max(radius, grid.spacing));
  const level = height ?? valueAt(grid, land, (at[0] + to[0]) / 2, (at[1] + to[1]) / 2);
  eachNodeIn(grid, { from: at, to, radius: outer }, (node, distance) => {
    const target = kind === 'flatten' ? level : land[node] + (kind === 'dig' ? -level : level);
    land[node] = lerp(target, land[node], smoothstep(radius, outer, distance));
  });
}
