extends "res://campaigns.gd"
## A generator plays a campaign, and keeps the player's progress in it.


func _win(generator):
	var level = generator.level_index
	generator.applier.goal_reached.emit()
	await until(func(): return generator.level_index != level, 5)
	await ticks(2)


func _hand_made(source = ""):
	var level = Node2D.new()
	level.name = "HandMade"
	if source:
		var script = GDScript.new()
		script.source_code = source
		script.reload()
		level.set_script(script)
	var stage_entry = FootholdCampaignStage.new()
	stage_entry.kind = FootholdCampaignStage.KIND_SCENE
	stage_entry.scene = PackedScene.new()
	stage_entry.scene.pack(level)
	level.free()
	return stage_entry


func test_a_created_campaign_has_a_theme_for_each_world_and_a_boss_at_its_end():
	var campaign = created(5, 3)
	var generator = hosting(campaign)
	var themes = {}
	for index in 15:
		generator.level_index = index
		var map = generator.generate()
		themes[campaign.get_world_of(index)] = generator.applier.theme.stage_name
		same(map.get_markers("boss").size(), int(index % 3 == 2), campaign.get_label_of(index))
		same(map.get_size().x, campaign.get_stages()[index].length_tiles, "its length")
	same(themes.values(), campaign.worlds.map(func(own): return own.world_name), "the themes")
	same([campaign.get_label_of(5), campaign.get_label_of(15)], ["2-3", ""], "the labels")
	expect("use numbers from 1 to 20")
	same(FootholdCampaign.create(0, 3), null, "a campaign with no world")


func test_stages_measure_harder_one_by_one():
	same(easier_steps_in(measures_of(created(5, 3, 7), "snappy"), 3), 0, "the easier steps")


func test_enemies_come_in_one_at_a_time():
	var generator = hosting(created(5, 3))
	var known = {}
	for index in 9:
		generator.level_index = index
		generator.generate()
		var before = known.size()
		for point in generator.applier.get_spawn_points():
			if (
				generator.applier.get_boss_arena() == null
				or point != generator.applier.get_spawn_points()[-1]
			):
				known[point.enemy_scene.resource_path] = true
		check(known.size() <= before + 1, "stage %d has %s" % [index, known.keys()])
	check(known.size() >= 4, "the kinds are %s" % [known.keys()])


func test_the_bot_finishes_a_campaign():
	await bot_finishes_the_campaign(created(2, 2), "snappy")


func test_the_goal_leads_on_once_and_the_last_one_ends_the_campaign():
	var generator = hosting(created(1, 3))
	var started = record(generator.level_started)
	var ends = record(generator.campaign_finished)
	generator.generate()
	await _win(generator)
	generator.applier.goal_reached.connect(generator.next_level)
	await _win(generator)
	same([started, ends.size()], [[0, 1, 2], 0], "the signals so far")
	await _win(generator)
	same([started.size(), ends.size()], [3, 1], "the signals at the end")
	same([generator.level_index, generator.levels_finished], [2, 3], "the progress")


func test_a_stage_demands_only_its_abilities():
	var campaign = created(1, 3)
	for stage_entry in campaign.get_stages():
		stage_entry.demanded_abilities = JumpProfile.ABILITY_DASH
	var generator = hosting(campaign, "agile")
	for index in 3:
		generator.level_index = index
		var map = generator.generate()
		same(map.jump_profile.demanded_abilities, JumpProfile.ABILITY_DASH, "what it may demand")
		check(map.get_route().all(func(move): return move.kind != "wall_jump"), "no wall jump")


