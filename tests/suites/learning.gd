extends "res://suite.gd"
## MapResourceCatalog.from_level(), on levels that are painted as people paint them.

const Art = preload("res://art.gd")
const Painted = preload("res://painted.gd")
const Orchard = preload("res://orchard.gd")

const THREE_GROUNDS = [
	"............................................................",
	"..f..f...f..............................T.......T...........",
	"################.....%%%%%%%%%%%%%%%%@@@@@@@@@@@@@@@@@......",
	"################.....%%%%%%%%%%%%%%%%@@@@@@@@@@@@@@@@@@@@@@@",
	"################.....%%%%%%%%%%%%%%%%@@@@@@@@@@@@@@@@@@@@@@@",
	"################.....%%%%%%%%%%%%%%%%@@@@@@@@@@@@@@@@@@@@@@@",
	"################.....%%%%%%%%%%%%%%%%@@@@@@@@@@@@@@@@@@@@@@@",
]


func cases():
	var found = super()
	for quirk in ["plain", "is_outlined", "has_one_way_tops", "is_flipped"]:
		found["the_right_half_is_repainted_" + quirk] = _repaints_the_right_half.bind(quirk)
		found["the_bot_finishes_" + quirk] = _is_finished.bind(quirk)
	return found


func _learned(level):
	var catalog = MapResourceCatalog.from_level(level)
	level.free()
	return catalog


func _long_rows(map_seed = 5):
	return Painted.rows_of(stage(map_seed, JumpProfile.preset("snappy"), {length_tiles = 240}))


func _tiles_of(applier):
	var tiles = {}
	for layer in find_all(applier, "TileMapLayer"):
		for cell in layer.get_used_cells():
			tiles.get_or_add(layer.get_cell_atlas_coords(cell), []).append(cell)
	return tiles


func _repaints_the_right_half(quirk):
	var map = stage(5, JumpProfile.preset("snappy"), {length_tiles = 240})
	var rows = Painted.rows_of(map)
	var left = rows.map(func(row): return row.left(120))
	var applier = add(MapApplier.new())
	applier.catalog = _learned(Painted.level(left, {quirk: true}))
	applier.spawn_entities = false
	applier.apply(map)
	var layer = applier.get_ground_layer()
	var cells = cells_of(map, "#").filter(func(cell): return cell.x >= 120)
	var is_the_authors = func(cell):
		var tile = [layer.get_cell_atlas_coords(cell), layer.get_cell_alternative_tile(cell)]
		var variants = range(3).map(
			func(variant): return Painted.ground_tile(rows, cell, variant, quirk == "is_flipped")
		)
		return tile in variants
	var share = float(cells.filter(is_the_authors).size()) / cells.size()
	check(share >= 0.97, "%.3f of %d cells have the author's tile" % [share, cells.size()])


func _is_finished(quirk):
	var catalog = _learned(Painted.level(_long_rows(), {quirk: true}))
	var applier = dressed({catalog = catalog}, 2)
	same(Array(applier.get_warnings()), [], "the warnings")
	same(FootholdChecker.new().check_scene(applier).status, "holds", "the check")
	await bot_finishes(applier, quirk)


func test_variants_come_as_often_as_the_author_used_them():
	var applier = dressed(
		{catalog = _learned(Painted.level(_long_rows()))}, 3, {length_tiles = 900}
	)
	var tiles = _tiles_of(applier)
	var tops = [1, 3, 4].map(func(x): return float(tiles[Vector2i(x, 0)].size()))
	near(tops[0] / (tops[0] + tops[1] + tops[2]), 0.6, 0.12, "the plain top's share")


