class_name LevelwrightSocket2D
extends Marker2D
## A place for an actor that needs these tags, or for the level's start or goal.

@export var tags := PackedStringArray()
