@tool
extends "res://editor/driver.gd"

const Art = preload("res://art.gd")


func _preview_cells():
	var count = func(sum, layer): return sum + layer.get_used_cells().size()
	return find_all(control("Preview"), "TileMapLayer").reduce(count, 0)


func test_with_no_scene_set_up_makes_one_and_overwrites_nothing():
	while scene:
		EditorInterface.close_scene()
		await frames(2)
	FileAccess.open("res://stage.tscn", FileAccess.WRITE).store_string(
		'[gd_scene format=3]\n[node name="Mine" type="Node"]'
	)
	await press("SetUp")
	check(await shows("Proven finishable"), control("Status").text)
	says(FileAccess.get_file_as_string("res://stage.tscn"), "Mine")
	same(
		[control("Jump").text, control("Theme").text, generator.applier],
		["Snappy", "Village", applier],
		"the set-up"
	)


func test_set_up_is_one_undo_step():
	await set_up()
	await undo()
	check(scene.get_child_count() == 0 and control("Welcome").visible, "the scene is empty again")
	await redo()
	same(generator.applier, applier, "the applier")


func test_generate_apply_undo_redo_save_and_reopen():
	await set_up()
	var empty = state()
	await press("Generate")
	await press("Ghost")
	await ticks(10)
	await press("Ghost")
	check(_preview_cells() > 500, "the preview has tiles")
	is_as(empty, "after previewing")
	var first = await apply()
	same(str(first.seed), control("Seed").text, "the seed")
	var one = state()
	await press("Generate")
	await apply()
	var two = state()
	await press("Clear")
	for step in [
		["Undo", two],
		["Undo", one],
		["Undo", empty],
		["Redo", one],
		["Redo", two],
		["Redo", empty],
		["Undo", two],
		["Undo", one]
	]:
		await undo(step[0])
		is_as(step[1], "after " + step[0])
	await save_and_reopen()
	is_as(one, "after reopening")
	check(applier.get_map().to_json() == first.to_json(), "the reopened map is the same")
	check(await shows("In the scene"), control("Status").text)
	await apply()
	same(applier.get_child_count(), 1, "the number of maps")


func test_apply_asks_before_it_replaces_hand_edits():
	await set_up()
	var edits = [
		func(): applier.get_ground_layer().set_cell(Vector2i(3, 3), 0, Vector2i.ZERO),
		func(): applier.get_goal().position.x -= 16,
		func(): find_all(applier, "SpawnPoint")[0].respawn_delay = 3.0,
		func(): add(Node2D.new(), applier.get_child(0)).owner = scene,
	]
	await apply()
	for edit in edits:
		edit.call()
		await save_and_reopen()
		await shows("edited, and not checked")
		await ticks(30)
		var edited = state()
		await press("Apply")
		check(control("Question").visible and state() == edited, "it asks, and has changed nothing")
		control("Question").get_ok_button().pressed.emit()
		await frames(6)
		check(state() != edited, "the map is replaced")
		await undo()
		await ticks(30)
		is_as(edited, "after Undo")
		await redo()


func test_an_edited_map_is_not_called_proven_and_is_what_play_runs():
	await set_up()
	await apply()
	check(await shows("In the scene"), control("Status").text)
	var floor_cell = applier.get_map().get_start_cell() + Vector2i(3, 1)
	applier.get_ground_layer().erase_cell(floor_cell)
	for _time in 2:
		var is_told = func(): return "edited, and not checked" in control("Status").text
		check(await until(is_told, 6000), control("Status").text)
		check("Proven" not in control("Status").text, "it is not called proven")
		await save_and_reopen()
	# The game itself needs a screen, and the scene that it would run tells as much.
	ProjectSettings.set_setting("editor/run/main_run_args", "--headless --quit")
	await press("Play")
	check(await shows("with your edits"), control("Status").text)
	EditorInterface.stop_playing_scene()
	var folder = EditorInterface.get_editor_paths().get_project_settings_dir()
	var path = folder.path_join("foothold_playground.tscn")
	var played = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	var ground = find_all(played, "MapApplier")[0].get_ground_layer()
	same(ground.get_cell_source_id(floor_cell), -1, "the erased cell's source")
	played.free()