func test_each_kind_of_ground_is_a_theme_and_none_is_mixed():
	var catalog = _learned(Painted.level(THREE_GROUNDS))
	var names = catalog.get_themes().map(func(theme): return theme.stage_name)
	same(sorted(names), ["Green", "White", "Yellow"], "the themes")
	var seen = {}
	for map_seed in 16:
		var tiles = _tiles_of(dressed({catalog = catalog}, map_seed))
		var kinds = {}
		for at in tiles.keys().filter(func(at): return at.y < 9):
			kinds[floori(at.y / 3.0)] = true
		same(kinds.size(), 1, "the kinds of ground in one map")
		same(Painted.FLOWER in tiles, 0 in kinds, "flowers, which grow on the grass")
		check(2 in kinds or Painted.TREE not in tiles, "trees grow only in the snow")
		seen.merge(kinds)
	same(seen.size(), 3, "the kinds in all maps")
	var sand = catalog.get_themes()[names.find("Yellow")]
	for map_seed in 3:
		var applier = dressed({catalog = catalog, theme = sand}, map_seed)
		check(Vector2i(1, 3) in _tiles_of(applier), "the theme's own top")
		same(Array(applier.get_warnings()), [], "the warnings")


func test_crates_on_the_ground_are_no_ground():
	var rows = [
		"....%.......%%......%.........%%........",
		"....%.......%%......%.........%%....%...",
		"########################################",
		"########################################",
		"########################################",
	]
	var catalog = _learned(Painted.level(rows))
	same(catalog.get_themes().size(), 1, "the number of themes")
	var tiles = _tiles_of(dressed({catalog = catalog}))
	check(tiles.keys().all(func(at): return at.y < 3), "only the grass is used")


func test_a_terrain_fills_in_what_the_level_does_not_show():
	var layer = TileMapLayer.new()
	layer.tile_set = Art.terrain_set()
	var cells = []
	for index in 60:
		cells.append(Vector2i(index % 20, floori(index / 20.0)))
	layer.set_cells_terrain_connect(cells, 0, 0)
	var applier = dressed({catalog = _learned(layer)})
	var ground = applier.get_ground_layer()
	var size = applier.get_map().get_size()
	var is_inside = func(cell): return Rect2i(Vector2i.ONE, size - Vector2i(2, 2)).has_point(cell)
	var is_right = func(cell):
		var pattern = 0
		for bit in 8:
			pattern |= int(ground.get_cell_source_id(cell + Art.OFFSETS[bit]) != -1) << bit
		return Art.pattern_of(ground.get_cell_tile_data(cell)) == Art.tidied(pattern)
	check(ground.get_used_cells().filter(is_inside).all(is_right), "each cell has its pattern")


func test_ground_may_be_spread_over_layers_and_tile_sets():
	var level = Painted.level(_long_rows())
	var body = Painted.add(level, TileMapLayer.new(), "Collision")
	body.tile_set = Art.empty_set()
	Art.add_shape(body.tile_set, Art.add_row(body.tile_set, 1, 7)[0])
	body.visible = false
	var art = level.get_node("Ground")
	art.collision_enabled = false
	for cell in art.get_used_cells():
		if art.get_cell_atlas_coords(cell) in Painted.PLANKS:
			art.erase_cell(cell)
		else:
			body.set_cell(cell, 7, Vector2i.ZERO)
	var applier = dressed({catalog = _learned(level)})
	var solid = sorted(cells_of(applier.get_map(), "#"))
	var layers = find_all(applier, "TileMapLayer").filter(
		func(layer): return sorted(layer.get_used_cells()) == solid
	)
	same(layers.map(func(layer): return layer.visible), [true, false], "the art, and the collision")
	await bot_finishes(applier)


func test_trees_stand_whole_and_vines_hang_as_densely_as_they_did():
	var applier = dressed({catalog = _learned(Orchard.level())}, 4, {length_tiles = 1200})
	var tiles = _tiles_of(applier)
	var solid = {}
	for cell in cells_of(applier.get_map(), "#") + cells_of(applier.get_map(), "="):
		solid[cell] = true
	for part in 6:
		var step = Vector2i(part % 2, part >> 1)
		var moved = tiles[Painted.TREE].map(func(cell): return cell + step)
		same(sorted(tiles[Painted.TREE + step]), sorted(moved), "a part of the trees")
	check(tiles[Painted.TREE].all(func(cell): return cell + Vector2i(1, 3) in solid), "trees stand")
	check(tiles[Painted.VINE].all(func(cell): return cell + Vector2i.UP in solid), "vines hang")
	var tops = cells_of(applier.get_map(), "#").filter(
		func(cell): return cell + Vector2i.UP not in solid
	)
	# The level has 5 flowers on 46 tiles of floor.
	near(float(tiles[Painted.FLOWER].size()) / tops.size(), 5.0 / 46.0, 0.035, "the flowers' share")


