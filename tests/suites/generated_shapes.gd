extends "res://ramps.gd"
## Ramps, ladders and springs in maps that are generated: built, streamed and baked.

const Art = preload("res://art.gd")

const HILLY = {slope_density = 1.0, length_tiles = 300, terrain_amplitude = 4.0}


func _climber():
	return profile_with("snappy", CLIMBER)


## The cells that the areas of a group cover. `corner` is in tiles.
func _covered(group, corner = Vector2.ZERO):
	var cells = []
	for box in tree.get_nodes_in_group(group).map(box_of):
		for y in range(floori(box.position.y - corner.y + 0.01), roundi(box.end.y - corner.y)):
			cells.append(Vector2i(floori(box.get_center().x - corner.x), y))
	return sorted(cells)


func _check_shapes(map, what):
	same(ramp_faults(map), [], what + ": the wrong ramps")
	same(_covered("ladders"), sorted(cells_of(map, "H") + cells_of(map, "T")), what + ": ladders")
	same(_covered("springs"), cells_of(map, "*"), what + ": springs")


func _ground_at(point):
	var reach = Vector2(0, 1.2 * TILE)
	var ray = PhysicsRayQueryParameters2D.create(point - reach, point + reach, 1)
	return world.get_world_2d().direct_space_state.intersect_ray(ray)


func test_stages_towers_and_dungeons_are_built_with_them():
	var seen = ""
	for config in [HILLY, {style = "tower"}]:
		for map_seed in 2:
			var applier = dressed({}, map_seed, config, _climber())
			await ticks(1)
			_check_shapes(applier.get_map(), "seed %d of %s" % [map_seed, config])
			seen += applier.get_map().to_text()
			applier.free()
	check(["/", "p", "H", "T", "*"].all(seen.contains), "the maps have each kind")
	var dungeon = add(FootholdDungeon.new())
	dungeon.applier = add(MapApplier.new())
	dungeon.jump_profile = _climber()
	dungeon.seed = 1
	var map = dungeon.generate()
	await ticks(1)
	check("H" in map.to_text(), "the dungeon has ladders")
	_check_shapes(map, "the dungeon")


func test_generation_does_without_what_the_catalog_lacks():
	var catalog = MapResourceCatalog.new()
	for slot in ["ramp", "ladder", "spring"]:
		catalog.set_slot_enabled(slot, false)
	expect("the catalog has no whole ramp")
	var texts = [dressed({catalog = catalog}, 0, HILLY, _climber()).get_map().to_text()]
	var dungeon = add(FootholdDungeon.new())
	dungeon.applier = world.get_child(0)
	dungeon.jump_profile = _climber()
	dungeon.seed = 1
	texts.append(dungeon.generate().to_text())
	var streamer = _streamer()
	streamer.catalog = catalog
	texts.append_array(range(6).map(func(index): return streamer.get_segment(index).to_text()))
	streamer.free()
	for text in texts:
		same((HEIGHTS.keys() + ["H", "T", "*"]).filter(text.contains), [], "the kinds")


func test_props_stand_on_ramps():
	var catalog = MapResourceCatalog.new()
	catalog.add_scene("prop", Art.picture(Vector2i(10, 16), "props"))
	dressed({catalog = catalog}, 1, HILLY.merged({prop_density = 1.0}))
	await ticks(1)
	var on_ramps = 0
	for prop in tree.get_nodes_in_group("props"):
		var feet = prop.global_position + Vector2(0, 8)
		var heights = [-2.9, 2.9].map(func(x): return _ground_at(feet + Vector2(x, 0)).position.y)
		near(feet.y, heights.max(), 0.2, "the foot of a prop")
		on_ramps += int(not is_equal_approx(heights[0], heights[1]))
	check(on_ramps > 5, "%d props are on ramps" % on_ramps)


func test_the_users_enemies_begin_on_the_surface():
	var catalog = MapResourceCatalog.new()
	catalog.add_scene("walking_enemy", Art.boxed(CharacterBody2D.new(), Vector2(14, 12), "var own"))
	catalog.set_slot_enabled("flying_enemy", false)
	var rows = [
		"........................................................",
		"........................................................",
		"..............................E.........................",
		"..S..........E/####\\.........pP####Qq...............G...",
		"########################################################",
	]
	var applier = add(MapApplier.new())
	applier.catalog = catalog
	applier.apply(drawn(rows))
	await ticks(1)
	var enemies = applier.get_spawn_points().map(func(point): return point.get_enemies()[0])
	# The second rests on its front corner, which is 31 px into a ramp of 1 in 2.
	var feet = enemies.map(func(enemy): return enemy.global_position + Vector2(0, 6))
	same(feet, [Vector2(13.5, 4) * TILE, Vector2(30.5 * TILE, 4 * TILE - 31.0 / 2)], "feet")


