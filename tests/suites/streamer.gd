extends "res://runs.gd"

const Art = preload("res://art.gd")


func _at(tiles):
	return Vector2(tiles * TILE, 0)


## Ticks until there is nothing more to load.
func _settle(streamer, tiles):
	var wanted = range(maxi(0, floori((tiles - 180) / 60.0)), floori((tiles + 180) / 60.0) + 1)
	for _tick in 3000:
		streamer.tick(_at(tiles))
		await tree.physics_frame
		var loaded = Array(streamer.get_loaded_segments())
		if wanted.all(loaded.has) and loaded.size() <= wanted.size() + 1:
			return
		OS.delay_usec(300)
	check(false, "%s are loaded at %s" % [streamer.get_loaded_segments(), tiles])


func _tiles_of(node):
	var tiles = {}
	for layer in find_all(node, "TileMapLayer"):
		for cell in layer.get_used_cells():
			tiles[[layer.name, cell]] = layer.get_cell_atlas_coords(cell)
	return tiles


func _count(markers, kind):
	return markers.filter(func(marker): return marker.kind == kind).size()


func test_without_threads_it_streams_all_the_same():
	FootholdEngineTests.set_threads(false)
	var streamer = add(streamer_with())
	for tiles in range(4, 900, 100):
		await _settle(streamer, tiles)
	check(13 in streamer.get_loaded_segments(), "a later chapter is loaded")
	FootholdEngineTests.set_threads(true)


func test_without_a_target_it_waits_for_ticks_and_keeps_a_window():
	var streamer = add(streamer_with())
	var loaded = record(streamer.segment_loaded)
	var unloaded = record(streamer.segment_unloading)
	await ticks(10)
	same(streamer.get_child_count(), 0, "the children before a tick")
	streamer.tick(_at(4))
	same(loaded, [0, 1, 2], "what is prewarmed")
	await ticks(20)
	same(loaded.size(), 3, "what is loaded between ticks")
	await _settle(streamer, 4)
	var first = _tiles_of(streamer.get_segment_node(1))
	check(first.size() > 300 and first.keys().all(func(key): return key[1].x < 60), "local cells")
	await _settle(streamer, 580)
	same(streamer.get_loaded_segments(), PackedInt64Array(range(6, 13)), "the window")
	same(unloaded, [0, 1, 2, 3], "what was unloaded")
	await _settle(streamer, 4)
	same(_tiles_of(streamer.get_segment_node(1)), first, "the segment on return")


func test_segments_are_the_same_in_any_order_and_each_is_a_map():
	var streamers = [add(streamer_with()), add(streamer_with())]
	streamers[1].tick(_at(0))
	var texts = {}
	for index in [0, 1, 5, 1000000]:
		texts[index] = streamers[0].get_segment(index).to_json()
	for index in [1000000, 5, 0, 1]:
		same(streamers[1].get_segment(index).to_json(), texts[index], "segment %d" % index)
	streamers[1].stop()
	await bot_finishes(built(MapBlueprint.from_json(texts[1000000])), "a segment alone")


func test_collision_works_and_matches_the_blueprint_when_the_signal_fires():
	var streamer = add(streamer_with({spawn_entities = false}))
	var kinds = {}
	var look = func(index, markers):
		var corner = streamer.get_segment_node(index).global_position
		var map = streamer.get_segment(index)
		for symbol in ["#", "S", "G"]:
			var is_solid = func(cell):
				return not bodies_at(corner + (Vector2(cell) + Vector2(0.5, 0.5)) * TILE).is_empty()
			var cells = cells_of(map, symbol)
			same(cells.filter(is_solid).size(), cells.size() if symbol == "#" else 0, symbol)
		same(markers.size(), map.get_markers().size(), "the markers")
		for marker in markers:
			kinds[marker.kind] = marker
	streamer.segment_loaded.connect(look)
	await _settle(streamer, 200)
	check(kinds.enemy.budget >= 1 and "supply" in kinds, kinds.keys())
	near(kinds.npc.safe_bounds.y - kinds.npc.position.x, 2.5 * TILE, 0.01, "the safe zone")


