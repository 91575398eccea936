@tool
extends "res://editor/driver.gd"


func _press_ok(dialog):
	control(dialog).get_ok_button().pressed.emit()
	await frames(4)


func _message_of(dialog):
	return control(dialog).find_child("Message", true, false).text


func test_a_character_is_measured_and_used():
	await set_up()
	await choose("Jump", control("Jump").item_count - 1)
	control("MeasureScene").text = "res://fixtures/controllers/capsule.tscn"
	await _press_ok("Measure")
	check(control("Measure").find_child("Progress", true, false).visible, "it shows progress")
	await until(func(): return "Working" not in _message_of("Measure"), 3600)
	says(_message_of("Measure"), "tiles high")
	check(control("Arc").get_child(-1).points.size() > 20, "it draws the arc")
	await _press_ok("Measure")
	near(generator.jump_profile.run_speed, 125 / TILE, 0.01, "the speed")
	await undo()
	same(control("Jump").text, "Snappy", "the jump after Undo")


func test_undo_puts_adopted_nodes_back():
	await set_up()
	applier.start_marker = add_owned(Marker2D.new())
	applier.camera_node = add_owned(Camera2D.new())
	var before = state()
	await apply()
	check(
		applier.start_marker.position != Vector2.ZERO and applier.camera_node.limit_left == 0,
		"they are placed"
	)
	await undo()
	is_as(before, "after Undo")


func test_levels_are_baked():
	await set_up()
	control("File").get_popup().index_pressed.emit(3)
	await frames(4)
	var folder = scratch_file("levels")
	control("BakeFolder").text = folder
	control("BakeCount").value = 2
	await _press_ok("Bake")
	await until(func(): return "Working" not in _message_of("Bake"), 3600)
	says(_message_of("Bake"), "Baked 2 levels")
	says(_message_of("Bake"), "player.tscn is left out")
	check(FileAccess.file_exists(folder + "/level_02.tscn"), "the files are there")
	control("Bake").hide()


func test_check_follows_the_designers_painting():
	await set_up()
	await apply()
	await press("Check")
	check(await shows("The guarantee holds"), control("Status").text)
	var layer = applier.get_ground_layer()
	for cell in layer.get_used_cells().filter(func(cell): return cell.x in range(8, 40)):
		layer.erase_cell(cell)
	applier.get_platform_layer().clear()
	check(await shows("this jump safely"), control("Status").text)
	await press("Check")
	check(await shows("edited, and not checked"), control("Status").text)


func test_the_dock_previews_any_stretch_of_a_run():
	await open_new_scene()
	var streamer = add_owned(FootholdStreamer.new())
	var says_now = func(text):
		return await until(
			func(): return text in control("Run").find_child("Status", true, false).text
		)
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(streamer)
	check(await says_now.call("Tiles 0 to 239") and not control("Welcome").visible, "the start")
	control("Distance").value = 60000100
	check(await says_now.call("segments 1000000 to 1000003"), "a far stretch")
	await press("Later")
	check(await says_now.call("segments 1000004 to"), "the next")
	await press("KeepRun")
	check(streamer.seed != -1 and streamer.get_child_count() == 0, "only the seed is kept")
	streamer.catalog = MapResourceCatalog.new()
	await frames(5)
	streamer.catalog.tile_size = Vector2i(-4, 16)
	check(await says_now.call("tile_size"), "an edit within the catalog")
	streamer.catalog = null
	streamer.segment_tiles = 3
	check(await says_now.call("segment_tiles (3)"), "the error")
	await undo()
	same(streamer.seed, -1, "the seed")
