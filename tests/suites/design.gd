extends "res://plays.gd"

const GATE = "......ooo.....\n.....=====....\n..............\nS............G\n####...#######"


func cases():
	var all = super()
	for style in MapGenerationConfig.get_style_names():
		all["a_mistimed_bot_finishes_" + style] = _mistimed.bind(style)
	return all


func _mistimed(style):
	for preset in JumpProfile.get_preset_names():
		var settings = {style = style, difficulty = 0.9, length_tiles = 90}
		await mistimed_route_is_finished(preset.length(), preset, settings)


func _generator(settings = {}):
	var generator = add(MapGenerator.new())
	generator.seed = 1
	generator.jump_profile = JumpProfile.preset("snappy")
	for field in settings:
		generator.config.set(field, settings[field])
	return generator


func _names(map):
	return map.get_beats().map(func(beat): return beat.name)


func _piece(settings):
	var piece = FootholdPiece.new()
	for field in settings:
		piece.set(field, settings[field])
	return piece


## The layers of a built map, as a designer would have drawn them, with the markers.
func _scene_of(rows, markers):
	var root = Node2D.new()
	var applier = built(drawn(rows))
	for layer in [applier.get_ground_layer(), applier.get_platform_layer()]:
		var copy = add(TileMapLayer.new(), root)
		copy.tile_set = layer.tile_set
		for cell in layer.get_used_cells():
			var place = cell + Vector2i(-30, 7)
			copy.set_cell(place, layer.get_cell_source_id(cell), layer.get_cell_atlas_coords(cell))
	for name in markers:
		var marker = add(Marker2D.new(), root)
		marker.name = name
		marker.position = (markers[name] + Vector2(-29.5, 8)) * TILE
		if name.begins_with("Coin"):
			marker.add_to_group("collectibles", true)
	for child in root.get_children():
		child.owner = root
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	applier.free()
	return scene


func test_a_bot_that_is_far_too_late_or_early_fails():
	var bot = add(FootholdBot.new())
	bot.applier = built(stage(1, profile_with("snappy", {coyote_time = 0.0}), {difficulty = 1.0}))
	bot.timing_error = 0.2
	bot.play()
	check(await until(func(): return bot.get_deaths() > 0, 3000), "it falls")


func test_the_boss_is_beaten_in_a_cavern_and_on_a_tower():
	for style in ["cavern", "tower"]:
		var settings = {style = style, include_boss_room = true, length_tiles = 60}
		settings.spawn_density = 0.0
		var applier = built(stage(1, JumpProfile.preset("snappy"), settings), true)
		var beaten = record(applier.boss_defeated)
		await bot_finishes(applier, style, true)
		same(beaten.size(), 1, "the wins")
		applier.free()


func test_the_camera_shows_the_view_that_the_map_was_made_for():
	for settings in [{}, {view_size_tiles = Vector2i(50, 30)}, {style = "tower"}]:
		var window = add(SubViewport.new())
		window.size = Vector2i(1152, 648)
		var applier = add(MapApplier.new(), window)
		applier.apply(stage(1, JumpProfile.preset("snappy"), settings))
		await ticks(3)
		var camera = find_all(applier, "Camera2D")[0]
		var shown = camera.get_viewport_rect().size / camera.zoom / TILE
		var view = settings.get("view_size_tiles", Vector2i(36, 20))
		check(shown.x > view.x - 0.01 and shown.y > view.y - 0.01, "%s for %s" % [shown, view])
		check(shown.y < view.y * 1.5, "it shows little more")
		window.free()


func test_weights_follow_the_style_until_they_are_set_and_are_saved():
	var config = MapGenerationConfig.new()
	check(MapGenerationConfig.get_beat_names().size() >= 14, "there are 14 kinds")
	config.style = "cavern"
	check(config.get_beat_weight("cave") > MapGenerationConfig.new().get("weights/cave"), "caves")
	config.set("weights/cave", 0)
	config.set_beat_weight("bridge", 100.0)
	var copy = config.duplicate()
	copy.set_beat_weight("bridge", copy.property_get_revert("weights/bridge"))
	same(copy.beat_weights, {"cave": 0.0}, "the copy's weights")
	var path = scratch_file("config.tres")
	ResourceSaver.save(config, path)
	var generator = _generator()
	generator.config = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	generator.config.length_tiles = 400
	var names = _names(generator.generate())
	check("bridge" in names and "cave" not in names, names)


