extends Node
## What the trials share. Each finding is a line of JSON.


func _ready() -> void:
	await run()
	get_tree().quit()


func run() -> void:
	await frames(1)


func say(key: String, value: Variant) -> void:
	print(JSON.stringify([key, value]))


func frames(count: int) -> void:
	for frame in count:
		await get_tree().physics_frame


func new_generator(properties: Dictionary) -> LevelwrightGenerator:
	var generator := LevelwrightGenerator.new()
	generator.generate_on_ready = false
	generator.rooms.assign(properties.get("rooms", []).map(func(id): return load("res://%s.tscn" % id)))
	for key in properties:
		if key != "rooms":
			generator.set(key, properties[key])
	add_child(generator)
	return generator


func report(generator: LevelwrightGenerator) -> Dictionary:
	return {"level": generator.level, "rooms": generator._kit.pieces, "art": generator._kit.art()}


## The level's cells as Godot's physics has them.
func walls_of(generator: LevelwrightGenerator) -> Array:
	await frames(3)
	var query := PhysicsPointQueryParameters2D.new()
	query.collision_mask = 1
	var space: PhysicsDirectSpaceState2D = generator.root.get_world_2d().direct_space_state
	var rows := []
	for y in int(generator.level.size[1]):
		rows.append("")
		for x in int(generator.level.size[0]):
			# Off the middle, where Godot's convex parts of a wall often meet.
			query.position = generator.position_of([x + 0.513, y + 0.471, 0])
			rows[y] += "#" if space.intersect_point(query, 1) else "."
	return rows


## Finds a way by Godot's own means, and has the player walk it. Gives whether the player got there.
func walk_to(generator: LevelwrightGenerator, point: Array) -> bool:
	var player = get_tree().get_first_node_in_group("player")
	var target = generator.position_of(point)
	var way: Array = await (_way_in_2d if player is Node2D else _way_in_3d).call(generator, player.position, target)
	var stride: float = player.SPEED * get_physics_process_delta_time()
	await frames(1)
	for corner in way:
		for step in 600:
			var offset = corner - player.position
			var flat: Vector2 = offset if player is Node2D else Vector2(offset.x, offset.z)
			if flat.length() < stride:
				break
			player.walk(flat.normalized())
	var is_there: bool = player.position.distance_to(target) < generator.position_of([0.8, 0, 0]).x
	await frames(3)
	return is_there


func _way_in_2d(generator: LevelwrightGenerator, from: Vector2, to: Vector2) -> Array:
	var rows := await walls_of(generator)
	var grid := AStarGrid2D.new()
	grid.region = Rect2i(0, 0, rows[0].length(), rows.size())
	grid.cell_size = generator.position_of([1, 1, 0])
	grid.offset = grid.cell_size / 2
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	grid.update()
	for y in rows.size():
		for x in rows[y].length():
			grid.set_point_solid(Vector2i(x, y), rows[y][x] == "#")
	var way := Array(grid.get_point_path(from / grid.cell_size, to / grid.cell_size))
	return way + [to] if way else []


func _way_in_3d(generator: LevelwrightGenerator, from: Vector3, to: Vector3) -> Array:
	await frames(3)
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var geometry := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, generator.root)
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	add_child(region)
	await frames(10)
	var way := NavigationServer3D.map_get_path(region.get_navigation_map(), from, to, true)
	region.free()
	return Array(way)


## For each door of a 3D level, whether a ray through it hits anything.
func doors_shut(generator: LevelwrightGenerator) -> Array:
	await frames(3)
	var space: PhysicsDirectSpaceState3D = generator.root.get_world_3d().direct_space_state
	return generator.level.doors.map(func(door):
		var middle: Vector3 = generator.position_of(door.at) + Vector3.UP
		var out: Vector3 = generator.position_of(door.facing)
		return not space.intersect_ray(PhysicsRayQueryParameters3D.create(middle - out, middle + out * 0.1, 1)).is_empty())
