@tool
extends EditorPlugin
## Runs suites inside the editor: `--editor -- editor SUITE,SUITE FILTER`.


func _ready():
	var arguments = OS.get_cmdline_user_args()
	if arguments.is_empty() or arguments[0] != "editor":
		return
	await get_tree().create_timer(1.0).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	var filter = arguments[2] if arguments.size() > 2 else ""
	for suite in arguments[1].split(","):
		await load("res://editor/%s.gd" % suite).new().run_all(self, "editor." + suite, filter)
	print("DONE")
	get_tree().quit()
