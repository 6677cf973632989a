class_name LevelwrightDoor2D
extends Marker2D
## Put this in a gap in a room's outer wall. A door that joins no room is painted as wall.
##
## A child named Open is kept only if the door joins a room, and one named Shut only if it does not.

## In cells; 0 is as wide as the gap. With a width the door needs no gap, and is cut through the wall when in use.
@export_range(0, 16, 1, "or_greater") var width := 0
## Only doors of one type and width join.
@export var type := ""

## Its link in the level, with any lock. Empty if it is wall.
var link := {}
