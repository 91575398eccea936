extends "res://suite.gd"

const SIDES = {
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE: Vector2i.RIGHT,
	TileSet.CELL_NEIGHBOR_LEFT_SIDE: Vector2i.LEFT,
	TileSet.CELL_NEIGHBOR_TOP_SIDE: Vector2i.UP,
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE: Vector2i.DOWN,
}
const SHELF = ["........", ".===....", "........", "..S...G.", "########"]


func _is_terrain(layer, cell):
	return layer.get_cell_source_id(cell) != -1 and layer.get_cell_tile_data(cell).terrain != -1


func _check_shelf_is_one_way(applier):
	var player = applier.get_player()
	await ticks(3)
	hold(["jump"])
	await ticks(70)
	near(player.position.y / TILE, 1.0, 0.01, "the floor after a jump from below")


func test_the_layers_hold_the_blueprint():
	var map = stage(4)
	var applier = built(map, true)
	same(sorted(applier.get_ground_layer().get_used_cells()), cells_of(map, "#"), "ground")
	same(sorted(applier.get_platform_layer().get_used_cells()), cells_of(map, "="), "platforms")
	same(applier.get_map(), map, "the map")
	var feet = (Vector2(map.get_start_cell()) + Vector2(0.5, 1)) * TILE
	same(applier.get_player().position, feet, "the player")
	same(find_all(applier, "SpawnPoint").size(), map.get_spawn_cells().size(), "spawn points")


func test_edges_and_corners_match_their_neighbours():
	var map = stage(5)
	var layer = built(map).get_ground_layer()
	var inner = Rect2i(Vector2i.ONE, map.get_size() - Vector2i(2, 2))
	var corners = 0
	for cell in layer.get_used_cells().filter(inner.has_point):
		var data = layer.get_cell_tile_data(cell)
		var is_ground = func(offset): return _is_terrain(layer, cell + offset)
		if not _is_terrain(layer, cell):
			continue
		for side in SIDES:
			same(data.get_terrain_peering_bit(side) != -1, is_ground.call(SIDES[side]), cell)
		if is_ground.call(Vector2i.UP) and is_ground.call(Vector2i.LEFT):
			var joins = data.get_terrain_peering_bit(TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER) != -1
			same(joins, is_ground.call(-Vector2i.ONE), "the corner of %s" % cell)
			corners += int(not joins)
	check(corners > 0, "there are inner corners")


func test_collision_works_when_apply_returns():
	var player = built(stage(4)).get_player()
	check(player.test_move(player.global_transform, Vector2(0, 4)), "there is a floor")


func test_rays_and_points_find_the_ground_when_apply_returns():
	for mode in [MapApplier.COLLISION_TILES, MapApplier.COLLISION_GENERATED]:
		var applier = dressed({collision_mode = mode, spawn_entities = false})
		var start = (Vector2(applier.get_map().get_start_cell()) + Vector2(0.5, 0.5)) * TILE
		var ray = PhysicsRayQueryParameters2D.create(start, start + Vector2(0, TILE))
		var hit = world.get_world_2d().direct_space_state.intersect_ray(ray)
		same(hit.get("position"), start + Vector2(0, TILE / 2), "the ray's hit")
		same(bodies_at(start + Vector2(0, TILE)).size(), 1, "bodies under the start")
		applier.free()


func test_a_rotated_map_is_warned_of():
	world.rotation = 0.3
	expect("the map is rotated")
	says(dressed({}).get_warnings(), "rotated")


func test_the_old_collision_is_gone_when_apply_returns():
	var applier = built(drawn(["S...#.G", "#######"]))
	applier.apply(drawn(["S.....G", "#######"]))
	var player = applier.get_player()
	var lifted = player.global_transform.translated(Vector2.UP)
	check(not player.test_move(lifted, Vector2(5 * TILE, 0)), "the way is free")


