import { turnVector, unplacePoint } from '../../core/geometry.ts';
import { modulo } from '../../core/maths.ts';
import { own } from '../../core/memo.ts';
import type { Level } from '../../model/level.ts';
import { findPiece, piecesFor, type Plan } from '../../model/plan.ts';
import { fault, type Faults, groupBy, isAbout } from '../../verify/check.ts';
import { type Scene, SLACK } from '../../verify/scene.ts';
import { paintMask } from './rules.ts';

type Laid = NonNullable<Level['prefabs']>[number];

/** It is one of its rule's scenes, turned as that allows, and shifted by less than its own size. */
function isAllowed(plan: Plan, { mask, scene, at, turn }: Laid): boolean {
  const rule = own(plan.prefabs, mask);
  const piece = rule && piecesFor(plan, rule).find(({ id }) => id === scene);
  if (!piece || turn < 0 || turn >= 360 || (rule.turn !== 'free' && turn % (rule.turn ? 90 : 360))) return false;
  return turnVector({ turn: -turn, mirror: false }, at).every((shift, axis) =>
    isAbout(shift, [0, piece.shape.size[axis]]),
  );
}

/** Tells whether a prop is one that a scene has at that place, and shows through its mask. */
function showing({ plan, level, all }: Scene, { mask, scene, at, turn }: Laid) {
  const [width, height] = level.size.map(Math.ceil);
  const cells = new Uint8Array(width * height);
  for (const placed of all) paintMask({ width, height, cells }, placed.source.shape, mask, placed, 1);
  const { size, objects } = findPiece(plan, scene)!.shape;
  const byActor = groupBy(objects, ({ actor }) => actor);
  const repeats = (offset: number, period: number) => modulo(offset + SLACK, period) <= 2 * SLACK;
  return (actor: string, [x, y, z, turned, scale]: number[]) => {
    if (!(x >= 0 && x < width && cells[Math.floor(y) * width + Math.floor(x)])) return false;
    const drawn = unplacePoint({ at, turn, mirror: false }, [x, y]);
    return byActor.get(actor)?.some((object) => {
      if (!repeats(drawn[0] - object.at[0], size[0]) || !repeats(drawn[1] - object.at[1], size[1])) return false;
      const given = (object.data as { scale?: unknown } | undefined)?.scale;
      return (
        z === object.at[2] &&
        turned === modulo(object.turn + turn, 360) &&
        scale === (typeof given === 'number' && given > 0 ? given : 1)
      );
    });
  };
}

/** Each mask has its scene, and all that is scattered off a terrain is a prop of one. */
function* checkPrefabs(scene: Scene): Faults {
  const { plan, level } = scene;
  const { prefabs = [], scatter = [] } = level;
  const wrong = (message: string) => fault('bad-scatter', message, plan, 'prefabs');
  const stray = prefabs.find((each) => !isAllowed(plan, each));
  if (stray) return yield wrong(`no prefab lays \`${stray.scene}\` under \`${stray.mask}\` as the level does`);
  for (const [mask, rule] of Object.entries(plan.prefabs ?? {}))
    if (piecesFor(plan, rule).some(({ weight }) => weight) && prefabs.filter((each) => each.mask === mask).length !== 1)
      yield wrong(`\`${mask}\` must have one scene`);
  if (level.terrain) return;
  const scenes = prefabs.map((each) => showing(scene, each));
  for (const { actor, points } of scatter) {
    for (let i = 0; i < points.length; i += 5) {
      const prop = [points[i], points[i + 1], points[i + 2], points[i + 3], points[i + 4]];
      if (!scenes.some((shows) => shows(actor, prop)))
        yield wrong(`no scene shows \`${actor}\` at [${prop.slice(0, 2)}] as it is`);
    }
  }
}

export const prefabVerifier = { looks: [checkPrefabs] };
