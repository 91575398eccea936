extends SceneTree
## Lets the bot run `-- TILES` of an endless run, and compares the end with a tenth of the way.

const Runs = preload("res://runs.gd")


func _initialize():
	await process_frame
	var runs = Runs.new()
	await runs.run_case(
		root, "an endless run", _play.bind(runs, int(OS.get_cmdline_user_args()[0]))
	)
	print("DONE")
	quit()


func _play(runs, tiles):
	var bot = runs.bot_for(runs.followed({spawn_enemies = false}))
	var figures = []
	for share in [0.1, 1.0]:
		# What is in sight changes all the time, so each figure is a mean over 3,000 tiles.
		var sums = [0.0, 0.0, 0.0]
		for sample in 30:
			await runs.runs_to(bot, tiles * share - 100 * (29 - sample))
			var now = [get_node_count(), OS.get_static_memory_usage() / 1e6, _resident_megabytes()]
			for index in now.size():
				sums[index] += now[index] / 30.0
		print(
			(
				"SAY at %d tiles: %.0f nodes, %.1f MB in Godot, %.1f MB resident"
				% ([tiles * share] + sums)
			)
		)
		figures.append(sums)
	for index in 3:
		runs.near(
			figures[1][index], figures[0][index], figures[0][index] * 0.1, "figure %d" % index
		)


## It counts the library's memory too. It is 0 where the system does not tell.
func _resident_megabytes():
	var file = FileAccess.open("/proc/self/statm", FileAccess.READ)
	return file.get_line().split(" ")[1].to_float() * 4096 / 1e6 if file else 0.0
