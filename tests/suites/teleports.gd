extends "res://runs.gd"
## A body that is put somewhere else touches nothing at its old place.


func cases():
	var all = super()
	var players = {
		our_player = func(): return FootholdPlayer.new(),
		a_games_player = func(): return _body(),
	}
	for kind in players:
		all[kind + "_reaches_a_goal_once"] = _goal_is_reached_once.bind(players[kind])
		all[kind + "_touches_nothing_after_a_rebuild"] = _nothing_is_touched.bind(players[kind])
	return all


func _body():
	var body = CharacterBody2D.new()
	var shape = add(CollisionShape2D.new(), body)
	shape.shape = RectangleShape2D.new()
	shape.shape.size = Vector2(10, 14)
	shape.position.y = -7
	return body


func _goal_is_reached_once(make):
	var player = add(make.call())
	var applier = dressed({player_node = player}, 7, {length_tiles = 40})
	var reached = record(applier.goal_reached)
	applier.goal_reached.connect(applier.apply.bind(applier.get_map()))
	await ticks(3)
	player.global_position = applier.get_goal().global_position
	await ticks(20)
	same(reached.size(), 1, "the goals reached")


func _nothing_is_touched(make):
	var player = add(make.call())
	player.set("dies_when_hurt", false)
	var applier = dressed({player_node = player})
	var map = drawn(["............", "S...o.C.^..G", "############"])
	for cell in [4, 6, 8]:
		applier.apply(map)
		player.global_position = Vector2(cell + 0.5, 2) * TILE
		await ticks(6)
		applier.apply(map)
		var seen = [applier.collected, applier.checkpoint_reached, applier.hazard_touched].map(
			record
		)
		await ticks(6)
		same(seen, [[], [], []], "what is touched in column %d" % cell)


func test_a_run_that_starts_anew_at_its_goal_is_completed_once():
	var streamer = followed({length_tiles = 60, spawn_enemies = false})
	var completed = record(streamer.run_completed)
	streamer.run_completed.connect(streamer.start)
	await ticks(3)
	streamer.target.global_position = find_all(streamer, "FootholdGoal")[0].global_position
	await ticks(20)
	same(completed.size(), 1, "the runs completed")


func test_a_shift_of_the_origin_takes_the_player_along_in_the_physics():
	var streamer = followed({shift_tiles = 60, spawn_enemies = false})
	await ticks(3)
	var lags = []
	var compare = func(_offset):
		var state = PhysicsServer2D.BODY_STATE_TRANSFORM
		var place = PhysicsServer2D.body_get_state(streamer.target.get_rid(), state).origin
		lags.append(place.distance_to(streamer.target.global_position))
	streamer.origin_shifted.connect(compare)
	streamer.target.global_position = streamer.get_entry_position(1)
	await ticks(5)
	same(lags, [0.0], "how far physics lags")


func test_an_enemy_from_a_pool_is_not_where_it_was():
	var enemy = add(_body())
	var applier = add(MapApplier.new())
	applier.spawn_hook = func(marker): return enemy if marker.kind == "enemy" else null
	enemy.position = Vector2(8.5, 2) * TILE
	await ticks(3)
	world.remove_child(enemy)
	applier.apply(drawn([".".repeat(24), "S.......^.......E......G", "#".repeat(24)]))
	var touched = record(applier.hazard_touched)
	await ticks(6)
	same([touched, enemy.is_inside_tree()], [[], true], "the touches, and whether it is there")
