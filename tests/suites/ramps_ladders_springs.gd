extends "res://ramps.gd"
## Ramps, ladders and springs in the default art: how they are built, and how bodies move on them.

const MODES = [MapApplier.COLLISION_TILES, MapApplier.COLLISION_GENERATED]


func _built(rows, changes = {}, mode = MapApplier.COLLISION_AUTO):
	var applier = add(MapApplier.new())
	applier.collision_mode = mode
	same(applier.apply(drawn(rows, "snappy", changes)), OK, "apply")
	await ticks(5)
	return applier


func _stand(player, column, row):
	player.position = Vector2(column, row) * TILE
	player.velocity = Vector2.ZERO
	await ticks(5)


func _press(key, is_down):
	var event = InputEventKey.new()
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func test_ramps_collide_as_proven_in_every_theme_and_mode():
	var map = drawn(HILLS)
	for theme in StageThemeProfile.get_preset_names():
		for mode in MODES:
			var applier = add(MapApplier.new())
			applier.theme = StageThemeProfile.preset(theme)
			applier.collision_mode = mode
			applier.spawn_entities = false
			same(applier.apply(map), OK, "apply")
			await ticks(1)
			same(ramp_faults(map), [], "the wrong ramps in " + theme)
			var ground = applier.get_ground_layer()
			var slots = [Vector2i(7, 4), Vector2i(7, 5), Vector2i(31, 4)].map(
				func(cell): return ground.get_cell_tile_data(cell).get_custom_data("slot")
			)
			same(slots, ["ramp", "under_ramp", "ramp_gentle_down_low"], "the tiles")
			check(not applier.find_child("Blocks", true, false), "a hill's top is no block")
			applier.free()


func test_the_player_keeps_to_the_ramps_at_full_speed():
	for mode in MODES:
		for shape in [JumpProfile.BODY_BOX, JumpProfile.BODY_CAPSULE]:
			var applier = await _built(HILLS, {body_shape = shape}, mode)
			var player = applier.get_player()
			for way in [["right", 36.0], ["left", 3.0]]:
				var in_the_air = 0
				var count = 0
				hold([way[0]])
				while absf(player.position.x / TILE - way[1]) > 0.5 and count < 600:
					await ticks(1)
					count += 1
					in_the_air += int(not player.is_on_floor())
				var what = "mode %d, shape %d, %s" % [mode, shape, way[0]]
				same(in_the_air, 0, what + ": the ticks in the air")
				check(count < 300, "%s: it took %d ticks" % [what, count])
			same(player.floor_snap_length, 1.0, "the node's own snap")
			hold([])
			applier.free()


func test_floor_settings_replace_only_what_the_profile_changes():
	var player = (await _built(HILLS)).get_player()
	player.floor_snap_length = 5.0
	player.floor_stop_on_slope = false
	await ticks(2)
	same([player.floor_snap_length, player.floor_stop_on_slope], [5.0, false], "the node's own")
	player.jump_profile.floor_snap_length = 0.5
	player.jump_profile.floor_max_angle = 30.0
	await ticks(2)
	same([player.floor_snap_length, player.floor_stop_on_slope], [8.0, false], "the profile's")
	hold(["right"])
	await ticks(90)
	check(player.position.x < 7.0 * TILE, "45 degrees are too steep for it now")
	player.jump_profile.floor_snap_length = 0.0
	await ticks(2)
	same(player.floor_snap_length, 5.0, "the node's own again")


func test_the_areas_are_the_proven_boxes():
	var applier = await _built(LADDER, CLIMBER)
	var ladders = tree.get_nodes_in_group("ladders")
	var springs = tree.get_nodes_in_group("springs")
	same(ladders.map(box_of), [Rect2(7.25, 2, 0.5, 4)], "the ladders")
	same(springs.map(box_of), [Rect2(13.125, 5.625, 0.75, 0.375)], "the springs")
	same(springs[0].launch_speed, 24.0, "the spring's speed")
	same(applier.find_child("Ladders", true, false).get_used_cells().size(), 4, "the tiles")
	check(bodies_at(Vector2(7.5, 2.1) * TILE), "the top is a platform")
	check(not bodies_at(Vector2(7.5, 3.1) * TILE), "the rungs stop nothing")


func test_the_player_climbs_up_and_down():
	for mode in MODES:
		var applier = await _built(LADDER, CLIMBER, mode)
		var player = applier.get_player()
		var sprite = player.get_children(true).filter(func(n): return n is AnimatedSprite2D)[0]
		await _stand(player, 7.5, 6)
		hold(["up"])
		await ticks(24)
		hold([])
		await ticks(20)
		near(player.position.y / TILE, 4.0, 0.1, "where it hangs")
		same([sprite.animation, sprite.is_playing()], [&"climb", false], "its pose")
		hold(["up"])
		await ticks(70)
		near(player.position.y / TILE, 2.0, 0.01, "the top")
		check(player.is_on_floor(), "it stands there")
		hold(["down"])
		await ticks(70)
		near(player.position.y / TILE, 6.0, 0.01, "the foot")
		hold([])
		applier.free()


