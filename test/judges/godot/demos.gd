extends "trial.gd"


func run() -> void:
	for folder in ["2d", "3d"]:
		var game = load("res://levelwright_demo/%s/game.tscn" % folder).instantiate()
		add_child(game)
		game.hearts = 1000
		var generator: LevelwrightGenerator = game.generator
		await generator.generated
		var level := generator.level
		var found := report(generator)
		found.recipe = generator.recipe
		found.placed = generator.root.get_children().filter(func(node): return node.has_meta("levelwright")).size()
		found.walks = [await walk_to(generator, level.goal)]
		found.walks.append(await walk_to(generator, level.actors.filter(func(actor): return actor.has("opens"))[0].at))
		found.walls = await (walls_of if folder == "2d" else doors_shut).call(generator)
		# The game would start on the next level at once.
		game.remove_from_group("game")
		found.walks.append(await walk_to(generator, level.goal))
		game.touch(generator.root.get_node("Goal"))
		found.next = (await generator.generated).seed
		found.depth = game.depth
		say(folder, found)
		await frames(1)
		game.free()
