extends "res://games.gd"
## Controllers with one quirk each are measured, and then finish stages by their own actions.
## FOOTHOLD_STAGES sets how many stages each plays.

const Art = preload("res://art.gd")
## What must be found, in tiles and seconds. Each also runs at 8.125, unless it says otherwise.
const QUIRKS = {
	drifting = {brakes_in_air = false, air_acceleration = 50.0},
	dragging = {air_acceleration = 40.0, air_deceleration = 10.0, turn_acceleration = 150.0},
	gripping = {acceleration = 0.0, air_acceleration = 40.0, floor_grip_on_takeoff = true},
	easing = {easing = 0.25, stop_easing = 0.25, air_easing = 0.12},
	clamped_cut = {jump_cut = 1.0, jump_cut_speed = 6.0},
	heavy_cut = {jump_cut = 1.0, jump_cut_gravity_scale = 3.0},
	hanging = {gravity = 56.25, apex_speed = 4.0, apex_gravity_scale = 0.5},
	vaulting = {jump_speed = 18.75, jump_speed_bonus = 3.25},
	lunging = {jump_boost = 1.5},
	gliding = {glide_fall_speed = 3.0, fall_gravity_scale = 1.0},
	sprinting = {run_speed = 6.5, sprint_speed = 11.0},
	kicking =
	{
		air_jump_scale = 0.8,
		wall_jump_scale = 1.0,
		wall_jump_push = 8.125,
		wall_refills_air_jumps = true
	},
	sliding =
	{
		wall_slide_speed = 3.5,
		wall_jump_scale = 0.9,
		wall_jump_push = 12.0,
		wall_jump_needs = JumpProfile.WALL_JUMP_FROM_SLIDE,
		wall_jump_lock_time = 0.1
	},
	zigzagging =
	{wall_slide_gravity_scale = 0.25, wall_jump_alternates = true, wall_jump_steering = 0.3},
	dashing = {dash_speed = 19.5, dash_time = 0.25, air_dashes = 1, dashes_eight_ways = false},
	darting =
	{
		dash_speed = 25.0,
		dash_time = 0.15,
		dash_cooldown = 0.8,
		dash_end_scale = 0.5,
		air_dashes = -1,
		dashes_eight_ways = true
	},
	rebounding = {air_easing = 0.2, wall_jump_scale = 1.0, wall_jump_push = 15.625},
	clinging = {wall_slide_speed = 3.0, wall_jump_scale = 1.0, wall_jump_push = 10.0},
	skidding = {wall_jump_push = 12.0, wall_jump_lock_time = 0.15, brakes_after_wall_jump = true},
	rushing = {dash_speed = 24.0, dash_time = 0.3, dash_cooldown = 0.7, air_dashes = -1},
	listening = {gravity = 56.25},
	waiting = {jump_speed = 20.625},
	framewise = {jump_speed = 20.625},
	stateful = {jump_speed = 20.625},
}
## The abilities that the routes of some of them must use.
const USED = {
	sprinting = "sprint",
	kicking = "wall_jump",
	sliding = "wall_jump",
	zigzagging = "wall_jump",
	dashing = "dash",
	darting = "dash",
	rebounding = "wall_jump",
	clinging = "wall_jump",
	skidding = "wall_jump",
	rushing = "dash",
}
## What the note on some of them must say. The others get no note.
const NOTES = {rushing = "Its dash stops or turns when the direction is let go"}


func cases():
	var all = super()
	for name in QUIRKS:
		all[name + "_is_measured_and_finishes_its_stages"] = _is_measured.bind(name)
	return all


## The path of a scene with a body that has one of the scripts.
func _scene_of(name, settings = {}):
	var player = load("res://fixtures/controllers/eased.tscn").instantiate()
	player.set_script(load("res://fixtures/quirks/%s.gd" % name))
	for field in settings:
		player.set(field, settings[field])
	var path = scratch_file(name + ".tscn")
	ResourceSaver.save(Art.packed(player), path)
	return path


func _is_measured(name):
	var measurer = measurer_for(_scene_of(name))
	var profile = measurer.measure()
	same(measurer.get_last_error(), "", "the error")
	same(measurer.get_notes().size(), int(name in NOTES), "the notes %s" % measurer.get_notes())
	if name in NOTES:
		says(measurer.get_notes(), NOTES[name])
	var expected = QUIRKS[name].merged({run_speed = 8.125})
	for field in expected:
		near(float(profile.get(field)), float(expected[field]), 0.03 * absf(expected[field]), field)
	var difference = measurer.get_largest_difference()
	check(difference <= 0.03 * profile.get_max_distance(), "it strays by %s tiles" % difference)

	var player = add(load(measurer.scene_path).instantiate())
	var wanted = OS.get_environment("FOOTHOLD_STAGES")
	var stages = int(wanted) if wanted else 3
	var used = {}
	for map_seed in stages:
		var made = dressed({player_node = player}, map_seed, {length_tiles = 160}, profile)
		var touches = record(made.hazard_touched)
		await bot_finishes(made, "seed %d" % map_seed, false, measurer.get_actions())
		same(touches, [], "touches of hazards")
		for leg in made.get_map().get_route():
			for ability in leg.abilities:
				used[ability] = true
		made.free()
	same(used.keys(), [USED[name]] if name in USED else [], "the abilities that its routes use")
	print("SAY %s: within %.3f tiles of its profile, %d stages" % [name, difference, stages])


func test_a_character_that_strays_gets_a_lower_margin():
	var measurer = measurer_for(_scene_of("erratic", {weak_share = 0.92}))
	check(measurer.measure().safety_margin < 0.85, "the margin is lower")
	says(measurer.get_notes(), "so safety_margin is lowered")


func test_one_that_strays_too_far_is_said_to_have_no_guarantee():
	var measurer = measurer_for(_scene_of("erratic", {weak_share = 0.6}))
	measurer.measure()
	says(measurer.get_notes(), "The guarantee does not hold")
	check(measurer.get_largest_difference() > 2.0, "the difference is reported")


func test_bullets_are_no_part_of_the_body():
	var unarmed = measurer_for(_scene_of("drifting")).measure()
	var armed = measurer_for(_scene_of("shooting")).measure()
	same(armed.body_size, unarmed.body_size, "the body")


func test_an_action_that_no_profile_describes_is_named():
	var measurer = measurer_for(_scene_of("blinking"))
	same(measurer.measure().dash_speed, 0.0, "the dash")
	says(measurer.get_notes(), 'The action "special"')


func test_the_bot_asks_for_an_action_that_it_can_not_guess():
	var path = _scene_of("dashing")
	var profile = measurer_for(path).measure()
	var player = add(load(path).instantiate())
	var bot = add(FootholdBot.new())
	bot.applier = dressed({player_node = player}, 0, {length_tiles = 160}, profile)
	bot.play()
	same(await bot.ended, false, "the outcome")
	says([bot.get_last_error()], "set dash_action")
