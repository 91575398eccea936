extends "res://runs.gd"
## TileSets with several physics layers, shapes drawn by hand, and stripped images.

const Art = preload("res://art.gd")
const TOP = Rect2(0, 0, 1, 0.25)
const BULLETS = 8


## Ground and a platform on the first physics layer.
func _plain_set(layers):
	var tiles = Art.empty_set(Vector2i(16, 16), layers)
	var row = Art.add_row(tiles, 2, 0)
	Art.add_shape(tiles, row[0])
	Art.add_shape(tiles, row[1], TOP, true)
	return [tiles, row[0], row[1]]


func _hero(mask):
	var body = add(Art.boxed(CharacterBody2D.new(), Vector2(10, 14)).instantiate())
	body.collision_layer = 1 << 9
	body.collision_mask = mask
	return body


func _ground_tiles(applier):
	var layer = applier.get_ground_layer()
	var used = {}
	for cell in layer.get_used_cells():
		used[Vector2i(layer.get_cell_source_id(cell), layer.get_cell_atlas_coords(cell).x)] = true
	return used.keys()


func test_a_second_physics_layer_counts_if_the_player_collides_with_it():
	var made = _plain_set([1, 2])
	Art.add_shape(made[0], made[2], Rect2(0, 0.25, 1, 0.75), false, 1)
	for mask in [1, 3]:
		if mask == 3:
			expect("both one-way and solid shapes")
		var hero = _hero(mask)
		var applier = dressed(
			{catalog = MapResourceCatalog.from_tile_set(made[0]), player_node = hero}
		)
		same(applier.get_platform_layer().collision_enabled, mask == 1, "whether its own is used")
		var checker = FootholdChecker.new()
		same(checker.check_scene(world).status, "holds", checker.check_scene(world).verdict)
		applier.free()
		hero.free()


func _check_ground_under(feet, material):
	for mask in [1, BULLETS]:
		var hits = bodies_at(feet + Vector2(0, 8), mask)
		if same(hits.size(), 1, "the bodies on mask %d" % mask):
			var body = hits[0].collider
			same(body.physics_material_override, material if mask == 1 else null, "the material")
			same([body.collision_layer, body.collision_mask], [mask, 5 if mask == 1 else 1])


func test_generated_collision_keeps_what_the_tiles_had():
	var made = _plain_set([1, BULLETS])
	var material = PhysicsMaterial.new()
	Art.add_shape(made[0], made[1], Art.FULL, false, 1)
	made[0].set_physics_layer_physics_material(0, material)
	made[0].set_physics_layer_collision_mask(0, 5)
	var catalog = MapResourceCatalog.from_tile_set(made[0])
	var applier = dressed({catalog = catalog, collision_mode = MapApplier.COLLISION_GENERATED})
	_check_ground_under(applier.get_player().global_position, material)
	await bot_finishes(applier)
	var dungeon = add(FootholdDungeon.new())
	dungeon.applier = applier
	dungeon.seed = 1
	dungeon.generate()
	await ticks(2)
	_check_ground_under(applier.get_player().global_position, material)
	dungeon.free()
	applier.free()
	var streamer = add(streamer_with({catalog = catalog}))
	streamer.start()
	await ticks(1)
	_check_ground_under(streamer.get_entry_position(0), material)


func test_water_is_no_ground():
	for way in ["its physics layer", "the layer's name", "its atlas's name"]:
		var tiles = Art.empty_set(Vector2i(16, 16), [1, 2] if way == "the layer's name" else [2, 1])
		var water = Art.add_row(tiles, 1, 0, Color.BLUE)[0]
		var row = Art.add_row(tiles, 2, 1)
		Art.add_shape(tiles, water, Art.FULL, false, int(way == "its atlas's name"))
		Art.add_shape(tiles, row[0], Art.FULL, false, 1)
		Art.add_shape(tiles, row[1], TOP, true, 1)
		tiles.get_source(0).resource_name = "Water" if way == "its atlas's name" else ""
		var name = "water" if way == "the layer's name" else ""
		ProjectSettings.set_setting("layer_names/2d_physics/layer_1", name)
		var applier = dressed({catalog = MapResourceCatalog.from_tile_set(tiles)})
		same(_ground_tiles(applier), [Vector2i(1, 0)], "the ground, by " + way)
		applier.free()


