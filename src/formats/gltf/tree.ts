import { greyboxMeshes } from '../../compose/greybox/index.ts';
import type { MeshInstance } from '../../compose/mesh.ts';
import { rockMeshes } from '../../compose/rock/meshes.ts';
import { terrainMeshes } from '../../compose/terrain/meshes.ts';
import { warning } from '../../core/diagnostics.ts';
import { placeOf } from '../../model/origin.ts';
import { innerPlansOf } from '../../model/plan.ts';
import { portalsNaming } from '../floors.ts';
import type { Writing } from '../writer.ts';
import { actorNode, depositNodes, landmarkNodes, scatterNodes } from './actors.ts';
import { kitNodes } from './kit/index.ts';
import { loadArt } from './art.ts';
import { adopt, Glb, type GlbScene, instanceNode, type SceneNode } from './nodes.ts';
import { pieceNodes, portalArtNodes } from './pieces.ts';
import { tileLooksOf } from './tiles/index.ts';

/** What a kit draws in place of the greybox. */
const DRESSED = ['floor', 'wall'];

/** Gives each composed mesh to its piece, and returns those that belong to none. */
function landNodes(scene: GlbScene, pieces: SceneNode[], instances: MeshInstance[]): SceneNode[] {
  const land: SceneNode[] = [];
  for (const instance of instances) {
    if (instance.mesh.indices.length === 0) continue;
    if (instance.piece === undefined) land.push(instanceNode(scene, instance));
    else adopt(pieces[instance.piece], instanceNode(scene, instance, scene.level.pieces[instance.piece]));
  }
  return land;
}

/** A level as nodes, and the file that holds their meshes. `ending` is that of the files that its portals name. */
export async function nodeTreeOf(writing: Writing, ending = '.glb'): Promise<{ glb: Glb; root: SceneNode }> {
  const { plan, level, name } = writing;
  const scene: GlbScene = { plan, level, glb: new Glb(level), art: await loadArt(writing) };
  const rock = rockMeshes(plan, level);
  const drawnAsRock = new Set(rock.map(({ piece }) => piece));
  const greybox = greyboxMeshes(plan, level).filter(({ piece }) => !drawnAsRock.has(piece));
  const kit = kitNodes(scene, greybox);
  for (const { dress } of [...(kit.size ? [] : [plan]), ...innerPlansOf(plan)]) {
    const help = 'it dresses rooms of cells in top view, off terrain, and belongs in the outermost recipe';
    if (dress) writing.warn(warning('idle-dress', '`dress` draws nothing in this level', { ...placeOf(dress), help }));
  }
  const [dressed, plain] = [true, false].map((wanted) => greybox.filter(({ piece }) => kit.has(piece!) === wanted));
  scene.tiles = await tileLooksOf(writing, plain);
  const pieces = pieceNodes(scene);
  for (const [piece, children] of kit) adopt(pieces[piece], { name: 'dress', children });
  const composed = [
    ...rock,
    ...terrainMeshes(plan, level),
    ...scene.tiles.meshes,
    ...dressed.filter(({ mesh }) => !DRESSED.includes(mesh.name)),
  ];
  const groups: SceneNode[] = [
    { name: 'pieces', children: pieces.filter((_, index) => level.pieces[index].parent === undefined) },
    { name: 'land', children: landNodes(scene, pieces, composed) },
    { name: 'portals', children: portalArtNodes(scene, pieces) },
    { name: 'actors', children: level.actors.map((actor) => actorNode(scene, actor)) },
    { name: 'deposits', children: depositNodes(scene) },
    { name: 'scatter', children: level.scatter?.flatMap((scatter) => scatterNodes(scene, scatter)) },
  ];
  const { seed, options, fingerprint, view, unit, path, biome, data } = level;
  const portals = portalsNaming(writing, ending);
  const root: SceneNode = {
    name,
    extras: { kind: 'level', seed, options, fingerprint, view, unit, path, biome, data, portals },
    children: [...groups.filter(({ children }) => children?.length), ...landmarkNodes(scene)],
  };
  return { glb: scene.glb, root };
}
