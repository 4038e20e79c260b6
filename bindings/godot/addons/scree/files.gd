extends RefCounted
## Turns Godot's paths into those of the operating system, which are the only ones that Scree reads.

const UNPACKED := "user://scree_unpacked/"


## A name that is not one of Godot's paths, such as that of a built-in scene, stays as it is.
static func to_system_path(path: String) -> String:
	if path.begins_with("uid://"):
		path = ResourceUID.get_id_path(ResourceUID.text_to_id(path))
	var system_path := ProjectSettings.globalize_path(path)
	if not path.begins_with("res://") or not FileAccess.file_exists(path):
		return system_path
	if system_path.is_absolute_path() and FileAccess.file_exists(system_path):
		return system_path
	return _unpack(path.simplify_path(), [])


# In an exported game, res:// is an archive. This copies a file out of it, with the files that it names if it is a scene.
static func _unpack(path: String, seen: Array[String]) -> String:
	var copy := UNPACKED + path.trim_prefix("res://")
	seen.push_back(path)
	DirAccess.make_dir_recursive_absolute(copy.get_base_dir())
	var file := FileAccess.open(copy, FileAccess.WRITE)
	if file != null:  # Otherwise, loading reports that the copy is missing.
		file.store_buffer(FileAccess.get_file_as_bytes(path))
		file.close()
	if path.get_extension() == "toml":
		var quoted := RegEx.create_from_string("=\\s*[\"']([^\"'\\n]+)[\"']")
		for found in quoted.search_all(FileAccess.get_file_as_string(path)):
			var named := path.get_base_dir().path_join(found.get_string(1)).simplify_path()
			if named not in seen and FileAccess.file_exists(named):
				_unpack(named, seen)
	return ProjectSettings.globalize_path(copy)
