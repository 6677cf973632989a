class_name LevelwrightGenerator
extends Node
## Builds a level of your own scenes, from a recipe and a seed. It takes a few milliseconds of each frame.

## The level stands, under [member root].
signal generated(level: Dictionary)
## Each diagnostic has a code, a message and a help. The last level stays.
signal failed(diagnostics: Array)
signal progressed(stage: String, share: float)

const Diagnostics := preload("diagnostics.gd")
const Kit := preload("kits/kit.gd")
const Kit2D := preload("kits/kit_2d.gd")
const Kit3D := preload("kits/kit_3d.gd")
const Service := preload("service/service.gd")

## A quarter of a frame at 60 Hz.
const USEC_PER_FRAME := 4000

## The recipe knows each by the name of its file.
@export var rooms: Array[PackedScene] = []
## YAML, with no need to list the pieces.
@export_multiline var recipe := "format: 1\nlayout:\n  kind: route\n  sections:\n    - { id: halls, pieces: 8 }\n"
## A recipe's file, or a baked bundle, to use in place of [member recipe].
@export_file("*.yaml", "*.yml", "*.json") var file := ""
## A scene for each kind of actor, and for start, goal, lock, secret and oneWay.
@export var actors: Dictionary[String, PackedScene] = {}
## Empty for a new one each time.
@export var level_seed := ""
@export var generate_on_ready := true

## The last level's data, as in its file.
var level := {}
## The Node2D or Node3D that holds the level.
var root: Node

var _kit: Kit
var _calls := 0


func _ready() -> void:
	if generate_on_ready:
		# So that the parent's _ready can connect the signals first.
		generate.call_deferred()


## Replaces the level, and gives whether it did. A later call takes over from this one.
## [param request] may hold a seed, options, a mission, and under "behind" the portals that lead to a floor.
func generate(request := {}) -> bool:
	_calls += 1
	var ticket := _calls
	var kit := _kit if _kit and _kit.scenes == rooms else _new_kit()
	if kit != _kit and not await _run(kit.reading_steps(), func() -> bool: return ticket == _calls):
		return false
	if kit.diagnostics:
		return _fail(kit.diagnostics)
	_kit = kit
	var opening := _opening()
	if opening.has("diagnostics"):
		return _fail(opening.diagnostics)
	var asked := request.merged({"seed": level_seed if level_seed else str(randi())})
	var made: Dictionary = await Service.shared().make(opening, asked, kit.parts_needed(), _is_wanted.bind(ticket))
	if ticket != _calls:
		return false
	for warning: Dictionary in made.get("warnings", []):
		push_warning(_text_of(warning))
	made.merge({"folder": _path().get_base_dir(), "is_baked": opening.has("bundle")})
	var diagnostics: Array = made.diagnostics if made.has("diagnostics") else kit.faults_in(made)
	if diagnostics:
		return _fail(diagnostics)
	return await _build(kit, made)


## Where a point of the level, such as level.start, lies in the world: a Vector2 or a Vector3.
func position_of(point: Array) -> Variant:
	return _kit.position_of(point)


func _new_kit() -> Kit:
	var first: Node = rooms[0].instantiate() if rooms and rooms[0] else Node2D.new()
	var kit: Kit
	if first is Node3D:
		kit = Kit3D.new()
	else:
		kit = Kit2D.new()
	first.free()
	kit.scenes = rooms.duplicate()
	return kit


func _path() -> String:
	return ResourceUID.ensure_path(file)


func _opening() -> Dictionary:
	var path := _path()
	if path and not FileAccess.file_exists(path):
		var help := "check File; and in an export, add `*.yaml` to the filters for non-resource files"
		return Diagnostics.failure("missing-file", "there is no `%s`" % path, help)
	var opening := {"do": "open", "art": _kit.art()}
	if path.get_extension() == "json":
		return opening.merged({"bundle": FileAccess.get_file_as_string(path)})
	opening.rooms = _kit.pieces
	if not path:
		return opening.merged({"recipe": recipe})
	var files := {}
	for other in DirAccess.get_files_at(path.get_base_dir()):
		if other.get_extension() in ["yaml", "yml"]:
			files[other] = FileAccess.get_file_as_string(path.get_base_dir().path_join(other))
	return opening.merged({"name": path.get_file().get_basename(), "recipe": files.get(path.get_file()), "files": files})


func _is_wanted(progress: Dictionary, ticket: int) -> bool:
	if progress and ticket == _calls:
		progressed.emit(progress.stage, progress.share)
	return ticket == _calls


## Only another build cuts this short, so a call that fails leaves no half level.
func _build(kit: Kit, made: Dictionary) -> bool:
	if is_instance_valid(root):
		remove_child(root)
		root.queue_free()
	level = made.level
	root = kit.new_root()
	root.name = "Level"
	add_child(root)
	var id := root.get_instance_id()
	var is_mine := func() -> bool: return is_instance_valid(root) and root.get_instance_id() == id
	if not await _run(kit.building_steps(made, actors, root), is_mine):
		return false
	generated.emit(level)
	return true


func _run(steps: Array[Callable], is_wanted: Callable) -> bool:
	var pause_at := Time.get_ticks_usec() + USEC_PER_FRAME
	for step in steps:
		step.call()
		if Time.get_ticks_usec() > pause_at:
			await (Engine.get_main_loop() as SceneTree).process_frame
			pause_at = Time.get_ticks_usec() + USEC_PER_FRAME
		if not is_wanted.call():
			return false
	return true


func _text_of(diagnostic: Dictionary) -> String:
	Diagnostics.name_scenes(diagnostic, _kit.scenes if _kit else [])
	return Diagnostics.text_of(diagnostic)


func _fail(diagnostics: Array) -> bool:
	for diagnostic: Dictionary in diagnostics:
		push_error(_text_of(diagnostic))
	# Deferred, so that a caller who awaits the signal after the call hears it.
	failed.emit.call_deferred(diagnostics)
	return false
