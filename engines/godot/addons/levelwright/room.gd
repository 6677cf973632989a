class_name LevelwrightRoom
extends Node
## Add one to a room's scene to say how the room is used. A room needs none.

enum Turning { IN_3D_ONLY, NEVER, QUARTERS, FREELY }

## More names by which the recipe's [code]use[/code] may pick it.
@export var tags := PackedStringArray()
## How often it is picked, against the others.
@export var weight := 1.0
## The fewest in one level.
@export var min_count := 0
## The most in one level, or -1 for any number.
@export var max_count := -1
@export var turning := Turning.IN_3D_ONLY
## In 2D only, since Godot's 3D bodies cannot be mirrored.
@export var mirror := false
## In 3D, the space that no other room may take. By default, one box around its meshes.
@export var boxes: Array[AABB] = []
