extends StaticBody2D
## Walls that the generator counts on, and that no tile has collision for.

const SOLID := 35  # The code of `#`.

## Pixels a cell.
var cell := Vector2.ONE

var _cells := PackedByteArray()
var _width := 0


func read_cells(made: Dictionary) -> void:
	_cells = Marshalls.base64_to_raw(made.collision.cells.base64)
	_width = made.collision.width


func add_box(cells: Dictionary, is_one_way := false) -> void:
	var box := RectangleShape2D.new()
	box.size = Vector2(cells.width, cells.height) * cell
	var node := CollisionShape2D.new()
	node.shape = box
	node.position = Vector2(cells.x, cells.y) * cell + box.size / 2
	node.one_way_collision = is_one_way
	add_child(node)


## A polygon, or the two ends of a wall with no thickness.
func add_line(points: Array) -> void:
	var corners := points.map(func(point: Array) -> Vector2: return Vector2(point[0], point[1]) * cell)
	var node := CollisionPolygon2D.new()
	node.build_mode = CollisionPolygon2D.BUILD_SEGMENTS
	node.polygon = PackedVector2Array(corners)
	add_child(node)


## An edge of a room that was drawn with no wall is shut, and keeps its art.
func shut_edge(at: Vector2i, layers: Array) -> void:
	if _cells[at.y * _width + at.x] == SOLID and not layers.any(_collides.bind(at)):
		add_box({"x": at.x, "y": at.y, "width": 1, "height": 1})


static func _collides(layer: TileMapLayer, at: Vector2i) -> bool:
	var tile := layer.get_cell_tile_data(at)
	for physics in layer.tile_set.get_physics_layers_count() if tile and layer.collision_enabled else 0:
		if tile.get_collision_polygons_count(physics):
			return true
	return false