func test_sprites_are_strewn_with_their_depth_in_the_ground():
	var level = Painted.level(THREE_GROUNDS.map(func(row): return row.left(16)))
	var image = Art.texture(Vector2i(10, 12))
	for x in [24, 90, 170, 220]:
		var bush = Painted.add(level, Sprite2D.new(), "Bush", Vector2(x, 32 - 6 + 3))
		bush.texture = image
		bush.z_index = -2
	var applier = dressed({catalog = _learned(level)})
	var bushes = find_all(applier, "Sprite2D").filter(func(sprite): return sprite.texture == image)
	check(bushes.size() > 10, "%d bushes" % bushes.size())
	for bush in bushes:
		same([bush.z_index, fposmod(bush.position.y + 6, TILE)], [-2, 3.0], "its layer and depth")


func test_scenes_get_their_slots_and_keep_what_the_level_gave_them():
	var level = Orchard.level()
	for quince in level.get_node("Harvest").get_children():
		quince.name = "Coin"
	var catalog = _learned(level)
	var files = func(slot):
		return catalog.get_slot_entries(slot).map(
			func(entry): return entry.scene.resource_path.get_file()
		)
	same(
		["collectible", "walking_enemy", "goal", "player"].map(files),
		[["quince.tscn"], ["snail.tscn"], ["gate.tscn"], ["picker.tscn"]],
		"the scenes"
	)
	var coin = catalog.get_slot_entries("collectible")[0]
	same([coin.overrides, coin.offset], [{"worth": 5}, Vector2(0, -4)], "its overrides and offset")
	var habitat = catalog.get_slot_entries("walking_enemy")[0].habitat
	same(habitat, FootholdCatalogEntry.HABITAT_PEN, "the snail's habitat")
	var coins = find_all(dressed({catalog = catalog}), "Area2D").filter(
		func(area): return "worth" in area
	)
	check(coins and coins.all(func(area): return area.is_in_group("ripe")), "the coins' group")


func test_scene_tiles_are_learned_as_scenes():
	var level = Painted.level(THREE_GROUNDS)
	var scenes = TileSetScenesCollectionSource.new()
	var id = scenes.create_scene_tile(load("res://fixtures/games/coin.tscn"))
	level.get_node("Plants").tile_set.add_source(scenes, 9)
	level.get_node("Plants").set_cell(Vector2i(6, 1), 9, Vector2i.ZERO, id)
	var entries = _learned(level).get_slot_entries("collectible")
	same(entries.map(func(entry): return entry.resource_name), ["coin"], "the collectibles")


func test_none_of_the_addons_art_appears():
	var applier = dressed({catalog = _learned(Orchard.level({goal = ""})), spawn_enemies = true})
	for node in find_all(applier, "Node"):
		var used = [node.get("texture"), node.get("tile_set"), node.get("sprite_frames")]
		var paths = used.filter(func(one): return one).map(func(one): return one.resource_path)
		check("addons/" not in "".join(paths + [node.scene_file_path]), "%s is the game's" % node)


func test_a_backdrop_in_tiles_is_continued_along_the_map():
	var applier = dressed({catalog = _learned(Orchard.level())})
	var sky = applier.get_node("Map/TiledBackdrop")
	var whole = Rect2i(Vector2i.ZERO, applier.get_map().get_size())
	var count = sky.get_used_cells().filter(whole.has_point).size()
	same(count, whole.get_area(), "the cells of sky")
	check(_tiles_of(applier)[Painted.CLOUD].any(func(cell): return cell.x > 100), "clouds go on")


func test_several_levels_give_their_themes():
	var levels = ["#", "@"].map(
		func(symbol):
			return Painted.level(_long_rows().map(func(row): return row.replace("#", symbol)))
	)
	var catalog = MapResourceCatalog.from_levels(levels)
	same(catalog.get_themes().size(), 2, "the number of themes")
	for theme in catalog.get_themes():
		var applier = dressed({catalog = catalog, theme = theme})
		await bot_finishes(applier, theme.stage_name)
		applier.free()
	for level in levels:
		level.free()