func test_undo_restores_a_layer_that_was_painted_into():
	await set_up()
	var layer = add_owned(TileMapLayer.new())
	layer.tile_set = Art.terrain_set()
	layer.set_cell(Vector2i(5, 5), 0, Vector2i.ZERO)
	applier.ground_target = layer
	applier.collision_mode = MapApplier.COLLISION_GENERATED
	await apply()
	var painted = sorted(layer.get_used_cells())
	await undo()
	same([layer.get_used_cells(), layer.collision_enabled], [[Vector2i(5, 5)], true], "the layer")
	await redo()
	same([sorted(layer.get_used_cells()), layer.collision_enabled], [painted, false], "the layer")
	await press("Clear")
	same(layer.get_used_cells(), [Vector2i(5, 5)], "the cleared layer")


func test_settings_reach_the_nodes_and_the_preview_and_undo():
	await set_up()
	control("Length").value = 60
	control("Difficulty").value = 0.9
	await choose("Jump", 1)
	await choose("Theme", 3)
	var map = await apply()
	same(
		[map.get_size().x, map.jump_profile.air_jumps, generator.config.difficulty],
		[60, 1, 0.9],
		"the settings"
	)
	same(
		[applier.theme.stage_name, generator.config.max_platform_gap_tiles],
		["Cellar at midnight", 10],
		"the theme and the fit"
	)
	for _step in 5:
		await undo()
	same(
		[
			control("Length").value,
			control("Difficulty").value,
			control("Jump").text,
			control("Theme").text
		],
		[180.0, 0.5, "Snappy", "Village"],
		"the controls"
	)
	generator.jump_profile.run_speed = 9.0
	generator.config.spawn_density = 0.0
	check(await shows("0 enemies"), control("Status").text)
	same(control("Jump").text, "Custom", "the jump")


func test_seeds_are_typed_locked_and_walked_through():
	await set_up()
	var maps = []
	for map_seed in [7, 8]:
		await type_seed(map_seed)
		maps.append((await apply()).to_json())
	var densities = {slope_density = 0.4, encounter_density = 0.5, timed_density = 0.4}
	densities.length_tiles = 180
	var built_alike = dressed({theme = applier.theme}, 7, densities)
	same(maps[0], built_alike.get_map().to_json(), "the map of seed 7")
	await press("Back")
	same([(await apply()).to_json(), control("Seed").text], [maps[0], "7"], "the map before")
	await press("Lock")
	check(generator.seed == 7 and control("Generate").disabled, "the seed is locked")
	await press("Forward")
	same([(await apply()).to_json(), generator.seed], [maps[1], 8], "the map after")
	await type_seed("abc")
	check(await shows('"abc" is no seed'), control("Status").text)
	generator.seed = 99
	await frames(4)
	same((await apply()).seed, 99, "the Inspector's seed")
	await press("Lock")
	same(generator.seed, -1, "the unlocked seed")


func test_the_gallery_offers_a_dozen():
	await set_up()
	control("Pages").current_tab = 1
	check(await until(func(): return control("Candidates").item_count == 12), "there are twelve")
	var label = control("Candidates").get_item_text(5)
	await choose("Candidates", 5)
	var map = await apply()
	var expected = "Seed %d · %.2f" % [map.seed, map.get_measured_difficulty()]
	same([label, control("Pages").current_tab], [expected, 0], "the pick")


func test_errors_show_with_their_remedy():
	await set_up()
	generator.config.max_platform_gap_tiles = 1
	check(await shows("raise it or lower the minimum"), control("Status").text)
	check(control("Apply").disabled and control("Play").disabled, "Apply and Play are off")
	generator.config.max_platform_gap_tiles = 40
	check(await shows("Proven"), control("Status").text)
	says(control("Warnings").text, "max_platform_gap_tiles (40)")


func test_blueprints_are_exported_and_loaded():
	await set_up()
	var map = await apply()
	for file in ["map.json", "map.tres"].map(scratch_file):
		await choose_file(0, "ExportBlueprint", file)
		await type_seed(1)
		await choose_file(2, "LoadBlueprint", file)
		same((await apply()).to_json(), map.to_json(), file)
	var path = scratch_file("map.png")
	await choose_file(1, "ExportPng", path)
	var image = Image.new()
	image.load_png_from_buffer(FileAccess.get_file_as_bytes(path))
	same(image.get_size(), map.get_size() * 8, "the picture's size")
	FileAccess.open(path, FileAccess.WRITE).store_string("{")
	await choose_file(2, "LoadBlueprint", path)
	check(await shows("can't be loaded"), control("Status").text)


