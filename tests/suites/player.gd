extends "res://suite.gd"

const FLAT = [
	"........................................",
	"........................................",
	"..S..................................G..",
	"########################################",
]
const LEDGE = ["..S........G", "####...#####", "####...#####"]
const SHELF = ["..S.....", ".===....", "........", "......G.", "########"]


func _player_on(rows, preset = "snappy", changes = {}):
	var player = built(drawn(rows, preset, changes)).get_player()
	await ticks(5)
	return player


## Follows steps of [buttons, ticks], and gives the greatest height in tiles.
func _peak(player, steps):
	var floor_y = player.position.y
	var top = floor_y
	for step in steps:
		hold(step[0])
		for _tick in step[1]:
			await ticks(1)
			top = minf(top, player.position.y)
	return (floor_y - top) / TILE


func test_jumps_as_high_as_each_preset_says():
	for preset in ["floaty", "snappy", "classic", "godot_template"]:
		var player = await _player_on(FLAT, preset)
		var profile = player.jump_profile
		# The take-off tick has no gravity, which adds half a tick at full speed.
		var expected = profile.get_max_height() + profile.jump_speed / 120.0
		near(await _peak(player, [[["jump"], 150], [[], 1]]), expected, 0.02, preset)
		world.get_child(0).free()


func test_letting_go_cuts_the_jump():
	var player = await _player_on(FLAT)
	# 6 ticks rise 1.61 tiles, and half of the speed that is left adds 0.56.
	near(await _peak(player, [[["jump"], 6], [[], 60]]), 2.17, 0.05, "a tap")


func test_glides_only_while_jump_is_held():
	var player = await _player_on(FLAT, "snappy", {glide_fall_speed = 2.0})
	await _peak(player, [[["jump"], 50]])
	near(player.velocity.y, 2.0 * TILE, 0.01, "the fall with jump held")
	await _peak(player, [[[], 10]])
	check(player.velocity.y > 8.0 * TILE, "it falls freely once jump is let go")


func test_air_jumps_are_counted():
	var player = await _player_on(FLAT, "snappy_double")
	var jumps = record(player.jumped)
	var press = [[["jump"], 24], [[], 1]]
	near(await _peak(player, press + press + press + [[[], 60]]), 7.5, 0.05, "three presses")
	same(jumps.size(), 2, "jumps")


func test_runs_at_full_speed_over_every_seam():
	for shape in [JumpProfile.BODY_BOX, JumpProfile.BODY_CAPSULE]:
		var player = await _player_on(FLAT, "snappy", {body_shape = shape})
		var from = player.position
		hold(["right"])
		await ticks(240)
		hold([])
		near((player.position.x - from.x) / TILE, 32.0, 0.02, "the distance in 4 s")
		near(player.position.y, from.y, 0.1, "the height")
		world.get_child(0).free()


func test_slides_down_a_wall_over_every_seam():
	var rows = ["S....", "#...."]
	for _row in 38:
		rows.append("#....")
	var player = await _player_on(rows + ["#...G", "#####"])
	hold(["right"])
	await until(func(): return not player.is_on_floor())
	await ticks(4)
	hold(["left"])
	await until(player.is_on_floor)
	near(player.position.y / TILE, 41.0, 0.01, "the first floor that it meets")


func test_accelerates_by_the_profile():
	var player = await _player_on(FLAT, "classic")
	hold(["right"])
	await ticks(6)
	near(player.velocity.x / TILE, 2.0, 0.001, "the speed after 0.1 s")


func test_drops_through_only_if_the_profile_can():
	for can_drop in [true, false]:
		var player = await _player_on(SHELF, "snappy", {can_drop_through = can_drop})
		await _peak(player, [[["down", "jump"], 3], [[], 90]])
		near(player.position.y / TILE, 4.0 if can_drop else 1.0, 0.01, "the floor")
		world.get_child(0).free()


func test_down_and_jump_on_solid_ground_is_a_jump():
	var player = await _player_on(FLAT)
	near(await _peak(player, [[["down", "jump"], 40]]), 3.75, 0.02, "the height")


func test_coyote_time_runs_out():
	for wait in [2, 8]:
		var player = await _player_on(LEDGE)
		var jumps = record(player.jumped)
		hold(["right"])
		await until(func(): return not player.is_on_floor())
		await _peak(player, [[[], wait], [["jump"], 2], [[], 1]])
		same(jumps.size(), int(wait == 2), "jumps after %d ticks" % wait)
		world.get_child(0).free()


func test_a_press_just_before_landing_is_remembered():
	for height in [0.8, 3.0]:
		var player = await _player_on(FLAT)
		var jumps = record(player.jumped)
		await _peak(player, [[["jump"], 26], [[], 1]])
		await until(func(): return player.position.y > (3.0 - height) * TILE)
		await _peak(player, [[["jump"], 25], [[], 1]])
		same(jumps.size(), 2 if height < 1.0 else 1, "jumps from %.1f up" % height)
		world.get_child(0).free()


func test_returns_to_the_start_after_a_fall():
	var player = await _player_on(LEDGE)
	var start = player.position
	var deaths = record(player.died)
	hold(["right"])
	await player.respawned
	hold([])
	await ticks(5)
	same(deaths.size(), 1, "deaths")
	near(player.position.distance_to(start), 0.0, 0.1, "the distance from the start")


func test_cannot_leave_by_the_side():
	var player = await _player_on(FLAT, "floaty_double")
	await _peak(player, [[["left", "jump"], 60], [["left"], 1], [["left", "jump"], 240]])
	near(player.position.x / TILE, 0.35, 0.02, "x")


func test_keyboard_and_gamepad_need_no_input_map():
	var player = await _player_on(FLAT)
	var key = InputEventKey.new()
	key.physical_keycode = KEY_RIGHT
	var button = InputEventJoypadButton.new()
	button.button_index = JOY_BUTTON_A
	button.device = 2
	var stick = InputEventJoypadMotion.new()
	stick.axis = JOY_AXIS_LEFT_X
	for input in [
		[key, "pressed", true, Vector2.RIGHT],
		[stick, "axis_value", -0.7, Vector2.LEFT],
		[button, "pressed", true, Vector2.UP],
	]:
		var event = input[0].duplicate()
		event.set(input[1], input[2])
		Input.parse_input_event(event)
		await ticks(3)
		same(player.velocity.sign(), input[3], event.as_text())
		Input.parse_input_event(input[0])
		await ticks(3)


func test_the_camera_follows_within_the_map():
	var map = stage(3)
	var applier = built(map)
	var bounds = Rect2(Vector2.ZERO, map.get_size() * TILE).grow(0.5)
	var bot = add(FootholdBot.new())
	bot.applier = applier
	bot.play()
	while bot.is_playing():
		await ticks(10)
		var view = world.get_canvas_transform().affine_inverse() * world.get_viewport_rect()
		check(bounds.encloses(view), "%s is within the map" % view)
		check(view.has_point(applier.get_player().position), "the player is in view")


func test_an_invalid_profile_stops_it_with_one_error():
	var player = await _player_on(FLAT)
	expect("gravity (0) is out of range")
	player.jump_profile.gravity = 0.0
	hold(["right"])
	var before = player.position
	await ticks(5)
	same(player.position, before, "the position")
