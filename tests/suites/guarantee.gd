extends "res://plays.gd"


func cases():
	var all = super()
	for preset in JumpProfile.get_preset_names():
		all["plans_again_with_" + preset] = _plans_again.bind(preset)
		all["patrols_stay_with_" + preset] = _patrols_stay.bind(preset)
		all["no_platform_catches_a_fall_of_" + preset] = _falls_past_a_platform.bind(preset)
	for map_seed in range(0, 245, 18):
		all["real_ground_with_seed_%d" % map_seed] = real_ground_is_finished.bind(map_seed)
	all.a_capsule_is_thrown_when_it_touches_a_spring = real_ground_is_finished.bind(24)
	all.a_capsule_drops_through_the_seam_of_a_platform = real_ground_is_finished.bind(416)
	all.a_way_past_ends_short_of_the_edge = tense_stage_is_finished.bind(719)
	return all


func test_the_bot_waits_for_a_trap_that_was_set_off_before_it_began():
	var map = stage(417, JumpProfile.preset("snappy_double"))
	await route_is_found_after_random_inputs(map, "seed 417")


func test_the_bot_on_the_edge_of_a_moving_platform_waits_for_the_right_end():
	var map = stage(919, JumpProfile.preset("floaty_double"), {style = "ruins"})
	await route_is_found_after_random_inputs(map, "seed 919")


func _plans_again(preset):
	for map_seed in range(100, 106):
		var map = stage(map_seed, JumpProfile.preset(preset))
		await route_is_found_after_random_inputs(map, "seed %d" % map_seed)


func _patrols_stay(preset):
	var map = stage(preset.length(), JumpProfile.preset(preset), {length_tiles = 200})
	await patrols_keep_their_places(map, preset)


func _falls_past_a_platform(preset):
	for edge in ["####.==.....", "====.==.....", "####..==...."]:
		# A slope makes the proof move the body among shapes.
		for floor_row in [".G..........", ".G........./"]:
			var rows = [".S..........", edge, "............", "............", "............"]
			var map = drawn(rows + [floor_row, "############"], preset)
			await route_is_finished(map, "%s above %s" % [edge, floor_row])
