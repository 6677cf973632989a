extends "trial.gd"


func run() -> void:
	var generator: LevelwrightGenerator = load("res://tutorial/main.tscn").instantiate()
	add_child(generator)
	await generator.generated
	var found := report(generator)
	found.walls = await walls_of(generator)
	found.isWalked = await walk_to(generator, generator.root.get_node("Chest").get_meta("levelwright").at)
	found.isAtGoal = await walk_to(generator, generator.level.goal)
	say("tutorial", found)
