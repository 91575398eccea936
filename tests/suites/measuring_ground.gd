extends "res://games.gd"
## Floor settings, climbs and springs are measured, and the controllers then play on them.

const Art = preload("res://art.gd")


func _player(name, settings = {}):
	var player = load("res://fixtures/controllers/eased.tscn").instantiate()
	player.set_script(load("res://fixtures/quirks/%s.gd" % name))
	for field in settings:
		player.set(field, settings[field])
	return player


func _measurer_of(scene):
	var path = scratch_file("measured.tscn")
	ResourceSaver.save(Art.packed(scene), path)
	return measurer_for(path)


## Gives the kinds of move that the routes of some stages have.
func _plays(player, profile, actions, config = {}):
	var kinds = {}
	for map_seed in 3:
		var made = dressed({player_node = player}, map_seed, config, profile)
		await bot_finishes(made, "seed %d" % map_seed, false, actions)
		for leg in made.get_map().get_route():
			kinds[leg.kind] = true
		made.free()
	return kinds


func test_floor_settings_are_measured():
	var settings = {
		floor_max_angle = deg_to_rad(50.0),
		floor_snap_length = 8.0,
		floor_constant_speed = true,
		floor_stop_on_slope = false,
		floor_block_on_wall = false,
		slide_on_ceiling = false
	}
	var profile = _measurer_of(_player("drifting", settings)).measure()
	var expected = settings.merged({floor_max_angle = 50.0, floor_snap_length = 0.5}, true)
	for field in expected:
		same(profile.get(field), expected[field], field)
	same([profile.climb_speed, profile.spring_speed], [0.0, 0.0], "the climb and the spring")


func test_a_controller_with_the_default_snap_finishes_stages_with_slopes():
	for name in ["drifting", "easing", "kicking"]:
		var measurer = _measurer_of(_player(name))
		var profile = measurer.measure()
		same(profile.floor_snap_length, 0.0, "the snap")
		var player = add(_player(name))
		await _plays(player, profile, measurer.get_actions(), {slope_density = 1.0})
		player.free()


func test_a_climb_is_measured_and_used():
	var measurer = _measurer_of(_player("climbing"))
	var profile = measurer.measure()
	near(profile.climb_speed, 4.0, 0.01, "climb_speed")
	near(profile.climb_side_speed, 2.5, 0.01, "climb_side_speed")
	same([profile.jumps_off_ladders, profile.climbs_down_platforms], [false, false], "the rest")
	same(measurer.get_actions().up_action, "move_up", "the action")
	var kinds = await _plays(add(_player("climbing")), profile, measurer.get_actions())
	check("climb" in kinds, "a route climbs")


func test_a_controller_that_is_told_of_ladders_is_measured():
	var profile = _measurer_of(_player("told_of_ladders")).measure()
	near(profile.climb_speed, 5.0, 0.01, "climb_speed")
	near(profile.climb_side_speed, 8.125, 0.01, "climb_side_speed")
	check(profile.jumps_off_ladders, "it jumps off")


func test_one_that_slips_on_a_ladder_gets_no_climb_and_a_note():
	var measurer = _measurer_of(_player("told_of_ladders", {slips = true}))
	same(measurer.measure().climb_speed, 0.0, "climb_speed")
	says(measurer.get_notes(), "does not stay in place")


func test_a_levels_spring_is_measured_and_springs_are_used():
	var level = Node2D.new()
	level.add_child(_player("drifting"))
	var spring = load("res://fixtures/quirks/trampoline.gd").new()
	spring.name = "Trampoline"
	spring.position = Vector2(300, 40)
	var shape = CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = Vector2(14, 6)
	spring.add_child(shape)
	level.add_child(spring)
	var measurer = _measurer_of(level)
	var profile = measurer.measure()
	near(profile.spring_speed, 32.5, 0.5, "spring_speed")
	var kinds = await _plays(add(_player("drifting")), profile, measurer.get_actions())
	check("spring" in kinds, "a route is thrown by a spring")
