// Rooms as people really draw them, and some that are wrong.
import { file, node, resource, sceneText, tileData, vector } from '../../../scripts/art/godot/scene.mjs';
import { roomOf, tilesOf } from './projects.js';

const door = (type, at, more) => node('Door', `LevelwrightDoor${type}`, { position: vector(...at), ...more });
const turning = node('Room', 'LevelwrightRoom', { turning: 2, mirror: true });

export function oddRooms() {
  const { marks, ...scaled } = tilesOf(['######', '#....#', 'D....#', '#....#', '###D##'], { from: [-3, -7] });
  const layer = node(
    'Walls',
    'TileMapLayer',
    { ...scaled, position: vector(5, 9), scale: vector(3, 3) },
    marks('D', 'LevelwrightDoor2D'),
  );
  const mesh = (at, size) =>
    node('Mesh', 'MeshInstance3D', { position: vector(...at), mesh: resource('BoxMesh', { size: vector(...size) }) });
  const module = (...doors) =>
    sceneText(node('Room', 'Node3D', {}, [mesh([3, -0.1, 2], [6, 0.2, 4]), mesh([6, 3.5, 2], [0.6, 1, 1]), ...doors]));
  const library = resource('MeshLibrary', { 'item/0/mesh': resource('BoxMesh', { size: vector(2, 2, 2) }) });
  const grid = node('Grid', 'GridMap', {
    position: vector(0, -2, 0),
    mesh_library: library,
    data: '{"cells": PackedInt32Array(0, 0, 0, 1, 0, 0)}',
  });
  const prism = node('Post', 'CSGPolygon3D', { position: vector(1, 2, 0) });
  const free = node('Room', 'LevelwrightRoom', { turning: 3, boxes: 'Array[AABB]([AABB(-2, 0, -2, 4, 3, 4)])' });
  const { marks: doors, ...ledge } = tilesOf(['########', '#......#', 'D......D', '########']);
  const withBothLooks = (each) => ({
    ...each,
    children: ['Open', 'Shut'].map((name) => node(name, 'Node2D', { groups: name })),
  });
  const atlas = resource('TileSetAtlasSource', {
    texture: file('Texture2D', 'levelwright_demo/crypt.png'),
    '0:0/0': 0,
    '0:0/0/physics_layer_0/polygon_0/points': 'PackedVector2Array(-8, -8, 8, -8, 8, -6, -8, -6)',
    '0:0/0/physics_layer_0/polygon_0/one_way': true,
    '1:0/size_in_atlas': 'Vector2i(3, 1)',
    '1:0/0': 0,
    '1:0/0/physics_layer_0/polygon_0/points': 'PackedVector2Array(-24, -8, 24, -8, 24, 8, -24, 8)',
  });
  const props = resource('TileSetScenesCollectionSource', { 'scenes/1/scene': file('PackedScene', 'prop.tscn') });
  const things = {
    tile_set: resource('TileSet', { 'physics_layer_0/collision_layer': 1, 'sources/0': atlas, 'sources/1': props }),
    tile_map_data: tileData([
      [1, 1, 0, 0, 0, 0],
      [4, 1, 0, 1, 0, 0],
      [3, 2, 1, 0, 0, 1],
    ]),
  };
  return {
    'ell.tscn': roomOf(['##d##___', '#___#___', '#___#___', '#___##d#', '#______#', '########'], {}, () => [turning]),
    'thick.tscn': roomOf(['###.###', '###D###', '##...##', '.D...##', '#######'], { from: [40, -9] }, () => [turning]),
    'blind.tscn': roomOf(['#####', '#...#', '#...#', '#####'], {}, () => [
      turning,
      door('2D', [40, 8], { width: 1 }),
      door('2D', [80, 24], { width: 1 }),
    ]),
    'sky.tscn': roomOf(['_____#_', '_______', '_______', '#######'], {}, () => [
      door('2D', [0, 32], { width: 2 }),
      door('2D', [112, 32], { width: 2 }),
    ]),
    'scaled.tscn': sceneText(node('Room', 'Node2D', { position: vector(100, 3) }, [layer, turning])),
    'open.tscn': roomOf(['....', '....', '....'], {}, () => [
      door('2D', [0, 24], { width: 1 }),
      door('2D', [64, 24], { width: 1 }),
    ]),
    'stray.tscn': roomOf(['...', '.D.', '...']),
    'cornered.tscn': roomOf(['####', '#..#', '####'], {}, () => [door('2D', [4, 0], { width: 1 })]),
    'module.tscn': module(
      door('3D', [6, 0, 2]),
      door('3D', [-0.2, 0, 2]),
      door('3D', [2, 0, 4], { rotation: vector(0, Math.PI, 0) }),
    ),
    'grid.tscn': sceneText(node('Room', 'Node3D', {}, [grid, prism, door('3D', [0, 0, 1]), door('3D', [4, 0, 1])])),
    'slanted.tscn': sceneText(
      node('Room', 'Node3D', {}, [
        free,
        door('3D', [-2, 0, 0]),
        door('3D', [3, 0, 3], { rotation: vector(0, Math.PI / 4, 0) }),
      ]),
    ),
    'prop.tscn': sceneText(node('Prop', 'Node2D', { groups: 'props' })),
    'ledge.tscn': sceneText(
      node('Room', 'Node2D', {}, [
        node('Walls', 'TileMapLayer', ledge, doors('D', 'LevelwrightDoor2D').map(withBothLooks)),
        node('Things', 'TileMapLayer', things),
        node('Flood', 'TileMapLayer', { ...ledge, enabled: false, groups: 'floods' }),
      ]),
    ),
    'lost.tscn': module(door('3D', [3, 0, 2])),
  };
}
