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


## A painted level with a gap of 9 tiles far from the origin, and a generator for its jump.
func _check_a_level(goal):
	await set_up()
	generator.jump_profile = JumpProfile.preset("snappy")
	var level = preload("res://levels.gd").new(goal)
	var rock = level.tile()
	level.paint(rock, 0, 10, 200, 2)
	level.paint(rock, 209, 10, 10, 2)
	level.coin(215.5, 10)
	add_owned(level.root)
	for node in level.root.get_children():
		node.owner = scene
	await press("Check")
	return level


func test_a_finding_leads_to_its_place_and_a_mend_is_one_undo_step():
	var level = await _check_a_level(Vector2(217.5, 10))
	check(await shows("gap of 9"), control("Status").text)
	says(control("Findings").get_item_text(0), "stops at (199, 9)")
	control("Findings").item_selected.emit(0)
	await frames(6)
	var view = EditorInterface.get_editor_viewport_2d()
	var middle = view.global_canvas_transform.affine_inverse() * (Vector2(view.size) / 2)
	near(middle.distance_to(Vector2(199.5, 9.5) * TILE), 0, TILE, "the view's distance from it")

	var before = state()
	var cells = level.layer.get_used_cells().size()
	await press("Mend")
	check(await shows("The guarantee holds"), control("Status").text)
	same(level.layer.get_used_cells().size(), cells + 2, "the number of cells")
	check(not control("Mend").is_visible_in_tree(), "no mend is on offer")
	await undo()
	check(await shows("gap of 9"), control("Status").text)
	same(level.layer.get_used_cells().size(), cells, "the number of cells after Undo")
	is_as(before, "after Undo")
	level.layer.set_cell(Vector2i(200, 10), 0, level.layer.get_cell_atlas_coords(Vector2i(0, 10)))
	await press("Mend")
	same(level.layer.get_used_cells().size(), cells + 1, "the cells after a mend that is stale")
	await press("Check")


func test_check_answers_for_a_level_with_no_goal():
	await _check_a_level(null)
	check(not control("Body").visible, "the preview makes room")
	check(await shows("gets to 1 of its 2 floors"), control("Status").text)
	says(control("Findings").get_item_text(0), "(215, 9) is out of reach")
	await press("Check")
	same(control("Findings").item_count, 0, "the findings with Check off")
	check(control("Body").visible, "the preview is back")
