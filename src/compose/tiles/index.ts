import { invalid, LevelError } from '../../core/diagnostics.ts';
import { placePoint, type Point, turnVector } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { grouped } from '../../core/words.ts';
import type { Projection } from '../../model/art.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Level } from '../../model/level.ts';
import { LIMITS } from '../../model/limits.ts';
import { placeOf } from '../../model/origin.ts';
import { type Plan, planFor } from '../../model/plan.ts';
import { type MapLayer, namer, type TileMap } from './map.ts';
import { type Mends, mendsFor } from './mend.ts';
import { objectsOf } from './objects.ts';
import { mergeLayers, type PaintedLayer, type Painting, paintingsOf, type Stroke, tilesetsOf } from './painting.ts';
import { type Dab, sheetsOf } from './sheets.ts';
import { type Stamp, stampsOf } from './stamps.ts';
import { type Turned, turnStroke } from './turn.ts';

export type { GridLayer, MapLayer, TileMap } from './map.ts';

const lookOf = ({ cell, isometric }: Projection) => `${isometric ? 'isometric ' : ''}${cell.join('×')}`;
const kitsOf = memo((_: Plan) => new Map<string, Painting[]>());

/** The paintings of all pieces that could be on this map, so that its layers are the same for every seed. */
const kitFor = (plan: Plan, projection: Projection) =>
  entryOf(kitsOf(plan), lookOf(projection), () =>
    plan.pieces.flatMap(({ shape }) =>
      shape.art && lookOf(shape.art) === lookOf(projection) ? paintingsOf(plan.bundle)(shape)! : [],
    ),
  );

function projectionOf(stamps: Stamp[], plan: Plan): Projection {
  const pieceOf = ({ painting }: Stamp) => plan.pieces.find(({ shape }) => shape === painting.shape)!;
  const refuse = (stamp: Stamp, fault: string, help: string) =>
    new LevelError(invalid('mixed-art', `\`${pieceOf(stamp).id}\` ${fault}`, { ...placeOf(pieceOf(stamp)), help }));
  const { cell, isometric, renderOrder, background } = stamps[0]?.painting.art ?? { cell: [16, 16] };
  const look = lookOf({ cell, isometric });
  for (const stamp of stamps) {
    const other = lookOf(stamp.painting.art);
    if (other !== look) {
      throw refuse(
        stamp,
        `has ${other} cells, and \`${pieceOf(stamps[0]).id}\` has ${look}`,
        'draw all pieces of a level on one grid',
      );
    }
    if (stamp.pose.turn % 180 && cell[0] !== cell[1] && !isometric) {
      throw refuse(stamp, `is turned, and its ${look} cells are not square`, 'give it `turn: false`');
    }
  }
  return { cell, isometric, renderOrder, background };
}

const turnedFor = memo((_: PaintedLayer) => new Map<string, Map<Stroke, Turned>>());

function addDabs(dabs: Dab[], stamp: Stamp, painted: PaintedLayer, mends: Mends, projection: Projection): void {
  const { pose, yields, painting } = stamp;
  const [width] = painting.shape.size;
  const [[acrossX, acrossY], [downX, downY]] = [turnVector(pose, [1, 0]), turnVector(pose, [0, 1])];
  const [left, top] = placePoint(pose, [0.5, 0.5]);
  const offset = (painted.layer.kind === 'tiles' && painted.layer.offset) || ([0, 0] as Point);
  const known = entryOf(turnedFor(painted), `${pose.turn} ${pose.mirror}`, () => new Map<Stroke, Turned>(), 16);
  const add = (x: number, y: number, stroke: Stroke) => {
    const turned = entryOf(known, stroke, () => turnStroke(stroke, offset, pose, projection));
    dabs.push({ x: left + acrossX * x + downX * y, y: top + acrossY * x + downY * y, turned });
  };
  const mended = mends.get(painted.key);
  for (const { x, y, stroke } of painted.strokes) {
    const cell = x >= 0 && x < width ? y * width + x : -1;
    if (!yields.has(cell) && !mended?.has(cell)) add(x, y, stroke);
  }
  for (const [cell, stack] of mended ?? []) {
    for (const stroke of yields.has(cell) ? [] : stack) add(cell % width, Math.floor(cell / width), stroke);
  }
}

/** The tiles of one layer, less those that a later part or door's art takes the place of. */
function dabsOf(key: string, stamps: Stamp[], mends: Mends[], projection: Projection): Dab[] {
  const dabs: Dab[] = [];
  const firstKept = new Map<number, number>();
  const cellOf = ({ x, y }: Dab) => Math.floor(y) * 4 * LIMITS.coordinate + Math.floor(x);
  stamps.forEach((stamp, index) => {
    const [painted, first] = [stamp.painting.layers.find((layer) => layer.key === key), dabs.length];
    if (painted) addDabs(dabs, stamp, painted, mends[index], projection);
    for (let i = first; stamp.replaces && i < dabs.length; i++) firstKept.set(cellOf(dabs[i]), first);
  });
  return firstKept.size ? dabs.filter((dab, i) => i >= (firstKept.get(cellOf(dab)) ?? 0)) : dabs;
}

/** The tile layers and objects of all the pieces of a level, turned, mirrored and joined into one map. */
export function composeTiles(bundle: Bundle, level: Level): TileMap {
  const plan = planFor(bundle, level);
  const [width, height] = level.size.map(Math.ceil);
  let cells = 0;
  const spend = () => {
    if ((cells += width * height) <= LIMITS.levelCells) return;
    const message = `the layers of a level of ${width}×${height} cells would hold more than ${grouped(LIMITS.levelCells)}`;
    throw new LevelError(invalid('too-large', message, { help: 'give the layout `bounds`, or write `json` or `svg`' }));
  };
  spend();
  const stamps = stampsOf(plan, level);
  const map: TileMap = { ...projectionOf(stamps, plan), width, height, tilesets: tilesetsOf(bundle), layers: [] };
  const kit = kitFor(plan, map);
  const mends = stamps.map((stamp) => mendsFor(stamp, kit));
  const objects = objectsOf(stamps, map);
  const merged = mergeLayers(kit);
  const unique = namer();

  for (const { key, layer } of merged) {
    const name = layer.path.at(-1)!;
    if (layer.kind !== 'tiles') {
      map.layers.push({
        ...layer,
        name: unique(name),
        ...(layer.kind === 'objects' && { objects: objects.get(key) ?? [] }),
      });
      continue;
    }
    const { tiles, alphas, offset, values, ...base } = layer;
    const sheets = sheetsOf(dabsOf(key, stamps, mends, map), [width, height], map, spend);
    if (!sheets.length) {
      spend();
      sheets.push({ alpha: 1, offset: [0, 0], gids: new Uint32Array(width * height) });
    }
    const hasTwin = values && merged.some((other) => other.key !== key && other.layer.path.at(-1) === name);
    sheets.forEach((sheet, index) => {
      const shared = { ...base, name: unique(hasTwin ? `${name} values` : name), opacity: base.opacity * sheet.alpha };
      const next: MapLayer =
        'gids' in sheet
          ? {
              ...shared,
              gids: sheet.gids,
              ...(values && { values }),
              ...(sheet.offset.some(Boolean) && { offset: sheet.offset }),
            }
          : { ...shared, kind: 'objects', objects: sheet.objects, ordered: true };
      map.layers.push(index ? { ...next, continues: true } : next);
    });
  }
  return map;
}
