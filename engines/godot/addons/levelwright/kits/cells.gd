extends RefCounted
## What each cell of a room is, and where its doors lie. Cells count from the room's top left corner.

const SIDES: Array[Vector2i] = [Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT, Vector2i.UP]
## The values of a tile's custom data `cell`. Where tiles are stacked, the last of these wins.
const GLYPHS := {
	"open": ".", "water": "~", "harmful": "!", "hazard": "^",
	"platform": "=", "ladder": "H", "breakable": "%", "solid": "#",
}
## In cells: collision that reaches less far into a cell leaves it open.
const GRAZE := 0.05

## On the grid of the first layer.
var corner := Vector2i.ZERO
var size := Vector2i.ZERO

var _glyphs := {}
var _outside := {}


func _init(layers: Array, shifts: Array) -> void:
	var bounds: Rect2i = layers[0].get_used_rect()
	for index in layers.size():
		var used: Rect2i = layers[index].get_used_rect()
		bounds = bounds.merge(Rect2i(used.position + shifts[index], used.size))
	corner = bounds.position
	size = bounds.size
	for index in layers.size():
		for cell: Vector2i in layers[index].get_used_cells():
			_add_tile(layers[index], cell, cell + shifts[index] - corner)


func rows() -> Array:
	var all := []
	for y in size.y:
		var row := ""
		for x in size.x:
			row += "_" if _outside.has(Vector2i(x, y)) else _glyphs.get(Vector2i(x, y), ".")
		all.append(row)
	return all


## The middles of the outermost cells that are no wall.
func open_edges() -> Array:
	var edges := []
	for y in size.y:
		for x in size.x:
			var cell := Vector2i(x, y)
			if not _is_solid(cell) and not _is_outside(cell) and _cells_around(cell).any(_is_outside):
				edges.append(Vector2(x + 0.5, y + 0.5))
	return edges


## For each mark, the middle of its door on the outline and its width, or nothing. This also settles what is outside.
func find_doors(marks: Array) -> Array:
	var inside := Rect2(Vector2.ZERO, size).grow(-0.01)
	var doorways := {}
	var openings := []
	var must_stay := []
	for mark: Dictionary in marks:
		mark.at = mark.at.clamp(inside.position, inside.end)
		if mark.width:
			openings.append(SIDES.map(_stretch_at.bind(mark.at, mark.width)))
			must_stay.append(_cells_near(mark.at))
			continue
		var gap := _gap_at(mark.at)
		openings.append([gap, gap.merged({"out": -gap.out}, true)] if gap else [])
		must_stay.append(openings[-1].map(_follow.bind(doorways)).filter(_is_in_bounds))
	_flood_outside(doorways)
	# A room with no floor tiles and a hole in its wall, as under an open sky, keeps all its air.
	if must_stay.any(func(cells: Array) -> bool: return not cells.is_empty() and cells.all(_is_outside)):
		_outside.clear()
	return range(marks.size()).map(func(i: int) -> Dictionary: return _nearest_door(openings[i], marks[i].at))


func _add_tile(layer: TileMapLayer, cell: Vector2i, at: Vector2i) -> void:
	_mark(at, ".")
	var tile := layer.get_cell_tile_data(cell)
	if not tile:
		return
	var kind: Variant = tile.get_custom_data("cell") if tile.has_custom_data("cell") else ""
	if GLYPHS.has(kind):
		_mark(at, GLYPHS[kind])
		return
	for physics in layer.tile_set.get_physics_layers_count() if layer.collision_enabled else 0:
		for polygon in tile.get_collision_polygons_count(physics):
			var glyph := "=" if tile.is_collision_polygon_one_way(physics, polygon) else "#"
			var reach := _reach_of(tile.get_collision_polygon_points(physics, polygon), layer, cell)
			for y in range(reach.position.y, reach.end.y):
				for x in range(reach.position.x, reach.end.x):
					_mark(at + Vector2i(x, y), glyph)