func test_wrong_styles_and_weights_are_named():
	for wrong in [
		[{style = "caves"}, 'did you mean "cavern"'],
		[{beat_weights = {"gaps": 1}}, 'did you mean "gap"'],
		[{beat_weights = {"gap": "many"}}, "the weight of gap"],
		[{view_size_tiles = Vector2i(1152, 648)}, "view_size_tiles.x (1152)"],
	]:
		var generator = _generator(wrong[0])
		expect(wrong[1])
		same(generator.generate(), null, "the map")
		says(generator.get_last_error(), wrong[1])


func test_a_curve_makes_the_end_harder_than_the_start():
	var curve = Curve.new()
	curve.add_point(Vector2(0, 0))
	curve.add_point(Vector2(1, 1))
	var map = (
		_generator({length_tiles = 900, difficulty = 1.0, difficulty_curve = curve}).generate()
	)
	var thirds = [[], [], []]
	for jump in map.get_takeoff_windows().filter(func(each): return each.ticks > 0):
		check(jump.ticks >= 6 and is_equal_approx(jump.difficulty, 6.0 / jump.ticks), jump)
		thirds[int(jump.takeoff.x / 300)].append(jump.difficulty)
	var means = thirds.map(func(all): return all.reduce(func(a, b): return a + b) / all.size())
	check(means[0] < map.get_measured_difficulty() and means[0] * 1.4 < means[2], means)


func test_a_piece_is_read_from_a_scene_as_from_text():
	var markers = {Entry = Vector2(0, 3), Exit = Vector2(13, 3)}
	for x in [6, 7, 8]:
		markers["Coin%d" % x] = Vector2(x, -0.2)
	var of_scene = _piece({scene = _scene_of(Array(GATE.split("\n")), markers), place_tiles = 50})
	same(of_scene.to_text(), GATE, "what was read")
	var maps = [of_scene, _piece({text = GATE, place_tiles = 50})].map(
		func(piece):
			var generator = _generator()
			generator.config.pieces.append(piece)
			return generator.generate()
	)
	same(maps[0].to_json(), maps[1].to_json(), "the maps")
	check("pieces[0]" in _names(maps[0]), "it is a beat")
	await route_is_finished(maps[0], "the stage")


func test_a_piece_that_cannot_be_used_is_left_out_with_a_reason():
	var rows = Array(GATE.split("\n"))
	for wrong in [
		[{}, "it is empty"],
		[{scene = PackedScene.new()}, "its scene is empty"],
		[{scene = _scene_of(rows, {Entry = Vector2(0, 3)})}, "no node named Exit"],
		[{text = "S..........G\n##........##", piece_name = "leap"}, '"leap" is left out'],
	]:
		var generator = _generator()
		generator.config.pieces.append(_piece(wrong[0]))
		expect(wrong[1])
		says(generator.generate().get_warnings(), wrong[1])


func test_a_reroll_keeps_the_locked_sections_and_is_finished():
	for style in ["meadow", "tower"]:
		var generator = _generator({style = style})
		var first = generator.generate()
		var generated = record(generator.generated)
		var second = generator.reroll(first, [1, 2])
		var kept = first.get_sections()[1]
		var along = 1 if style == "tower" else 0
		var is_it = func(each): return each.rect.position[along] == kept.rect.position[along]
		same(second.get_sections().filter(is_it)[0].beats, kept.beats, "its beats")
		check(second.to_text() != first.to_text() and generated == [second], "the rest is new")
		same(
			generator.reroll(first, [1, 2]).to_json(), second.to_json(), "with a fixed seed, again"
		)
		await route_is_finished(second, style)
		expect("there is no section 99")
		same(generator.reroll(first, [99]), null, "the map")
		expect("null map")
		same(generator.reroll(null, []), null, "the map")
