# yaml-language-server: $schema=recipe.schema.json
# The crypt, with a locked door. Save this file, a room or the tileset, and the running game follows.
format: 1
extends: ../crypt/crypt.yaml
layout:
  locks: 1
