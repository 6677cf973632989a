extends CharacterBody3D

const SPEED := 6.0


func _physics_process(_delta: float) -> void:
	walk(Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down"))


func walk(way: Vector2) -> void:
	var fall := 0.0 if is_on_floor() else velocity.y + get_gravity().y * get_physics_process_delta_time()
	velocity = Vector3(way.x * SPEED, fall, way.y * SPEED)
	move_and_slide()
