extends "res://suite.gd"

const Art = preload("res://art.gd")
const FULL_OF_THINGS = {length_tiles = 300, gimmick_density = 1.0, include_boss_room = true}


func _tiles_in(layer):
	var counts = {}
	for cell in layer.get_used_cells():
		var tile = layer.get_cell_atlas_coords(cell).x
		counts[tile] = counts.get(tile, 0) + 1
	return counts


func _with_tiles(count):
	var catalog = MapResourceCatalog.new()
	catalog.tile_set = Art.empty_set()
	for data in Art.add_row(catalog.tile_set, count):
		Art.add_shape(catalog.tile_set, data)
	catalog.set_slot_enabled("block", false)
	return catalog


func _warns_and_plays(catalog, warning, settings = {}):
	expect(warning)
	var has_platforms = func(map): return "=" in map.to_text()
	var applier = dressed_where(
		has_platforms, settings.merged({catalog = catalog}), {length_tiles = 60}
	)
	says(applier.get_warnings(), warning)
	await bot_finishes(applier, warning)
	applier.free()


func test_an_empty_catalog_gives_the_default_map():
	var plain = dressed({spawn_enemies = true})
	var applier = dressed({spawn_enemies = true, catalog = MapResourceCatalog.new()})
	same(applier.get_map().to_json(), stage(1).to_json(), "the map")
	same(applier.get_ground_layer().tile_map_data, plain.get_ground_layer().tile_map_data, "cells")


func test_the_defaults_are_scaled_to_the_tile_size():
	for size in [Vector2i(64, 64), Vector2i(8, 8), Vector2i(24, 40)]:
		var catalog = MapResourceCatalog.new()
		catalog.tile_size = size
		var applier = dressed({catalog = catalog}, 3)
		same(applier.get_ground_layer().scale, Vector2(size) / TILE, "the scale")
		await bot_finishes(applier, str(size))
		applier.free()


func test_edge_tiles_go_where_their_slots_say():
	var slots = [
		"ground", "ground_top", "ground_top_left", "ground_top_right", "ground_left", "ground_right"
	]
	var catalog = _with_tiles(slots.size())
	for index in slots.size():
		catalog.add_tile(slots[index], 0, Vector2i(index, 0))
	var applier = add(MapApplier.new())
	applier.catalog = catalog
	applier.apply(drawn(["........", "..###...", "S.###..G", "########"]))
	var slot_at = func(x, y):
		return slots[applier.get_ground_layer().get_cell_atlas_coords(Vector2i(x, y)).x]
	same(
		[2, 3, 4].map(slot_at.bind(1)),
		["ground_top_left", "ground_top", "ground_top_right"],
		"the top row"
	)
	same([2, 3, 4].map(slot_at.bind(2)), ["ground_left", "ground", "ground_right"], "the row below")


func test_platform_tiles_have_ends():
	var slots = ["platform_left", "platform", "platform_right", "platform_single"]
	var catalog = MapResourceCatalog.new()
	catalog.tile_set = Art.empty_set()
	catalog.set_slot_enabled("cloud", false)
	for data in Art.add_row(catalog.tile_set, 4):
		Art.add_shape(catalog.tile_set, data, Art.PLANK, true)
	for index in 4:
		catalog.add_tile(slots[index], 0, Vector2i(index, 0))
	var applier = add(MapApplier.new())
	applier.catalog = catalog
	applier.apply(drawn(["........", ".====.=.", "S......G", "########"]))
	var layer = applier.get_platform_layer()
	same(
		sorted(layer.get_used_cells()).map(func(cell): return layer.get_cell_atlas_coords(cell).x),
		[0, 1, 1, 2, 3],
		"tiles"
	)


