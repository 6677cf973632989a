import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeLevel } from '../../src/formats/index.ts';
import { generate } from '../../src/index.ts';
import { filesOf, loadRecipe } from '../../src/node/index.ts';
import { jsonOf, near } from '../gltf/files.js';
import { describeJudge, ROOT } from '../helpers.js';
import { runGodot } from './godot.js';

/** Imports each file, and prints its nodes, what rays meet, where balls come to rest, and a way over its navmesh. */
const SCRIPT = `extends Node

func vector(v): return Vector3(v[0], v[1], v[2])
func list(v): return [v.x, v.y, v.z]
func read(path): return JSON.parse_string(FileAccess.get_file_as_string(path))

func ball(at):
	var body = CharacterBody3D.new()
	var shape = CollisionShape3D.new()
	shape.shape = SphereShape3D.new()
	shape.shape.radius = 0.2
	body.add_child(shape)
	add_child(body)
	body.position = at
	body.move_and_collide(Vector3(0, -3, 0))
	var rest = body.position.y - 0.2
	body.free()
	return rest

func way(file, from, to):
	var data = read(file)
	var region = NavigationRegion3D.new()
	var mesh = NavigationMesh.new()
	mesh.vertices = PackedVector3Array(data.vertices.map(vector))
	for corners in data.triangles: mesh.add_polygon(PackedInt32Array([corners[0], corners[2], corners[1]]))
	region.navigation_mesh = mesh
	add_child(region)
	for frame in 20: await get_tree().physics_frame
	var path = NavigationServer3D.map_get_path(get_viewport().world_3d.navigation_map, from, to, true)
	region.free()
	return path[-1].distance_to(to) if path.size() else -1

func _ready():
	for asked in read("res://asked.json"):
		var document = GLTFDocument.new()
		var state = GLTFState.new()
		var found = { "error": document.append_from_file("res://%s.glb" % asked.name, state), "nodes": [], "lights": [], "textured": 0 }
		var scene = document.generate_scene(state)
		add_child(scene)
		for frame in 2: await get_tree().physics_frame
		for node in scene.find_children("*", "", true, false):
			if node.has_meta("extras"):
				found.nodes.append({ "name": node.name, "extras": node.get_meta("extras"), "at": list(node.global_position) })
			if node is Light3D: found.lights.append(node.light_energy)
			if node is MeshInstance3D and node.mesh.surface_get_material(0).albedo_texture: found.textured += 1
		var space = get_viewport().world_3d.direct_space_state
		found.blocked = asked.rays.map(func(ray): return not space.intersect_ray(PhysicsRayQueryParameters3D.create(vector(ray[0]), vector(ray[1]))).is_empty())
		found.rests = asked.drops.map(func(at): return ball(vector(at)))
		scene.free()
		if asked.has("way"): found.shortfall = await way("res://%s.json" % asked.name, vector(asked.way[0]), vector(asked.way[1]))
		print(JSON.stringify(found))
	get_tree().quit()
`;

const inMetres = ([x, y, z], up = 0) => [x, z + up, y];

async function example(name) {
  const bundle = await loadRecipe(join(ROOT, 'examples', name, `${name}.yaml`));
  const level = generate(bundle, { seed: 1 });
  const write = async (format) => (await writeLevel(format, bundle, level, { files: filesOf(bundle) }))[0].content;
  const doors = level.doors.filter(({ link }) => level.links[link]?.lock === undefined);
  const through = ({ at, facing, depth = 1 }) =>
    [-depth - 0.2, 0.2].map((out) =>
      inMetres(
        at.map((value, axis) => value + out * facing[axis]),
        1,
      ),
    );
  const inside = level.links.map(({ at, facing }) => at.map((value, axis) => value - 0.4 * facing[axis]));
  const asked = {
    name,
    rays: doors.map(through),
    drops: inside.filter((_, link) => level.links[link].lock === undefined).map((at) => inMetres(at, 1)),
    way: [level.start, level.goal].map((at) => inMetres(at)),
  };
  return { level, doors, asked, glb: await write('godot-glb'), navmesh: await write('navmesh') };
}

describeJudge('chromium', "Godot's glTF importer", (chromium) => {
  const NAMES = ['bunker', 'crypt'];
  async function importAll() {
    const levels = await Promise.all(NAMES.map(example));
    const files = { 'main.gd': SCRIPT, 'asked.json': JSON.stringify(levels.map(({ asked }) => asked)) };
    levels.forEach(({ glb, navmesh }, i) =>
      Object.assign(files, { [`${NAMES[i]}.glb`]: glb, [`${NAMES[i]}.json`]: navmesh }),
    );
    const { lines, errors } = await runGodot(chromium, files, { seconds: 200 });
    // This build has no threads, and once it has navigated it complains of their pool as it quits.
    expect(errors.filter((line) => !line.includes('PagedAllocator'))).toEqual([]);
    return levels.map((each, i) => ({ ...each, found: JSON.parse(lines[i]) }));
  }
  let all;
  const imported = async (name) => (await (all ??= importAll()))[NAMES.indexOf(name)];

  test.each(NAMES)('keeps the names, extras and places of the pieces and actors of the %s', async (name) => {
    const { level, glb, found } = await imported(name);
    const isNamed = ({ extras }) => ['piece', 'actor', 'start', 'goal'].includes(extras?.kind);
    const written = jsonOf(glb).nodes.filter(isNamed);
    const byName = (nodes) => Object.fromEntries(nodes.map(({ name, extras }) => [name, extras]));
    expect([found.error, written.length]).toEqual([0, level.pieces.length + level.actors.length + 2]);
    expect(byName(found.nodes.filter(isNamed))).toEqual(byName(written));
    for (const { id, at } of level.actors)
      expect(found.nodes.find(({ extras }) => extras.id === id).at).toEqual(near(inMetres(at)));
    expect(found.textured).toBeGreaterThan(level.pieces.length);
  });

  test('has every light, at an energy within the range of its slider', async () => {
    const { level, found } = await imported('bunker');
    expect(found.lights).toHaveLength(level.lights.length);
    expect(Math.min(...found.lights)).toBeGreaterThan(0.3);
    expect(Math.max(...found.lights)).toBeLessThan(16);
  });

  test.each(NAMES)(
    'gives the %s floors that hold a body, mirrored or not, and shuts just its unused doors',
    async (name) => {
      const { level, doors, asked, found } = await imported(name);
      expect(new Set(level.pieces.map(({ mirror }) => mirror)).size).toBe(2);
      expect(found.rests).toEqual(
        near(
          asked.drops.map(([, y]) => y - 1),
          0.5,
        ),
      );
      expect(found.blocked).toEqual(doors.map(({ link }) => link === undefined));
    },
  );

  test.each(NAMES)("finds a way from start to goal on the %s's navmesh", async (name) => {
    expect((await imported(name)).found.shortfall).toSatisfy((gap) => gap >= 0 && gap < 0.5);
  });
});
