@tool
extends "res://editor/driver.gd"

const Art = preload("res://art.gd")


func _open(slot):
	control("Pages").current_tab = 2
	await frames(3)
	for index in control("Slots").item_count:
		if control("Slots").get_item_text(index).split(" (")[0] == slot:
			await choose("Slots", index)


func _drop(slot, data):
	await _open(slot)
	var plugin = find_all(tree.root, "FootholdEditorPlugin")[0]
	check(plugin._can_drop(Vector2.ZERO, data, ""), "it can be dropped")
	plugin._drop(Vector2.ZERO, data, "DropOnEntries")
	await frames(5)


func _drop_file(slot, resource, name):
	var path = scratch_file(name)
	ResourceSaver.save(resource, path)
	await _drop(slot, {type = "files", files = [path]})


func _lines():
	return control("Entries").get_root().get_children()


func _edit(line, column, value):
	var entries = control("Entries")
	_lines()[line].select(column)
	entries.edit_selected(true)
	var field = find_all(entries, "LineEdit")[0]
	field.text = str(value)
	field.text_submitted.emit(str(value))
	await frames(5)


func _addon_digest():
	var files = ["art/tiles.tres", "scenes/wolf.tscn"]
	return files.map(func(file): return FileAccess.get_md5("res://addons/foothold/" + file))


func test_an_image_becomes_a_tile_with_the_right_collision():
	await set_up()
	await _drop_file("Ground", Art.texture(Vector2i(32, 32)), "dirt.tres")
	await _drop_file("Platform", Art.texture(Vector2i(32, 32)), "plank.tres")
	check(_lines()[0].get_icon(0) != null, "it has a thumbnail")
	# A stage without encounters always has platforms.
	generator.config.encounter_density = 0.0
	generator.config.timed_density = 0.0
	await apply()
	await save_and_reopen()
	var layers = [applier.get_ground_layer(), applier.get_platform_layer()]
	var is_one_way = func(layer):
		return layer.get_cell_tile_data(layer.get_used_cells()[0]).is_collision_polygon_one_way(
			0, 0
		)
	same(layers.map(is_one_way), [false, true], "one-way")
	same(
		[layers[0].tile_set.tile_size, layers[0].collision_enabled],
		[Vector2i(32, 32), true],
		"the tiles"
	)


func test_a_sheet_is_sliced_and_undone():
	await set_up()
	await _drop_file("Ground", Art.texture(Vector2i(48, 48)), "sheet.tres")
	check(control("Slicer").visible and applier.catalog == null, "it asks first")
	control("Slicer").get_ok_button().pressed.emit()
	await frames(6)
	same(
		applier.catalog.get_slot_entries("ground_top_right")[0].atlas_coords,
		Vector2i(2, 0),
		"the corner"
	)
	same(applier.catalog.entries.size(), 9, "entries")
	await undo()
	same(applier.catalog, null, "the catalog")
	await redo()
	same(applier.catalog.tile_set.get_source_count(), 1, "sources")


func test_a_tile_set_is_taken_and_changed_only_after_asking():
	await set_up()
	await _drop_file("Ground", Art.terrain_set(), "tiles.tres")
	var tiles = applier.catalog.tile_set
	same(applier.catalog.get_slot_entries("ground")[0].terrain, 0, "the terrain")
	await _drop_file("Block", Art.texture(Vector2i(16, 16)), "crate.tres")
	check(control("Slicer").visible and tiles.get_source_count() == 2, "it asks first")
	control("Slicer").get_ok_button().pressed.emit()
	await frames(6)
	same(
		[tiles.get_source_count(), applier.catalog.is_slot_enabled("block")],
		[3, true],
		"sources, and blocks"
	)
	await undo()
	same(
		[tiles.get_source_count(), applier.catalog.is_slot_enabled("block")],
		[2, false],
		"after Undo"
	)


func test_a_scene_is_registered_edited_and_removed():
	await set_up()
	await _drop_file("Prop", Art.picture(Vector2i(8, 8), "pebble"), "pebble.tscn")
	await _edit(0, 1, 2.5)
	await _edit(0, 2, "village, small")
	var entry = applier.catalog.entries[0]
	same([entry.weight, entry.tags], [2.5, PackedStringArray(["village", "small"])], "the entry")
	await apply()
	check(
		applier.find_child("Props", true, false).get_child(0).is_in_group("pebble"), "it is built"
	)
	control("Entries").button_clicked.emit(_lines()[0], 2, 0, MOUSE_BUTTON_LEFT)
	await frames(5)
	same(applier.catalog.entries.size(), 0, "entries")
	for _step in 4:
		await undo()
	same(
		[applier.catalog.entries[0], entry.weight, entry.tags.size()], [entry, 1.0, 0], "after Undo"
	)


func test_an_enemy_is_measured_by_a_button_and_that_is_undone():
	await set_up()
	await _drop_file("Walking enemy", Art.patroller(), "patroller.tscn")
	var entry = applier.catalog.get_slot_entries("walking_enemy")[0]
	await press("MeasureEnemy")
	var deadline = Time.get_ticks_msec() + 60000
	while entry.top_speed == 0.0 and Time.get_ticks_msec() < deadline:
		await frames(1)
	near(entry.top_speed, 2.0, 0.011, "its top_speed")
	await undo()
	same(entry.top_speed, 0.0, "its top_speed after Undo")


func test_a_node_is_saved_as_a_new_scene_each_time():
	await set_up()
	var statue = add_owned(Node2D.new())
	statue.name = "Statue"
	add(Sprite2D.new(), statue).owner = scene
	for _time in 2:
		await _drop("Prop", {type = "nodes", nodes = [statue.get_path()]})
	var scenes = applier.catalog.entries.map(func(entry): return entry.scene)
	check(scenes[0].resource_path != scenes[1].resource_path, "nothing is overwritten")
	same(scenes[1].get_state().get_node_count(), 2, "its nodes")


func test_editing_the_defaults_makes_a_copy():
	var before = _addon_digest()
	await set_up()
	await _open("Walking enemy")
	await _edit(0, 1, 5)
	same(
		applier.catalog.entries.map(func(entry): return entry.weight),
		[5.0, 1.0, 1.0, 1.0],
		"weights"
	)
	var shipped = "res://addons/foothold/catalog_for_a_test.tres"
	ResourceSaver.save(applier.catalog, shipped)
	applier.catalog = load(shipped)
	await frames(4)
	await _edit(0, 1, 2)
	check(not applier.catalog.resource_path.begins_with("res://addons"), "the catalog is a copy")
	same(load(shipped).entries[0].weight, 5.0, "the weight in the addon's folder")
	DirAccess.remove_absolute(shipped)
	await save_and_reopen()
	same(
		[applier.catalog.entries[0].weight, _addon_digest()],
		[2.0, before],
		"the weight and the addon"
	)


func test_what_does_not_suit_a_slot_is_refused():
	await set_up()
	await _drop_file("Hazard", Art.picture(Vector2i(8, 8), "saw"), "saw.tscn")
	check(await shows("can't be used for Hazard. Drop a TileSet"), control("Status").text)
	same(applier.catalog, null, "the catalog")