func test_variants_follow_their_weights_the_seed_and_the_cell():
	var catalog = _with_tiles(3)
	for index in 3:
		catalog.add_tile("ground", 0, Vector2i(index, 0)).weight = [3.0, 1.0, 0.0][index]
	var layers = [1, 1, 2].map(
		func(map_seed):
			return dressed({catalog = catalog}, map_seed, {length_tiles = 400}).get_ground_layer()
	)
	var counts = _tiles_in(layers[0])
	same(sorted(counts.keys()), [0, 1], "the tiles that are used")
	near(float(counts[0]) / counts[1], 3.0, 0.4, "their ratio")
	same(layers[1].tile_map_data, layers[0].tile_map_data, "the same blueprint's cells")
	var is_other = func(cell):
		return (
			layers[2].get_cell_atlas_coords(cell).x == 1 - layers[0].get_cell_atlas_coords(cell).x
		)
	check(layers[0].get_used_cells().any(is_other), "another seed has other variants")


func test_generation_leaves_out_what_is_switched_off():
	var map = dressed({}, 2, FULL_OF_THINGS).get_map()
	expect("the catalog has no boss")
	for kind in ["prop", "collectible", "checkpoint", "moving_platform", "falling_trap", "boss"]:
		var catalog = MapResourceCatalog.new()
		catalog.set_slot_enabled(kind, false)
		check(map.get_markers(kind), "the full map has a " + kind)
		same(dressed({catalog = catalog}, 2, FULL_OF_THINGS).get_map().get_markers(kind), [], kind)
	for slots in [["=", "platform"], ["^", "hazard"], ["E", "walking_enemy", "flying_enemy"]]:
		var catalog = MapResourceCatalog.new()
		for slot in slots.slice(1):
			catalog.set_slot_enabled(slot, false)
		check(cells_of(map, slots[0]), "the full map has " + slots[0])
		same(
			cells_of(dressed({catalog = catalog}, 2, FULL_OF_THINGS).get_map(), slots[0]),
			[],
			slots[1]
		)


func test_a_map_from_elsewhere_loses_the_hazards_that_are_off():
	var applier = add(MapApplier.new())
	applier.catalog = MapResourceCatalog.new()
	applier.catalog.set_slot_enabled("hazard", false)
	var map = drawn(["..........", "..........", "S...^....G", "##########"])
	applier.apply(map)
	same(
		[applier.get_map(), find_all(applier, "FootholdHazard")],
		[map, []],
		"the map and its hazards"
	)
	applier.get_player().position.x = 4.5 * TILE
	await bot_finishes(applier)


func test_a_platform_can_be_a_scene_with_a_width():
	var catalog = MapResourceCatalog.new()
	catalog.set_slot_enabled("cloud", false)
	catalog.add_scene("platform", Art.boxed(StaticBody2D.new(), Vector2(48, 6), "", true))
	catalog.add_texture("platform", Art.texture(Vector2i(80, 8)))
	var applier = dressed_where(
		func(map): return "=====" in map.to_text(),
		{catalog = catalog},
		{length_tiles = 300, difficulty = 0.2}
	)
	var pieces = applier.find_children("Platform*", "StaticBody2D", true, false)
	var widths = {}
	for platform in pieces:
		widths[platform.get_node("Top").shape.size.x / TILE] = true
	same(sorted(widths.keys()), [3.0, 5.0], "the widths")
	await bot_finishes(applier)


func test_a_solid_platform_scene_is_made_one_way():
	var catalog = MapResourceCatalog.new()
	var slab = Art.boxed(StaticBody2D.new(), Vector2(48, 16))
	catalog.add_scene("platform", slab).resource_name = "slab"
	await _warns_and_plays(catalog, '(platform "slab") is only shown')


func test_props_stand_on_the_ground_by_their_density_and_never_block():
	var catalog = MapResourceCatalog.new()
	catalog.add_scene("prop", Art.picture(Vector2i(20, 30), "statue"))
	var counts = []
	for density in [0.0, 0.2, 1.0]:
		var applier = dressed({catalog = catalog}, 1, {prop_density = density})
		var statues = tree.get_nodes_in_group("statue")
		counts.append(statues.size())
		for statue in statues:
			same(
				[14, 16].map(
					func(down): return bodies_at(statue.position + Vector2(0, down), 1).size()
				),
				[0, 1],
				"bodies at its foot"
			)
		applier.free()
	check(counts[0] == 0 and counts[1] > 0 and counts[2] > counts[1], counts)
	catalog.add_scene("prop", Art.boxed(StaticBody2D.new(), Vector2(16, 200))).weight = 100.0
	await _warns_and_plays(catalog, "entry 1 (prop) has a body")


