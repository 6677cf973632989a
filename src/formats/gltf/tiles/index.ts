// What 2D art gives a 3D scene.
import type { Mesh, MeshInstance } from '../../../compose/mesh.ts';
import { LevelError, warning } from '../../../core/diagnostics.ts';
import { NO_POSE } from '../../../core/geometry.ts';
import type { ArtObject } from '../../../model/art.ts';
import { allPiecesOf, pieceOf } from '../../../model/plan.ts';
import { joinsByDoors } from '../../../model/region.ts';
import { tileOf } from '../../../model/tilesets.ts';
import { Images } from '../../art/images.ts';
import { artSceneOf } from '../../art/scene.ts';
import { TilePainter } from '../../art/tile-painter.ts';
import { rgbaOf } from '../../color.ts';
import { type WorldMeshes, worldMeshes } from '../../world/meshes.ts';
import { showsGround, showsOwnTiles, worldFiguresOf } from '../../world/paint.ts';
import { ball, Sprites } from '../../world/sprites.ts';
import type { Writing } from '../../writer.ts';
import { draped, PIXEL_ART } from './drape.ts';
import { cardMesh, domeMesh } from './figures.ts';

export interface TileLooks {
  /** In place of the greybox. */
  meshes: MeshInstance[];
  /** By the name of an actor, a prop or a tier of a deposit. One that is `upright` is never shown turned. */
  sprites: Map<string, { mesh: Mesh; upright: boolean }>;
  heightAt?: WorldMeshes['heightAt'];
}

/** Pixels across the ball that stands for a thing with no art. */
const BALL = 16;
/** The classes of tiles that stand in doorways, and of those that mark the floor. */
const [BARRIERS, MARKS] = [
  ['lock', 'secret'],
  ['start', 'goal', 'oneWay'],
];

function spritesOf(writing: Writing, images: Images, cell: number, isWorld: boolean): TileLooks['sprites'] {
  const art = new Sprites(writing, images, cell);
  const sprites: TileLooks['sprites'] = new Map();
  const figures = new Map(
    worldFiguresOf(writing, true)
      .flat()
      .map((figure) => [figure.name, figure]),
  );
  for (const name of new Set([...figures.keys(), ...BARRIERS])) {
    const { raster, upright = false } = art.of(name) ?? {};
    const figure = isWorld ? figures.get(name) : undefined;
    if (raster) {
      const size = [raster.width / cell, raster.height / cell];
      const texture = { image: raster, pixelated: !isWorld && cell <= PIXEL_ART };
      const mesh = isWorld ? domeMesh(name, texture, size) : cardMesh(name, texture, size, writing.level.view);
      sprites.set(name, { mesh, upright });
    } else if (figure) {
      const image = ball(rgbaOf(figure.color), BALL);
      sprites.set(name, { mesh: domeMesh(name, { image }, [figure.across, figure.across]), upright });
    }
  }
  return sprites;
}

/** Of all but the actors, which stand up as sprites. */
function painterOf(writing: Writing, images: Images, sprites: TileLooks['sprites']): TilePainter | undefined {
  const scene = artSceneOf(writing);
  if (!scene.hasArt) return undefined;
  const drawn = new Set(writing.level.actors.flatMap(({ actor, source }) => (source === 'drawn' ? actor : [])));
  const standsUp = (object: ArtObject) => {
    const name = object.class ?? (object.gid ? tileOf(scene.tilesets, object.gid).details?.class : undefined);
    return name !== undefined && drawn.has(name) && sprites.has(name);
  };
  const layers = scene.layers.map((layer) => {
    const stays = (object: ArtObject) => (layer === scene.actors ? MARKS.includes(object.class!) : !standsUp(object));
    return layer.kind === 'objects' ? { ...layer, objects: layer.objects.filter(stays) } : layer;
  });
  return new TilePainter({ ...scene, layers }, images);
}

async function looksOf(writing: Writing, greybox: MeshInstance[]): Promise<TileLooks | undefined> {
  const { plan, level } = writing;
  const shapeOf = (piece: number) => pieceOf(plan, level.pieces[piece]).shape;
  const art = allPiecesOf(plan).find(({ shape }) => shape.art)?.shape.art;
  if (level.terrain || art?.isometric) return undefined;
  const isMeshed = plan.dress || level.pieces.some((_, piece) => shapeOf(piece).mesh || shapeOf(piece).rock);
  const isWorld = level.view === 'top' && !joinsByDoors(plan) && !isMeshed && showsGround(writing);
  if (!art && !isWorld) return undefined;

  const images = await Images.read(writing);
  const sprites = spritesOf(writing, images, art?.cell[0] ?? BALL, isWorld);
  const [cells, boxes] = [true, false].map((wanted) =>
    greybox.filter(({ piece }) => Boolean(shapeOf(piece!).cells) === wanted),
  );
  const tiles = (isWorld ? showsOwnTiles(writing) : cells.length) ? painterOf(writing, images, sprites) : undefined;
  if (!isWorld) return { sprites, meshes: tiles ? [...draped(writing, tiles, cells), ...boxes] : greybox };
  const { meshes, heightAt } = await worldMeshes(writing, tiles);
  return { sprites, heightAt, meshes: meshes.map((mesh) => ({ mesh, ...NO_POSE })) };
}

/** Art that cannot be drawn is a warning, and the greybox stays. */
export async function tileLooksOf(writing: Writing, greybox: MeshInstance[]): Promise<TileLooks> {
  const looks = await looksOf(writing, greybox).catch((error) => {
    if (!(error instanceof LevelError)) throw error;
    for (const { code, message, kind, ...more } of error.diagnostics)
      writing.warn(warning(code, `the scene is drawn without its tiles: ${message}`, more));
  });
  return looks ?? { meshes: greybox, sprites: new Map() };
}
