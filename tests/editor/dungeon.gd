@tool
extends "res://editor/driver.gd"

var dungeon:
	get:
		return scene.get_node("FootholdDungeon")


## The dungeon's page names its controls as the stage's does.
func control(name):
	var own = dock.find_child("Dungeon", true, false).find_child(name, true, false)
	return own if own else super(name)


func _set_up_dungeon():
	await open_new_scene()
	await press("SetUpDungeon")
	check(await shows("Proven finishable"), control("Status").text)


func _apply_dungeon():
	var before = applier.get_dungeon()
	await press("Apply")
	check(await until(func(): return applier.get_dungeon() != before), "Apply builds a dungeon")
	return applier.get_dungeon()


func test_preview_apply_undo_redo_save_and_reopen():
	await _set_up_dungeon()
	var empty = state()
	await press("Generate")
	await shows("Not applied yet")
	var is_full = func(layer): return layer.get_used_cells().size() > 500
	var has_tiles = func(): return find_all(control("Preview"), "TileMapLayer").any(is_full)
	check(await until(has_tiles), "it has tiles")
	is_as(empty, "after previewing")
	var first = await _apply_dungeon()
	same(str(first.seed), control("Seed").text, "the seed")
	var one = state()
	await press("Generate")
	await _apply_dungeon()
	var two = state()
	await press("Clear")
	for step in [["Undo", two], ["Undo", one], ["Undo", empty], ["Redo", one]]:
		await undo(step[0])
		is_as(step[1], "after " + step[0])
	await save_and_reopen()
	is_as(one, "after reopening")
	check(applier.get_dungeon().to_json() == first.to_json(), "the reopened dungeon is the same")
	check(await shows("In the scene"), control("Status").text)


func test_the_settings_change_the_node_and_the_preview():
	await _set_up_dungeon()
	await choose("View", 1)
	control("Rooms").value = 5
	check(await shows("5 rooms"), control("Status").text)
	var map = await _apply_dungeon()
	same([map.get_view(), map.get_rooms().size()], ["top_down", 5], "what is built")
	for _step in 3:
		await undo()
	same([dungeon.view, dungeon.room_count], ["side", 12], "the settings after Undo")
	dungeon.locked_doors = 99
	check(await shows("locked_doors (99)"), control("Status").text)
	check(control("Apply").disabled, "Apply is disabled")


func _inside_of_a_combat_room(map):
	var is_for_combat = func(room): return room.kind == "combat"
	return map.get_rooms().filter(is_for_combat)[0].inner_rect


func test_a_dungeon_is_picked_from_the_gallery():
	await _set_up_dungeon()
	control("Rooms").value = 5
	control("Pages").current_tab = 1
	var list = control("Candidates")
	check(await until(func(): return list.item_count == 12, 6000), "a dozen candidates")
	var text = list.get_item_text(3)
	await choose("Candidates", 3)
	same(text, "Seed %d" % (await _apply_dungeon()).seed, "its caption")
	same(control("Pages").current_tab, 0, "the tab")


func test_the_resources_tab_edits_the_catalog_of_its_applier():
	await _set_up_dungeon()
	control("Pages").current_tab = 2
	await frames(4)
	var path = scratch_file("rock.tres")
	ResourceSaver.save(preload("res://art.gd").texture(Vector2i(16, 16)), path)
	var plugin = find_all(tree.root, "FootholdEditorPlugin")[0]
	plugin._drop(Vector2.ZERO, {type = "files", files = [path]}, "DropOnEntries")
	await frames(6)
	same(applier.catalog.get_slot_entries("ground").size(), 1, "the entries for the ground")
	says(control("Slots").get_item_text(0), "Ground (1)")
	await undo()
	same(applier.catalog, null, "the catalog after Undo")
	control("Pages").current_tab = 0


func test_check_follows_the_painting_in_both_views():
	for view in 2:
		await _set_up_dungeon()
		await choose("View", view)
		await press("Check")
		check(await shows("press Apply first"), control("Status").text)
		var room = _inside_of_a_combat_room(await _apply_dungeon())
		check(await shows("The guarantee holds"), control("Status").text)
		var layer = applier.get_ground_layer()
		var rock = room.position - Vector2i.ONE
		var before = layer.tile_map_data
		for x in room.size.x:
			for y in room.size.y:
				var cell = room.position + Vector2i(x, y)
				layer.set_cell(
					cell, layer.get_cell_source_id(rock), layer.get_cell_atlas_coords(rock)
				)
		check(await shows("In ("), control("Status").text)
		layer.clear()
		layer.tile_map_data = before
		check(await shows("The guarantee holds"), control("Status").text)
		var area = add_owned(Area2D.new())
		area.collision_mask = 0xffff
		area.body_entered.connect(area.add_child, CONNECT_PERSIST)
		add(CollisionShape2D.new(), area).shape = CircleShape2D.new()
		check(await shows("Unsure, since Area2D"), control("Status").text)
		await press("Check")


func test_a_dungeon_is_exported_and_loaded_again():
	await _set_up_dungeon()
	var first = await _apply_dungeon()
	for name in ["dungeon.json", "dungeon.tres"]:
		var path = scratch_file(name)
		await choose_file(0, "ExportBlueprint", path)
		await press("Generate")
		await _apply_dungeon()
		await choose_file(2, "LoadBlueprint", path)
		check((await _apply_dungeon()).to_json() == first.to_json(), name + " gives the same")
	var picture = scratch_file("dungeon.png")
	await choose_file(1, "ExportPng", picture)
	check(FileAccess.get_file_as_bytes(picture).size() > 1000, "there is a picture")
	await choose_file(2, "LoadBlueprint", picture)
	check(await shows("can't be loaded"), control("Status").text)
