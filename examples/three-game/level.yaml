# yaml-language-server: $schema=recipe.schema.json
# Save this file, or the modules, and the running game follows.
format: 1
extends: ../bunker/bunker.yaml
