extends "res://games.gd"

const Art = preload("res://art.gd")
const UI = {left_action = "ui_left", right_action = "ui_right", jump_action = "ui_accept"}
## The tile size, the actions if they can't be guessed, and what must be found.
const CONTROLLERS = {
	template = [32, UI, {jump_speed = 12.5, gravity = 30.625, jump_cut = 1.0, coyote_time = 0.0}],
	capsule =
	[
		16,
		{},
		{
			body_shape = 1,
			acceleration = 50.0,
			air_acceleration = 37.5,
			jump_cut = 0.4,
			max_fall_speed = 20.0,
			fall_gravity_scale = 1.714,
			coyote_time = 0.1
		}
	],
	double = [64, {}, {air_jumps = 1, air_jump_scale = 0.895, ticks_per_second = 120}],
	tall = [16, {}, {jump_cut = 1.0, air_jumps = 0, jump_buffer_time = 0.0}],
}


func cases():
	var all = super()
	for name in CONTROLLERS:
		all[name + "_is_measured_and_finishes_50_stages"] = _is_measured.bind(name)
	return all


## The height and the length of the real body's jump from a run, in tiles.
func _real_jump(player, size, actions):
	var ground = add(StaticBody2D.new())
	add(CollisionShape2D.new(), ground).shape = WorldBoundaryShape2D.new()
	player.position = Vector2(0, -2 * size)
	var jump = InputEventAction.new()
	jump.action = actions.get("jump_action", "jump")
	var set_jump = func(pressed):
		jump.pressed = pressed
		Input.parse_input_event(jump.duplicate())
		Input.flush_buffered_events()
	Input.action_press(actions.get("right_action", "move_right"))
	await ticks(240)
	var from = player.position
	var height = 0.0
	set_jump.call(true)
	await until(func(): return not player.is_on_floor())
	from.x = player.position.x - player.velocity.x / Engine.physics_ticks_per_second
	while not player.is_on_floor():
		height = maxf(height, from.y - player.position.y)
		await ticks(1)
	set_jump.call(false)
	Input.action_release(actions.get("right_action", "move_right"))
	ground.free()
	return Vector2(player.position.x - from.x, height) / size


func _is_measured(name):
	var size = CONTROLLERS[name][0]
	var actions = CONTROLLERS[name][1]
	var measurer = measurer_for(
		"controllers/" + name, actions.merged({tile_size = Vector2i(size, size)})
	)
	var profile = measurer.measure()
	same(
		[measurer.get_last_error(), measurer.get_notes().size(), profile.can_drop_through],
		["", 0, false],
		"the error, the notes and dropping"
	)
	var expected = CONTROLLERS[name][2]
	for field in expected:
		near(
			profile.get(field),
			expected[field],
			0.02 * expected[field] + 0.017 * int(field == "coyote_time"),
			field
		)
	if name == "tall":
		near(profile.body_size.y, 1.8, 0.002, "the stretched height")

	var player = add(load(measurer.scene_path).instantiate())
	var real = await _real_jump(player, size, actions)
	var ours = FootholdPlayer.new()
	ours.jump_profile = profile
	ours.tile_size = measurer.tile_size
	world.remove_child(player)
	var modelled = await _real_jump(
		add(ours), size, {jump_action = "foothold_jump", right_action = "foothold_right"}
	)
	ours.free()
	add(player)
	near(modelled.x / real.x, 1.0, 0.03, "the share of the real distance")
	near(modelled.y / real.y, 1.0, 0.03, "the share of the real height")
	print("SAY %s: %s tiles, and %s by its profile" % [name, real, modelled])

	var catalog = MapResourceCatalog.new()
	catalog.tile_size = measurer.tile_size
	for map_seed in 50:
		var made = dressed({catalog = catalog, player_node = player}, map_seed, {}, profile)
		var touches = record(made.hazard_touched)
		await bot_finishes(made, "seed %d" % map_seed, false, actions)
		same(touches, [], "touches of hazards")
		made.free()
	Engine.physics_ticks_per_second = 60