## The cells that a tile's polygon covers, from its own. A large tile covers several.
func _reach_of(points: PackedVector2Array, layer: TileMapLayer, cell: Vector2i) -> Rect2i:
	var flip := Vector2(-1 if layer.is_cell_flipped_h(cell) else 1, -1 if layer.is_cell_flipped_v(cell) else 1)
	var low := Vector2.ZERO
	var high := Vector2.ZERO
	for point in points:
		var turned := Vector2(point.y, point.x) if layer.is_cell_transposed(cell) else point
		low = low.min(turned * flip / Vector2(layer.tile_set.tile_size))
		high = high.max(turned * flip / Vector2(layer.tile_set.tile_size))
	var first := Vector2i((low + Vector2.ONE * GRAZE).round())
	return Rect2i(first, Vector2i((high - Vector2.ONE * GRAZE).round()) - first + Vector2i.ONE)


func _mark(cell: Vector2i, glyph: String) -> void:
	if not _glyphs.has(cell) or GLYPHS.values().find(glyph) > GLYPHS.values().find(_glyphs[cell]):
		_glyphs[cell] = glyph


func _is_in_bounds(cell: Vector2i) -> bool:
	return Rect2i(Vector2i.ZERO, size).has_point(cell)


func _is_solid(cell: Vector2i) -> bool:
	return _glyphs.get(cell, "") == "#"


func _is_outside(cell: Vector2i) -> bool:
	return _outside.has(cell) or not _is_in_bounds(cell)


func _cells_around(cell: Vector2i) -> Array:
	var around := []
	for side in SIDES:
		around.append_array([cell + side, cell + side + Vector2i(-side.y, side.x)])
	return around


## A mark that is snapped to the grid touches up to four.
func _cells_near(at: Vector2) -> Array:
	var steps := [Vector2(-1, -1), Vector2(1, -1), Vector2(-1, 1), Vector2(1, 1)]
	return steps.map(func(step: Vector2) -> Vector2i: return Vector2i((at + step * 0.1).floor())).filter(_is_in_bounds)


## An opening is a line of cells, with the way `along` it and a way `out`. This is the narrowest between two walls.
func _gap_at(at: Vector2) -> Dictionary:
	var narrowest := {}
	for cell: Vector2i in _cells_near(at):
		for along: Vector2i in [Vector2i.RIGHT, Vector2i.DOWN]:
			var before := _wall_from(cell, -along)
			var after := _wall_from(cell, along)
			var width := int((after - before).length()) - 1
			if _is_solid(before) and _is_solid(after) and width > 0 and width < narrowest.get("width", INF):
				narrowest = {"first": before + along, "along": along, "width": width, "out": Vector2i.ONE - along}
	return narrowest


func _wall_from(cell: Vector2i, step: Vector2i) -> Vector2i:
	while _is_in_bounds(cell) and not _is_solid(cell):
		cell += step
	return cell


func _stretch_at(out: Vector2i, at: Vector2, width: int) -> Dictionary:
	var along := Vector2i.ONE - out.abs()
	var first := at - Vector2(along) * (width - 1) / 2.0 - Vector2(out) * 0.1
	return {"first": Vector2i(first.floor()), "along": along, "width": width, "out": out}


## Adds the cells of a gap through a thick wall to the doorways, and gives a cell beyond them.
func _follow(gap: Dictionary, doorways: Dictionary) -> Vector2i:
	var first: Vector2i = gap.first
	while _is_solid(first - gap.along) and _wall_from(first, gap.along) == first + gap.along * gap.width:
		for step: int in gap.width:
			doorways[first + gap.along * step] = true
		first += gap.out
	return first


## Cells with no tile are outside if the bounds' edge can be reached from them.
func _flood_outside(doorways: Dictionary) -> void:
	var around := Rect2i(Vector2i.ZERO, size).grow(1)
	var waiting := [around.position]
	while waiting:
		var cell: Vector2i = waiting.pop_back()
		if around.has_point(cell) and not (_outside.has(cell) or _glyphs.has(cell) or doorways.has(cell)):
			_outside[cell] = true
			for side in SIDES:
				waiting.append(cell + side)


func _nearest_door(openings: Array, at: Vector2) -> Dictionary:
	var nearest := {}
	for opening: Dictionary in openings:
		var first: Vector2i = opening.first
		if _is_outside(first) or _is_outside(first + opening.along * (opening.width - 1)):
			continue
		while not _is_outside(first + opening.out):
			first += opening.out
		var middle := Vector2(first) + Vector2(Vector2i.ONE + opening.out + opening.along * (opening.width - 1)) / 2
		if nearest.is_empty() or middle.distance_to(at) < nearest.at.distance_to(at):
			nearest = {"at": middle, "width": opening.width}
	return nearest
