class_name LevelwrightSocket3D
extends Marker3D
## A place for an actor that needs these tags, or for the level's start or goal.

@export var tags := PackedStringArray()