func test_a_key_that_is_up_and_jump_climbs_at_a_ladder_and_jumps_elsewhere():
	var player = (await _built(LADDER, CLIMBER)).get_player()
	var jumps = record(player.jumped)
	await _stand(player, 7.5, 6)
	_press(KEY_UP, true)
	await ticks(90)
	same([jumps.size(), roundi(player.position.y / TILE)], [0, 2], "the jumps and the row")
	await _stand(player, 7.5, 6)
	_press(KEY_SPACE, true)
	await ticks(3)
	same(jumps.size(), 1, "the jumps off the ladder")
	_press(KEY_SPACE, false)
	_press(KEY_UP, false)
	await _stand(player, 3.0, 6)
	_press(KEY_UP, true)
	await ticks(3)
	_press(KEY_UP, false)
	same(jumps.size(), 2, "the jumps away from it")


func test_any_area_in_the_group_is_a_ladder_for_a_player_that_can_climb():
	var area = add(Area2D.new())
	area.collision_layer = 0
	area.add_to_group("ladders")
	var shape = add(CollisionShape2D.new(), area)
	shape.shape = RectangleShape2D.new()
	shape.shape.size = Vector2(8, 200)
	area.position = Vector2(2.5, 4) * TILE
	for speed in [5.0, 0.0]:
		var applier = await _built(LADDER, {climb_speed = speed})
		hold(["up"])
		await ticks(30)
		hold([])
		near(6.0 - applier.get_player().position.y / TILE, speed / 2.0, 0.1, "the height")
		applier.free()


func test_a_spring_throws_the_player_as_high_whatever_is_pressed():
	var player = (await _built(LADDER, CLIMBER)).get_player()
	var spring = tree.get_first_node_in_group("springs")
	var sprite = spring.get_children(true).filter(func(n): return n is AnimatedSprite2D)[0]
	var launches = record(spring.launched)
	for presses in [false, true]:
		await _stand(player, 11.5, 6)
		launches.clear()
		hold(["right"])
		await until(func(): return player.velocity.y < 0.0)
		near(player.velocity.y / TILE, -24.0, 0.001, "the speed")
		same(sprite.animation, &"launch", "the animation")
		hold(["jump"] if presses else [])
		await ticks(3)
		hold([])
		await until(func(): return player.velocity.y >= 0.0)
		var height = 24.0 * 24.0 / 2.0 / player.jump_profile.gravity
		near(6.0 - player.position.y / TILE, height, 0.25, "the height")
		same([launches, sprite.animation], [[player], &"idle"], "the signal and the animation")


func test_a_spring_of_the_users_throws_the_player_at_the_speed_that_it_states():
	var player = (await _built(LADDER, CLIMBER)).get_player()
	for case in [["area", "area"], ["parent", "area"], ["parent", "parent"]]:
		await _stand(player, 1.5, 6)
		var nodes = _area_at(player)
		nodes[case[0]].add_to_group("springs")
		nodes[case[1]].set_meta("launch_speed", 31.0 * TILE)
		await until(func(): return player.velocity.y < 0.0)
		near(player.velocity.y / TILE, -31.0, 0.001, "the speed for %s" % [case])
		nodes.parent.free()
		player.velocity = Vector2.ZERO


func test_the_player_climbs_an_area_below_a_node_in_the_group():
	var player = (await _built(LADDER, CLIMBER)).get_player()
	await _stand(player, 1.5, 6)
	_area_at(player).parent.add_to_group("ladders")
	hold(["up"])
	await ticks(4)
	hold([])
	await ticks(30)
	check(not player.is_on_floor() and player.velocity == Vector2.ZERO, "it hangs there")


func _area_at(player):
	var parent = add(Node2D.new())
	var area = add(Area2D.new(), parent)
	add(CollisionShape2D.new(), area).shape = RectangleShape2D.new()
	parent.global_position = player.global_position
	return {parent = parent, area = area}


func test_a_spring_throws_a_body_of_the_users_but_no_enemy():
	var spring = add(FootholdSpring.new())
	spring.launch_speed = 10.0
	var bodies = [CharacterBody2D.new(), FootholdEnemy.new()]
	add(CollisionShape2D.new(), bodies[0]).shape = CircleShape2D.new()
	bodies[0].velocity = Vector2(3, 0)
	var launches = record(spring.launched)
	bodies.map(add)
	await ticks(4)
	same([bodies[0].velocity, launches], [Vector2(3, -160), [bodies[0]]], "what was thrown")


func test_an_enemy_walks_over_a_hill_at_its_own_pace():
	var applier = await _built(HILLS)
	applier.get_player().free()
	var enemy = FootholdEnemy.new()
	enemy.position = Vector2(11, 2) * TILE
	enemy.patrol_tiles = Vector2(-6, 22)
	enemy.speed = 4.0
	add(enemy)
	await ticks(3)
	var places = []
	var in_the_air = 0
	for _tick in 520:
		await ticks(1)
		places.append(enemy.position.x / TILE)
		in_the_air += int(not enemy.is_on_floor())
	near(places.min(), 5.45, 0.1, "the left end")
	near(places.max(), 32.55, 0.1, "the right end")
	near(places.find(places.max()) - places.find(places.min()), 406, 6, "the ticks between them")
	same(in_the_air, 0, "the ticks in the air")
