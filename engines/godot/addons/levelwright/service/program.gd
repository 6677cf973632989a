extends RefCounted
## The program levelwright-serve, which answers a line with a line, and ends when the game does.

const Diagnostics := preload("../diagnostics.gd")

const LINE_END := 10

var _pipes := {}
var _answer := ""


func start() -> Dictionary:
	var path := _path()
	_pipes = _launch(path)
	if _pipes:
		return {}
	var help := "build it as addons/levelwright/README.md says, and ship it beside the exported game"
	return Diagnostics.failure("missing-file", "`%s` is missing, or cannot be started" % path, help)


func ask(request: String) -> String:
	# The pipe blocks. One that does not would not say how much of a long request it took.
	var task := WorkerThreadPool.add_task(_exchange.bind(request))
	while not WorkerThreadPool.is_task_completed(task):
		await (Engine.get_main_loop() as SceneTree).process_frame
	WorkerThreadPool.wait_for_task_completion(task)
	return _answer


func _path() -> String:
	var folder := OS.get_executable_path().get_base_dir()
	if OS.has_feature("editor"):
		folder = ProjectSettings.globalize_path(get_script().resource_path.get_base_dir().get_base_dir())
	return folder.path_join("levelwright-serve.exe" if OS.has_feature("windows") else "levelwright-serve")


func _launch(path: String) -> Dictionary:
	return OS.execute_with_pipe(path, []) if FileAccess.file_exists(path) else {}


func _exchange(request: String) -> void:
	_answer = ""
	_pipes.stdio.store_buffer((request + "\n").to_utf8_buffer())
	var bytes := PackedByteArray()
	while bytes.is_empty() or bytes[-1] != LINE_END:
		var more: PackedByteArray = _pipes.stdio.get_buffer(1 << 16)
		if more.is_empty():
			return
		bytes.append_array(more)
	_answer = bytes.get_string_from_utf8()
