extends Node
## What a game has to be able to do on every system. `cargo xtask try-on` makes it the main scene.

const Game := preload("res://demo/game/game.gd")
const SEGMENTS: int = 10
## The two constants of the 64-bit FNV-1a hash, as signed numbers.
const FNV_BASIS: int = -3750763034362895579
const FNV_PRIME: int = 1099511628211


func _ready() -> void:
	var checks: Array[Callable] = [
		_maps_have_the_golden_hashes,
		_a_map_is_generated_in_the_background,
		_the_bot_finishes_the_readmes_stage,
		_the_bot_crosses_an_endless_run,
		_the_bot_finishes_a_dungeon,
		_the_bot_finishes_the_demos_first_stage,
	]
	if OS.has_feature("threads"):
		checks.append_array([_a_resource_loads_on_a_thread, _a_save_waits_for_a_reader])
	print("SAY Godot on %s %s" % [OS.get_name(), Engine.get_architecture_name()])
	print("SAY It has 3D: ", ClassDB.class_exists("Node3D"))
	# Drawing without a graphics card takes longer than all the rest.
	RenderingServer.render_loop_enabled = false
	for check: Callable in checks:
		print("TEST platform.", check.get_method().trim_prefix("_"))
		await check.call()
		for child: Node in get_children():
			child.queue_free()
		await get_tree().process_frame
		await get_tree().process_frame
	print("DONE")
	get_tree().quit()


func _maps_have_the_golden_hashes() -> void:
	var lines := FileAccess.get_file_as_string("res://golden_files.txt").split("\n", false)
	_expect(not lines.is_empty(), "the golden hashes are missing")
	for line: String in lines:
		var kind := line.get_slice(" ", 0)
		var is_a_preset := kind in JumpProfile.get_preset_names()
		var found := _hash_of(_saved_stages(kind) if is_a_preset else _saved_dungeons(kind))
		_expect(found == line.get_slice(" ", 1), "%s has the hash %s" % [kind, found])


func _a_map_is_generated_in_the_background() -> void:
	var generator := MapGenerator.new()
	generator.seed = 7
	add_child(generator)
	var map: MapBlueprint = await generator.generate_async()
	_expect(map.to_json() == generator.generate().to_json(), "it is another map")


func _the_bot_finishes_the_readmes_stage() -> void:
	var level: Node = (load("res://readme.gd") as GDScript).new()
	add_child(level)
	var bot := FootholdBot.new()
	bot.applier = level.find_children("*", "MapApplier", false, false)[0]
	await _expect_a_win(bot)


func _the_bot_crosses_an_endless_run() -> void:
	var streamer := FootholdStreamer.new()
	streamer.seed = 7
	streamer.target = FootholdPlayer.new()
	add_child(streamer)
	add_child(streamer.target)
	var bot := FootholdBot.new()
	bot.streamer = streamer
	add_child(bot)
	bot.play()
	var distance: int = SEGMENTS * streamer.segment_tiles
	while bot.is_playing() and streamer.get_distance() < distance:
		await get_tree().process_frame
	_expect(streamer.get_distance() >= distance, bot.get_last_error())
	_expect(bot.get_deaths() == 0, "the bot died")


func _the_bot_finishes_a_dungeon() -> void:
	var bot := FootholdBot.new()
	bot.dungeon = _dungeon("side")
	bot.dungeon.seed = 7
	bot.dungeon.applier = MapApplier.new()
	add_child(bot.dungeon.applier)
	bot.dungeon.generate()
	await _expect_a_win(bot)


func _the_bot_finishes_the_demos_first_stage() -> void:
	var game: Game = (load("res://demo/game/game.tscn") as PackedScene).instantiate()
	add_child(game)
	game._begin_anew()
	game._play(0)
	var bot := FootholdBot.new()
	bot.applier = game.get_node("MapApplier")
	# The game pauses at the goal.
	bot.process_mode = Node.PROCESS_MODE_ALWAYS
	if OS.has_feature("web"):
		get_tree().create_timer(6.0).timeout.connect(_send_a_picture)
	await _expect_a_win(bot)
	get_tree().paused = false


func _a_resource_loads_on_a_thread() -> void:
	var path := "user://profile.tres"
	ResourceSaver.save(JumpProfile.preset("classic"), path)
	ResourceLoader.load_threaded_request(path)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await get_tree().process_frame
	var profile: JumpProfile = ResourceLoader.load_threaded_get(path)
	_expect(profile.gravity == JumpProfile.preset("classic").gravity, "it is another profile")


## Windows does not replace a file that is open.
func _a_save_waits_for_a_reader() -> void:
	var generator := MapGenerator.new()
	generator.progress_file = "user://held.json"
	add_child(generator)
	generator.save_progress()
	var file := FileAccess.open(generator.progress_file, FileAccess.READ)
	var reader := Thread.new()
	reader.start(_close_later.bind(file))
	_expect(generator.save_progress() == OK, "the progress was not saved")
	reader.wait_to_finish()


func _close_later(file: FileAccess) -> void:
	OS.delay_msec(200)
	file.close()


func _saved_stages(preset: String) -> String:
	var generator := MapGenerator.new()
	generator.jump_profile = JumpProfile.preset(preset)
	add_child(generator)
	var text := ""
	for map_seed: int in 20:
		generator.seed = map_seed
		text += generator.generate().to_json()
	return text


func _saved_dungeons(view: String) -> String:
	var dungeon := _dungeon(view)
	var text := ""
	for map_seed: int in 5:
		dungeon.seed = map_seed
		text += dungeon.generate().to_json()
	return text


func _dungeon(view: String) -> FootholdDungeon:
	var dungeon := FootholdDungeon.new()
	dungeon.view = view
	dungeon.jump_profile = JumpProfile.preset("snappy")
	dungeon.room_count = 12
	add_child(dungeon)
	return dungeon


func _hash_of(text: String) -> String:
	var value := FNV_BASIS
	for byte: int in text.to_utf8_buffer():
		value = (value ^ byte) * FNV_PRIME
	return String.num_uint64(value, 16).lpad(16, "0")


func _send_a_picture() -> void:
	RenderingServer.force_draw()
	var picture := get_viewport().get_texture().get_image().save_png_to_buffer()
	JavaScriptBridge.eval("sendPicture('%s')" % Marshalls.raw_to_base64(picture))


func _expect_a_win(bot: FootholdBot) -> void:
	add_child(bot)
	bot.play()
	var has_won: bool = await bot.ended
	_expect(has_won, bot.get_last_error())


func _expect(is_true: bool, otherwise: String) -> void:
	if not is_true:
		print("FAIL ", otherwise)
