extends RefCounted
## Reads one JSON file of the game's data, and keeps a message for each fault in it.

const LARGEST: int = 9999

var path: String
var content: Dictionary = {}
var errors: PackedStringArray = []


func _init(file_path: String) -> void:
	path = file_path
	var json: JSON = JSON.new()
	if not FileAccess.file_exists(path):
		errors.append("%s is missing: restore it" % path)
	elif json.parse(FileAccess.get_file_as_string(path)) != OK:
		var fault: Array = [path, json.get_error_line() + 1, json.get_error_message()]
		errors.append("%s, line %d: %s" % fault)
	elif json.data is Dictionary and not (json.data as Dictionary).is_empty():
		content = json.data
	else:
		errors.append("%s holds nothing: give it one object with entries" % path)


func refuse(key: String, remedy: String) -> void:
	errors.append("%s: %s %s" % [path, key.trim_prefix("."), remedy])


## The fields of an object, over `defaults`. A default of null marks one that is needed.
func fields(key: String, value: Variant, defaults: Dictionary) -> Dictionary:
	if value is not Dictionary:
		refuse(key, "is %s: make it an object" % JSON.stringify(value))
		return defaults.duplicate()
	var given: Dictionary = value
	for field: String in given:
		choice("%s.%s" % [key, field], field, defaults.keys())
	return given.merged(defaults)


func whole(key: String, value: Variant, least: int, most: int = LARGEST) -> int:
	var is_whole: bool = value is int or (value is float and value == floorf(value))
	if is_whole and value >= least and value <= most:
		return int(value)
	var found: String = "missing" if value == null else JSON.stringify(value).trim_suffix(".0")
	refuse(key, "is %s: use a whole number from %d to %d" % [found, least, most])
	return least


func choice(key: String, value: Variant, known: Array) -> Variant:
	if value not in known:
		var names: PackedStringArray = PackedStringArray(known)
		refuse(key, "has the unknown %s: use one of %s" % [JSON.stringify(value), ", ".join(names)])
	return value if value in known or known.is_empty() else known[0]
