extends "kit.gd"
## Rooms as the cells of their TileMapLayers. The generator paints the level's tiles, in layers that all rooms share.

const BakedTiles := preload("baked_tiles.gd")
const Cells := preload("cells.gd")
const Tiles := preload("tiles.gd")
const Walls := preload("walls.gd")

## Pixels a cell.
var _cell := Vector2.ZERO
var _tiles := Tiles.new()
var _art := {}


func new_root() -> Node:
	var root := Node2D.new()
	root.y_sort_enabled = _tiles.is_y_sorted()
	return root


func position_of(point: Array) -> Variant:
	return Vector2(point[0], point[1]) * _cell


func art() -> Variant:
	if not scenes:
		return null
	return {"cell": [_tidy(_cell.x), _tidy(_cell.y)], "tiles": _tiles.entries, "rooms": _art}


func parts_needed() -> Array:
	return [{"do": "tiles"}, {"do": "shapes"}, {"do": "collision", "thinWalls": false}]


func faults_in(made: Dictionary) -> Array:
	if made.tiles.get("isometric") or made.tiles.layers.is_empty():
		var help := "put the rooms' scenes in Rooms"
		return [Diagnostics.invalid("missing-art", "the level has no square tiles to be built of", help)]
	return [] if scenes else BakedTiles.faults_in(made)


func building_steps(made: Dictionary, actors: Dictionary, root: Node) -> Array[Callable]:
	var steps: Array[Callable] = []
	var tiles: Variant = _tiles
	if not scenes:
		_cell = Vector2(made.tiles.cell[0], made.tiles.cell[1])
		tiles = BakedTiles.new(made)
	var layers := []
	for entry: Dictionary in made.tiles.layers:
		var layer: TileMapLayer = tiles.layer_for(entry) if entry.kind == "tiles" else null
		if not layer:
			continue
		layer.name = entry.name
		root.add_child(layer, true)
		layers.append(layer)
		var gids := Marshalls.base64_to_raw(entry.gids.base64).to_int32_array()
		var width: int = made.tiles.width
		for y in int(made.tiles.height):
			steps.append(_paint_row.bind(layer, tiles, gids.slice(y * width, (y + 1) * width), y))
	steps.append_array(_wall_steps(made, root, layers))
	steps.append_array(super(made, actors, root))
	return steps


func _paint_row(layer: TileMapLayer, tiles: Variant, gids: PackedInt32Array, y: int) -> void:
	for x in gids.size():
		if gids[x]:
			var tile: Vector4i = tiles.tile_of(gids[x] & Tiles.GID_BITS)
			var is_atlas := layer.tile_set.get_source(tile.x) is TileSetAtlasSource
			var flips := Tiles.flips_of(gids[x]) if is_atlas else 0
			layer.set_cell(Vector2i(x, y), tile.x, Vector2i(tile.y, tile.z), tile.w | flips)


func _wall_steps(made: Dictionary, root: Node, layers: Array) -> Array[Callable]:
	var walls := Walls.new()
	walls.name = "UndrawnWalls"
	walls.cell = _cell
	walls.read_cells(made)
	for layer: TileMapLayer in layers:
		if layer.tile_set.get_physics_layers_count():
			walls.collision_layer = layer.tile_set.get_physics_layer_collision_layer(0)
	root.add_child(walls)
	var steps: Array[Callable] = []
	for line: Array in made.shapes.walls + made.shapes.rock:
		steps.append(walls.add_line.bind(line))
	for key: String in [] if scenes else ["solids", "platforms"]:
		for box: Dictionary in made.shapes[key]:
			steps.append(walls.add_box.bind(box, key == "platforms"))
	for placement: Dictionary in made.level.pieces:
		if _rooms.has(placement.get("piece")) and placement.role != "part":
			steps.append(_shut_edges.bind(walls, placement, layers))
	return steps


func _shut_edges(walls: Walls, placement: Dictionary, layers: Array) -> void:
	var pose: Transform2D = _transform_of(placement)
	for edge: Vector2 in _rooms[placement.piece].open_edges:
		walls.shut_edge(Vector2i(pose * (edge * _cell) / _cell), layers)