func test_bystanders_with_bodies_never_block():
	for slot in ["npc", "supply", "collectible", "checkpoint"]:
		var catalog = MapResourceCatalog.new()
		var holder = Node2D.new()
		holder.add_child(Art.boxed(StaticBody2D.new(), Vector2(16, 400)).instantiate())
		catalog.add_scene(slot, Art.boxed(CharacterBody2D.new(), Vector2(16, 400), "var x: int"))
		await _warns_and_plays(catalog, "is taken off the terrain's physics layer")
		catalog.entries[0].scene = Art.packed(holder)
		await _warns_and_plays(catalog, "so it is only shown")


func test_an_entry_switches_on_a_slot_that_was_off_for_want_of_one():
	var catalog = MapResourceCatalog.from_tile_set(Art.terrain_set())
	var entry = FootholdCatalogEntry.new()
	entry.scene = Art.picture(Vector2i(8, 8), "pebble")
	catalog.entries.append(entry)
	dressed({catalog = catalog}).free()
	check(catalog.is_slot_enabled("prop"), "props are on")
	catalog.set_slot_enabled("prop", false)
	check(not catalog.is_slot_enabled("prop"), "props can be switched off")


func test_backgrounds_stay_in_sight_on_high_ground():
	var catalog = MapResourceCatalog.new()
	catalog.add_texture("background", Art.texture(Vector2i(100, 100))).scroll_scale = 0.2
	var applier = add(MapApplier.new())
	applier.catalog = catalog
	var rows = ["....", "....", "....", "S..G"]
	for _row in 60:
		rows.append("####")
	applier.apply(drawn(rows.map(func(row): return row.rpad(60, row[1]))))
	await ticks(30)
	var strip = applier.find_child("Strip", true, false)
	var on_screen = strip.get_global_transform_with_canvas() * strip.get_rect()
	check(on_screen.intersects(world.get_viewport_rect()), on_screen)


func test_images_can_be_the_player_the_goal_and_the_gimmicks():
	var catalog = MapResourceCatalog.new()
	var slots = [
		"player",
		"goal",
		"spawn_point",
		"collectible",
		"checkpoint",
		"moving_platform",
		"falling_trap",
		"walking_enemy",
		"flying_enemy",
		"boss"
	]
	for slot in slots:
		catalog.add_scene(slot, Art.picture(Vector2i(12, 12), slot))
	var rare = ["moving_platform", "falling_trap"]
	var has_them = func(map): return rare.all(func(kind): return map.get_markers(kind).size() > 0)
	var applier = dressed_where(has_them, {catalog = catalog, spawn_enemies = true}, FULL_OF_THINGS)
	for slot in slots:
		check(tree.get_nodes_in_group(slot), "there is a " + slot)
	await bot_finishes(applier, "", true)


func test_backgrounds_cover_the_view_at_both_ends_and_move_slower():
	world.transform = Transform2D(0, Vector2(2, 2), 0, Vector2(-5000, 100))
	var catalog = MapResourceCatalog.new()
	catalog.add_texture("background", Art.texture(Vector2i(100, 50))).scroll_scale = 0.25
	var applier = dressed({catalog = catalog}, 1, {length_tiles = 1000})
	var strip = applier.find_child("Strip", true, false)
	var camera = find_all(applier, "Camera2D")[0]
	var seen = []
	for cell in [applier.get_map().get_start_cell(), applier.get_map().get_goal_cell()]:
		applier.get_player().position = (Vector2(cell) + Vector2(0.5, 1)) * TILE
		await ticks(200)
		var middle = camera.get_screen_center_position().x
		var covered = strip.global_transform * strip.get_rect()
		check(
			covered.position.x < middle - 1000 and covered.end.x > middle + 1000,
			"the view is covered"
		)
		seen.append(Vector2(middle, strip.global_position.x))
	near(
		(seen[1] - seen[0]).y / (seen[1] - seen[0]).x,
		0.75,
		0.01,
		"the share that it is carried along"
	)