func test_autotiles_run_through_seams():
	var tiles = Art.terrain_set()
	var streamer = streamer_with({catalog = MapResourceCatalog.from_tile_set(tiles)})
	streamer.stages.append(FootholdRunStage.new())
	streamer.stages[0].start_tiles = 480
	streamer.stages[0].config = MapGenerationConfig.new()
	streamer.stages[0].config.style = "cavern"
	add(streamer)
	for place in [180, 420, 660]:
		await _settle(streamer, place)
		var seam = ceili(place / 60.0) + 1
		for index in [seam - 1, seam]:
			var sides = [index - 1, index].map(
				func(each): return streamer.get_segment_node(each).find_child("Ground", true, false)
			)
			for y in streamer.get_segment(index).get_size().y:
				var left = sides[0].get_cell_tile_data(Vector2i(59, y))
				var right = sides[1].get_cell_tile_data(Vector2i(0, y))
				if left:
					var joins = left.get_terrain_peering_bit(TileSet.CELL_NEIGHBOR_RIGHT_SIDE) != -1
					same(joins, right != null, "the join at %d, %d" % [index, y])


func test_the_bot_crosses_fifty_segments_and_the_shifts_show_no_jump():
	var streamer = followed({spawn_enemies = false})
	var shifts = record(streamer.origin_shifted)
	var own = add(Marker2D.new())
	own.add_to_group("foothold_shifted")
	var parallax = add(ClassDB.instantiate("Parallax2D"))
	parallax.scroll_scale = Vector2(0.3, 1)
	var bot = bot_for(streamer)
	var before = []
	var largest = [0.0, 0.0, 0.0, 0.0]
	while streamer.get_distance() < 3010 and bot.is_playing():
		await tree.process_frame
		var strip = streamer.find_child("Strip", true, false)
		if strip == null:
			continue
		var zoom = world.get_canvas_transform().x.x
		var now = [streamer.target, own, parallax, strip].map(
			func(node): return node.get_global_transform_with_canvas().origin.x / zoom
		)
		var period = strip.texture.get_width() * strip.scale.x
		for index in before.size():
			var step = now[index] - before[index]
			step = wrapf(step, -period / 2, period / 2) if index == 3 else step
			largest[index] = maxf(largest[index], absf(step))
		before = now if streamer.get_distance() > 40 else []
	await runs_to(bot, 3000)
	same([bot.get_deaths(), bot.get_missed_moves()], [0, 0], "deaths and missed moves")
	check(shifts.size() == 2 and streamer.target.position.x < 1100 * TILE, shifts)
	same(own.position, shifts[0] + shifts[1], "the game's node")
	# The player runs 2.13 pixels a tick, and may turn while the camera glides on.
	check(largest[0] < 4.3 and largest.slice(1).max() < 2.2, "pixels in a frame: %s" % [largest])
	check(largest.min() > 0.0, "each of them moves")


func test_ways_past_and_timed_things_hold_across_seams_and_a_shift():
	await tense_run_is_crossed(1, 20)


func test_a_rider_of_a_moving_platform_is_not_thrown_by_a_shift():
	var streamer = followed({spawn_enemies = false, shift_tiles = 0})
	await ticks(2)
	streamer.start(1)
	await ticks(2)
	var mover = FootholdMovingPlatform.new()
	mover.travel_tiles = 0
	add(mover, streamer.get_segment_node(2))
	mover.position = Vector2(20, 6) * TILE
	streamer.target.global_position = mover.global_position + Vector2(0, -2)
	await ticks(30)
	var shifts = record(streamer.origin_shifted)
	streamer.shift_tiles = 60
	await ticks(10)
	same(shifts.size(), 1, "the shifts")
	near(streamer.target.global_position.distance_to(mover.global_position), 0, 0.5, "the rider")


