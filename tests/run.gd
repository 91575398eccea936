extends SceneTree
## Runs one suite: `--script run.gd -- SUITE FILTER`. `cargo xtask test` judges the log.


func _initialize():
	await process_frame
	var arguments = OS.get_cmdline_user_args()
	var suite = load("res://suites/%s.gd" % arguments[0]).new()
	await suite.run_all(root, arguments[0], arguments[1] if arguments.size() > 1 else "")
	print("DONE")
	quit()
