extends "res://commands.gd"
## Proven ways past enemies: Foothold's own, groups of them, and the user's.

const Art = preload("res://art.gd")
const ENCOUNTERS = {encounter_density = 0.8, difficulty = 0.7, length_tiles = 160}
const WALL_TURNER = """
var direction = 1.0
func _physics_process(delta):
	if is_on_wall():
		direction = signf(get_wall_normal().x)
	velocity = Vector2(30.0 * direction, velocity.y + 600.0 * delta)
	move_and_slide()
"""


func _catalog_with(scene):
	var catalog = MapResourceCatalog.new()
	catalog.set_slot_enabled("flying_enemy", false)
	var path = scratch_file("enemy.tscn")
	ResourceSaver.save(scene, path)
	catalog.add_scene("walking_enemy", load(path))
	return catalog


func _patroller():
	return _catalog_with(Art.patroller())


func _bot_never_improvises(applier):
	var bot = add(FootholdBot.new())
	bot.applier = applier
	bot.timing_error = 0.033
	bot.play()
	check(await bot.ended, bot.get_last_error())
	same([bot.get_deaths(), bot.get_improvised_time()], [0, 0.0], "deaths and improvised time")
	bot.queue_free()


func test_the_way_past_needs_no_enemy_to_be_defeated():
	for name in StageThemeProfile.get_preset_names():
		var looks = {spawn_enemies = true, theme = StageThemeProfile.preset(name)}
		var applier = dressed(looks, name.length(), ENCOUNTERS)
		same(applier.get_map().get_uncovered_enemies(), [], name + ": the uncovered enemies")
		await ticks(2)
		for enemy in find_all(applier, "FootholdEnemy"):
			enemy.can_be_stomped = false
		await _bot_never_improvises(applier)
		applier.free()


func test_each_default_enemy_is_covered_in_a_map_that_was_made_with_no_catalog():
	var map = stage(3)
	for name in ["wolf", "shambler", "hopper", "spider", "bat", "ghost"]:
		var applier = add(MapApplier.new())
		applier.catalog = MapResourceCatalog.new()
		var slot = "flying_enemy" if name in ["bat", "ghost"] else "walking_enemy"
		applier.catalog.add_scene(slot, load("res://addons/foothold/scenes/%s.tscn" % name))
		applier.apply(map)
		var points = applier.get_spawn_points().filter(func(point): return point.enemy_id == name)
		check(points and points.all(func(point): return point.is_covered()), name + " is covered")
		applier.free()


func test_a_group_has_its_count_and_stays_in_step():
	var applier = dressed({spawn_enemies = true}, 2, ENCOUNTERS)
	var markers = applier.get_map().get_markers("enemy")
	check(markers.any(func(marker): return marker.count > 1), "there is a group")
	await ticks(3000)
	for index in markers.size():
		var enemies = applier.get_spawn_points()[index].get_enemies()
		same(enemies.size(), markers[index].count, "the number of enemies")
		for place in enemies.size():
			var apart = (enemies[place].position - enemies[0].position) / TILE
			var wanted = markers[index].formation[place] - markers[index].formation[0]
			near(apart.distance_to(wanted), 0.0, 0.08, "how far one is out of step")


func test_a_route_lists_its_waits_only_with_groups_or_timed_things():
	var kinds = func(map): return map.get_route().map(func(leg): return leg.kind)
	var plain = stage(2)
	check("wait" not in kinds.call(plain), "a default route has no wait")
	check(plain.get_departure_windows(), "its windows are measured all the same")
	var map = stage(2, JumpProfile.preset("snappy"), ENCOUNTERS)
	var windows = map.get_departure_windows()
	same(kinds.call(map).count("wait"), windows.size(), "the number of waits")
	check(windows.all(func(window): return window.ticks >= 6), "each window has 100 ms")


func test_an_enemy_of_the_users_is_covered_once_it_is_measured():
	var catalog = _patroller()
	var applier = dressed({catalog = catalog, spawn_enemies = true}, 1, ENCOUNTERS)
	var uncovered = applier.get_map().get_uncovered_enemies()
	same(uncovered.size(), applier.get_spawn_points().size(), "the number of uncovered points")
	applier.free()
	var entry = catalog.get_slot_entries("walking_enemy")[0]
	entry.overrides = {pixels_a_second = 24.0}
	check(FootholdMeasurer.new().measure_enemy(entry), "it is measured")
	near(entry.top_speed, 1.5, 0.011, "its top_speed")
	near(entry.size_tiles.distance_to(Vector2(0.75, 0.625)), 0.0, 0.015, "the error of its size")
	for map_seed in 3:
		applier = dressed({catalog = catalog, spawn_enemies = true}, map_seed, ENCOUNTERS)
		same(applier.get_map().get_uncovered_enemies(), [], "the uncovered enemies")
		await _bot_never_improvises(applier)
		applier.free()


func test_the_bot_gets_past_a_slow_enemy_that_is_not_covered():
	var catalog = _patroller()
	catalog.get_slot_entries("walking_enemy")[0].overrides = {pixels_a_second = 5.5}
	var jump = {run_speed = 4.7, jump_speed = 11.3, gravity = 32.8, acceleration = 28.0}
	jump.merge({air_acceleration = 28.0, deceleration = 28.0, jump_cut = 0.6, air_jump_boost = 2.5})
	var profile = profile_with("snappy_double", jump)
	for map_seed in 6:
		var settings = {catalog = catalog, spawn_enemies = true}
		var applier = dressed(
			settings, map_seed, {spawn_density = 0.5, slope_density = 0.5}, profile
		)
		await bot_finishes(applier, "seed %d" % map_seed, true, {time_limit = 45.0})
		applier.free()


func test_the_users_enemies_of_one_group_do_not_push_each_other():
	var point = SpawnPoint.new()
	point.enemy_scene = Art.boxed(CharacterBody2D.new(), Vector2(14, 10), WALL_TURNER)
	point.formation = PackedVector2Array([Vector2.ZERO, Vector2.RIGHT])
	point.initial_count = 2
	point.max_concurrent = 2
	add(point)
	await ticks(2)
	var pair = point.get_enemies()
	for index in 2:
		same(pair[index].get_collision_exceptions(), [pair[1 - index]], "what it passes through")


func test_an_enemy_that_is_faster_than_was_proven_is_not_covered():
	var catalog = _patroller()
	var entry = catalog.get_slot_entries("walking_enemy")[0]
	entry.top_speed = 2.0
	var applier = dressed({catalog = catalog, spawn_enemies = true})
	check(applier.get_spawn_points()[0].is_covered(), "it is covered at its stated speed")
	entry.top_speed = 6.0
	applier.apply(applier.get_map())
	check(not applier.get_spawn_points()[0].is_covered(), "it is not when it is faster")


func test_measuring_says_why_an_enemy_cannot_be_covered():
	var crawler = Art.boxed(CharacterBody2D.new(), Vector2(14, 10), WALL_TURNER)
	var path = _catalog_with(crawler).entries[0].scene.resource_path
	var result = command(["measure-enemy", path])
	same(result.code, 1, "the exit code")
	says(result.text, "set its habitat to Pen")
	says(succeeds(["measure-enemy", path, "--habitat", "pen"]), '"top_speed":1.88')
	var measurer = FootholdMeasurer.new()
	var entry = _patroller().entries[0]
	entry.overrides = {pixels_a_second = 0.0}
	expect("does not go from end to end")
	check(not measurer.measure_enemy(entry), "one that stands still is refused")
	same(entry.top_speed, 0.0, "its top_speed")