func test_a_player_who_teleports_finds_ground_at_once():
	var streamer = followed({spawn_enemies = false})
	await ticks(2)
	var deaths = record(streamer.target.died)
	for index in [9, 5000, 4990, 2]:
		var entry = Vector2(streamer.get_segment(index).get_start_cell()) + Vector2(0.5, 1)
		var across = index * 60 + entry.x - streamer.get_distance()
		streamer.target.position = Vector2(
			streamer.target.position.x + across * TILE, entry.y * TILE
		)
		await ticks(3)
		check(streamer.target.is_on_floor(), "it stands in segment %d" % index)
		near(streamer.target.position.y, entry.y * TILE, 0.2, "its feet")
	streamer.start(1000000)
	await ticks(3)
	check(streamer.target.is_on_floor() and streamer.get_distance() >= 6e7, "a far start")
	same(deaths.size(), 0, "the deaths")


func test_what_is_gone_stays_gone_and_is_saved():
	var streamer = add(streamer_with())
	await _settle(streamer, 100)
	var before = streamer.get_markers(0) + streamer.get_markers(1)
	var nodes = [0, 1].map(streamer.get_segment_node)
	var all = func(type): return find_all(nodes[0], type) + find_all(nodes[1], type)
	all.call("FootholdCollectible")[0].queue_free()
	all.call("FootholdEnemy")[0].defeat()
	streamer.mark_gone(before.filter(func(marker): return marker.kind == "supply")[0].id)
	await _settle(streamer, 700)
	var saved = JSON.stringify(JSON.parse_string(streamer.save_state()))
	var resumed = add(streamer_with({seed = -1}))
	same(resumed.load_state(saved), OK, "load_state")
	same([resumed.get_run_seed(), resumed.get_loaded_segments()[-1]], [7, 13], "the resumed run")
	resumed.position.x = 660 * TILE
	for each in [streamer, resumed]:
		await _settle(each, 100)
		nodes.assign([0, 1].map(each.get_segment_node))
		for kind in [["collectible", "FootholdCollectible"], ["enemy", "FootholdEnemy"]]:
			same(all.call(kind[1]).size(), _count(before, kind[0]) - 1, kind[0])
		same((each.get_markers(0) + each.get_markers(1)).size(), before.size() - 3, "markers")
	expect("update Foothold")
	same(resumed.load_state('{"format_version": 2}'), ERR_INVALID_PARAMETER, "a later version")
	check(resumed.get_segment_node(1) != null, "the run goes on")


func test_stages_change_the_look_and_the_run_ends_after_the_boss():
	var streamer = followed({length_tiles = 170, ends_with_boss = true})
	streamer.config.spawn_density = 0.0
	streamer.stages.append(FootholdRunStage.new())
	streamer.stages[0].start_tiles = 60
	streamer.stages[0].theme = StageThemeProfile.preset("cellar")
	var events = [streamer.stage_changed, streamer.boss_defeated, streamer.run_completed].map(
		record
	)
	var bot = bot_for(streamer)
	check(await bot.ended, bot.get_last_error())
	same(events, [[0, 1], [true], [true]], "the signals")
	var sources = [0, 2].map(
		func(index):
			var ground = streamer.get_segment_node(index).find_child("Ground", true, false)
			return ground.get_cell_source_id(ground.get_used_cells()[0])
	)
	check(sources[0] != sources[1], "the tiles change")
	same(_count(streamer.get_markers(2), "boss"), 0, "the bosses that are left")


func test_a_hook_takes_over_markers():
	var streamer = add(streamer_with())
	var asked = []
	streamer.spawn_hook = func(marker):
		asked.append(marker)
		return true if marker.kind == "enemy" else null
	streamer.tick(_at(4))
	check(_count(asked, "enemy") > 0 and find_all(streamer, "FootholdEnemy").is_empty(), "enemies")
	check(asked.all(func(marker): return marker in streamer.get_markers(marker.segment)), "markers")


func test_wrong_settings_fail_once_with_their_remedy():
	var streamer = followed({segment_tiles = 5})
	var failures = record(streamer.failed)
	expect("segment_tiles (5)")
	await ticks(10)
	same(failures.size(), 1, "the failures")
	streamer.segment_tiles = 40
	same(streamer.start(), OK, "start")
	expect("there is no segment -1")
	same(streamer.get_segment(-1), null, "the segment")


