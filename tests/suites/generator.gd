extends "res://suite.gd"

const BAD_SETTINGS = [
	["config", "length_tiles", 23, "length_tiles (23) is out of range: use a number from 24"],
	["config", "length_tiles", 30001, "length_tiles (30001)"],
	["config", "max_platform_gap_tiles", 2, "is below min_platform_gap_tiles (3): raise it"],
	["config", "pit_density", NAN, "pit_density (NaN)"],
	["jump_profile", "gravity", 0.0, "gravity (0) is out of range"],
	["jump_profile", "run_speed", INF, "run_speed (inf)"],
	["jump_profile", "jump_speed", 3.0, "can't climb one tile: raise jump_speed"],
]


func test_each_generator_has_settings_of_its_own():
	var first = add(MapGenerator.new())
	first.config.length_tiles = 200
	first.jump_profile.air_jumps = 1
	var second = add(MapGenerator.new())
	same([second.config.length_tiles, second.jump_profile.air_jumps], [120, 0], "the second's")
	same(first.generate().get_size().x, 200, "the first's length")


func test_a_seed_repeats_and_minus_one_does_not():
	var generator = add(MapGenerator.new())
	var map = generator.generate()
	check(generator.generate().seed != map.seed, "a new seed")
	generator.seed = map.seed
	same(generator.generate().to_json(), map.to_json(), "the map")


func test_bad_settings_are_named_and_the_map_stays():
	var map = stage(1)
	var applier = built(map)
	for bad in BAD_SETTINGS:
		var generator = add(MapGenerator.new())
		generator.applier = applier
		generator.get(bad[0]).set(bad[1], bad[2])
		var failures = record(generator.generation_failed)
		expect(bad[3])
		same(generator.generate(), null, "the map")
		says(generator.get_last_error(), bad[3])
		same(failures, [generator.get_last_error()], "generation_failed")
		same(applier.get_map(), map, "the applied map")


func test_async_gives_the_same_map_later():
	var generator = add(MapGenerator.new())
	generator.seed = 9
	var expected = generator.generate().to_json()
	var maps = record(generator.generated)
	generator.seed = 8
	generator.generate_async()
	generator.seed = 9
	var finished = generator.generate_async()
	same(maps, [], "maps at once")
	same((await finished).to_json(), expected, "the map")
	await ticks(10)
	same(maps.size(), 1, "maps in all")


func test_async_reports_a_failure():
	var generator = add(MapGenerator.new())
	generator.seed = -2
	expect("seed (-2) is out of range")
	same(await generator.generate_async(), null, "the map")


func test_it_can_be_freed_while_it_works():
	var generator = add(MapGenerator.new())
	generator.config.length_tiles = 30000
	var maps = record(generator.generated)
	generator.generate_async()
	generator.free()
	await ticks(10)
	same(maps, [], "maps")


func _threads():
	var folder = "/proc/%d/task" % OS.get_process_id()
	var is_ours = func(id):
		return (
			FileAccess.open("%s/%s/comm" % [folder, id], FileAccess.READ).get_line() == "foothold"
		)
	return Array(DirAccess.get_directories_at(folder)).filter(is_ours)


func test_one_worker_serves_every_generator_and_a_long_map_holds_up_no_short_one():
	var long = add(MapGenerator.new())
	long.config.length_tiles = 30000
	var long_maps = record(long.generated)
	long.generate_async()
	check(await add(MapGenerator.new()).generate_async() != null, "the short map")
	same(long_maps, [], "long maps by then")
	if OS.get_name() == "Linux":
		var workers = _threads()
		long.free()
		await add(MapGenerator.new()).generate_async()
		check(workers.size() == 1 and _threads() == workers, "the worker is the same thread")


func test_without_threads_the_same_map_is_made_over_several_frames():
	FootholdEngineTests.set_threads(false)
	var generator = add(MapGenerator.new())
	generator.seed = 9
	generator.config.length_tiles = 10000
	var first_frame = Engine.get_process_frames()
	var map = await generator.generate_async()
	check(Engine.get_process_frames() - first_frame > 3, "it took several frames")
	same(map.to_json(), generator.generate().to_json(), "the map")
	FootholdEngineTests.set_threads(true)


func test_generate_on_ready_is_done_before_the_parent_is_ready():
	for applier_first in [true, false]:
		var level = Node2D.new()
		var generator = add(MapGenerator.new(), level)
		generator.applier = add(MapApplier.new(), level)
		generator.generate_on_ready = true
		level.move_child(generator, int(applier_first))
		var players = []
		level.ready.connect(func(): players.append(generator.applier.get_player()))
		add(level)
		check(players[0] is FootholdPlayer, "there is a player")


func test_settings_are_saved_with_the_scene():
	var generator = add(MapGenerator.new())
	generator.config.length_tiles = 77
	generator.jump_profile = JumpProfile.preset("classic")
	generator.seed = 3
	for copy in [saved_and_loaded(generator), generator.duplicate()]:
		same(add(copy).generate().to_json(), generator.generate().to_json(), "the map")


func test_the_getters_give_the_documented_figures():
	var profile = JumpProfile.new()
	near(profile.get_max_height(), 5.62, 0.005)
	near(profile.get_air_time(), 2.14, 0.005)
	near(profile.get_max_distance(), 6.42, 0.005)
	near(profile.get_safe_height(), 5.06, 0.005)
	near(profile.get_safe_distance(), 5.78, 0.005)
	near(JumpProfile.preset("floaty_double").get_safe_height(), 10.11, 0.005)


func test_presets_and_a_maps_profile_are_copies():
	var map = stage(1)
	JumpProfile.preset("snappy").run_speed = 1.0
	map.jump_profile.run_speed = 1.0
	same([JumpProfile.preset("snappy").run_speed, map.jump_profile.run_speed], [8.0, 8.0])
	expect("there is no jump preset")
	same(JumpProfile.preset("snapy"), null, "the preset")


func test_a_blueprint_survives_json_and_a_threaded_load():
	var map = stage(7)
	var through_godot = JSON.stringify(JSON.parse_string(map.to_json()))
	same(MapBlueprint.from_json(through_godot).to_json(), map.to_json(), "from JSON")
	var path = scratch_file("map.tres")
	ResourceSaver.save(map, path)
	same(loaded_on_a_thread(path).to_json(), map.to_json(), "from a resource")
	same(map.to_image().get_size(), map.get_size() * 8, "the picture's size")


func test_broken_json_is_refused():
	var future = stage(7).to_json().replace('"format_version": 1', '"format_version": 3')
	for bad in [['{"seed": ', "JSON"], [future, "format_version is 3"]]:
		expect(bad[1])
		same(MapBlueprint.from_json(bad[0]), null, "the map")
		says(MapBlueprint.get_json_error(), bad[1])
