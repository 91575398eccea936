extends SceneTree
## Plays one map for each seed of `-- FIRST..END`, with the presets in turn.

const Plays = preload("res://plays.gd")


func _initialize():
	await process_frame
	var plays = Plays.new()
	# It keeps the default art loaded from one map to the next.
	var keeper = MapApplier.new()
	keeper.apply(plays.stage(0))
	var seeds = OS.get_cmdline_user_args()[0].split("..")
	var presets = JumpProfile.get_preset_names()
	for map_seed in range(int(seeds[0]), int(seeds[1])):
		var preset = presets[map_seed % presets.size()]
		var name = "%s, seed %d" % [preset, map_seed]
		await plays.run_case(root, name, _play.bind(plays, preset, map_seed))
	keeper.free()
	print("DONE")
	quit()


func _play(plays, preset, map_seed):
	var map = plays.stage(map_seed, JumpProfile.preset(preset))
	await plays.route_is_finished(map, "the route")
	await plays.route_is_found_after_random_inputs(map, "after random inputs")
	await plays.patrols_keep_their_places(map, "patrols")