func test_a_stopped_one_tells_the_seed_that_it_will_start_with():
	var streamer = add(streamer_with({seed = -1}))
	streamer.start()
	var first = streamer.get_run_seed()
	streamer.stop()
	var next = streamer.get_run_seed()
	streamer.start()
	same(streamer.get_run_seed(), next, "the second run's seed")
	check(next != first, "it is a new one")


func test_a_jump_for_another_tick_rate_is_warned_of():
	var profile = profile_with("snappy", {ticks_per_second = 120})
	expect("proven at ticks_per_second 120, but physics runs at 60")
	add(streamer_with({jump_profile = profile})).start()


func test_it_can_be_freed_stopped_or_restarted_in_mid_work():
	for wait in 12:
		var streamer = add(streamer_with({prewarm_segments = 1}))
		for _tick in wait * 3:
			streamer.tick(_at(230))
		streamer.free()
	for deed in ["queue_free", "stop", "start"]:
		var streamer = add(streamer_with())
		var loaded = record(streamer.segment_loaded)
		streamer.segment_loaded.connect(Callable(streamer, deed).unbind(2), CONNECT_ONE_SHOT)
		streamer.tick(_at(4))
		await ticks(2)
		if deed != "queue_free":
			same(streamer.get_loaded_segments().size(), 3 if deed == "start" else 0, deed)
			streamer.free()
		same(loaded.size(), {queue_free = 3, stop = 1, start = 4}[deed], "the signals")


func test_quitting_in_mid_generation_is_clean():
	var output = []
	var arguments = ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--script", "res://fixtures/quits.gd"]
	same(OS.execute(OS.get_executable_path(), arguments, output, true), 0, "the exit code")
	check("QUIT" in output[0] and "ERROR" not in output[0] and "WARN" not in output[0], output)


func test_a_game_that_ticks_collects_completes_and_keeps_its_camera():
	var streamer = add(
		streamer_with({length_tiles = 240, shift_tiles = 100, spawn_enemies = false})
	)
	var player = add(Art.boxed(CharacterBody2D.new(), Vector2(8, 12)).instantiate())
	var camera = add(Camera2D.new(), player)
	streamer.origin_shifted.connect(func(offset): player.position += offset)
	var events = [streamer.origin_shifted, streamer.collected, streamer.run_completed].map(record)
	var visit = func(place):
		player.global_position = place - Vector2(0, 8)
		for _tick in 6:
			streamer.tick(player.position)
			await tree.physics_frame
	await visit.call(streamer.get_entry_position(0))
	await visit.call(find_all(streamer, "FootholdCollectible")[0].global_position)
	await visit.call(streamer.get_entry_position(3) + Vector2(20 * TILE, -200))
	await visit.call(find_all(streamer, "FootholdGoal")[0].global_position)
	check(events.all(func(seen): return not seen.is_empty()), events)
	same(camera.position, Vector2.ZERO, "the camera")
	near(streamer.get_entry_position(3).x, 0, 12 * TILE, "the entry after the shift")


func test_far_enemies_rest_until_the_player_is_near():
	var streamer = add(streamer_with())
	await _settle(streamer, 4)
	var enemy = find_all(streamer.get_segment_node(2), "FootholdEnemy")[0]
	for distance in [4, 150]:
		await _settle(streamer, distance)
		var before = enemy.position
		var moves = await until(func(): return enemy.position != before, 120)
		same(moves, distance == 150, "whether it moves")


func test_what_cannot_be_followed_is_warned_of():
	expect("ahead_tiles (-5) is out of range, and counts as 12")
	expect("shift_tiles (-1) is out of range, and counts as 0")
	var streamer = add(streamer_with({ahead_tiles = -5, shift_tiles = -1}))
	same(streamer.start(), OK, "start")
	expect("go there with start(1000031)")
	streamer.get_entry_position(1000031)
	for node in [streamer, add(MapGenerator.new()), add(FootholdDungeon.new())]:
		expect("jump_profile was set to null")
		node.jump_profile = null
		same(node.jump_profile.run_speed, JumpProfile.new().run_speed, "the speed")
