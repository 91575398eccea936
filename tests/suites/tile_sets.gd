extends "res://suite.gd"

const Art = preload("res://art.gd")
const GENERATED = "merged collision is generated"


func _from(tiles, settings = {}, map_seed = 1):
	return dressed(settings.merged({catalog = MapResourceCatalog.from_tile_set(tiles)}), map_seed)


func _middle(applier, cell):
	return applier.get_ground_layer().map_to_local(cell)


func _saved_text(tiles):
	var path = scratch_file("tiles.tres")
	ResourceSaver.save(tiles, path)
	return FileAccess.get_file_as_string(path)


## A top whose collision starts 10 px down, a fill and a platform, each in a source of its own.
func _sunken_set():
	var tiles = Art.empty_set(Vector2i(64, 64))
	Art.add_shape(tiles, Art.add_row(tiles, 1, 3)[0], Rect2(0, 10.0 / 64, 1, 54.0 / 64))
	Art.add_shape(tiles, Art.add_row(tiles, 1, 8)[0])
	Art.add_shape(tiles, Art.add_row(tiles, 1, 20)[0], Rect2(0, 10.0 / 64, 1, 0.3), true)
	return tiles


func test_terrains_of_all_three_modes_match_their_neighbours():
	for mode in Art.MATCHED:
		var applier = _from(Art.terrain_set(mode))
		var layer = applier.get_ground_layer()
		var ground = cells_of(applier.get_map(), "#")
		same(sorted(layer.get_used_cells()), ground, "the cells")
		for cell in ground.filter(
			Rect2i(Vector2i.ONE, applier.get_map().get_size() - Vector2i(2, 2)).has_point
		):
			var around = 0
			for bit in 8:
				around |= int(layer.get_cell_source_id(cell + Art.OFFSETS[bit]) != -1) << bit
			same(
				Art.pattern_of(layer.get_cell_tile_data(cell)),
				Art.tidied(around) & Art.MATCHED[mode],
				"mode %d at %s" % [mode, cell]
			)
		same(find_all(applier, "FootholdTileCollision"), [], "generated collision")
		await bot_finishes(applier)
		applier.free()


func test_an_incomplete_terrain_gets_the_nearest_tile():
	var tiles = Art.terrain_set()
	var atlas = tiles.get_source(0)
	for x in 47:
		if Art.pattern_of(atlas.get_tile_data(Vector2i(x, 0), 0)) not in [0xff, 0x7c]:
			atlas.remove_tile(Vector2i(x, 0))
	var applier = _from(tiles)
	says(applier.catalog.notes, "nearest tile")
	var layer = applier.get_ground_layer()
	for cell in cells_of(applier.get_map(), "#"):
		var is_top = layer.get_cell_source_id(cell + Vector2i.UP) == -1
		same(Art.pattern_of(layer.get_cell_tile_data(cell)), 0x7c if is_top else 0xff, cell)


func test_alternatives_follow_their_probabilities():
	var tiles = Art.terrain_set()
	var atlas = tiles.get_source(0)
	for probability in [0.25, 0.0]:
		var data = atlas.get_tile_data(
			Vector2i(46, 0), atlas.create_alternative_tile(Vector2i(46, 0))
		)
		data.terrain_set = 0
		data.terrain = 0
		data.probability = probability
		Art.add_shape(tiles, data)
		for side in Art.PEERING:
			data.set_terrain_peering_bit(side, 0)
	var layer = (
		dressed({catalog = MapResourceCatalog.from_tile_set(tiles)}, 1, {length_tiles = 600})
		. get_ground_layer()
	)
	var counts = [0, 1, 2].map(
		func(id): return layer.get_used_cells_by_id(0, Vector2i(46, 0), id).size()
	)
	near(float(counts[0]) / counts[1], 4.0, 0.6, "the ratio")
	same(counts[2], 0, "cells of the tile with probability 0")


