extends "trial.gd"

const Program := preload("res://addons/levelwright/service/program.gd")
const Service := preload("res://addons/levelwright/service/service.gd")


## Stands in for the FileAccess of a pipe, and blocks as that does. The test relays it to the real program.
class Relay:
	func store_buffer(bytes: PackedByteArray) -> void:
		send("write", Marshalls.raw_to_base64(bytes))

	func get_buffer(most: int) -> PackedByteArray:
		var text := send("read", str(most))
		return Marshalls.base64_to_raw(text) if text else PackedByteArray()

	static func send(verb: String, body: String) -> String:
		var code := "var x = new XMLHttpRequest(); x.open('POST', '/relay/%s', false); x.send('%s'); '>' + x.responseText"
		return JavaScriptBridge.eval(code % [verb, body]).substr(1)


class Relayed extends Program:
	func _launch(path: String) -> Dictionary:
		Relay.send("start", path.get_file())
		return {"stdio": Relay.new()}


func run() -> void:
	var generator := new_generator(JSON.parse_string(FileAccess.get_file_as_string("res://generator.json")))
	Service.shared().transport = Program.new()
	generator.generate()
	say("missing", await generator.failed)

	Service.shared().transport = Relayed.new()
	await generator.generate({"seed": "żółw \"🐢\"\n"})
	say("first", report(generator).merged({"walls": await walls_of(generator)}))
	Relay.send("stop", "")
	generator.generate()
	say("stopped", await generator.failed)
	await generator.generate({"seed": 2})
	say("again", report(generator))
