@tool
extends "res://editor/driver.gd"
## Hand edits as locks, and locked sections as pieces.

const KEPT = "Reroll keeps the edited sections"


## Paints a block above the floor after the start, and gives its place from the start.
func _paint_a_block():
	var layer = applier.get_ground_layer()
	var start = applier.get_map().get_start_cell()
	var rock = start + Vector2i(0, 2)
	var offset = Vector2i(1, -3)
	layer.set_cell(
		start + offset, layer.get_cell_source_id(rock), layer.get_cell_atlas_coords(rock)
	)
	return offset


func _has_a_block(map, offset):
	return map.get_start_cell() + offset in cells_of(map, "#")


func _is_told(text):
	return check(
		await until(func(): return text in control("Status").text, 900), control("Status").text
	)


func _replace_the_edited_map():
	var before = applier.get_map()
	await press("Apply")
	control("Question").get_ok_button().pressed.emit()
	check(await until(func(): return applier.get_map() != before), "Apply builds a map")
	return applier.get_map()


func test_an_edited_section_is_locked_and_survives_reopening_and_a_reroll():
	await set_up()
	var first = await apply()
	var offset = _paint_a_block()
	await _is_told(KEPT)
	await save_and_reopen()
	await _is_told(KEPT)
	same(control("Generate").text, "Reroll", "the button")
	await press("Generate")
	await shows("Not applied yet")
	var next = await _replace_the_edited_map()
	check(next.seed != first.seed and _has_a_block(next, offset), "the new map has the block")
	await _is_told("Proven")


func test_only_the_edited_section_is_locked_in_any_theme_and_style():
	await set_up()
	generator.jump_profile.climb_speed = 5.0
	generator.jump_profile.spring_speed = 40.0
	generator.config.length_tiles = 200
	for index in 8:
		await choose("Theme", index % 5)
		await choose("Style", index)
		await apply()
		var coin = find_all(applier, "FootholdCollectible")[-1]
		var count = applier.get_map().get_markers("collectible").size()
		coin.free()
		await _is_told(KEPT)
		var locks = generator.get_meta("_foothold_locks")
		check(locks[1].size() in [1, 2], "style %d locks %s" % [index, locks[1]])
		same(locks[0].get_markers("collectible").size(), count - 1, "the collectibles")
		await press("Clear")
		await _is_told("Not applied yet")
		for section in generator.get_meta("_foothold_locks", [null, []])[1]:
			control("Timeline").section_clicked.emit(section)
			await frames(4)


func test_taking_an_edit_back_takes_its_lock_back():
	await set_up()
	var map = await apply()
	control("Timeline").section_clicked.emit(2)
	var offset = _paint_a_block()
	await _is_told(KEPT)
	same(Array(generator.get_meta("_foothold_locks")[1]), [0, 2], "the locks")
	applier.get_ground_layer().erase_cell(map.get_start_cell() + offset)
	await _is_told("In the scene")
	var locks = generator.get_meta("_foothold_locks")
	same([Array(locks[1]), _has_a_block(locks[0], offset)], [[2], false], "the locks")


func test_an_edit_that_breaks_the_stage_is_not_locked():
	await set_up()
	await apply()
	var layer = applier.get_ground_layer()
	for cell in layer.get_used_cells().filter(func(cell): return cell.x in range(8, 60)):
		layer.erase_cell(cell)
	applier.get_platform_layer().clear()
	var is_warned = func(): return "Reroll won't keep the edits" in control("Warnings").text
	check(await until(is_warned, 900), control("Warnings").text)
	same(control("Generate").text, "Generate", "the button")


func test_locked_sections_are_saved_as_a_piece_that_stages_use():
	await set_up()
	generator.config.timed_density = 0.0
	control("File").get_popup().index_pressed.emit(4)
	await _is_told("no section is chosen")
	await apply()
	var offset = _paint_a_block()
	await _is_told(KEPT)
	var path = scratch_file("gate.tres")
	await choose_file(4, "SavePiece", path)
	await _is_told("added it to pieces")
	var saved = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	same(saved.text, generator.config.pieces[0].text, "the saved text")
	var rows = saved.text.split("\n")
	var entry = Array(rows).map(func(row): return row[0]).find("S")
	var column = applier.get_map().get_start_cell().x + offset.x
	same(rows[entry + offset.y][column], "#", "the painted block")
	saved.place_tiles = 40
	var map = stage(1, generator.jump_profile, {pieces = [saved] as Array[FootholdPiece]})
	says(map.to_json(), "gate")
	await undo()
	same(generator.config.pieces.size(), 0, "the pieces after Undo")