func test_alternatives_and_probabilities_need_no_terrain():
	var catalog = MapResourceCatalog.new()
	catalog.tile_set = Art.empty_set()
	var row = Art.add_row(catalog.tile_set, 2)
	var atlas = catalog.tile_set.get_source(0)
	row.append(atlas.get_tile_data(Vector2i.ZERO, atlas.create_alternative_tile(Vector2i.ZERO)))
	for index in 3:
		Art.add_shape(catalog.tile_set, row[index])
		row[index].probability = [1.0, 0.5, 0.25][index]
	expect("is not one-way")
	var layer = dressed({catalog = catalog}, 1, {length_tiles = 600}).get_ground_layer()
	var count = func(x, id): return float(layer.get_used_cells_by_id(0, Vector2i(x, 0), id).size())
	near(count.call(0, 0) / count.call(1, 0), 2.0, 0.3, "the ratio to the second tile")
	near(count.call(0, 0) / count.call(0, 1), 4.0, 0.6, "the ratio to the alternative")


func test_none_of_our_scenery_mixes_in():
	var tiles = Art.terrain_set()
	var applier = dressed(
		{catalog = MapResourceCatalog.from_tile_set(tiles)}, 1, {gimmick_density = 1.0}
	)
	var sets = find_all(applier, "TileMapLayer").map(func(layer): return layer.tile_set)
	check(sets.size() >= 2 and sets.all(func(used): return used == tiles), "each layer has its set")
	same(
		find_all(applier, "Sprite2D").map(func(sprite): return sprite.name),
		[&"Sky", &"Edge"],
		"sprites"
	)
	same(cells_of(applier.get_map(), "^"), [], "spikes")
	same(
		applier.get_platform_layer().get_used_cells_by_id(1).size(),
		cells_of(applier.get_map(), "=").size(),
		"one-way tiles"
	)


func test_hazards_are_found_by_name_and_block_nothing():
	var tiles = Art.terrain_set()
	Art.add_shape(tiles, Art.add_row(tiles, 1, 7)[0])
	tiles.get_source(7).resource_name = "Spikes"
	var applier = dressed(
		{catalog = MapResourceCatalog.from_tile_set(tiles)}, 1, {length_tiles = 400}
	)
	var spikes = cells_of(applier.get_map(), "^")
	same(
		sorted(applier.find_child("Hazards", true, false).get_used_cells_by_id(7)),
		spikes,
		"the spikes"
	)
	same(bodies_at(_middle(applier, spikes[0])), [], "bodies in them")


func test_tiles_need_not_be_square():
	for size in [Vector2i(32, 16), Vector2i(18, 27)]:
		var applier = _from(Art.terrain_set(0, size))
		await bot_finishes(applier, str(size))
		applier.free()


func test_other_shapes_are_refused_by_name():
	var applier = built(stage(1))
	var map = applier.get_map()
	applier.catalog = MapResourceCatalog.new()
	for shape in [
		[TileSet.TILE_SHAPE_ISOMETRIC, "is isometric"], [TileSet.TILE_SHAPE_HEXAGON, "is hexagonal"]
	]:
		applier.catalog.tile_set = Art.terrain_set()
		applier.catalog.tile_set.tile_shape = shape[0]
		expect(shape[1])
		same(MapResourceCatalog.from_tile_set(applier.catalog.tile_set), null, "the catalog")
		expect(shape[1])
		same(
			[applier.apply(stage(2)), applier.get_map()],
			[ERR_UNCONFIGURED, map],
			"apply and the map"
		)
	for bad in [[null, "got null"], [TileSet.new(), "no tile that could be ground"]]:
		expect(bad[1])
		same(MapResourceCatalog.from_tile_set(bad[0]), null, "the catalog")


func test_with_no_terrains_it_guesses_and_puts_feet_on_the_drawn_surface():
	var tiles = _sunken_set()
	var before = _saved_text(tiles)
	expect("the ground tile (0, 0) of source 3 has collision in only a part of its cell")
	expect("the platform tile (0, 0) of source 20 has collision in only a part of its cell")
	var applier = _from(tiles)
	for guess in [
		"ground: guessed tile (0, 0) of source 8",
		"ground_top: guessed tile (0, 0) of source 3",
		"platform: guessed"
	]:
		says(applier.catalog.notes, guess)
	await ticks(5)
	var layer = applier.get_ground_layer()
	var top = (
		layer.to_global(_middle(applier, applier.get_map().get_start_cell() + Vector2i.DOWN)).y - 32
	)
	near(applier.get_player().global_position.y, top + 10, 0.1, "the feet")
	await bot_finishes(applier)
	same(_saved_text(tiles), before, "the TileSet")


