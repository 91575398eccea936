extends RefCounted
## Lists the public classes and members, as `fixtures/public_api.txt` has them.

## What the addon saves or uses for itself.
const PRIVATE = [
	"FootholdBackdrop",
	"FootholdBorrowedLayer",
	"FootholdCommand",
	"FootholdEngineTests",
	"FootholdLasting",
	"FootholdMapSwap",
	"FootholdPlayground",
	"FootholdPreview",
	"FootholdServerExport",
	"FootholdTestRoom",
	"FootholdTimeline"
]
const PLAIN = ["SpawnPoint", "JumpProfile", "StageThemeProfile"]
const HIDDEN = PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP


static func classes():
	var is_public = func(type):
		var is_ours = type.begins_with("Foothold") or type.begins_with("Map") or type in PLAIN
		return (
			is_ours
			and type not in PRIVATE
			and ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION
		)
	return Array(ClassDB.get_class_list()).filter(is_public)


## Each has `kind`, `name` and `detail`.
static func members_of(type):
	var members = []
	var accessors = []
	for property in ClassDB.class_get_property_list(type, true):
		if not property.usage & HIDDEN:
			var default = ClassDB.class_get_property_default_value(type, property.name)
			var detail = ": %s = %s" % [_type_of(property), var_to_str(default)]
			members.append({kind = "member", name = property.name, detail = detail})
			accessors += ["get_" + property.name, "set_" + property.name]
	for method in ClassDB.class_get_method_list(type, true):
		if method.name not in accessors:
			var detail = "%s -> %s" % [_arguments_of(method), _type_of(method["return"])]
			members.append({kind = "method", name = method.name, detail = detail})
	for emitted in ClassDB.class_get_signal_list(type, true):
		members.append({kind = "signal", name = emitted.name, detail = _arguments_of(emitted)})
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		var detail = " = %d" % ClassDB.class_get_integer_constant(type, constant)
		members.append({kind = "constant", name = constant, detail = detail})
	return members.filter(func(member): return not member.name.begins_with("_"))


static func lines():
	var all = []
	for type in classes():
		all.append("%s extends %s" % [type, ClassDB.get_parent_class(type)])
		for member in members_of(type):
			all.append("%s {kind} {name}{detail}".format(member).replace("\n", "") % type)
	all.sort()
	return all


static func _type_of(value):
	return str(value["class_name"]) if value["class_name"] else type_string(value.type)


static func _arguments_of(method):
	var optional = method.args.size() - method.default_args.size()
	var types = method.args.map(_type_of)
	return (
		"(%s)"
		% ", ".join(
			types.slice(0, optional) + types.slice(optional).map(func(type): return type + "?")
		)
	)
