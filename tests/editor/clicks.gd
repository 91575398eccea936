@tool
extends "res://editor/driver.gd"
## Runs on a virtual screen, with real mouse clicks and keys.

const WITNESS = "res://.scratch/witness.txt"


func _xdotool(arguments):
	same(OS.execute("xdotool", arguments.map(func(argument): return str(argument))), 0, "xdotool")
	await ticks(20)


func _click(target, point = target.size / 2):
	await ticks(20)
	var place = Vector2i(target.get_screen_position() + point)
	await _xdotool(["mousemove", place.x, place.y])
	await _xdotool(["click", 1])


func _open_the_dock():
	for bar in find_all(EditorInterface.get_base_control(), "TabBar"):
		for tab in bar.tab_count:
			if bar.get_tab_title(tab) == "Foothold":
				await _click(bar, bar.get_tab_rect(tab).get_center())
	for button in find_all(EditorInterface.get_base_control(), "Button"):
		if button.text == "Foothold" and button.is_visible_in_tree():
			await _click(button)


func test_three_clicks_play_a_stage():
	DirAccess.remove_absolute(WITNESS)
	await _open_the_dock()
	await _click(control("SetUp"))
	check(await shows("Proven"), control("Status").text)
	var previewed = control("Seed").text
	await _click(control("Play"))
	check(await until(func(): return FileAccess.file_exists(WITNESS), 3600), "the game runs")
	await ticks(10)
	says(FileAccess.get_file_as_string(WITNESS), previewed + " ")
	EditorInterface.stop_playing_scene()
	same(applier.get_map(), null, "the scene's map")

	DirAccess.remove_absolute(WITNESS)
	applier.player_node = add_owned(load("res://fixtures/controllers/tall.tscn").instantiate())
	generator.jump_profile.body_size = Vector2(0.8, 1.8)
	await frames(5)
	await press("Play")
	check(
		await until(func(): return FileAccess.file_exists(WITNESS), 3600),
		"a copy of the level runs"
	)
	await ticks(10)
	says(FileAccess.get_file_as_string(WITNESS), "tall.tscn")
	EditorInterface.stop_playing_scene()
	same(
		[applier.get_map(), applier.player_node.position], [null, Vector2.ZERO], "the level itself"
	)


func test_the_strip_shows_take_off_windows_and_a_click_locks_a_section():
	await set_up()
	if not dock.is_visible_in_tree():
		await _open_the_dock()
	var strip = control("Timeline")
	check(await until(func(): return "Its tightest press works for" in _tips()), _tips())
	await _click(strip, strip.size * Vector2(0.5, 0.8))
	same(control("Generate").text, "Reroll", "the button")


func test_the_strip_shows_the_windows_of_waits():
	await set_up()
	if not dock.is_visible_in_tree():
		await _open_the_dock()
	generator.config.spawn_density = 0.0
	generator.config.timed_density = 0.0
	await type_seed(1)
	check(await until(func(): return "Its tightest press works for" in _tips()), _tips())
	check(not "The moment to set off lasts" in _tips(), "a stage with no enemies has no waits")
	generator.config.spawn_density = 1.0
	check(await until(func(): return "The moment to set off lasts" in _tips()), _tips())


## The tooltips along the strip's bars.
func _tips():
	var strip = control("Timeline")
	var along = range(0, strip.size.x, 4).map(func(x): return strip.get_tooltip(Vector2(x, 9)))
	return " ".join(along)


func test_a_clicked_room_is_saved_as_a_layout():
	await open_new_scene()
	if not dock.is_visible_in_tree():
		await _open_the_dock()
	await _click(control("SetUpDungeon"))
	var page = control("Dungeon")
	var status = page.find_child("Status", true, false)
	var preview = page.find_child("Preview", true, false)
	var menu = page.find_child("File", true, false).get_popup()
	check(await until(func(): return "Proven" in status.text), status.text)
	menu.index_pressed.emit(3)
	check(await until(func(): return "no room is chosen" in status.text), status.text)
	# The rooms leave parts of the preview empty.
	for offset in [0, -40, 40, -80, 80]:
		if not control("SaveLayout"):
			await _click(preview, preview.size / 2 + Vector2(offset, 0))
			menu.index_pressed.emit(3)
			await frames(4)
	var path = scratch_file("hall.tres")
	control("SaveLayout").hide()
	control("SaveLayout").file_selected.emit(path)
	await frames(4)
	var dungeon = scene.get_node("FootholdDungeon")
	same(dungeon.layouts[0].resource_path, path, "the layout's file")
	var saved = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	same(dungeon.validate_layout(saved), {}, "its fault")
