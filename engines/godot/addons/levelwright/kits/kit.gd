extends RefCounted
## Reads scenes as pieces, and builds levels of them. Long work is given as a list of short steps.
##
## This is what 2D and 3D share. A point is the level's [x, y, z], and a pose has an at, a turn and a mirror.

const Diagnostics := preload("../diagnostics.gd")

## In cells or metres: more than a door drawn for a baked piece is off, and less than two doors lie apart.
const SAME_DOOR := 0.45

var scenes: Array[PackedScene] = []
## One for each scene, as a recipe would list it.
var pieces: Array[Dictionary] = []
var diagnostics: Array[Dictionary] = []

## By id: its scene and piece, and the paths of its door nodes.
var _rooms := {}


func reading_steps() -> Array[Callable]:
	var steps: Array[Callable] = []
	for scene in scenes:
		steps.append(_read.bind(scene))
	return steps


func building_steps(made: Dictionary, actors: Dictionary, root: Node) -> Array[Callable]:
	var level: Dictionary = made.level
	var steps: Array[Callable] = []
	var doors_by_piece := {}
	for door: Dictionary in level.doors:
		if door.has("link"):
			doors_by_piece.get_or_add(int(door.piece), []).append(door)
	for index: int in level.pieces.size():
		if _rooms.has(level.pieces[index].get("piece")):
			steps.append(_add_room.bind(root, level.pieces[index], doors_by_piece.get(index, []), level.links))
	for thing: Dictionary in _things_in(level):
		if actors.get(thing.kind):
			steps.append(_add_thing.bind(root, actors[thing.kind], thing))
	return steps


## The rooms' tiles, for the generator to paint with.
func art() -> Variant:
	return null


## The requests whose answers building needs, beside the level.
func parts_needed() -> Array:
	return []


## Why this level cannot be built.
func faults_in(_made: Dictionary) -> Array:
	return []


func new_root() -> Node:
	return null


func position_of(_point: Array) -> Variant:
	return null


## Gives the piece's shape, its doors in the order of their nodes, and its sockets; or nothing, after a refusal.
func _shape_of(_room: Dictionary, _parts: Array, _settings: LevelwrightRoom) -> Dictionary:
	return {}


func _transform_of(_pose: Dictionary) -> Variant:
	return null


## Last changes to a room, once its doors have their links.
func _finish(_room: Dictionary, _node: Node) -> void:
	pass


func _refuse(room: Dictionary, code: String, fault: String, help: String) -> Dictionary:
	diagnostics.append(Diagnostics.invalid(code, "`%s` %s" % [room.id, fault], help, room.scene.resource_path))
	return {}


func _read(scene: PackedScene) -> void:
	if not scene:
		diagnostics.append(Diagnostics.invalid("bad-value", "an entry of Rooms is empty", "give it a scene, or remove it"))
		return
	var top := scene.instantiate()
	var room := {"id": scene.resource_path.get_file().get_basename(), "scene": scene}
	if not room.id:
		room.id = str(top.name)
	var parts := _parts_of(top)
	var defaults := LevelwrightRoom.new()
	var settings: LevelwrightRoom = (_those(parts, LevelwrightRoom) + [defaults])[0]
	var piece := _shape_of(room, parts, settings)
	if piece:
		var turns := [top is Node3D, false, true, "free"]
		piece.merge({"id": room.id, "tags": settings.tags, "turn": turns[settings.turning]})
		piece.merge({"weight": settings.weight, "min": settings.min_count})
		if settings.max_count >= 0:
			piece["max"] = settings.max_count
		room.piece = piece
		room.doors = parts.filter(_is_door).map(top.get_path_to)
		_rooms[room.id] = room
		pieces.append(piece)
	defaults.free()
	top.free()


func _add_room(root: Node, placement: Dictionary, doors_in_use: Array, links: Array) -> void:
	var room: Dictionary = _rooms[placement.piece]
	var node: Variant = room.scene.instantiate()
	var pose: Variant = _transform_of(placement)
	var one_unit: float = position_of([1, 0, 0]).length()
	for index: int in room.doors.size():
		var door: Variant = node.get_node(room.doors[index])
		var at: Variant = pose * position_of(room.piece.doors[index].at)
		for used: Dictionary in doors_in_use:
			var is_here: bool = at.distance_to(position_of(used.at)) < SAME_DOOR * one_unit
			if is_here and door.type in ["", used.get("type")]:
				door.link = links[int(used.link)]
		var unwanted: Node = door.get_node_or_null("Shut" if door.link else "Open")
		if unwanted:
			unwanted.free()
	node.transform = pose * room.to_piece * node.transform
	node.set_meta("levelwright", placement)
	_finish(room, node)
	root.add_child(node, true)


## What the table of scenes may put in a level. The start is last, so that a player enters a whole level.
func _things_in(level: Dictionary) -> Array:
	var things := []
	for link: Dictionary in level.links:
		# A door's scene is drawn as for a door that faces north.
		var turn := rad_to_deg(atan2(link.facing[1], link.facing[0])) + 90
		for mark: String in ["lock", "secret", "oneWay"]:
			if link.has(mark):
				things.append({"kind": mark, "at": link.at, "turn": turn, "entry": link})
	for actor: Dictionary in level.actors:
		if not actor.actor in ["start", "goal"]:
			things.append({"kind": actor.actor, "at": actor.at, "turn": actor.turn, "entry": actor})
	for end: String in ["goal", "start"]:
		if level.has(end):
			things.append({"kind": end, "at": level[end], "turn": 0, "entry": {"actor": end, "at": level[end]}})
	return things


func _add_thing(root: Node, scene: PackedScene, thing: Dictionary) -> void:
	var node: Variant = scene.instantiate()
	node.transform = _transform_of(thing) * node.transform
	node.scale *= thing.entry.get("scale", 1.0)
	node.set_meta("levelwright", thing.entry)
	root.add_child(node, true)


## A room's nodes, without what hangs on its doors.
static func _parts_of(node: Node) -> Array:
	var parts := [node]
	if not _is_door(node):
		for child in node.get_children():
			parts.append_array(_parts_of(child))
	return parts


static func _those(parts: Array, type: Variant) -> Array:
	return parts.filter(func(part: Node) -> bool: return is_instance_of(part, type))


static func _is_door(node: Node) -> bool:
	return node is LevelwrightDoor2D or node is LevelwrightDoor3D


## A node has no global_transform until it is in the tree.
static func _in_room(node: Variant) -> Variant:
	var parent: Node = node.get_parent()
	return _in_room(parent) * node.transform if parent is Node2D or parent is Node3D else node.transform


## To a thousandth, so that the noise of floats moves no door off its wall.
static func _tidy(value: float) -> float:
	return snappedf(value, 0.001)


static func _door_entry(node: Variant, at: Array, width: float) -> Dictionary:
	var door := {"at": at, "width": _tidy(width)}
	if node.type:
		door.type = node.type
	return door
