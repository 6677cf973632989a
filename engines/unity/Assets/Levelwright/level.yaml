# The pieces are the prefabs in the Level Builder's Rooms. `use` names a prefab, or one of a Room's Tags.
format: 1
layout:
  kind: route
  sections:
    - id: halls
      pieces: 6..10
