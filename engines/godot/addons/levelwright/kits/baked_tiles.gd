extends RefCounted
## The tiles of a bundle that was baked from Tiled or LDtk, and has no scenes.

const Diagnostics := preload("../diagnostics.gd")

var _tile_set := TileSet.new()
var _tilesets: Array
var _tiles := {}


func _init(made: Dictionary) -> void:
	_tilesets = made.tiles.tilesets
	_tile_set.tile_size = Vector2i(made.tiles.cell[0], made.tiles.cell[1])
	for index in _tilesets.size():
		var tileset: Dictionary = _tilesets[index].tileset
		var atlas := TileSetAtlasSource.new()
		atlas.texture_region_size = Vector2i(tileset.tileSize[0], tileset.tileSize[1])
		if tileset.has("image"):
			atlas.texture = load(_image_path(made, tileset))
			atlas.margins = Vector2i.ONE * int(tileset.margin)
			atlas.separation = Vector2i.ONE * int(tileset.spacing)
		_tile_set.add_source(atlas, index)


static func faults_in(made: Dictionary) -> Array:
	for entry: Dictionary in made.tiles.tilesets:
		if entry.tileset.has("image") and not ResourceLoader.exists(_image_path(made, entry.tileset)):
			var message := "there is no `%s`" % _image_path(made, entry.tileset)
			return [Diagnostics.invalid("missing-art", message, "copy the bundle's .art folder beside it")]
	return []


## Null for a layer of values, such as LDtk's IntGrid.
func layer_for(entry: Dictionary) -> TileMapLayer:
	if entry.get("values"):
		return null
	var layer := TileMapLayer.new()
	var offset: Array = entry.get("offset", [0, 0])
	layer.tile_set = _tile_set
	layer.position = Vector2(offset[0], offset[1])
	layer.visible = not entry.get("hidden", false)
	layer.modulate.a = entry.opacity
	return layer


func tile_of(gid: int) -> Vector4i:
	if not _tiles.has(gid):
		_tiles[gid] = _create_tile(gid)
	return _tiles[gid]


func _create_tile(gid: int) -> Vector4i:
	var index := _tilesets.rfind_custom(func(entry: Dictionary) -> bool: return entry.firstGid <= gid)
	var tileset: Dictionary = _tilesets[index].tileset
	if not tileset.has("image"):
		push_warning("A tile of `%s` is left out, since the tileset is not one image." % tileset.name)
		return Vector4i(index, -1, -1, 0)
	var id := gid - int(_tilesets[index].firstGid)
	var coords := Vector2i(id % int(tileset.columns), floori(id / tileset.columns))
	var atlas := _tile_set.get_source(index) as TileSetAtlasSource
	atlas.create_tile(coords)
	# Tiled stands a large tile on its cell's bottom left corner, and Godot centres it.
	var offset: Array = tileset.get("offset", [0, 0])
	var overhang := Vector2(atlas.texture_region_size - _tile_set.tile_size) / 2
	atlas.get_tile_data(coords, 0).texture_origin = Vector2i(overhang * Vector2(-1, 1) - Vector2(offset[0], offset[1]))
	return Vector4i(index, coords.x, coords.y, 0)


static func _image_path(made: Dictionary, tileset: Dictionary) -> String:
	return made.folder.path_join(made.assets[tileset.image.path])
