extends RefCounted
## Numbers the rooms' tiles for the generator. A tile is a Vector4i of source, atlas x and y, and alternative.

const GID_BITS := 0x0fffffff
## Godot's flags, and the same flips in a gid.
const FLIPS := {
	TileSetAtlasSource.TRANSFORM_FLIP_H: 0x80000000,
	TileSetAtlasSource.TRANSFORM_FLIP_V: 0x40000000,
	TileSetAtlasSource.TRANSFORM_TRANSPOSE: 0x20000000,
}
## Clockwise from the top, as the generator lists a tile's terrains.
const PEERS: Array[TileSet.CellNeighbor] = [
	TileSet.CELL_NEIGHBOR_TOP_SIDE, TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE, TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE, TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_LEFT_SIDE, TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
]
const NOT_SHARED := ["tile_map_data", "script", "position", "rotation", "scale", "skew", "unique_name_in_owner"]

## What the generator is told of each tile. The first has the gid 1.
var entries: Array[Dictionary] = []

var _tiles: Array[Vector4i] = []
## By TileSet and tile.
var _gids := {}
## By name, the properties of each of the level's layers.
var _layers := {}


static func flips_of(gid: int) -> int:
	var flips := 0
	for flag: int in FLIPS:
		if gid & FLIPS[flag]:
			flips |= flag
	return flips


## Gives the layer as the generator takes it: a name, and x, y and gid, repeated.
func read(layer: TileMapLayer, title: String, transform: Transform2D, shift: Vector2i) -> Dictionary:
	if not _gids.has(layer.tile_set):
		_gids[layer.tile_set] = {}
		_number_terrains(layer.tile_set)
	var cells := []
	for cell in layer.get_used_cells():
		var source := layer.get_cell_source_id(cell)
		if not layer.tile_set.has_source(source):
			continue
		var coords := layer.get_cell_atlas_coords(cell)
		var alternative := layer.get_cell_alternative_tile(cell)
		var flips := 0
		for flag: int in FLIPS:
			flips += FLIPS[flag] if alternative & flag else 0
			alternative &= ~flag
		var gid := _gid_of(layer.tile_set, Vector4i(source, coords.x, coords.y, alternative))
		cells.append_array([cell.x + shift.x, cell.y + shift.y, gid + flips])
	return {"name": _name_for(layer, title, transform), "tiles": cells}


func tile_of(gid: int) -> Vector4i:
	return _tiles[gid - 1]


## Null for a layer that no room has: the generator's flat colours, where no room shows how to paint.
func layer_for(entry: Dictionary) -> TileMapLayer:
	if not _layers.has(entry.path[0]):
		return null
	var layer := TileMapLayer.new()
	var properties: Dictionary = _layers[entry.path[0]]
	for key: String in properties:
		layer.set(key, properties[key])
	return layer


func is_y_sorted() -> bool:
	return _layers.values().any(func(properties: Dictionary) -> bool: return properties.y_sort_enabled)


## Layers of one name become one if they are alike in all but their cells.
func _name_for(layer: TileMapLayer, title: String, transform: Transform2D) -> String:
	var properties := {"transform": transform}
	for property in ClassDB.class_get_property_list("TileMapLayer"):
		if property.usage & PROPERTY_USAGE_STORAGE and not property.name in NOT_SHARED:
			properties[property.name] = layer.get(property.name)
	var unique := title
	var count := 1
	while _layers.get_or_add(unique, properties) != properties:
		count += 1
		unique = "%s %d" % [title, count]
	return unique


## The generator may need tiles of a terrain that no room uses.
func _number_terrains(tile_set: TileSet) -> void:
	for index in tile_set.get_source_count() if tile_set.get_terrain_sets_count() else 0:
		var id := tile_set.get_source_id(index)
		var atlas := tile_set.get_source(id) as TileSetAtlasSource
		for nth in atlas.get_tiles_count() if atlas else 0:
			var coords := atlas.get_tile_id(nth)
			for other in atlas.get_alternative_tiles_count(coords):
				var alternative := atlas.get_alternative_tile_id(coords, other)
				if atlas.get_tile_data(coords, alternative).terrain_set >= 0:
					_gid_of(tile_set, Vector4i(id, coords.x, coords.y, alternative))


func _gid_of(tile_set: TileSet, tile: Vector4i) -> int:
	if not _gids[tile_set].has(tile):
		_tiles.append(tile)
		entries.append(_entry_of(tile_set, tile))
		_gids[tile_set][tile] = _tiles.size()
	return _gids[tile_set][tile]


func _entry_of(tile_set: TileSet, tile: Vector4i) -> Dictionary:
	var atlas := tile_set.get_source(tile.x) as TileSetAtlasSource
	var data: TileData = atlas.get_tile_data(Vector2i(tile.y, tile.z), tile.w) if atlas else null
	if not data:
		return {"upright": true, "acts": true}
	var entry := {"probability": data.probability}
	for index in tile_set.get_custom_data_layers_count():
		if data.get_custom_data_by_layer_id(index):
			entry["upright" if tile_set.get_custom_data_layer_name(index) == "upright" else "acts"] = true
	if data.terrain_set >= 0:
		entry.terrainSet = "%d %d" % [_gids.keys().find(tile_set), data.terrain_set]
		entry.terrains = []
		for peer in PEERS:
			entry.terrains.append(data.get_terrain_peering_bit(peer) + 1 if data.is_valid_terrain_peering_bit(peer) else 0)
	return entry