func test_a_single_tile_takes_the_place_of_what_was_learned():
	var catalog = _learned(Painted.level(_long_rows()))
	catalog.add_tile("ground_top", 0, Vector2i(1, 6))
	var applier = dressed({catalog = catalog})
	var tiles = _tiles_of(applier)
	var ground = cells_of(applier.get_map(), "#")
	var has_ground_below = func(cell): return cell + Vector2i.DOWN in ground
	check(Vector2i(1, 6) in tiles, "the top is the new one")
	same(tiles.get(Vector2i(1, 0), []).filter(has_ground_below), [], "the old tops of the ground")
	check(Vector2i(0, 0) in tiles and Vector2i(4, 1) in tiles, "corners and rock stay")


func test_a_learned_catalog_is_saved_whole():
	var catalog = _learned(Orchard.level())
	var path = scratch_file("catalog.tres")
	ResourceSaver.save(catalog, path)
	var loaded = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	same(
		_tiles_of(dressed({catalog = loaded})), _tiles_of(dressed({catalog = catalog})), "the cells"
	)


func test_a_learned_look_suits_runs_and_dungeons():
	var rows = _long_rows()
	var roof = ".".repeat(10) + "#".repeat(8) + ".".repeat(222)
	var catalog = _learned(Painted.level([roof, roof, roof] + Array(rows), {is_outlined = true}))
	var streamer = FootholdStreamer.new()
	streamer.catalog = catalog
	streamer.spawn_enemies = false
	streamer.seed = 1
	streamer.target = add(FootholdPlayer.new())
	add(streamer)
	var bot = add(FootholdBot.new())
	bot.streamer = streamer
	bot.play()
	check(await until(func(): return streamer.get_distance() > 130, 6000), bot.get_last_error())
	check(Vector2i(1, 0) in _tiles_of(streamer), "the run has the level's tiles")
	bot.free()
	streamer.free()
	var dungeon = add(FootholdDungeon.new())
	dungeon.view = "side"
	dungeon.applier = add(MapApplier.new())
	dungeon.applier.catalog = catalog
	check(dungeon.generate() != null, dungeon.get_last_error())
	check(Vector2i(1, 2) in _tiles_of(dungeon.applier), "the dungeon has the level's ceiling")


func test_a_level_with_nothing_to_learn_gets_a_remedy():
	expect("has no painted tiles to learn from: open a level")
	same(_learned(Node2D.new()), null, "the catalog of an empty level")
	var level = Painted.level(THREE_GROUNDS)
	level.get_node("Ground").collision_enabled = false
	expect("has collision, so its ground can't be told from its scenery: add a physics layer")
	same(MapResourceCatalog.from_level(level), null, "the catalog of a level with no collision")
	level.get_node("Ground").collision_enabled = true
	check(_learned(level) != null, "the remedy works")
	expect("there is no level to learn from")
	same(MapResourceCatalog.from_level(null), null, "the catalog of null")


func test_a_damaged_entry_is_named_and_left_out():
	var catalog = _learned(Orchard.level())
	catalog.get_slot_entries("hazard")[0].set("_learned", '{"format_version": 2, "motif": 3}')
	catalog.tile_set.get_source(0).remove_tile(Painted.FLOWER)
	expect("what it has learned can't be read")
	expect("or the TileSet of that is gone")
	check(dressed({catalog = catalog}).get_map() != null, "there is a map all the same")


func test_a_warning_is_accepted_by_its_id():
	var applier = add(MapApplier.new())
	applier.rotation = 0.5
	applier.accepted_warnings = ["tilted"]
	applier.apply(add(MapGenerator.new()).generate())
	says(applier.get_warnings(), "the map is rotated")


func test_accepted_warnings_are_not_logged():
	var generator = add(MapGenerator.new())
	generator.seed = 1
	generator.config.spawn_density = 1.0
	generator.config.min_spawn_spacing_tiles = 5
	generator.config.max_spawn_per_map = 0
	expect("or raise length_tiles (id: few_spawn_points)")
	generator.generate()
	generator.accepted_warnings = ["few_spawn_points"]
	generator.config.length_tiles = 150
	says(generator.generate().get_warnings(), "spawn points fit")
