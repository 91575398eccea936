extends "res://games.gd"

const HELD = ["move_left", "move_right", "jump"]
const TIMED = ["ferry", "crumbling_platform", "pulsing_spikes", "fire_jet", "crusher"]


class Recorder:
	extends Node

	var recording = []

	func _init():
		process_physics_priority = 1 << 21

	func _physics_process(_delta):
		recording.append(HELD.filter(Input.is_action_pressed))


func test_baked_levels_are_finished_without_the_addon():
	for game in ADOPTED:
		var path = converted(game)
		await open(path)
		var seeds = [applier.get_map().seed, 77]
		var recorder = add(Recorder.new())
		await play_to_the_next_level()
		tree.unload_current_scene()
		var baked = FootholdBaker.bake(path, seeds, scratch_file("levels"))
		same([baked.error, baked.files.size()], ["", 2], "the result")
		for file in baked.files:
			var text = FileAccess.get_file_as_string(file)
			check(
				"foothold" not in text.to_lower() and 'type="Map' not in text,
				file + " names nothing of Foothold"
			)
			says(text, "crawler.tscn" if game == "cave" else "coin.tscn")
		_replay_reaches_the_second_level(baked, recorder)


func test_a_baked_campaign_leads_from_its_first_stage_to_its_last():
	var with_a_campaign = func(_made, generator):
		generator.campaign = FootholdCampaign.create(2, 1)
		for entry in generator.campaign.get_stages():
			entry.theme = null
	var path = converted("relay", with_a_campaign)
	await open(path)
	var recorder = add(Recorder.new())
	await play_to_the_next_level()
	var second_size = applier.get_map().get_size()
	tree.unload_current_scene()
	var baked = FootholdBaker.bake(path, [], scratch_file("levels"))
	same([baked.error, baked.files.size(), second_size.x], ["", 2, 140], "the result")
	_replay_reaches_the_second_level(baked, recorder)
	check("level_01" not in FileAccess.get_file_as_string(baked.files[1]), "the last leads nowhere")
	var with_a_dungeon = func(made, generator):
		with_a_campaign.call(made, generator)
		generator.campaign.get_stages()[1].kind = FootholdCampaignStage.KIND_DUNGEON
	expect("stage 2-1 of the campaign is a dungeon")
	baked = FootholdBaker.bake(converted("relay", with_a_dungeon), [], scratch_file("others"))
	same(baked.files.size(), 0, "the number of files")


func test_baked_timed_things_keep_the_proven_times():
	var tense = func(made, generator, run_seed):
		for slot in TIMED:
			made.catalog.set_slot_enabled(slot, true)
		generator.config.timed_density = 1.0
		generator.config.length_tiles = 400
		generator.difficulty_per_level = 0.0
		generator.run_seed = run_seed
	await open(converted("meadow", tense.bind(0)))
	# About one stage in ten has every kind.
	var has_them_all = func(one): return TIMED.all(func(slot): return one.get_markers(slot).size())
	while generator.run_seed < 200 and not has_them_all.call(generator.generate()):
		generator.run_seed += 1
	var path = converted("meadow", tense.bind(generator.run_seed))
	await open(path)
	var map = applier.get_map()
	same(TIMED.filter(func(slot): return not map.get_markers(slot)), [], "what the map lacks")
	var recorder = add(Recorder.new())
	await play_to_the_next_level()
	tree.unload_current_scene()
	var baked = FootholdBaker.bake(path, [map.seed, 77], scratch_file("levels"))
	same([baked.error, baked.files.size()], ["", 2], "the result")
	var text = FileAccess.get_file_as_string(baked.files[0])
	check("addons" not in text and 'type="Foothold' not in text, "it needs nothing of Foothold")
	_replay_reaches_the_second_level(baked, recorder)


## Presses the recorded actions in the first baked level, in a project that has no Foothold.
func _replay_reaches_the_second_level(baked, recorder):
	var project = ProjectSettings.globalize_path(scratch_file("project")) + "/"
	copy_into(project, "res://fixtures")
	copy_into(project, baked.files[0].get_base_dir())
	var settings = ConfigFile.new()
	for action in HELD:
		settings.set_value("input", action, {deadzone = 0.5, events = []})
	settings.set_value("", "config_version", 5)
	settings.save(project + "project.godot")
	FileAccess.open(project + "run.txt", FileAccess.WRITE).store_string(
		var_to_str(recorder.recording)
	)
	recorder.free()
	var output = []
	OS.execute(
		OS.get_executable_path(),
		[
			"--headless",
			"--fixed-fps",
			"60",
			"--path",
			project,
			"--script",
			"fixtures/replay.gd",
			"--",
			baked.files[0],
			"res://run.txt"
		],
		output,
		true
	)
	says(output[0], "PLAIN")
	says(output[0], "REACHED " + baked.files[1])
	check("ERROR" not in output[0], output[0])


