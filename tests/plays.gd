extends "res://suite.gd"
## The checks of the guarantee against the real engine, which the tests and the soak share.

## Changes to the preset `agile`, which between them use every ability.
const SKILLED = [
	{},
	{air_jumps = 1, air_jump_scale = 0.8, wall_refills_air_jumps = true, sprint_speed = 12.0},
	{dashes_on_floor = true, dashes_eight_ways = true, dash_cooldown = 0.5, dash_end_scale = 0.5},
	{wall_jump_alternates = true, wall_jump_needs = 1, acceleration = 60.0, brakes_in_air = false},
	{easing = 0.25, air_easing = 0.15, body_shape = 1, apex_speed = 3.0, apex_gravity_scale = 0.5},
	{air_dashes = 0, dashes_on_floor = true, dash_speed = 40.0, dash_time = 0.25},
]
## Bodies and floor settings for stages with slopes, ladders and springs.
const GROUNDED = [
	{},
	{body_shape = 1},
	{floor_snap_length = 0.5, floor_constant_speed = true, climb_speed = 3.0},
	{body_shape = 1, body_size = Vector2(0.9, 1.7), floor_snap_length = 0.3},
	{floor_stop_on_slope = false, jumps_off_ladders = false, climbs_down_platforms = false},
	{body_size = Vector2(1.2, 1.0), climb_side_speed = 2.0, brakes_in_air = false},
	{floor_max_angle = 30.0, slide_on_ceiling = false, climb_speed = 8.0},
]


## Plays a stage with slopes, ladders and springs: with mistimed presses, and after random inputs.
func real_ground_is_finished(map_seed):
	var presets = JumpProfile.get_preset_names()
	var preset = presets[floori(map_seed / 35.0) % presets.size()]
	var climbs = {climb_speed = 5.0, spring_speed = 1.6 * JumpProfile.preset(preset).jump_speed}
	var changes = GROUNDED[map_seed % GROUNDED.size()].merged(climbs)
	var style = ["meadow", "cavern", "sky", "ruins", "tower"][map_seed % 5]
	var settings = {style = style, length_tiles = 160, slope_density = 0.4 + 0.3 * (map_seed % 3)}
	await mistimed_route_is_finished(map_seed, preset, settings, changes)
	var map = stage(map_seed, profile_with(preset, changes), settings)
	await route_is_found_after_random_inputs(map, preset + ", after random inputs")


## Plays a stage with its enemies and timed things: with mistimed presses, after a random wait.
## Its seed chooses the style, the theme and the preset.
func tense_stage_is_finished(map_seed, settings = {}):
	var presets = JumpProfile.get_preset_names()
	var styles = MapGenerationConfig.get_style_names()
	var themes = StageThemeProfile.get_preset_names()
	var preset = presets[map_seed % presets.size()]
	var style = styles[floori(map_seed / float(presets.size())) % styles.size()]
	var theme = themes[floori(map_seed / float(presets.size() * styles.size())) % themes.size()]
	var config = settings.merged({style = style, encounter_density = 0.6, timed_density = 0.6})
	var looks = {spawn_enemies = true, theme = StageThemeProfile.preset(theme)}
	var applier = dressed(looks, map_seed, config, JumpProfile.preset(preset))
	var what = "%s, %s, %s" % [preset, config.style, theme]
	for point in applier.get_spawn_points():
		check(point.is_covered(), "%s: %s is covered" % [what, point.name])
	await wait_at_random(map_seed)
	await bot_finishes(applier, what, false, {timing_error = 0.033})
	applier.free()


func route_is_finished(map, what):
	var applier = built(map)
	var goals = record(applier.goal_reached)
	await bot_finishes(applier, what)
	same(goals.size(), 1, what + ": the number of goal_reached signals")
	applier.free()


func mistimed_route_is_finished(map_seed, preset, settings, changes = {}):
	var strict = changes.merged({coyote_time = 0.0, wall_coyote_time = 0.0})
	var applier = built(stage(map_seed, profile_with(preset, strict), settings))
	await bot_finishes(applier, preset + ", mistimed", false, {timing_error = 0.033})
	applier.free()


func route_is_found_after_random_inputs(map, what):
	var applier = built(map)
	var player = applier.get_player()
	var random = RandomNumberGenerator.new()
	random.seed = map.seed
	# Start somewhere along the route, so that the inputs meet more than the first screen.
	var guide = add(FootholdBot.new())
	guide.applier = applier
	guide.play()
	var start = player.position
	var from = random.randf_range(0.0, 0.7) * map.get_size()[map.get_size().max_axis_index()] * TILE
	await until(func(): return player.position.distance_to(start) > from, 6000)
	guide.free()

	var left = 10 * Engine.physics_ticks_per_second
	while left > 0:
		var buttons = [["left"], ["right"], ["right"], []][random.randi() % 4]
		buttons += [[], ["jump"], ["jump"], ["down"], ["down", "jump"]][random.randi() % 5]
		if map.jump_profile.dash_speed > 0.0:
			buttons += [[], [], ["dash"], ["dash", "up"], ["sprint"]][random.randi() % 5]
		if map.jump_profile.climb_speed > 0.0:
			buttons += [[], ["up"]][random.randi() % 2]
		var duration = mini(random.randi_range(2, 50), left)
		hold(buttons)
		await ticks(duration)
		left -= duration
	hold([])
	await ticks(2)
	var rests = func(): return player.is_on_floor() and player.velocity == Vector2.ZERO
	# It may hang on a ladder or bounce on a spring for ever, and the bot has to go on from there.
	var may_never_rest = map.jump_profile.climb_speed > 0.0 or map.jump_profile.spring_speed > 0.0
	var patience = 240 if may_never_rest else 1200
	await until(rests, patience)
	# Spikes that it has just come to rest in take a few ticks to report that.
	await ticks(5)
	check(await until(rests, patience) or may_never_rest, what + ": the body comes to rest")
	await bot_finishes(applier, "%s, from %s" % [what, player.position / TILE])
	applier.free()


func patrols_keep_their_places(map, what):
	var applier = built(map, true)
	var deaths = record(applier.get_player().died)
	var points = find_all(applier, "SpawnPoint")
	var spawns = JSON.parse_string(map.to_json()).spawns
	same(points.size(), spawns.size(), what + ": the number of spawn points")
	var covered = []
	await ticks(5)
	for point in points:
		covered.append(Rect2(point.get_enemies()[0].global_position / TILE, Vector2.ZERO))
	for _sample in 60 * 20:
		await ticks(3)
		for index in points.size():
			var enemy = points[index].get_enemies()[0]
			covered[index] = covered[index].expand(enemy.global_position / TILE)
	for index in points.size():
		_check_patrol(covered[index], spawns[index], "%s, spawn point %d" % [what, index])
	same(deaths.size(), 0, what + ": the deaths of a player who stands at the start")
	applier.free()


func _check_patrol(covered, spawn, what):
	var row = spawn.cell[1] + 1 - (2 if spawn.habitat == "air" else 0)
	near(covered.position.y, row, 0.05, what + ": its highest")
	near(covered.end.y, row, 0.05, what + ": its lowest")
	near(covered.position.x, spawn.patrol_left + 0.65, 0.3, what + ": its left turn")
	near(covered.end.x, spawn.patrol_right + 0.35, 0.3, what + ": its right turn")
