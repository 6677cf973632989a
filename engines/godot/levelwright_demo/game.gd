extends Node
## The rules of both demos: find the key, and take the stairs down.

const HEARTS := 5

var depth := 1
var hearts := HEARTS
var gold := 0

var _task := "Digging..."

@onready var generator: LevelwrightGenerator = $Generator
@onready var label: Label = $Hud/Label


func _ready() -> void:
	add_to_group("game")
	generator.generated.connect(func(_level: Dictionary) -> void: _task = "Find the key. Arrows walk.")
	generator.failed.connect(func(diagnostics: Array) -> void: _task = "%s\n%s" % [diagnostics[0].message, diagnostics[0].get("help", "")])


func _process(_delta: float) -> void:
	label.text = "Depth %d    Life %d    Gold %d\n%s" % [depth, hearts, gold, _task]


func touch(thing: Node) -> void:
	thing.queue_free()
	match thing.get_meta("levelwright").actor:
		"key":
			get_tree().call_group("gates", "queue_free")
			_task = "The gate is open. Find the stairs."
		"chest":
			gold += 10
		"goal":
			_go_to(depth + 1)
		_:
			hearts -= 1
			if hearts == 0:
				_go_to(1)


func _go_to(new_depth: int) -> void:
	depth = new_depth
	hearts = HEARTS
	_task = "Digging..."
	generator.generate.call_deferred({"seed": str(randi())})