func _transform_of(pose: Dictionary) -> Variant:
	return Transform2D(deg_to_rad(pose.turn), Vector2(-1 if pose.get("mirror") else 1, 1), 0, position_of(pose.at))


func _shape_of(room: Dictionary, parts: Array, settings: LevelwrightRoom) -> Dictionary:
	var layers := _those(parts, TileMapLayer).filter(_has_tiles)
	if not parts[0] is Node2D or layers.is_empty():
		return _refuse(room, "bad-shape", "has no tiles", "give it a Node2D root and a TileMapLayer")
	for layer: TileMapLayer in layers:
		var size: Vector2 = _in_room(layer).basis_xform(Vector2(layer.tile_set.tile_size))
		if not _cell:
			_cell = size.abs()
		if not size.is_equal_approx(_cell) or layer.tile_set.tile_shape != TileSet.TILE_SHAPE_SQUARE:
			var help := "give every layer square tiles of %s pixels, and do not rotate it" % _cell
			return _refuse(room, "mixed-art", "has the layer `%s` on another grid" % layer.name, help)
	var origin: Vector2 = _in_room(layers[0]).origin
	var cells := _read_layers(room, parts[0], layers, origin)
	room.to_piece = Transform2D(0, -origin - Vector2(cells.corner) * _cell)
	var nodes := _those(parts, LevelwrightDoor2D)
	var marks := nodes.map(func(node: Variant) -> Dictionary: return {"at": _cell_of(room, node), "width": node.width})
	var doors := []
	for found: Dictionary in cells.find_doors(marks):
		var node: LevelwrightDoor2D = nodes[doors.size()]
		if found.is_empty():
			var help := "put it between two tiles that have collision, or give it a Width"
			return _refuse(room, "bad-door", "has the door `%s` in no gap of its wall" % node.name, help)
		doors.append(_door_entry(node, _point(found.at), found.width))
	room.open_edges = cells.open_edges()
	var sockets := []
	for node: LevelwrightSocket2D in _those(parts, LevelwrightSocket2D):
		var turn := _tidy(rad_to_deg(_in_room(node).get_rotation()))
		sockets.append({"at": _point(_cell_of(room, node)), "turn": turn, "tags": node.tags})
	return {"map": cells.rows(), "doors": doors, "sockets": sockets, "mirror": settings.mirror}


func _read_layers(room: Dictionary, top: Node, layers: Array, origin: Vector2) -> Cells:
	var places := layers.map(func(layer: Node) -> Vector2: return _in_room(layer).origin - origin)
	var shifts := places.map(func(place: Vector2) -> Vector2i: return Vector2i((place / _cell).round()))
	var cells := Cells.new(layers, shifts)
	var painted := []
	for index in layers.size():
		var layer: TileMapLayer = layers[index]
		var off_grid: Vector2 = places[index] - Vector2(shifts[index]) * _cell
		var title := "Tiles" if layer == top else str(top.get_path_to(layer))
		var transform := Transform2D(0, _cell / Vector2(layer.tile_set.tile_size), 0, off_grid)
		painted.append(_tiles.read(layer, title, transform, shifts[index] - cells.corner))
	_art[room.id] = {"size": [cells.size.x, cells.size.y], "layers": painted}
	return cells


## A disabled layer was not read, so it keeps its tiles for the room's own script to enable.
func _finish(_room: Dictionary, node: Node) -> void:
	for layer: TileMapLayer in _those(_parts_of(node), TileMapLayer).filter(_has_tiles):
		layer.clear()


func _cell_of(room: Dictionary, node: Node) -> Vector2:
	return room.to_piece * _in_room(node).origin / _cell


static func _has_tiles(layer: TileMapLayer) -> bool:
	return layer.enabled and layer.tile_set != null and layer.get_used_rect().has_area()


static func _point(at: Vector2) -> Array:
	return [_tidy(at.x), _tidy(at.y), 0]
