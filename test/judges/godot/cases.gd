extends "trial.gd"
## Builds each of cases.json.


func run() -> void:
	var cases: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://cases.json"))
	for key in cases:
		var generator := new_generator(cases[key].generator)
		if await generator.generate(cases[key].get("request", {"seed": 3})):
			var found := report(generator)
			found.walls = await (walls_of if generator.root is Node2D else doors_shut).call(generator)
			found.groups = ["Open", "Shut", "props"].map(get_tree().get_node_count_in_group)
			found.floods = get_tree().get_nodes_in_group("floods").map(func(layer): return layer.get_used_cells().size())
			found.tiles = {}
			for layer in generator.root.get_children().filter(func(node): return node is TileMapLayer):
				found.tiles[layer.name] = layer.get_used_cells().size()
			say(key, found)
		else:
			say(key, {"diagnostics": await generator.failed})
		await frames(1)
		generator.free()
	await _interrupt(cases.turned.generator)


func _interrupt(properties: Dictionary) -> void:
	var freed := new_generator(properties)
	freed.generate({"seed": "freed"})
	await frames(1)
	freed.free()
	var generator := new_generator(properties)
	var seeds := []
	generator.generated.connect(func(level): seeds.append(level.seed))
	generator.generate({"seed": "first"})
	await generator.generate({"seed": "second"})
	var root := generator.root
	generator.recipe = "layout: ["
	await generator.generate()
	await frames(2)
	say("interrupted", [seeds, generator.get_children() == [root]])
