# yaml-language-server: $schema=recipe.schema.json
# A cave seen from the side. Its chunks are SVG drawings: open one in Inkscape, or add your own beside them.
format: 1
extends: ../../examples/cave-trek/cave-trek.yaml
