class_name LevelwrightDoor3D
extends Marker3D
## Put this at the middle of a doorway's sill, on the outside of the wall.
##
## It faces out of the nearest side of the room. In a slanted wall, turn its blue axis outward.
## A child named Open is kept only if the door joins a room, and one named Shut only if it does not.

## Only doors of one type and width join.
@export var width := 2.0
@export var type := ""
## Of the plain block that fills an unused door with no Shut child.
@export var height := 3.0

## Its link in the level, with any lock. Empty if it is wall.
var link := {}