func test_a_dungeon_and_a_scene_are_entries_too():
	var campaign = created(1, 3)
	campaign.get_stages()[1].kind = FootholdCampaignStage.KIND_DUNGEON
	campaign.worlds[0].stages.insert(2, _hand_made("extends Node2D\nsignal goal_reached"))
	var generator = hosting(campaign)
	var applier = generator.applier
	applier.spawn_enemies = false
	var started = record(generator.level_started)
	generator.generate()
	await _win(generator)
	same(applier.get_dungeon().get_rooms().size(), 8, "the dungeon's rooms")
	var bot = add(FootholdBot.new())
	bot.dungeon = generator.dungeon
	bot.play()
	check(await until(func(): return applier.has_node("HandMade"), 20000), bot.get_last_error())
	bot.free()
	same([applier.get_map(), applier.get_dungeon()], [null, null], "what is built beside it")
	applier.get_node("HandMade").goal_reached.emit()
	await ticks(3)
	check(applier.get_map() != null and not applier.has_node("HandMade"), "a stage follows")
	same(started, [0, 1, 2, 3], "the entries that started")


func test_a_pinned_map_is_played_as_long_as_it_holds():
	var campaign = created(2, 3)
	var generator = hosting(campaign, "floaty_double", {level_index = 4})
	var map = generator.generate()
	campaign.get_stages()[4].pinned = map
	campaign.seed = 99
	var path = scratch_file("campaign.tres")
	ResourceSaver.save(campaign, path)
	generator.campaign = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	same(generator.generate().to_json(), map.to_json(), "the pinned map")
	generator.jump_profile = JumpProfile.preset("godot_template")
	generator.config.fit_to(generator.jump_profile)
	expect("the pinned map of stage 2-2 does not hold for this jump")
	check(generator.generate().to_text() != map.to_text(), "another takes its place")


func test_a_saved_campaign_still_opens():
	var campaign = load("res://fixtures/saved_format_2/campaign.tres")
	var stages = campaign.get_stages()
	same(stages.map(func(own): return own.kind), [0, 1, 0], "the kinds")
	same([campaign.seed, stages[2].has_boss, stages[1].room_count], [5, true, 4], "its settings")
	same(hosting(campaign).generate().to_text(), stages[0].pinned.to_text(), "the pinned map")


func test_progress_is_saved_after_each_entry_and_read_at_the_start():
	var file = scratch_file("progress.json")
	var generator = hosting(created(2, 2), "snappy", {progress_file = file})
	generator.generate()
	generator.progress_data.coins = 12
	await _win(generator)
	await _win(generator)
	generator.level_index = 0
	generator.generate()
	await _win(generator)
	var again = MapGenerator.new()
	again.run_name = "the same game, started again"
	again.campaign = generator.campaign
	again.progress_file = file
	add(again)
	same([again.level_index, again.levels_finished], [1, 2], "the progress")
	same(again.progress_data, {"coins": 12.0}, "the game's own data")
	again.start_new_run()
	same([again.level_index, again.levels_finished, again.progress_data], [0, 0, {}], "a new run")


func test_a_damaged_progress_file_is_not_replaced():
	var file = scratch_file("progress.json")
	FileAccess.open(file, FileAccess.WRITE).store_string('{"format_version": 9}')
	var generator = hosting(created(1, 2), "snappy", {progress_file = file})
	expect("update Foothold")
	same(generator.load_progress(), ERR_FILE_CORRUPT, "loading")
	generator.next_level()
	same(FileAccess.get_file_as_string(file), '{"format_version": 9}', "the file")
	generator.progress_file = ""
	expect("progress_file is empty")
	same(generator.save_progress(), ERR_UNCONFIGURED, "saving")


func test_a_fault_names_its_stage():
	var campaign = created(2, 2)
	var generator = hosting(campaign, "snappy", {level_index = 2})
	var stage_entry = campaign.get_stages()[2]
	for case in [
		["length_tiles", 3, "length_tiles (3)"],
		["style", "castel", 'did you mean "castle"'],
		["kind", FootholdCampaignStage.KIND_SCENE, "has no scene"],
	]:
		stage_entry.set(case[0], case[1])
		expect(case[2])
		same(generator.generate(), null, "the map")
		says(generator.get_last_error(), "stage 2-1 of the campaign")
	generator.campaign = FootholdCampaign.new()
	expect("the campaign has no stage")
	same(generator.generate(), null, "the map")