func test_it_removes_what_it_made_and_nothing_else():
	var applier = add(MapApplier.new())
	var mine = Node2D.new()
	mine.name = "Map"
	add(mine, applier)
	await ticks(2)
	var nodes = tree.get_node_count()
	for map_seed in 3:
		applier.apply(stage(map_seed))
		same(applier.get_child_count(), 2, "children")
	applier.clear()
	await ticks(2)
	same(applier.get_children(), [mine], "children")
	same(tree.get_node_count(), nodes, "nodes in the tree")
	same([applier.get_map(), applier.get_player()], [null, null], "the map and the player")


func test_without_entities_there_is_only_scenery():
	var applier = add(MapApplier.new())
	applier.spawn_entities = false
	applier.apply(stage(1))
	for type in [
		"CharacterBody2D", "FootholdGoal", "FootholdCollectible", "Camera2D", "SpawnPoint"
	]:
		same(find_all(applier, type), [], type)


func test_the_next_map_can_be_generated_from_goal_reached():
	var applier = built(drawn(["S..G", "####"]))
	var generator = add(MapGenerator.new())
	generator.applier = applier
	applier.goal_reached.connect(generator.generate)
	hold(["right"])
	var map = await applier.applied
	hold([])
	same(map.get_size().x, 120, "the length")
	await bot_finishes(applier)


func test_it_can_be_cleared_from_goal_reached():
	var applier = built(drawn(["S..G", "####"]))
	applier.goal_reached.connect(applier.clear)
	hold(["right"])
	check(await until(func(): return applier.get_child_count() == 0), "it is empty")


func test_apply_from_a_physics_callback_waits_and_keeps_platforms_one_way():
	var applier = built(drawn(["S..G", "####"]))
	var shelf = drawn(SHELF)
	var area = add(Area2D.new())
	area.collision_mask = 2
	add(CollisionShape2D.new(), area).shape = CircleShape2D.new()
	area.position = applier.get_player().position
	var seen = []
	var on_entered = func(_body):
		seen.append(applier.apply(shelf))
		seen.append(applier.get_map() == shelf)
	area.body_entered.connect(on_entered, CONNECT_ONE_SHOT)
	await applier.applied
	same(seen, [OK, false], "the result, and whether it was built within the callback")
	var player = applier.get_player()
	check(player.test_move(player.global_transform, Vector2(0, 4)), "there is a floor")
	await _check_shelf_is_one_way(applier)


func test_apply_in_a_physics_tick_does_not_wait():
	await ticks(1)
	var applier = built(drawn(SHELF))
	check(applier.get_player() != null, "it is built")
	await _check_shelf_is_one_way(applier)


func test_applied_waits_for_the_tree():
	var applier = MapApplier.new()
	var applied = record(applier.applied)
	applier.apply(drawn(SHELF))
	same(applied.size(), 0, "signals outside the tree")
	add(applier)
	await ticks(2)
	same(applied.size(), 1, "signals inside it")
	await _check_shelf_is_one_way(applier)


func test_a_bad_map_leaves_the_last_one():
	var map = stage(1)
	var applier = built(map)
	for bad in [[null, "map is null"], [MapBlueprint.new(), "an empty MapBlueprint"]]:
		expect(bad[1])
		check(applier.apply(bad[0]) != OK, "apply fails")
		says(applier.get_last_error(), bad[1])
		same(applier.get_map(), map, "the map")


func test_a_saved_or_duplicated_map_is_whole_and_does_not_multiply():
	var map = stage(6)
	var original = built(map, true)
	await ticks(5)
	var count = find_all(original, "").size()
	var copies = [saved_and_loaded(original), original.duplicate()]
	original.free()
	for copy in copies:
		add(copy)
		await ticks(5)
		same(find_all(copy, "").size(), count, "nodes")
		same(copy.get_map().to_json(), map.to_json(), "the map")
		for point in find_all(copy, "SpawnPoint"):
			point.queue_free()
		var goals = record(copy.goal_reached)
		await bot_finishes(copy)
		same(goals.size(), 1, "goal_reached")
		copy.clear()
		same(copy.get_child_count(), 0, "children")


func test_the_games_random_numbers_are_left_alone():
	seed(5)
	var expected = randi()
	seed(5)
	built(stage(1), true)
	await ticks(5)
	same(randi(), expected, "the next number")
