@tool
extends EditorPlugin


func _ready():
	var arguments = OS.get_cmdline_user_args()
	if arguments.is_empty() or arguments[0] != "editor":
		return
	await get_tree().create_timer(1.0).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	var filter = arguments[1] if arguments.size() > 1 else ""
	await load("res://editor/suite.gd").new().run_all(self, "editor", filter)
	print("DONE")
	get_tree().quit()
