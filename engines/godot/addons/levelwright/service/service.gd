extends RefCounted
## Talks to the generator. One serves the whole game, so a scene that is loaded again need not bake again.

const Diagnostics := preload("../diagnostics.gd")
const Program := preload("program.gd")
const Web := preload("web.gd")

## Work that nobody wants any more goes on for this long at most.
const SLICE_MSEC := 100

static var _shared: RefCounted

## Has start(), which gives an answer with diagnostics or none; and ask(text), which gives "" once it has stopped.
var transport: RefCounted

var _is_started := false
var _is_busy := false
var _open_request := ""
var _assets := {}


static func shared() -> RefCounted:
	if not _shared:
		_shared = new()
	return _shared


func _init() -> void:
	if OS.has_feature("web"):
		transport = Web.new()
	else:
		transport = Program.new()


## Gives the level and the answer to each of the parts, by its verb; or diagnostics. Asks is_wanted(progress) between slices.
func make(opening: Dictionary, request: Dictionary, parts: Array, is_wanted: Callable) -> Dictionary:
	while _is_busy:
		await _next_frame()
	_is_busy = true
	var made := await _open(opening)
	if not made.has("diagnostics"):
		made.merge(await _level_with(request, parts, is_wanted))
	_is_busy = false
	return made


func _open(opening: Dictionary) -> Dictionary:
	var text := JSON.stringify(opening)
	if text == _open_request:
		return {"assets": _assets}
	var opened := await _ask(text)
	_open_request = "" if opened.has("diagnostics") else text
	_assets = opened.get("assets", {})
	return opened.merged({"assets": _assets})


func _level_with(request: Dictionary, parts: Array, is_wanted: Callable) -> Dictionary:
	var first := request.duplicate()
	first.erase("behind")
	var level := await _generate(first, is_wanted)
	for portal: String in request.get("behind", []):
		if not level.has("diagnostics"):
			level = await _generate({"portal": portal}, is_wanted)
	if level.has("diagnostics"):
		return level
	var made := {"level": level}
	for part: Dictionary in parts:
		var answer := await _ask(JSON.stringify(part))
		if answer.has("diagnostics"):
			return answer
		made[part["do"]] = answer
	return made


func _generate(request: Dictionary, is_wanted: Callable) -> Dictionary:
	var next := request.merged({"later": true, "slice": SLICE_MSEC})
	var answer := {"progress": {}}
	while answer.has("progress"):
		if not is_wanted.is_valid() or not is_wanted.call(answer.progress):
			return {"diagnostics": []}
		answer = await _ask(JSON.stringify(next))
		next = {"do": "continue", "slice": SLICE_MSEC}
	return answer


func _ask(text: String) -> Dictionary:
	if not _is_started:
		var started: Dictionary = transport.start()
		if started.has("diagnostics"):
			return started
		_is_started = true
	var answer: String = await transport.ask(text)
	if answer:
		return JSON.parse_string(answer)
	_is_started = false
	_open_request = ""
	var help := "check that levelwright-serve runs on this system, or that the page may start a Worker"
	return Diagnostics.failure("internal", "the generator stopped with no answer", help)


func _next_frame() -> Signal:
	return (Engine.get_main_loop() as SceneTree).process_frame
