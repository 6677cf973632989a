extends Node
## For an Area2D or Area3D that tells the game when the player touches it.

## How far it sees, and how far it flies in a second, in pixels or metres.
@export var sight := 0.0
@export var speed := 0.0


func _ready() -> void:
	connect("body_entered", func(_player: Node) -> void: get_tree().call_group("game", "touch", self))


func _physics_process(delta: float) -> void:
	var player: Variant = get_tree().get_first_node_in_group("player")
	if player and player.position.distance_to(get("position")) < sight:
		set("position", get("position").move_toward(player.position, speed * delta))
