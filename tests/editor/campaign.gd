@tool
extends "res://editor/driver.gd"
## The Campaign tab, and the locks that are saved with a scene.


func _titles():
	var list = control("CampaignStages")
	return range(list.item_count).map(list.get_item_text)


func _settles(text = "in all"):
	await tree.create_timer(0.5).timeout
	var has_it = func(): return text in control("Status").text
	check(await until(has_it, 20000), control("Status").text)


func _select(index):
	control("CampaignStages").item_selected.emit(index)
	await frames(4)


func _create():
	await set_up()
	control("Pages").current_tab = 3
	await frames(4)
	await press("CreateCampaign")
	generator.campaign.worlds = generator.campaign.worlds.slice(0, 2)
	generator.campaign.seed = 1
	await _settles("6 stages")


func test_stages_are_rerolled_pinned_moved_and_added_and_each_step_is_undone():
	await _create()
	check(generator.generate_on_ready, "it plays when the scene runs")
	var first = _titles()
	says(first[2], "1-3 boss · 0.")
	await _select(1)
	await press("RerollStage")
	await _settles()
	await press("PinStage")
	await _settles()
	var pinned = generator.campaign.get_stages()[1].pinned.to_json()
	await press("MoveLater")
	await press("MoveLater")
	control("AddStage").get_popup().index_pressed.emit(1)
	await _settles()
	var titles = _titles()
	says(titles[3], "2-1 pinned")
	same(titles[4], "2-2 dungeon", "the new entry")
	await _select(0)
	await press("RemoveStage")
	for _step in 6:
		await undo()
	await _settles()
	same(_titles(), first, "the list after undoing all")
	for _step in 5:
		await redo()
	await save_and_reopen()
	await _settles()
	same(_titles(), titles, "the list after reopening")
	same(generator.campaign.get_stages()[3].pinned.to_json(), pinned, "the pinned map")


func test_a_pinned_stage_that_no_longer_holds_is_marked():
	await _create()
	await _select(4)
	await press("PinStage")
	await choose("Jump", JumpProfile.get_preset_names().find("godot_template"))
	await _settles("does not hold for this jump")
	says(_titles()[4], "no longer holds")


func test_locks_are_saved_with_the_scene_and_undone():
	await set_up()
	await type_seed(7)
	await shows("Proven")
	control("Timeline").section_clicked.emit(1)
	await frames(4)
	await undo()
	same(control("Generate").text, "Generate", "the button after Undo")
	await redo()
	await press("Generate")
	await shows("Proven")
	var before = await apply()
	await press("Clear")
	await save_and_reopen()
	await shows("Proven")
	same(control("Generate").text, "Reroll", "the button after reopening")
	same((await apply()).to_text(), before.to_text(), "the map after reopening")


func test_no_button_moves_with_the_tab_or_a_warning():
	await set_up()
	var buttons = ["Generate", "Play", "Pages"].map(control)
	var places = func(): return buttons.map(func(button): return button.global_position)
	var before = places.call()
	for page in [1, 2, 3, 0]:
		control("Pages").current_tab = page
		await frames(4)
		same(places.call(), before, "the places on page %d" % page)
	generator.config.max_platform_gap_tiles = 40
	check(await until(func(): return control("Warnings").visible), "there is a warning")
	await frames(4)
	same(places.call(), before, "the places with a warning")
	control("Timeline").section_clicked.emit(1)
	await frames(4)
	same([control("Generate").text, places.call()], ["Reroll", before], "the places with a lock")
	await press("Check")
	await frames(4)
	same(places.call().slice(0, 2), before.slice(0, 2), "the places with Check on")
	await press("Check")


func test_a_stage_is_not_labelled_with_a_boss_that_the_catalog_lacks():
	await _create()
	applier.catalog = MapResourceCatalog.new()
	applier.catalog.set_slot_enabled("boss", false)
	check(await shows("No bosses"), control("Status").text)
	says(_titles()[2], "1-3 · 0.")
