extends CharacterBody2D

const SPEED := 90.0


func _physics_process(_delta: float) -> void:
	walk(Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down"))


func walk(way: Vector2) -> void:
	velocity = way * SPEED
	move_and_slide()