func _streamer():
	var streamer = streamer_with({jump_profile = _climber(), spawn_enemies = false})
	for field in HILLY:
		streamer.config.set(field, HILLY[field])
	return streamer


func test_a_run_has_them_in_each_segment():
	var streamer = add(_streamer())
	streamer.segment_tiles = 40
	for beat in MapGenerationConfig.get_beat_names():
		if "spring" in beat or "ladder" in beat:
			streamer.config.set_beat_weight(beat, 20.0)
	var ramps = 0
	var cells = {ladders = [], springs = []}
	for _tick in 5000:
		if streamer.get_loaded_segments().size() >= 6:
			break
		streamer.tick(Vector2(100 * TILE, 0))
		await ticks(1)
		OS.delay_usec(300)
	await ticks(1)
	var loaded = Array(streamer.get_loaded_segments())
	for index in loaded:
		var map = streamer.get_segment(index)
		var corner = streamer.get_segment_node(index).global_position
		same(ramp_faults(map, corner), [], "the wrong ramps of segment %d" % index)
		for symbol in HEIGHTS:
			ramps += cells_of(map, symbol).size()
		var in_the_world = func(cell): return cell + Vector2i((corner / TILE).round())
		cells.ladders += (cells_of(map, "H") + cells_of(map, "T")).map(in_the_world)
		cells.springs += cells_of(map, "*").map(in_the_world)
	var counts = [ramps, cells.ladders.size(), cells.springs.size()]
	check(counts.min() > 0, "the run has %s ramps, ladders and springs" % [counts])
	for group in cells:
		var is_loaded = func(cell): return floori(cell.x / 40.0) in loaded
		same(_covered(group).filter(is_loaded), sorted(cells[group]), group)


func test_a_baked_level_has_them_without_the_addon():
	for mode in [MapApplier.COLLISION_AUTO, MapApplier.COLLISION_GENERATED]:
		var root = Node2D.new()
		var generator = add(MapGenerator.new(), root)
		generator.applier = add(MapApplier.new(), root)
		generator.applier.collision_mode = mode
		generator.jump_profile = _climber()
		generator.config.fit_to(generator.jump_profile)
		for field in HILLY:
			generator.config.set(field, HILLY[field])
		var path = scratch_file("level.tscn")
		ResourceSaver.save(Art.packed(root), path)
		var map = stage(0, _climber(), HILLY)
		var baked = FootholdBaker.bake(path, [0], scratch_file("levels"))
		same(baked.error, "", "the error")
		var left_out = " ".join(baked.left_out).to_lower()
		check("ladder" not in left_out and "spring" not in left_out, left_out)

		var project = ProjectSettings.globalize_path(scratch_file("project")) + "/"
		copy_into(project, baked.files[0].get_base_dir())
		DirAccess.copy_absolute("res://fixtures/baked_shapes.gd", project + "shapes.gd")
		FileAccess.open(project + "project.godot", FileAccess.WRITE).store_line("config_version=5")
		var above = (Vector2(cells_of(map, "/")[0]) + Vector2(0.5, 0)) * TILE
		var arguments = ["--headless", "--path", project, "--script", "shapes.gd", "--"]
		var output = []
		arguments += [baked.files[0], str(above.x), str(above.y)]
		OS.execute(OS.get_executable_path(), arguments, output, true)
		var ladders = cells_of(map, "H").filter(
			func(cell): return cell + Vector2i.DOWN not in cells_of(map, "H")
		)
		check(ladders, "the map has ladders")
		for line in ["PLAIN", "LADDERS %d" % ladders.size(), "THROWN AT -384", "SLOPE 1"]:
			says(output[0], line)
		check("ERROR" not in output[0], output[0])


func test_the_checker_reads_a_built_map_as_it_was_proven():
	for mode in [MapApplier.COLLISION_AUTO, MapApplier.COLLISION_GENERATED]:
		var applier = dressed({collision_mode = mode}, 0, HILLY, _climber())
		await ticks(1)
		var checker = FootholdChecker.new()
		checker.jump_profile = _climber()
		var report = checker.check_scene(world)
		same(report.status, "holds", str([report.verdict, report.findings]))
		applier.free()


func test_a_saved_or_duplicated_map_has_them_once():
	var original = dressed({collision_mode = MapApplier.COLLISION_GENERATED}, 0, HILLY, _climber())
	var map = original.get_map()
	var copies = [saved_and_loaded(original), original.duplicate()]
	original.free()
	for copy in copies:
		add(copy)
		await ticks(2)
		_check_shapes(map, "the copy")
		for area in tree.get_nodes_in_group("ladders") + tree.get_nodes_in_group("springs"):
			same(area.get_shape_owners().size(), 1, "the shapes of " + area.name)
		copy.free()
