extends "res://runs.gd"
## Settings of the engine, and turns of a game's life, that the defaults never meet.

const Art = preload("res://art.gd")
const FALLS = "func _physics_process(delta):\n\tvelocity.y += 900 * delta\n\tmove_and_slide()"


func _hit_stop():
	await ticks(90)
	Engine.time_scale = 0.0
	await ticks(6)
	Engine.time_scale = 1.0
	await ticks(10)


func test_time_stands_still_on_a_moving_platform():
	var has_one = func(map): return map.get_markers("moving_platform").size() > 0
	var applier = dressed_where(has_one, {}, {gimmick_density = 1.0})
	var platform = find_all(applier, "FootholdMovingPlatform")[0]
	var theirs = add(Art.boxed(CharacterBody2D.new(), Vector2(4, 4), FALLS).instantiate())
	theirs.collision_layer = 0
	for body in [applier.get_player(), theirs]:
		body.global_position = platform.global_position + Vector2(0, -4)
	await _hit_stop()
	for body in [applier.get_player(), theirs]:
		near(body.global_position.distance_to(platform.global_position), 0, 8, "a rider's distance")
	check(
		find_all(world, "CharacterBody2D").all(func(body): return body.position.is_finite()), "all"
	)


func test_time_stands_still_on_a_platform_of_the_games():
	var moves = "func _physics_process(delta):\n\tposition.x += 20 * delta"
	var platform = add(Art.boxed(AnimatableBody2D.new(), Vector2(64, 8), moves).instantiate())
	var player = add(FootholdPlayer.new())
	player.position.y = -6
	await _hit_stop()
	near(player.position.distance_to(platform.position), 4, 4, "the rider's distance")


func test_the_bot_plays_through_hit_stops():
	var applier = built(stage(1))
	var bot = add(FootholdBot.new())
	bot.applier = applier
	bot.play()
	while bot.is_playing():
		await _hit_stop()
	same([bot.get_last_error(), bot.get_deaths(), bot.get_missed_moves()], ["", 0, 0], "the result")


func test_an_interpolated_camera_cuts_to_the_next_map():
	tree.physics_interpolation = true
	for is_inside_the_player in [true, false]:
		var player = add(Art.boxed(CharacterBody2D.new(), Vector2(10, 14)).instantiate())
		var camera = Camera2D.new()
		camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
		camera.position_smoothing_enabled = true
		camera.zoom = Vector2(4, 4)
		add(camera, player if is_inside_the_player else world)
		var applier = dressed(
			{player_node = player, camera_node = null if is_inside_the_player else camera}
		)
		(player if is_inside_the_player else camera).position = applier.get_goal().position
		await ticks(300)
		applier.apply(stage(2))
		await tree.process_frame
		var lefts = []
		for _frame in 12:
			await tree.process_frame
			lefts.append(roundi(tree.root.canvas_transform.affine_inverse().origin.x))
		same(lefts[0], lefts[-1], "the view's left edge, of %s," % [lefts])
		for node in [applier, camera, player]:
			node.free()
	tree.physics_interpolation = false


func test_a_copy_of_a_running_streamer_has_only_its_own_segments():
	var level = add(Node2D.new())
	var streamer = add(streamer_with(), level)
	streamer.name = "Streamer"
	streamer.target = add(FootholdPlayer.new(), level)
	streamer.target.name = "Player"
	add(Marker2D.new(), streamer).name = "Mine"
	await ticks(200)
	var names = func(node):
		return sorted(node.get_children().map(func(child): return str(child.name)))
	var before = names.call(streamer)
	var copy = level.duplicate()
	level.free()
	var twin = add(copy).get_node("Streamer")
	await ticks(200)
	check(await until(func(): return names.call(twin) == before, 5000), names.call(twin))
	twin.stop()
	await ticks(2)
	same(names.call(twin), ["Mine"], "what is left after stop()")


## A copy of this project with more settings.
func _project(settings = {}):
	var folder = ProjectSettings.globalize_path(scratch_file("project"))
	for path in ["addons", "fixtures", ".godot"]:
		copy_into(folder, "res://" + path)
	var file = ConfigFile.new()
	file.set_value("", "config_version", 5)
	for key in settings:
		file.set_value(key.get_slice("/", 0), key.substr(key.find("/") + 1), settings[key])
	file.save(folder.path_join("project.godot"))
	return folder


## Gives the output of another Godot.
func _godot(folder, arguments):
	var output = []
	arguments = ["--headless", "--no-header", "--path", folder] + arguments
	same(OS.execute(OS.get_executable_path(), arguments, output, true), 0, "the exit code")
	return output[0].strip_edges()


func _elsewhere(script, settings = {}):
	var folder = _project(settings)
	var output = _godot(folder, ["--script", "fixtures/" + script])
	return [output, FileAccess.get_file_as_string(folder.path_join("result.txt"))]


func test_a_dedicated_servers_export_generates_the_clients_map():
	var folder = _project()
	var tiles = Art.empty_set()
	var row = Art.add_row(tiles, 2, 0)
	Art.add_shape(tiles, row[0])
	Art.add_shape(tiles, row[1], Art.PLANK, true)
	Art.add_row(tiles, 1, 1)
	for source in 2:
		var file = ["ground.png", "spikes.png"][source]
		tiles.get_source(source).texture.get_image().save_png(folder.path_join(file))
		tiles.get_source(source).texture.take_over_path("res://" + file)
	ResourceSaver.save(tiles, folder.path_join("tiles.tres"))
	var presets = ConfigFile.new()
	var preset = {
		name = "Server",
		platform = "Linux",
		runnable = true,
		dedicated_server = true,
		export_filter = "customized",
		customized_files = {"res://": "strip"},
		include_filter = "",
		exclude_filter = "",
	}
	for key in preset:
		presets.set_value("preset.0", key, preset[key])
	presets.set_value("preset.0.options", "binary_format/embed_pck", false)
	presets.save(folder.path_join("export_presets.cfg"))
	_godot(folder, ["--export-pack", "Server", "server.pck"])
	var script = ["--script", "res://fixtures/elsewhere/guesses.gd"]
	var client = _godot(folder, script).split("|")
	var server = _godot(folder, ["--main-pack", folder.path_join("server.pck")] + script).split("|")
	same([client[0], server[0]], ["CompressedTexture2D", "PlaceholderTexture2D"], "the images")
	check(client[1] == server[1] and "^" in server[1], "both have the same spikes")


func test_physics_on_its_own_thread_logs_no_error():
	var outcome = _elsewhere("elsewhere/plays.gd", {"physics/2d/run_on_separate_thread": true})
	same(outcome, ["", "finished"], "the log and the result")


func test_quitting_while_measuring_leaks_nothing():
	same(_elsewhere("elsewhere/quits_measuring.gd"), ["", "measuring"], "the log and the result")


func test_measuring_needs_no_stdout_and_waits_for_no_process_of_the_games():
	var settings = {
		"application/run/disable_stdout": true,
		"autoload/Daemon": "*res://fixtures/elsewhere/daemon.gd",
	}
	same(
		_elsewhere("elsewhere/measures.gd", settings), ["", "measured while it ran"], "the outcome"
	)
