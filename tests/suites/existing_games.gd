extends "res://games.gd"


func cases():
	var all = super()
	for game in ADOPTED:
		all[game + "_collects_dies_retries_and_goes_on"] = _is_played.bind(game)
	return all


## One that costs no life: it is above ground, and away from enemies.
func _safe_coin(coins, map):
	var bottom = map.to_text().split("\n", false)[-1]
	var is_safe = func(coin):
		var x = int(coin.position.x / TILE)
		var is_far = func(enemy): return absi(enemy.cell.x - x) > 10
		return bottom[x] == "#" and map.get_markers("enemy").all(is_far)
	return coins.filter(is_safe)[0]


func _pit_of(map):
	var bottom = map.to_text().split("\n", false)[-1]
	return Vector2(bottom.rfind("..") + 1, map.get_size().y - 2) * TILE


func _is_played(game):
	await open(converted(game))
	var first = applier.get_map()
	var player = level.get_node("Player")
	var start = player.position
	same(
		[find_all(level, "Camera2D").size(), find_all(level, "FootholdPlayer")],
		[1, []],
		"cameras and players of ours"
	)
	same(
		find_all(level, "Camera2D")[0].get_limit(SIDE_RIGHT) if game != "relay" else 1920,
		1920,
		"the camera's limit"
	)
	same(applier.get_world_bounds(), Rect2(Vector2.ZERO, first.get_size() * 16), "the bounds")
	var coins = tree.get_nodes_in_group("coins")
	same(
		level.get_node("GameManager").total,
		5 * first.get_markers("collectible").size(),
		"the worth of the coins"
	)
	same(coins[0].home, coins[0].position, "where a coin was in its _ready")
	await ticks(90)
	near(player.position.distance_to(start), 0.0, 0.1, "how far the player settles")

	player.position = _safe_coin(coins, first).position + Vector2(0, 3)
	await ticks(5)
	check(level.get_node("GameManager").score >= 5, "a coin is collected")

	var falls = record(applier.fell)
	player.position = _pit_of(first)
	if game == "relay":
		check(
			await until(func(): return player.position.distance_to(start) < 1), "the player is back"
		)
	else:
		await tree.scene_changed
	same(falls.size(), 1, "fell")
	check(applier.get_map().to_json() == first.to_json(), "the retry has the same map")

	await play_to_the_next_level()
	same(generator.level_index, 1, "the level")
	check(applier.get_map().seed != first.seed, "the next level is another map")
	tree.unload_current_scene()


func test_a_level_can_count_its_coins():
	await open(converted("meadow"))
	same(level.coins, applier.get_map().get_markers("collectible").size(), "the coins")
	tree.unload_current_scene()


func test_hazards_take_the_games_layer_and_groups_and_the_player_knows_its_start():
	await open(converted("relay", func(_applier, made): made.config.length_tiles = 300))
	var player = applier.get_player()
	var start = player.position
	var touches = record(applier.hazard_touched)
	await ticks(90)
	player.position = (Vector2(cells_of(applier.get_map(), "^")[0]) + Vector2(0.5, 0.5)) * TILE
	await ticks(6)
	same(touches, [player], "hazard_touched")
	near(
		player.position.distance_to(start), 0.0, 0.5, "the distance from what it took for its home"
	)
	tree.unload_current_scene()


func test_any_body_falls_and_touches_hazards():
	var built_by = built(drawn([".........", ".........", "S..^....G", "######.##"]))
	var events = [record(built_by.hazard_touched), record(built_by.fell)]
	var balls = []
	for x in [3.5, 6.5]:
		balls.append(add(RigidBody2D.new()))
		balls[-1].position = Vector2(x * TILE, 0)
		add(CollisionShape2D.new(), balls[-1]).shape = CircleShape2D.new()
		balls[-1].get_child(0).shape.radius = 3.0
	await ticks(60)
	same(events, [[balls[0]], [balls[1]]], "hazard_touched and fell")


func test_adopted_nodes_outlive_every_map():
	await open(converted("cave"))
	var before = level.get_children()
	generator.keep_run = false
	generator.seed = 4
	generator.generate()
	same(
		level.get_node("Door").position + Vector2(0, 14),
		applier.get_goal().position,
		"the door's foot"
	)
	applier.clear()
	await ticks(3)
	same(level.get_children(), before, "the level's nodes")
	tree.unload_current_scene()


func test_a_run_gives_the_same_levels_and_gets_harder():
	var runs = []
	for _run in 2:
		var made = add(MapGenerator.new())
		made.run_name = scratch_file("run")
		made.run_seed = 11
		made.keep_run = true
		made.difficulty_per_level = 0.25
		var maps = record(made.generated)
		made.generate()
		made.next_level()
		runs.append(maps.map(func(map): return map.to_json()))
		var harder = MapGenerator.new()
		harder.seed = maps[1].seed
		harder.config.difficulty = 0.75
		check(
			maps[0].seed == 11 and runs[-1][1] == add(harder).generate().to_json(),
			"level 1 is harder"
		)
		made.start_new_run()
		same(made.level_index, 0, "the level of a new run")
	check(runs[0] == runs[1], "two runs of one seed are the same")


func test_a_player_that_is_larger_than_its_profile_is_warned_of():
	expect("player_node is 0.75 by 1.69 tiles")
	var player = add(load("res://fixtures/controllers/tall.tscn").instantiate())
	says(dressed({player_node = player}).get_warnings(), "measure the character")
