@tool
extends "res://editor/driver.gd"

var streamer:
	get:
		return scene.get_node("FootholdStreamer")


## The run's page names its controls as the stage's does.
func control(name):
	var own = dock.find_child("Run", true, false).find_child(name, true, false)
	return own if own else super(name)


func _set_up_run():
	await open_new_scene()
	await press("SetUpRun")
	check(await shows("Tiles 0 to"), control("Status").text)


func _played_scene():
	ProjectSettings.set_setting("editor/run/main_run_args", "--headless --quit")
	await press("Play")
	EditorInterface.stop_playing_scene()
	var folder = EditorInterface.get_editor_paths().get_project_settings_dir()
	var path = folder.path_join("foothold_playground.tscn")
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()


func test_set_up_is_one_undo_step_and_its_nodes_stay_joined():
	await _set_up_run()
	await undo()
	same(scene.get_child_count(), 0, "the nodes after Undo")
	await redo()
	await save_and_reopen()
	var player = scene.get_node("FootholdPlayer")
	same([streamer.target, scene.get_node("FootholdCamera").target], [player, player], "targets")
	same(scene.get_node("FootholdEffects").level, streamer, "the level of the effects")
	check(streamer.config.encounter_density > 0.0, "it has encounters")


func test_each_control_changes_the_streamer_as_one_undo_step():
	await _set_up_run()
	var settings = func():
		return [
			streamer.length_tiles,
			streamer.config.difficulty,
			streamer.config.style,
			streamer.jump_profile.run_speed,
			streamer.theme.stage_name,
			streamer.seed,
		]
	var before = settings.call()
	control("Length").value = 600
	control("Difficulty").value = 0.75
	await frames(4)
	await choose("Style", 1)
	await choose("Jump", 0)
	await choose("Theme", 2)
	await type_seed(7)
	await press("Lock")
	var after = settings.call()
	same([after[0], after[1], after[2], after[5]], [600, 0.75, "cavern", 7], "the settings")
	check(after[3] != before[3] and after[4] != before[4], "the jump and the theme have changed")
	for _step in 6:
		await undo()
	same(settings.call(), before, "the settings after Undo")
	await press("Generate")
	await press("Back")
	same(control("Seed").text, "7", "the seed before")


func test_play_runs_the_shown_seed_from_the_shown_stretch():
	await _set_up_run()
	await save_and_reopen()
	streamer.target = null
	await type_seed(7)
	control("Distance").value = 500
	var played = await _played_scene()
	var copy = played.get_node("FootholdStreamer")
	same([copy.seed, streamer.seed], [7, -1], "the seeds")
	check(copy.target is FootholdPlayer, "a streamer with no target gets a player")
	same(copy.get_meta("_foothold_first_segment"), 8, "the first segment")
	played.free()


func test_a_stretch_is_exported():
	await _set_up_run()
	var path = scratch_file("stretch.json")
	await choose_file(0, "ExportBlueprint", path)
	var map = MapBlueprint.from_json(FileAccess.get_file_as_string(path))
	same(map.get_size().x, 240, "its width")


func test_the_dock_previews_any_stretch_of_a_run():
	await open_new_scene()
	add_owned(FootholdStreamer.new())
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(streamer)
	check(await shows("Tiles 0 to 239") and not control("Welcome").visible, "the start")
	control("Distance").value = 60000100
	check(await shows("segments 1000000 to 1000003"), "a far stretch")
	await press("Later")
	check(await shows("segments 1000004 to"), "the next")
	await press("Lock")
	check(streamer.seed != -1 and streamer.get_child_count() == 0, "only the seed is kept")
	streamer.catalog = MapResourceCatalog.new()
	await frames(5)
	streamer.catalog.tile_size = Vector2i(-4, 16)
	check(await shows("tile_size"), "an edit within the catalog")
	streamer.catalog = null
	streamer.segment_tiles = 3
	check(await shows("segment_tiles (3)"), "the error")
	await undo()
	same(streamer.seed, -1, "the seed")
