extends "res://plays.gd"

const UNUSUAL_PROFILES = {
	capsule = ["classic", {body_shape = 1, body_size = Vector2(0.5, 1.0), max_fall_speed = 15.0}],
	tall_fixed = ["snappy", {body_size = Vector2(0.8, 1.8), jump_cut = 1.0}],
	wide = ["snappy", {body_size = Vector2(1.6, 1.2), gravity_on_takeoff = true}],
	icy = ["classic", {acceleration = 9.0, deceleration = 5.0, air_acceleration = 9.0}],
	triple = ["snappy", {air_jumps = 2, air_jump_scale = 0.7, acceleration = 60.0}],
	no_margin = ["snappy", {safety_margin = 1.0, coyote_time = 0.0, jump_buffer_time = 0.0}],
	glider = ["snappy", {glide_fall_speed = 2.0}],
}


func cases():
	var all = super()
	for preset in JumpProfile.get_preset_names():
		all["finishes_" + preset] = _finishes.bind(JumpProfile.preset(preset), 20)
	for name in UNUSUAL_PROFILES:
		all["finishes_" + name] = _finishes.bind(profile_with.callv(UNUSUAL_PROFILES[name]), 5)
	return all


func _finishes(profile, count):
	for map_seed in count:
		await route_is_finished(stage(map_seed, profile), "seed %d" % map_seed)


func test_glides_over_a_gap_that_no_jump_crosses():
	var gap = ".".repeat(16)
	var rows = ["", "", "", "", "", "S....." + gap + ".....G", "######" + gap + "######"]
	await route_is_finished(drawn(rows, "snappy", {glide_fall_speed = 2.0}), "the glide")


func test_finishes_at_other_tick_rates():
	for rate in [30, 120]:
		Engine.physics_ticks_per_second = rate
		var map = stage(1, JumpProfile.preset("snappy_double"))
		same(map.jump_profile.ticks_per_second, rate, "the stored rate")
		await route_is_finished(map, "%d ticks" % rate)
	Engine.physics_ticks_per_second = 60


func test_finishes_under_a_moved_and_scaled_parent():
	world.position = Vector2(-700, 333)
	world.scale = Vector2(3, 3)
	await route_is_finished(stage(2), "scaled")


func test_gets_past_enemies():
	for map_seed in 12:
		var preset = JumpProfile.get_preset_names()[map_seed % 6]
		var applier = built(stage(map_seed, JumpProfile.preset(preset)), true)
		await bot_finishes(applier, preset, true)
		applier.free()


func test_gets_past_an_enemy_where_the_route_leads_away_from_the_goal():
	var rows = [
		"#......................#",
		"#......................#",
		"#.....................G#",
		"#====###################",
		"#......................#",
		"#......................#",
		"#====..................#",
		"#......................#",
		"#..........E.........S.#",
		"########################",
	]
	var applier = built(drawn(rows), true)
	var deaths = record(applier.get_player().died)
	await bot_finishes(applier, "", true)
	same(deaths, [], "deaths")


func test_autoplay_plays_every_new_map():
	var applier = built(drawn(["S...G", "#####"]))
	applier.goal_reached.connect(applier.apply.bind(applier.get_map()))
	var bot = FootholdBot.new()
	bot.applier = applier
	bot.autoplay = true
	var finishes = record(add(bot).finished)
	check(await until(func(): return finishes.size() == 3), "three maps are finished")


func test_moves_nothing_when_the_player_ignores_input():
	var applier = built(stage(1))
	var bot = add(FootholdBot.new())
	bot.applier = applier
	await ticks(5)
	applier.get_player().set_physics_process(false)
	var before = applier.get_player().position
	bot.play()
	await ticks(3)
	check(Input.is_action_pressed("foothold_right"), "it presses right")
	same(await bot.ended, false, "success")
	says(bot.get_last_error(), "do not move the player")
	same(applier.get_player().position, before, "the position")
	check(not Input.is_action_pressed("foothold_right"), "it lets go")


func test_gives_up_at_its_time_limit():
	var bot = add(FootholdBot.new())
	bot.applier = built(stage(1))
	bot.time_limit = 2.0
	bot.play()
	says(await bot.failed, "raise time_limit")


func test_says_what_it_lacks():
	var bot = add(FootholdBot.new())
	same(bot.play(), ERR_UNCONFIGURED, "play")
	says(await bot.failed, "set its applier")
	bot.applier = add(MapApplier.new())
	same(bot.play(), ERR_UNCONFIGURED, "play")
	says(await bot.failed, "apply a map")
