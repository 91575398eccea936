extends "res://plays.gd"
## Ferries, crumbling platforms and timed hazards.

const Art = preload("res://art.gd")
const SAVED = "res://fixtures/saved_format_2/tension.json"
const SLOTS = {
	ferry = "FootholdFerry",
	crumbling_platform = "FootholdCrumblingPlatform",
	pulsing_spikes = "FootholdTimedHazard",
	fire_jet = "FootholdTimedHazard",
	crusher = "FootholdTimedHazard",
}
const FERRY = {kind = "ferry", cell = [4, 4], size = [3, 1], calm_ms = 2000, busy_ms = 3000}


## A map of `snappy` with one timed thing. `ground` is its last row.
func _map_with(thing, ground, roof = ".........................."):
	var air = ".".repeat(ground.length())
	var ends = ".S%sG." % air.substr(4)
	var profile = JSON.parse_string(stage(0).to_json()).jump_profile
	var document = {format_version = 2, seed = 0, jump_profile = profile, timed = [thing]}
	document.rows = [roof, air, air, ends, ground]
	return MapBlueprint.from_json(JSON.stringify(document))


func _ferry():
	return _map_with(FERRY.merged({travel = [15, 0]}), "###.===............===.###")


func _crusher():
	var thing = {kind = "crusher", cell = [10, 3], size = [2, 3], calm_ms = 1500, busy_ms = 1000}
	return _map_with(thing, "#".repeat(26), "#".repeat(26))


## It has every kind of timed thing.
func _saved():
	return MapBlueprint.from_json(FileAccess.get_file_as_string(SAVED))


func test_the_bot_finishes_among_them_and_among_enemies():
	for map_seed in range(0, 210, 19):
		await tense_stage_is_finished(map_seed)


func test_a_ferry_carries_the_player_and_is_not_painted():
	var applier = built(_ferry())
	same(applier.get_platform_layer().get_used_cells(), [], "the painted platforms")
	var player = applier.get_player()
	player.position = Vector2(5.5, 3.9) * TILE
	await ticks(5 * 60 + 30)
	near(player.position.x / TILE, 20.5, 0.15, "where the rider is after one trip")
	await bot_finishes(applier)


func test_a_crumbling_platform_gives_way_and_comes_back():
	var thing = {
		kind = "crumbling_platform", cell = [8, 4], size = [3, 1], calm_ms = 1500, busy_ms = 1000
	}
	var applier = built(_map_with(thing, "#####...===...############"))
	var platform = find_all(applier, "FootholdCrumblingPlatform")[0]
	var seen = [record(platform.crumbled), record(platform.restored)]
	await ticks(200)
	same(seen, [[], []], "what happens while nobody stands on it")
	applier.get_player().position = Vector2(9.5, 3.99) * TILE
	await ticks(85)
	check(applier.get_player().is_on_floor(), "it holds for 1.5 s")
	await ticks(25)
	check(applier.get_player().position.y > 4.5 * TILE, "then the player falls")
	await ticks(60)
	same(seen, [[true], [true]], "crumbled and restored")
	await bot_finishes(applier)


func test_a_hazard_warns_and_then_hurts_only_in_its_time():
	var applier = built(_crusher())
	var hazard = find_all(applier, "FootholdTimedHazard")[0]
	var seen = [hazard.warned, hazard.struck, applier.hazard_touched].map(record)
	var counts = func(): return seen.map(func(all): return all.size())
	applier.get_player().position = Vector2(11, 4) * TILE
	await ticks(85)
	same(counts.call(), [1, 0, 0], "warned, struck and touched before the strike")
	await ticks(20)
	same(counts.call(), [1, 1, 1], "the same after it")


func test_a_player_that_a_hazard_cannot_hurt_is_warned_of():
	var applier = add(MapApplier.new())
	applier.player_node = add(
		Art.boxed(CharacterBody2D.new(), Vector2(10, 14), "var lives = 3").instantiate()
	)
	expect("the timed hazards hurt nobody")
	applier.apply(_crusher())
	applier.hazard_touched.connect(func(body): body.lives -= 1)
	applier.apply(_crusher())
	same(applier.get_warnings(), PackedStringArray(), "the warnings once the signal is connected")


