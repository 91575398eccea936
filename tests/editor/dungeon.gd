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