func test_all_weights_zero_are_warned_of():
	var catalog = MapResourceCatalog.new()
	var entry = catalog.add_texture("prop", Art.texture(Vector2i(8, 8)))
	entry.weight = 0.0
	entry.resource_name = "pebble"
	await _warns_and_plays(catalog, 'every weight is 0 among catalog entry 0 (prop "pebble")')


func test_faulty_entries_are_warned_of():
	var catalog = _with_tiles(1)
	catalog.add_tile("ground", 0, Vector2i(9, 9))
	await _warns_and_plays(
		catalog, "entry 0 (ground) is left out, since the TileSet has no tile (9, 9)"
	)
	catalog.entries[0].atlas_coords = Vector2i.ZERO
	catalog.tile_set.get_source(0).texture = null
	await _warns_and_plays(
		catalog, "entry 0 (ground) is left out, since atlas 0 of the TileSet has no texture"
	)
	catalog = MapResourceCatalog.new()
	catalog.add_scene("player", Art.packed(Node.new()))
	await _warns_and_plays(catalog, "entry 0 (player) is left out, since its scene has no Node2D")
	catalog.entries[0].slot = "plaier"
	await _warns_and_plays(catalog, 'there is no slot "plaier"')


func test_a_deleted_file_is_warned_of_and_its_entry_is_kept():
	var files = {goal = scratch_file("door.tscn"), background = scratch_file("hills.tres")}
	var path = scratch_file("catalog.tres")
	for slot in files:
		var is_scene = slot == "goal"
		ResourceSaver.save(
			Art.picture(Vector2i(8, 8), "door") if is_scene else Art.texture(Vector2i(8, 8)),
			files[slot]
		)
		var catalog = MapResourceCatalog.new()
		catalog.call("add_scene" if is_scene else "add_texture", slot, load(files[slot]))
		ResourceSaver.save(catalog, path)
		catalog = null
		DirAccess.remove_absolute(files[slot])
		catalog = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		await _warns_and_plays(
			catalog, "entry 0 (%s) is left out, since %s is missing" % [slot, files[slot]]
		)
		ResourceSaver.save(catalog, path)
		says(FileAccess.get_file_as_string(path), files[slot])


func test_a_saved_catalog_builds_the_same_map():
	var catalog = MapResourceCatalog.from_tile_set(Art.terrain_set())
	catalog.add_scene("prop", Art.picture(Vector2i(8, 8), "pebble")).tags = ["small"]
	var path = scratch_file("catalog.tres")
	ResourceSaver.save(catalog, path)
	var loaded = loaded_on_a_thread(path)
	var appliers = [catalog, loaded, catalog.duplicate()].map(
		func(each): return dressed({catalog = each})
	)
	for applier in appliers.slice(1):
		same(
			applier.get_ground_layer().tile_map_data,
			appliers[0].get_ground_layer().tile_map_data,
			"cells"
		)
		same(find_all(applier, "").size(), find_all(appliers[0], "").size(), "nodes")
	same(loaded.get_slot_entries("prop")[0].tags, PackedStringArray(["small"]), "tags")


func test_a_wrong_slot_is_refused_with_the_right_ones():
	var catalog = MapResourceCatalog.new()
	expect('the slot "hazard" takes no scenes: use one of platform, ladder, spring, player')
	same(catalog.add_scene("hazard", Art.packed(Node2D.new())), null, "the entry")
	expect('every map needs the slot "ground"')
	catalog.set_slot_enabled("ground", false)
	expect('"platform_single" is a part of "platform"')
	catalog.set_slot_enabled("platform_single", false)
	check(catalog.switched_off == 0 and catalog.entries.is_empty(), "nothing has changed")