func test_a_whole_terrain_of_water_is_no_ground():
	var tiles = Art.terrain_set(0, Vector2i(16, 16), [BULLETS, 1])
	Art.add_shape(tiles, Art.add_row(tiles, 1, 2)[0], Art.FULL, false, 1)
	same(
		_ground_tiles(dressed({catalog = MapResourceCatalog.from_tile_set(tiles)})),
		[Vector2i(2, 0)]
	)


func test_shapes_drawn_by_hand_are_taken_for_what_they_mean():
	var tiles = Art.empty_set()
	Art.add_row(tiles, 1, 0, Color.GREEN)
	var row = Art.add_row(tiles, 2, 1)
	var drawn = [
		[Vector2(-7.6, -8.2), Vector2(8.3, -7.5), Vector2(7.4, 8), Vector2(-8, 7.3)],
		[Vector2(-8.4, -7.7), Vector2(7.5, -8), Vector2(7.7, -3), Vector2(-7.8, -4)],
	]
	for index in 2:
		row[index].add_collision_polygon(0)
		row[index].set_collision_polygon_points(0, 0, drawn[index])
		row[index].set_collision_polygon_one_way(0, 0, index == 1)
	var catalog = MapResourceCatalog.from_tile_set(tiles)
	same(catalog.get_slot_entries("platform")[0].atlas_coords, Vector2i(1, 0), "the platform")
	expect("only a part of its cell")
	var applier = dressed({catalog = catalog})
	same(_ground_tiles(applier), [Vector2i(1, 0)], "the ground")
	await bot_finishes(applier)


func _with_spikes(texture, path):
	var tiles = _plain_set([1])[0]
	Art.add_row(tiles, 1, 1)
	if texture is PlaceholderTexture2D:
		for source in 2:
			var stripped = PlaceholderTexture2D.new()
			stripped.size = tiles.get_source(source).texture.get_size()
			if path:
				stripped.take_over_path(scratch_file("sheet.png"))
			tiles.get_source(source).texture = stripped
	if path:
		tiles.get_source(1).texture.take_over_path(scratch_file(path))
	return MapResourceCatalog.from_tile_set(tiles)


func test_a_servers_stripped_images_give_the_same_map_or_a_warning():
	var texts = []
	for texture in [null, PlaceholderTexture2D.new()]:
		var applier = dressed(
			{catalog = _with_spikes(texture, "spikes.png")}, 1, {gimmick_density = 1.0}
		)
		texts.append(applier.get_map().to_text())
	check(texts[0] == texts[1] and "^" in texts[0], "both have the same spikes")
	expect("as on a dedicated server")
	dressed({catalog = _with_spikes(PlaceholderTexture2D.new(), "")})


func test_a_part_of_an_atlas_repeats_as_a_background():
	var sheet = Image.create_empty(64, 64, false, Image.FORMAT_RGBA8)
	sheet.fill_rect(Rect2i(32, 16, 32, 24), Color.MAGENTA)
	var part = AtlasTexture.new()
	part.atlas = ImageTexture.create_from_image(sheet)
	part.region = Rect2(32, 16, 32, 24)
	for slot in ["background", "sky"]:
		var catalog = MapResourceCatalog.new()
		catalog.add_texture(slot, part)
		var sprites = find_all(dressed({catalog = catalog}), "Sprite2D")
		var own = sprites.filter(func(sprite): return sprite.texture.get_size() == part.get_size())
		check(not own.is_empty(), "it is shown as the " + slot)
		for sprite in own:
			check(sprite.texture is not AtlasTexture, "Godot can repeat its texture")
			same(sprite.texture.get_image().get_pixel(0, 0), Color.MAGENTA, "its corner")


func test_the_default_art_stays_loaded_when_its_applier_goes():
	var applier = built(stage(1))
	var id = applier.get_ground_layer().tile_set.get_instance_id()
	applier.free()
	await ticks(2)
	same(built(stage(1)).get_ground_layer().tile_set.get_instance_id(), id, "the TileSet")


func test_a_belt_is_stopped_with_a_warning():
	var made = _plain_set([1])
	made[1].set_constant_linear_velocity(0, Vector2(-300, 0))
	var catalog = MapResourceCatalog.from_tile_set(made[0])
	expect("has a constant velocity, which the proof can't allow for")
	await bot_finishes(
		dressed({catalog = catalog, collision_mode = MapApplier.COLLISION_GENERATED})
	)
