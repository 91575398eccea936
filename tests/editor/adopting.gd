@tool
extends "res://editor/driver.gd"

const Orchard = preload("res://orchard.gd")
const Painted = preload("res://painted.gd")


func _open(root):
	root.name = "Level"
	EditorInterface.open_scene_from_path(Orchard.save(root, scratch_file("level.tscn")))
	await frames(5)


func _audit():
	return control("Audit").get_parsed_text()


func _until_tried():
	var button = control("Sheet").get_ok_button()
	check(await until(func(): return not button.disabled, 7200), _audit())


func _accept():
	control("Sheet").get_ok_button().pressed.emit()
	check(await shows("Proven"), control("Status").text)


func _choose_text(name, text):
	for index in control(name).item_count:
		if control(name).get_item_text(index) == text:
			await choose(name, index)


func test_a_level_is_adopted_in_one_undo_step():
	await _open(Orchard.level())
	var before = state()
	await press("Adopt")
	await _until_tried()
	says(_audit(), "Winning takes every collectible")
	same(control("SheetJumpAction").text, "hop", "the action that was found")
	same(control("SheetKind_quince").text, "Collectible", "the guess")
	await _choose_text("SheetKind_snail", "Left Out")
	says(_audit(), "Maps do without snail")
	var snow = Painted.level(Orchard.ROWS.map(func(row): return row.replace("#", "@")))
	var plugin = find_all(tree.root, "FootholdEditorPlugin")[0]
	plugin._act(PackedStringArray([Orchard.save(snow, scratch_file("snow.tscn"))]), "SheetLevels")
	await frames(5)
	is_as(before, "while the sheet is open")

	await _accept()
	same(applier.catalog.get_slot_entries("walking_enemy"), [], "the corrected enemies")
	same(control("Theme").item_count, 4, "the themes, with By Seed and Custom")
	var adopted = state()
	check(
		before.keys().all(func(key): return adopted[key] == before[key]), "the level is as it was"
	)
	await undo()
	is_as(before, "after Undo")
	await redo()
	is_as(adopted, "after Redo")
	EditorInterface.get_selection().add_node(generator)
	await frames(5)

	await apply()
	check(not scene.get_node("Snail").visible, "Apply hides what it replaces")
	check(await shows("In the scene"), control("Status").text)
	await undo()
	is_as(adopted, "after Apply is undone")
	await apply()
	await save_and_reopen()
	check(await shows("In the scene"), control("Status").text)
	await press("Clear")
	check(scene.get_node("Snail").visible, "Clear shows it again")
	var own = Orchard.level()
	var cells = [scene, own].map(
		func(root): return sorted(root.get_node("Ground").get_used_cells())
	)
	same(cells[0], cells[1], "the cells after Clear")
	own.free()


func test_a_level_that_cannot_be_adopted_is_unchanged():
	var lone = Orchard.level()
	lone.get_node("Picker").free()
	for case in [[Node2D.new(), "has no painted tiles"], [lone, "has no player: put the player"]]:
		await _open(case[0])
		var before = state()
		await press("Adopt")
		says(control("Failure").text, case[1])
		check(not control("Sheet").visible, "there is no sheet")
		is_as(before, "after the refusal")


func test_a_click_in_the_atlas_gives_a_tile_a_slot():
	await set_up()
	var level = Painted.level(Orchard.ROWS)
	applier.catalog = MapResourceCatalog.from_level(level)
	applier.theme = null
	level.free()
	control("Pages").current_tab = 2
	await frames(5)
	await press("PickTiles")
	await _choose_text("PickerSlot", "Ground top")
	var snow = Vector2i(1, 6)
	var shows_snow = func():
		var layers = find_all(control("PickerPreview"), "TileMapLayer")
		return layers.any(func(layer): return not layer.get_used_cells_by_id(0, snow).is_empty())
	for is_given in [true, false]:
		control("PickerTiles").item_clicked.emit(snow.y * 5 + snow.x, Vector2.ZERO, 1)
		check(await until(func(): return shows_snow.call() == is_given), "the preview follows")
		same(applier.catalog.get_slot_entries("ground_top").size(), int(is_given), "the entries")
	control("Picker").hide()


func test_warnings_are_accepted():
	await set_up()
	generator.config.min_spawn_spacing_tiles = 5
	generator.config.max_spawn_per_map = 0
	generator.config.spawn_density = 1.0
	check(await until(func(): return control("Warnings").visible), "there is a warning")
	await press("AcceptWarnings")
	same(Array(generator.accepted_warnings), ["few_spawn_points"], "what is accepted")
	check(await until(func(): return not control("Warnings").visible), "it is not shown again")