func test_a_long_preview_holds_only_what_is_in_sight():
	await set_up()
	control("Length").value = 10000
	check(await shows(" min "), control("Status").text)
	var zooms = []
	for button in ["ZoomIn", "ZoomOut"]:
		for _click in 9:
			await press(button)
		zooms.append(control("ZoomReset").text.to_int())
	check(zooms[0] >= 300 and zooms[1] <= 20, zooms)
	await press("ZoomReset")
	control("Scroll").value = 9000
	await frames(10)
	var layers = find_all(control("Preview"), "TileMapLayer")
	var first = layers.filter(func(layer): return layer.get_used_cells())[0]
	check(_preview_cells() < 4000 and first.get_used_rect().position.x > 8800, _preview_cells())
	await press("Fit")
	check(not control("Scroll").visible, "the whole map is in sight")


func test_work_can_be_cancelled_or_left_behind():
	await set_up()
	var first_scene = scene.scene_file_path
	var before = (await apply()).to_json()
	generator.config.length_tiles = 30000
	await press("Cancel")
	check(await shows("Cancelled"), control("Status").text)
	generator.config.length_tiles = 29000
	await frames(1)
	await set_up()
	generator.config.length_tiles = 30000
	await frames(1)
	generator.free()
	await frames(3)
	check(control("Welcome").visible, "it offers to set up")
	EditorInterface.open_scene_from_path(first_scene)
	check(await shows(" min "), control("Status").text)
	same(applier.get_map().to_json(), before, "the applied map")
	# The editor closes while this is under way.
	generator.config.length_tiles = 30000


func _click_section(map, index):
	var timeline = control("Timeline")
	timeline.section_clicked.emit(index)
	await frames(4)
	return map.get_sections()[index]


func test_the_style_is_an_undo_step_and_a_tower_is_previewed():
	await set_up()
	await choose("Style", 5)
	same([generator.config.style, (await apply()).get_size().y], ["tower", 180], "the map")
	check(await until(func(): return _preview_cells() > 500), "its preview")
	await undo()
	await undo()
	same([generator.config.style, control("Style").text], ["meadow", "Meadow"], "the style")


func test_make_more_like_this_learns_a_style_as_one_undo_step():
	await set_up()
	var path = scratch_file("level.txt")
	var rows = ["..........", "...###....", "#######..#"].map(func(row): return row.repeat(15))
	FileAccess.open(path, FileAccess.WRITE).store_string("\n".join(rows))
	await choose("Style", control("Style").item_count - 1)
	control("LearnStyle").hide()
	control("LearnStyle").files_selected.emit(PackedStringArray([path]))
	await frames(4)
	check(generator.config.custom_style.openness > 0.1, "the style is as open as the level")
	check(control("Style").text == "Custom" and await apply() != null, "a stage in that style")
	await undo()
	await undo()
	same([generator.config.custom_style, control("Style").text], [null, "Meadow"], "the style")


func test_a_reroll_keeps_the_sections_that_were_clicked():
	await set_up()
	var first = await apply()
	var kept = await _click_section(first, 2)
	same(control("Generate").text, "Reroll", "the button")
	var has_it = func(map):
		var is_it = func(each): return each.rect.position.x == kept.rect.position.x
		return map.get_sections().filter(is_it).any(func(each): return each.beats == kept.beats)
	for _roll in 3:
		await press("Generate")
		var map = await apply()
		check(map.seed != first.seed and has_it.call(map), "it is kept")
	control("Length").value = 200
	check(await shows("unlock them"), control("Status").text)
	var places = applier.get_map().get_sections().map(func(each): return each.rect.position.x)
	await _click_section(applier.get_map(), places.find(kept.rect.position.x))
	check(await shows("Proven"), control("Status").text)
	same([control("Generate").text, (await apply()).get_size().x], ["Generate", 200], "unlocked")
