import { greyboxMeshes } from '../../compose/greybox/index.ts';
import { rockMeshes } from '../../compose/rock/meshes.ts';
import { terrainMeshes } from '../../compose/terrain/meshes.ts';
import { portalsNaming } from '../floors.ts';
import type { Writer } from '../writer.ts';
import { actorNode, depositNodes, landmarkNodes, scatterNodes } from './actors.ts';
import { loadArt } from './art.ts';
import { adopt, Glb, type GlbScene, instanceNode, type SceneNode } from './nodes.ts';
import { pieceNodes, portalArtNodes } from './pieces.ts';

/** Gives each composed mesh to its piece, and returns those that belong to none. */
function landNodes(scene: GlbScene, pieces: SceneNode[]): SceneNode[] {
  const { plan, level } = scene;
  const rock = rockMeshes(plan, level);
  const drawnAsRock = new Set(rock.map(({ piece }) => piece));
  const greybox = greyboxMeshes(plan, level).filter(({ piece }) => !drawnAsRock.has(piece));
  const land: SceneNode[] = [];
  for (const instance of [...rock, ...terrainMeshes(plan, level), ...greybox]) {
    if (instance.mesh.indices.length === 0) continue;
    if (instance.piece === undefined) land.push(instanceNode(scene, instance));
    else adopt(pieces[instance.piece], instanceNode(scene, instance, level.pieces[instance.piece]));
  }
  return land;
}

export const writeGlb: Writer = async (writing) => {
  const { plan, level, name } = writing;
  const scene: GlbScene = { plan, level, glb: new Glb(level), art: await loadArt(writing) };
  const pieces = pieceNodes(scene);
  const groups: SceneNode[] = [
    { name: 'pieces', children: pieces.filter((_, index) => level.pieces[index].parent === undefined) },
    { name: 'land', children: landNodes(scene, pieces) },
    { name: 'portals', children: portalArtNodes(scene, pieces) },
    { name: 'actors', children: level.actors.map((actor) => actorNode(scene, actor)) },
    { name: 'deposits', children: depositNodes(scene) },
    { name: 'scatter', children: level.scatter?.flatMap((scatter) => scatterNodes(scene, scatter)) },
  ];
  const { seed, options, fingerprint, view, unit, path, biome, data } = level;
  const portals = portalsNaming(writing, '.glb');
  const root: SceneNode = {
    name,
    extras: { kind: 'level', seed, options, fingerprint, view, unit, path, biome, data, portals },
    children: [...groups.filter(({ children }) => children?.length), ...landmarkNodes(scene)],
  };
  return [{ path: `${name}.glb`, content: await scene.glb.bytes(root) }];
};