func test_it_names_what_it_cannot_bake():
	var defaults = func(made, _generator):
		made.catalog = null
		made.ground_target = null
		made.player_node = null
		made.hazard_layer = 0
		made.collision_mode = MapApplier.COLLISION_GENERATED
	var baked = FootholdBaker.bake(converted("meadow", defaults), [2, 3], scratch_file("levels"))
	for thing in [
		"player.tscn", "wolf.tscn", "collectible.tscn", "checkpoint.tscn", "Hazards hurt nobody"
	]:
		says(baked.left_out, thing)
	var copy = add(load(baked.files[0]).instantiate())
	check(
		"addons" not in FileAccess.get_file_as_string(baked.files[0]), "the default art is copied"
	)
	check(copy.find_child("Flag").texture != null, "the goal can be seen")
	await ticks(2)
	var ground = copy.find_child("Map").get_node("Ground")
	check(
		bodies_at(ground.map_to_local(ground.get_used_cells()[0])), "the merged collision is there"
	)


func test_a_script_that_uses_foothold_is_named():
	var with_script = func(made, _generator):
		var script = GDScript.new()
		script.source_code = "extends Node\nvar applier: MapApplier"
		script.reload()
		made.get_node("../GameManager").set_script(script)
	says(
		FootholdBaker.bake(converted("meadow", with_script), [1], scratch_file("levels")).left_out,
		"GameManager is kept, but does not load without Foothold, since it uses MapApplier"
	)


func test_nothing_is_overwritten_unasked():
	var path = converted("meadow")
	var folder = scratch_file("levels")
	var file = FootholdBaker.bake(path, [1], folder).files[0]
	var before = FileAccess.get_md5(file)
	expect("is there already")
	FootholdBaker.bake(path, [2], folder)
	expect("seed (-5) is out of range")
	FootholdBaker.bake(path, [2, -5], folder, true)
	same(FileAccess.get_md5(file), before, "the file")
	DirAccess.copy_absolute(path, file)
	expect("which it is baked from: choose another folder")
	same(FootholdBaker.bake(file, [2], folder, true).files.size(), 0, "the files")
	FootholdBaker.bake(path, [2], folder, true)
	check(FileAccess.get_md5(file) != before, "it is replaced when asked")


func test_baking_over_a_level_keeps_its_uid():
	var folder = scratch_file("levels")
	var path = converted("meadow")
	var file = FootholdBaker.bake(path, [1], folder).files[0]
	var uid = ' uid="%s"' % ResourceUID.id_to_text(ResourceUID.create_id())
	var text = FileAccess.get_file_as_string(file)
	FileAccess.open(file, FileAccess.WRITE).store_string(text.insert(text.find("]"), uid))
	same(FootholdBaker.bake(path, [2], folder, true).error, "", "the error")
	var again = FileAccess.get_file_as_string(file)
	says(again.get_slice("\n", 0), uid)
	check(
		again.get_slice("\n", 0).count("uid=") == 1 and again.length() != text.length(), "it is new"
	)


func test_a_camera_inside_the_players_scene_keeps_the_maps_limits():
	var camera = Camera2D.new()
	camera.name = "Camera"
	camera.limit_right = 50
	var hero = load("res://fixtures/controllers/tall.tscn").instantiate()
	hero.scene_file_path = ""
	add(camera, hero).owner = hero
	var packed = PackedScene.new()
	packed.pack(hero)
	hero.free()
	var hero_path = scratch_file("hero.tscn")
	ResourceSaver.save(packed, hero_path)
	for is_adopted in [true, false]:
		var change = func(own_applier, _generator):
			var root = own_applier.owner
			own_applier.player_node.free()
			if is_adopted:
				var instance = load(hero_path).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
				own_applier.player_node = add(instance, root)
				instance.owner = root
			else:
				own_applier.player_node = null
				own_applier.catalog.add_scene("player", load(hero_path))
		var baked = FootholdBaker.bake(converted("meadow", change), [1], scratch_file("levels"))
		var scene = load(baked.files[0]).instantiate()
		var limits = find_all(scene, "Camera2D").map(func(found): return found.limit_right)
		same(limits, [120 * 16], "the cameras' right limits")
		scene.free()