func test_times_and_sizes_out_of_range_count_as_the_nearest_in_range():
	var hazard = FootholdTimedHazard.new()
	hazard.calm_seconds = NAN
	hazard.harm_seconds = -1.0
	hazard.size_tiles = Vector2i.ZERO
	var strikes = record(hazard.struck)
	add(hazard)
	await ticks(60)
	near(strikes.size(), 10, 1, "the strikes in a second, with rounds of 0.1 s")


func test_the_way_holds_after_a_pause_a_slow_frame_and_a_death():
	var applier = built(_saved(), true)
	var bot = add(FootholdBot.new())
	bot.applier = applier
	bot.play()
	var deaths = 0
	for round_number in 6:
		await ticks(500)
		tree.paused = true
		await ticks(37)
		tree.paused = false
		OS.delay_msec(50)
		if round_number == 2:
			applier.get_player().die()
			deaths += 1
	check(await bot.ended, bot.get_last_error())
	same(bot.get_deaths(), deaths, "the number of deaths")


func test_each_theme_has_its_own_art_for_them():
	var sheets = {}
	for name in StageThemeProfile.get_preset_names():
		var applier = add(MapApplier.new())
		applier.theme = StageThemeProfile.preset(name)
		applier.apply(_crusher())
		var image = find_all(applier, "FootholdTimedHazard")[0].sheet.get_image()
		sheets[hash(image.get_data())] = name
		applier.free()
	same(sheets.size(), 5, "the number of different sheets")


func test_each_takes_a_scene_of_the_users():
	var applier = add(MapApplier.new())
	applier.catalog = MapResourceCatalog.new()
	applier.spawn_enemies = false
	for slot in SLOTS:
		applier.catalog.add_scene(slot, Art.picture(Vector2i(40, 10), "my_" + slot))
	var map = _saved()
	applier.apply(map)
	for slot in SLOTS:
		var looks = find_all(applier, SLOTS[slot]).filter(_shows.bind("my_" + slot))
		check(looks, slot + " is in the map")
		same(looks.size(), map.get_markers(slot).size(), "those with the look of " + slot)
	await bot_finishes(applier)


func _shows(node, group):
	return tree.get_nodes_in_group(group).any(node.is_ancestor_of)


func test_a_slot_that_is_switched_off_is_not_generated_but_is_still_built():
	var catalog = MapResourceCatalog.new()
	catalog.set_slot_enabled("ferry", false)
	var applier = dressed({catalog = catalog}, 1, {timed_density = 1.0, length_tiles = 400})
	same(applier.get_map().get_markers("ferry"), [], "the ferries")
	check(applier.get_map().get_markers("crumbling_platform"), "it has other timed things")
	expect("has that slot switched off")
	applier.apply(_ferry())
	await bot_finishes(applier)


func test_the_checker_reads_them_and_refuses_an_edit_that_breaks_them():
	var applier = built(_saved(), true)
	var checker = FootholdChecker.new()
	same(checker.check_scene(world).status, "holds", "the status")
	applier.apply(_ferry())
	var kinds = checker.check_scene(world).route.map(func(leg): return leg.kind)
	same(kinds, ["wait", "jump", "ride", "jump"], "the route")
	find_all(applier, "FootholdFerry")[0].travel_tiles.x = 4
	same(checker.check_scene(world).status, "broken", "the status with a ferry that stops short")
	applier.apply(_crusher())
	find_all(applier, "FootholdTimedHazard")[0].calm_seconds = 0.2
	says(checker.check_scene(world).findings, "no sure way past")


func test_a_saved_or_duplicated_map_has_them_once():
	var original = built(_ferry())
	var copies = [saved_and_loaded(original), original.duplicate()]
	original.free()
	for copy in copies:
		add(copy)
		await ticks(2)
		var parts = find_all(copy, "FootholdFerry")[0].get_children(true)
		same(parts.map(func(part): return part.name), [&"Track1", &"Platform1"], "its parts")
		await bot_finishes(copy)
		copy.free()