func test_a_controller_that_eases_is_measured_as_it_is():
	# With an even acceleration in place of the easing, it slid off a run-up on these seeds.
	var awkward = {0.1: [6, 56, 63, 69, 76], 0.15: [64], 0.25: [], 0.5: []}
	for weight in awkward:
		var player = load("res://fixtures/controllers/eased.tscn").instantiate()
		player.weight = weight
		var path = scratch_file("eased.tscn")
		ResourceSaver.save(Art.packed(player), path)
		var profile = measurer_for(path).measure()
		near(profile.easing, weight, 0.03 * weight, "the share")
		player = add(load(path).instantiate())
		for map_seed in range(6) + awkward[weight]:
			var made = dressed({player_node = player}, map_seed, {}, profile)
			await bot_finishes(made, "weight %s, seed %d" % [weight, map_seed])
			made.free()
		player.free()


func test_constants_in_pixels_give_the_same_jump_in_either_sign():
	var template = JumpProfile.preset("godot_template")
	for profile in [
		JumpProfile.from_pixels(32, 300, -400, 980),
		JumpProfile.from_pixels(Vector2i(32, 32), 300, 400, 980)
	]:
		same(
			[profile.get_max_height(), profile.get_max_distance()],
			[template.get_max_height(), template.get_max_distance()],
			"the jump"
		)
		same(
			[profile.can_drop_through, profile.jump_cut, profile.coyote_time],
			[false, 1.0, 0.0],
			"its abilities"
		)
	near(JumpProfile.from_arc(4, 0.4, 6).get_max_distance(), 6.0, 0.001, "the distance")
	expect("gravity (0) is out of range")
	same(JumpProfile.from_pixels(32, 300, 400, 0), null, "the profile")


func test_a_failure_names_its_likely_cause():
	var wrong_actions = {
		left_action = "move_left", right_action = "move_right", jump_action = "jump"
	}
	var causes = {
		"never moved, since its physics processing is off": measurer_for("games/runner"),
		'never moved for "move_right" or "jump"':
		measurer_for("controllers/template", wrong_actions),
		'never jumped for "ui_up"': measurer_for("controllers/tall", {jump_action = "ui_up"}),
		'no input action "vault"': measurer_for("controllers/tall", {jump_action = "vault"}),
		"is no CharacterBody2D": measurer_for("games/coin"),
		'has no node "Hero"': measurer_for("games/meadow", {player_path = "Hero"}),
		"can't be loaded": measurer_for("games/none"),
		"check the tile size": measurer_for("controllers/tall", {tile_size = Vector2i(256, 256)}),
	}
	for cause in causes:
		expect(cause)
		same(causes[cause].measure(), null, "the profile")


func test_actions_that_their_names_do_not_give_away_are_found_by_trying():
	var profile = measurer_for("controllers/template", {tile_size = Vector2i(32, 32)}).measure()
	near(profile.run_speed, 300.0 / 32, 0.01, "the speed")


func test_measuring_goes_on_beside_the_game():
	var measurer = measurer_for("controllers/tall")
	var results = record(measurer.measure_async())
	var progress = {}
	while results.is_empty():
		progress[measurer.get_progress()] = true
		OS.delay_msec(2)
		await ticks(1)
	check(results[0] is JumpProfile and progress.size() > 1, progress)


func test_measuring_can_be_cancelled():
	var measurer = measurer_for("controllers/tall")
	var finished = measurer.measure_async()
	measurer.cancel()
	same([await finished, measurer.get_last_error()], [null, ""], "the profile and the error")


func test_the_command_writes_a_profile():
	var path = scratch_file("hero.tres")
	var output = []
	var arguments = [
		"--headless",
		"--path",
		ProjectSettings.globalize_path("res://"),
		"addons/foothold/command.tscn",
		"--",
		"measure"
	]
	same(
		OS.execute(
			OS.get_executable_path(),
			arguments + ["fixtures/games/relay.tscn", "--player", "Player", "--out", path],
			output,
			true
		),
		0,
		output
	)
	near(load(path).gravity, 50.0, 0.05, "the level's gravity")
	same(
		OS.execute(OS.get_executable_path(), arguments + ["nothing.tscn"], output, true),
		1,
		"the exit code"
	)