func test_missing_or_wrong_collision_is_generated():
	var one_way_ground = Art.terrain_set()
	one_way_ground.get_source(0).get_tile_data(Vector2i(46, 0), 0).set_collision_polygon_one_way(
		0, 0, true
	)
	var solid_platforms = Art.terrain_set()
	solid_platforms.remove_source(1)
	var sets = {
		"has no collision": Art.terrain_set(1, Vector2i(32, 32), []),
		"is one-way": one_way_ground,
		"is not one-way": solid_platforms
	}
	for fault in sets:
		for _layer in 1 + int(fault == "has no collision"):
			expect(fault + ", so " + GENERATED)
		var applier = _from(sets[fault])
		await bot_finishes(applier, fault)
		applier.free()


func test_a_setting_forces_either_collision():
	for map_seed in 3:
		var applier = dressed(
			{collision_mode = MapApplier.COLLISION_GENERATED}, map_seed, {length_tiles = 300}
		)
		check(not applier.get_ground_layer().collision_enabled, "the tiles' own is off")
		await bot_finishes(applier)
		applier.free()
	expect("so the map may not play as it was proven")
	expect("so the map may not play as it was proven")
	var forced = _from(_sunken_set(), {collision_mode = MapApplier.COLLISION_TILES})
	same(find_all(forced, "FootholdTileCollision"), [], "generated collision")


func test_generated_collision_follows_hand_edits_and_is_saved():
	var tiles = Art.terrain_set()
	var applier = _from(tiles, {collision_mode = MapApplier.COLLISION_GENERATED})
	Art.add_shape(tiles, Art.add_row(tiles, 1, 9)[0], Rect2(0, 0.6, 1, 0.4))
	var start = applier.get_map().get_start_cell()
	var edits = [start + Vector2i(2, 1), start + Vector2i(2, -3), start + Vector2i(-2, -3)]
	applier.get_ground_layer().erase_cell(edits[0])
	applier.get_ground_layer().set_cell(edits[1], 0, Vector2i.ZERO)
	applier.get_ground_layer().set_cell(edits[2], 9, Vector2i.ZERO)
	for _copy in 2:
		await ticks(5)
		var count = func(cell, down):
			return bodies_at(_middle(applier, cell) + Vector2(0, down)).size()
		same(edits.map(count.bind(0)), [0, 1, 0], "bodies in the middles of the cells")
		same(edits.map(count.bind(5)), [0, 1, 1], "bodies low in the cells")
		var copy = saved_and_loaded(applier)
		applier.free()
		applier = add(copy)


func test_the_sets_physics_layers_are_followed():
	for mode in [MapApplier.COLLISION_AUTO, MapApplier.COLLISION_GENERATED]:
		var catalog = MapResourceCatalog.from_tile_set(Art.terrain_set(0, Vector2i(16, 16), [2, 4]))
		for slot in ["block", "cloud", "hazard", "collectible", "moving_platform"]:
			catalog.set_slot_enabled(slot, true)
		var applier = dressed(
			{catalog = catalog, collision_mode = mode, spawn_enemies = true},
			3,
			{include_boss_room = true}
		)
		var map = applier.get_map()
		for cell in cells_of(map, "#"):
			same(
				[2, 1].map(func(mask): return bodies_at(_middle(applier, cell), mask).is_empty()),
				[false, true],
				cell
			)
		same(
			[applier.get_player().collision_layer, applier.get_player().collision_mask],
			[8, 6],
			"the player's layer and mask"
		)
		var goals = record(applier.goal_reached)
		await bot_finishes(applier, "", true)
		same(goals.size(), 1, "goal_reached")
		applier.free()


func test_the_terrain_can_be_put_on_another_physics_layer():
	var applier = dressed({collision_layer = 16})
	var under_start = _middle(applier, applier.get_map().get_start_cell() + Vector2i.DOWN)
	same([16, 1].map(func(mask): return bodies_at(under_start, mask).size()), [1, 0], "bodies")
	await bot_finishes(applier)
