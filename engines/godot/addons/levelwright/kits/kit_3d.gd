extends "kit.gd"
## Rooms as boxes, in metres. The level's (x, y, z) is Godot's (x, z, y).

## How far in metres a wall's outer half, a frame or a lamp may stick out past a door.
const OVERHANG := 0.75
## Of the block that fills an unused door.
const PLUG_DEPTH := 0.25

var _unit := 1.0


func new_root() -> Node:
	return Node3D.new()


func position_of(point: Array) -> Variant:
	return Vector3(point[0], point[2], point[1]) * _unit


func faults_in(made: Dictionary) -> Array:
	if made.level.view != "top" or made.level.has("terrain"):
		var help := "write it as a glb or a heightmap, and import that"
		return [Diagnostics.invalid("bad-value", "3D scenes cannot make a side view or a terrain", help)]
	if made.level.unit != 1 and not made.is_baked:
		return [Diagnostics.invalid("bad-value", "3D scenes are in metres", "remove `unit` from the recipe")]
	for placement: Dictionary in made.level.pieces:
		var id: String = placement.get("piece", "corridor")
		if not _rooms.has(id):
			return [Diagnostics.invalid("unknown-piece", "no scene is named `%s`" % id, "add it to Rooms")]
	return []


func building_steps(made: Dictionary, actors: Dictionary, root: Node) -> Array[Callable]:
	_unit = made.level.unit
	return super(made, actors, root)


func _transform_of(pose: Dictionary) -> Variant:
	var mirror := Basis.from_scale(Vector3(-1 if pose.get("mirror") else 1, 1, 1))
	return Transform3D(Basis(Vector3.UP, -deg_to_rad(pose.turn)) * mirror, position_of(pose.at))


func _shape_of(room: Dictionary, parts: Array, settings: LevelwrightRoom) -> Dictionary:
	var boxes: Array = settings.boxes.duplicate() if settings.boxes else _box_around(parts)
	if not parts[0] is Node3D or boxes.is_empty():
		var help := "give it a Node3D root and meshes, or a LevelwrightRoom with Boxes"
		return _refuse(room, "bad-shape", "takes up no space in 3D", help)
	var doors := []
	for node: LevelwrightDoor3D in _those(parts, LevelwrightDoor3D):
		var door := _door_on(boxes, node)
		if door.is_empty():
			var help := "move it to the outside of the wall; if the room is no one box, give it a LevelwrightRoom with Boxes"
			return _refuse(room, "bad-door", "has the door `%s` on no side of it" % node.name, help)
		doors.append(door)
	var sockets := []
	for node: LevelwrightSocket3D in _those(parts, LevelwrightSocket3D):
		var place: Transform3D = _in_room(node)
		sockets.append({"at": _point(place.origin), "turn": _degrees(place.basis.x), "tags": node.tags})
	room.to_piece = Transform3D.IDENTITY
	var corners := boxes.map(func(box: AABB) -> Array: return [_point(box.position), _point(box.end)])
	return {"boxes": corners, "doors": doors, "sockets": sockets}


## Draws the nearest side of a box in to the door, so that the next room may start there.
func _door_on(boxes: Array, node: LevelwrightDoor3D) -> Dictionary:
	var place: Transform3D = _in_room(node)
	var at := place.origin
	if not is_zero_approx(fposmod(_degrees(place.basis.z), 90)):
		return _door_entry(node, _point(at), node.width).merged({"facing": _degrees(place.basis.z)})
	var nearest := {"gap": OVERHANG}
	for index in boxes.size():
		var box: AABB = boxes[index]
		for out: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
			var inset := (box.get_support(out) - at).dot(out)
			var beyond := at + out * (inset + 0.01) + Vector3.UP * 0.1
			var is_outer := not boxes.any(func(other: AABB) -> bool: return other.has_point(beyond))
			if absf(inset) < nearest.gap and is_outer and box.grow(OVERHANG).has_point(at):
				nearest = {"gap": absf(inset), "inset": inset, "index": index, "out": out}
	if not nearest.has("out"):
		return {}
	var way: Vector3 = nearest.out
	var cut := way * maxf(nearest.inset, 0)
	var whole: AABB = boxes[nearest.index]
	boxes[nearest.index] = AABB(whole.position - cut.min(Vector3.ZERO), whole.size - cut.abs())
	at += way * minf(nearest.inset, 0)
	return _door_entry(node, _point(at), node.width).merged({"facing": _degrees(way)})


func _finish(room: Dictionary, node: Node) -> void:
	for index: int in room.doors.size():
		var door: LevelwrightDoor3D = node.get_node(room.doors[index])
		if door.link or door.has_node("Shut"):
			continue
		var entry: Dictionary = room.piece.doors[index]
		var plug := CSGBox3D.new()
		plug.size = Vector3(PLUG_DEPTH, door.height, door.width)
		plug.use_collision = true
		var sill: Transform3D = _transform_of({"at": entry.at, "turn": entry.facing})
		var middle := sill.translated_local(Vector3(-PLUG_DEPTH, door.height, 0) / 2)
		plug.transform = _in_room(door).affine_inverse() * _transform_of(node.get_meta("levelwright")) * middle
		door.add_child(plug)


## One box, or none.
func _box_around(parts: Array) -> Array:
	var around := []
	for part: Node in parts:
		for box: AABB in _boxes_of(part):
			var placed: AABB = _in_room(part) * box
			around = [around[0].merge(placed) if around else placed]
	return around


## A CSG shape has no mesh until it is in the tree.
func _boxes_of(node: Variant) -> Array:
	if node is CSGShape3D and node.operation != CSGShape3D.OPERATION_UNION:
		return []
	if node is MeshInstance3D or node is CSGMesh3D:
		return [node.mesh.get_aabb()] if node.mesh else []
	if node is GridMap:
		var pairs: Array = node.get_meshes()
		return range(0, pairs.size(), 2).map(func(i: int) -> AABB: return pairs[i] * pairs[i + 1].get_aabb())
	if node is CSGPolygon3D and node.mode == CSGPolygon3D.MODE_DEPTH:
		var edge := func(at: Vector2) -> AABB: return AABB(Vector3(at.x, at.y, -node.depth), Vector3(0, 0, node.depth))
		return Array(node.polygon).map(edge)
	var size := Vector3.ZERO
	if node is CSGBox3D:
		size = node.size
	elif node is CSGCylinder3D:
		size = Vector3(2 * node.radius, node.height, 2 * node.radius)
	elif node is CSGSphere3D:
		size = Vector3.ONE * 2 * node.radius
	return [AABB(-size / 2, size)] if size else []


static func _point(at: Vector3) -> Array:
	return [_tidy(at.x), _tidy(at.z), _tidy(at.y)]


## Clockwise from +x, seen from above.
static func _degrees(way: Vector3) -> float:
	return fposmod(_tidy(rad_to_deg(atan2(way.z, way.x))), 360)
