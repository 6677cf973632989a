extends RefCounted


static func invalid(code: String, message: String, help: String, file := "") -> Dictionary:
	return {"kind": "invalid", "code": code, "message": message, "help": help, "file": file}


static func failure(code: String, message: String, help: String, file := "") -> Dictionary:
	return {"diagnostics": [invalid(code, message, help, file)]}


## The generator knows the rooms as the lines of rooms.json.
static func name_scenes(diagnostic: Dictionary, rooms: Array) -> void:
	for note: Dictionary in [diagnostic] + diagnostic.get("notes", []):
		if note.get("file", "") == "rooms.json" and note.has("line"):
			note.file = rooms[int(note.line) - 1].resource_path
			for key: String in ["line", "column", "source"]:
				note.erase(key)


static func text_of(diagnostic: Dictionary) -> String:
	var rows := ["%s[%s]: %s" % [diagnostic.kind, diagnostic.code, diagnostic.message]]
	rows.append(_row(diagnostic, diagnostic.get("source", "")))
	for note: Dictionary in diagnostic.get("notes", []):
		rows.append(_row(note, note.message))
	if diagnostic.has("help"):
		rows.append("help: " + diagnostic.help)
	rows = rows.filter(func(row: String) -> bool: return not row.is_empty())
	return "\n  ".join(PackedStringArray(rows))


static func _row(note: Dictionary, text: String) -> String:
	var line: String = ":%d" % note.line if note.has("line") else ""
	return ("%s%s  %s" % [note.get("file", ""), line, text.strip_edges()]).strip_edges()
