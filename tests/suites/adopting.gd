extends "res://commands.gd"
## Adopts the orchard's hand-made level with no argument, and plays what comes of it.

const Level = preload("res://levels.gd")
const Orchard = preload("res://orchard.gd")
const Painted = preload("res://painted.gd")
const Picker = preload("res://fixtures/orchard/picker.gd")

static var _adopted = {}

var level:
	get:
		return tree.current_scene
var applier:
	get:
		return level.get_node("MapApplier")
var generator:
	get:
		return level.get_node("MapGenerator")


## Gives the hand-made level's file, the adopted one's, and what the command said.
func adopted(options = {}, change = func(root): return root):
	if options not in _adopted:
		var own = Orchard.save(change.call(Orchard.level(options)), scratch_file("own.tscn"))
		var digest = FileAccess.get_md5(own)
		var out = scratch_file("more.tscn")
		_adopted[options] = {own = own, path = out, text = succeeds(["adopt", own, "--out", out])}
		same(FileAccess.get_md5(own), digest, "the hand-made level")
	return _adopted[options]


func open(path):
	var runs = MapGenerator.new()
	runs.start_new_run()
	runs.run_seed = 3
	runs.free()
	tree.change_scene_to_file(path)
	await tree.scene_changed
	await ticks(3)


## Waits for another instance of a scene, and tells whether that came.
func comes(path, seconds = 4):
	var before = level.get_instance_id() if level else 0
	var is_there = func():
		return level and level.get_instance_id() != before and level.scene_file_path == path
	return await until(is_there, seconds * 60)


func put_player(feet):
	level.get_node("Picker").global_position = feet - Vector2(0, 7)
	await ticks(4)


func gather():
	for quince in level.get_node("Harvest").get_children():
		await put_player(quince.global_position + Vector2(0, 7))


func goal_feet():
	return level.get_node("MapApplier/Map/Goal").global_position


func close():
	tree.unload_current_scene()
	await ticks(2)


func test_what_was_found_is_told_and_kept():
	var result = adopted()
	for part in [
		"quince (4): collectible",
		"snail (1): walking_enemy",
		"gate (1): goal",
		'moves by "west", "east" and "hop"',
		"shows 36 by 20 tiles",
		"Winning takes every collectible",
		"nothing in the game handles a fall",
	]:
		says(result.text, part)
	await open(result.path)
	same(generator.config.view_size_tiles, Vector2i(36, 20), "the view")
	near(generator.jump_profile.run_speed, 130 / TILE, 0.01, "the measured speed")
	var bot = add(FootholdBot.new())
	bot.applier = applier
	bot.play()
	check(await until(func(): return level.score > 0, 7200), "the bot needs no names of actions")
	bot.free()
	await close()


func test_the_map_takes_the_levels_place():
	await open(adopted().path)
	var feet = Orchard.CORNER + Painted.feet_of(Orchard.ROWS, "P")[0]
	near(level.get_node("Picker").position.distance_to(feet), 7, 0.5, "from the old start")
	same(applier.get_ground_layer(), level.get_node("Ground"), "the ground's layer")
	var harvest = level.get_node("Harvest").get_children()
	same([level.left, harvest.size()], [4, 4], "what the level has counted, and what it had")
	same(tree.get_nodes_in_group("ripe"), harvest, "the group")
	check(level.get_node_or_null("Snail") == null, "the old enemy is gone")
	check(not level.get_node("Sign").visible, "what a script needs is only hidden")
	var camera = level.get_node("Picker/Camera")
	same(float(camera.limit_right), applier.get_world_bounds().end.x, "the camera's limit")
	await gather()
	same([level.left, level.score], [0, 5 * harvest.size()], "the signal and the override")
	await close()


func test_the_hand_made_level_is_still_in_the_scene():
	var scenes = [adopted().own, adopted().path].map(func(path): return load(path).instantiate())
	scenes[1].get_node("MapGenerator").generate_on_ready = false
	add(scenes[1])
	await ticks(3)
	var cells = scenes.map(func(scene): return sorted(scene.get_node("Ground").get_used_cells()))
	same(cells[1], cells[0], "the cells")
	same(scenes[1].left, 4, "the quinces")
	scenes[0].free()


func test_the_games_rule_decides_when_and_foothold_what_comes_next():
	var path = adopted().path
	await open(path)
	var first = applier.get_map().to_text()
	await put_player(goal_feet())
	check(not await comes(path, 2), "the gate stays shut without the quinces")
	tree.reload_current_scene()
	check(await comes(path) and applier.get_map().to_text() == first, "a retry has the same map")
	await gather()
	await put_player(goal_feet())
	check(
		await until(func(): return level and level.name == "Level" and level.left > 0), "it goes on"
	)
	same(generator.level_index, 1, "the level")
	check(applier.get_map().to_text() != first, "the map is a new one")
	tree.change_scene_to_file(Orchard.FOLDER + "credits.tscn")
	await ticks(10)
	same(level.name, &"Credits", "a scene change away from the goal is left alone")
	await close()


func test_spikes_hurt_as_they_did_and_a_fall_restarts():
	var path = adopted().path
	await open(path)
	var spikes = level.get_node("Spikes")
	var hits = Picker.hits
	level.get_node("Picker").global_position = spikes.to_global(
		spikes.map_to_local(spikes.get_used_cells()[0])
	)
	check(await comes(path) and Picker.hits == hits + 1, "the player's own rule has killed it")
	level.get_node("Picker").global_position.y = applier.get_world_bounds().end.y
	check(await comes(path) and generator.level_index == 0, "the same level after a fall")
	await close()


func test_a_goal_that_holds_its_next_scene_leads_to_the_next_map():
	var options = {
		goal = "portal", has_picture = true, has_fixed_camera = true, has_kill_zone = true
	}
	var result = adopted(options)
	says(result.text, "Abyss handles falls")
	says(result.text, "It does not follow the player")
	await open(result.path)
	await put_player(goal_feet() - Vector2(3 * TILE, 0))
	await ticks(10)
	var view = level.get_canvas_transform().affine_inverse() * level.get_viewport_rect()
	check(view.has_point(level.get_node("Picker").global_position), "the camera has come along")
	var pictures = find_all(level, "Sprite2D").map(
		func(sprite): return sprite.global_transform * sprite.get_rect()
	)
	for corner in [view.position + Vector2.ONE, view.end - Vector2.ONE]:
		check(pictures.any(func(box): return box.has_point(corner)), "the background goes on")
	check(level.get_node("Abyss").position.y > applier.get_world_bounds().end.y, "the kill zone")
	level.get_node("Picker").global_position = goal_feet() - Vector2(0, 7)
	check(await comes(result.path) and generator.level_index == 1, "the next level")
	await close()


func with_goal_script(name):
	return func(root):
		root.get_node("Gate").set_script(load(Orchard.FOLDER + name + ".gd"))
		return root


func test_a_goal_whose_next_level_is_missing_still_leads_on():
	var path = adopted({script = "counter"}, with_goal_script("counter")).path
	await open(path)
	load(Orchard.FOLDER + "counter.gd").wins = 1
	await put_player(goal_feet())
	check(await comes(path, 6) and generator.level_index == 1, "the next level")
	var counter = load(Orchard.FOLDER + "counter.gd")
	counter.title = Orchard.save(Node.new(), scratch_file("title.tscn"))
	level.get_node("Picker").global_position = goal_feet() - Vector2(0, 7)
	check(await comes(path) and generator.level_index == 2, "the level in place of the title")
	counter.title = ""
	await close()


func test_a_next_button_leads_on_and_a_menu_is_left_alone():
	var path = adopted({script = "results"}, with_goal_script("results")).path
	await open(path)
	await put_player(goal_feet())
	check(not await comes(path, 3), "the game waits for its button")
	level.get_node("Gate/Next").pressed.emit()
	check(await comes(path) and generator.level_index == 1, "the next level")
	await put_player(goal_feet())
	var menu = Orchard.save(Node.new(), scratch_file("main_menu.tscn"))
	tree.change_scene_to_file(menu)
	await ticks(10)
	same(level.scene_file_path, menu, "the scene")
	await close()
	says(succeeds(["play", path, "--seeds", "0..1"]), "1 of 1 finished")
	says(command(["play", path, "--profile", "snappy"]).text, "leave out --profile")


func test_a_goals_signal_wins_and_so_does_the_end_of_a_level_with_no_goal():
	for goal in ["finish", ""]:
		var result = adopted({goal = goal}, Orchard.with_an_old_tile_map)
		says(result.text, "signal Finish:level_won decides" if goal else "The level has no goal")
		await open(result.path)
		same(applier.get_ground_layer().get_parent(), level.get_node("World"), "the old TileMap")
		await put_player(goal_feet())
		check(await comes(result.path) and generator.level_index == 1, "the next level")
		await close()


func test_baked_levels_lead_to_each_other_by_the_games_rule():
	var folder = scratch_file("levels")
	var baked = FootholdBaker.bake(adopted().path, [3, 4], folder)
	same(Array(baked.left_out), [], "what is left out")
	for file in baked.files:
		check("foothold" not in FileAccess.get_file_as_string(file).to_lower(), "it needs no addon")
	await open(baked.files[0])
	await put_player(goal_feet())
	check(not await comes(baked.files[1], 2), "the gate stays shut without the quinces")
	await gather()
	level.get_node("Picker").global_position = goal_feet() - Vector2(0, 7)
	check(await comes(baked.files[1]), "the second level")
	await close()
	says(succeeds(["play", baked.files[1]]), "1 of 1 finished")


func test_a_level_inside_an_inherited_scene_is_adopted_and_baked():
	var inner = Orchard.save(Orchard.level({goal = "portal"}), scratch_file("inner.tscn"))
	var header = '[gd_scene format=3]\n[ext_resource type="PackedScene" path="%s" id="1"]\n' % inner
	for nodes in [
		'[node name="Level" instance=ExtResource("1")]',
		'[node name="Game" type="Node"]\n[node name="Level" parent="." instance=ExtResource("1")]',
	]:
		var files = ["outer.tscn", "more.tscn"].map(scratch_file)
		FileAccess.open(files[0], FileAccess.WRITE).store_string(header + nodes)
		succeeds(["adopt", files[0], "--out", files[1]])
		var baked = FootholdBaker.bake(files[1], [3], scratch_file("levels")).files[0]
		for path in [files[1], baked]:
			await open(path)
			var shown = tree.get_nodes_in_group("ripe").filter(func(node): return node.visible)
			check(shown.size() > 4 and shown.all(func(node): return node.worth == 5), "new quinces")
			var snails = level.find_children("Snail", "", true, false).filter(
				func(snail): return snail.visible and not snail.has_meta("patrol_bounds")
			)
			same(snails, [], "the old enemies")
			await close()
		says(succeeds(["play", baked]), "1 of 1 finished")


func test_play_counts_deaths_and_reports_failures():
	var files = ["report.xml", "pictures"].map(scratch_file)
	var reports = ["--junit", files[0], "--pictures", files[1]]
	says(succeeds(["play", adopted().path, "--seeds", "0..3"] + reports), "3 of 3 finished")
	says(FileAccess.get_file_as_string(files[0]), 'tests="3" failures="0"')
	check(not DirAccess.dir_exists_absolute(files[1]), "there is no picture of a success")

	var root = load(adopted().path).instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	var reaper = Painted.add(root, Timer.new(), "Reaper")
	reaper.set_script(load(Orchard.FOLDER + "reaper.gd"))
	var path = Orchard.save(root, scratch_file("deadly.tscn"))
	says(succeeds(["play", path, "--seeds", "0..1"]), "1 of 1 finished, with 2 deaths")
	var result = command(["play", path, "--seeds", "0..1", "--max-deaths", "1"] + reports)
	same(result.code, 1, "the exit code")
	says(FileAccess.get_file_as_string(files[0]), '<failure message="the player died 2 times')
	var picture = "%s/%s_seed_0.png" % [files[1], path.get_file().get_basename()]
	check(
		Image.new().load_png_from_buffer(FileAccess.get_file_as_bytes(picture)) == OK, "a picture"
	)


func _orchard_with_no_goal(marks_its_quinces):
	var root = Orchard.level({goal = ""})
	root.get_node("Snail").free()
	root.get_node("Spikes").add_to_group("hazards", true)
	for quince in root.get_node("Harvest").get_children() if marks_its_quinces else []:
		quince.add_to_group("collectibles", true)
	return root


func test_play_fetches_the_collectibles_of_a_level_with_no_goal():
	var path = Orchard.save(_orchard_with_no_goal(false), scratch_file("unmarked.tscn"))
	says(command(["play", path]).text, "there is no goal")

	var root = _orchard_with_no_goal(true)
	# This one takes a jump.
	root.get_node("Harvest").get_child(0).position.y -= 32
	root.receipt = scratch_file("all_picked.txt")
	var receipt = root.receipt
	says(succeeds(["play", Orchard.save(root, scratch_file("harvest.tscn"))]), "1 of 1 finished")
	check(FileAccess.file_exists(receipt), "the game has counted every quince")


func test_check_takes_the_profile_of_a_foothold_player():
	var root = Orchard.level({goal = ""})
	for name in ["Snail", "Harvest", "Spikes"]:
		root.get_node(name).free()
	root.set_script(null)
	var picker = root.get_node("Picker")
	var player = Painted.add(root, FootholdPlayer.new(), "Player", picker.position)
	picker.free()
	player.jump_profile = profile_with("snappy", {jump_speed = 6.0})
	var feet = Orchard.CORNER + Painted.feet_of(Orchard.ROWS, "G")[0]
	Painted.add(root, Marker2D.new(), "Goal", feet)
	var path = Orchard.save(root, scratch_file("ours.tscn"))
	says(command(["check", path]).text, "this jump safely climbs 0")

	root = load(path).instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	root.get_node("Player").tile_size = Vector2i(32, 32)
	path = Orchard.save(root, scratch_file("large.tscn"))
	says(command(["check", path]).text, "set its tile_size to match")


func test_play_names_the_layers_cell_where_the_bot_fails():
	var root = _orchard_with_no_goal(false)
	var feet = Orchard.CORNER + Painted.feet_of(Orchard.ROWS, "G")[0]
	Painted.add(root, Marker2D.new(), "Goal", feet)
	# The checker takes the group's word, so the bot runs into this snare.
	var code = "func _ready(): body_entered.connect(func(body): body.set_physics_process(false))"
	var snare = Level.with_script(Area2D.new(), code)
	Painted.add(root, snare, "Snare", Orchard.CORNER + Vector2(8, 0) * TILE)
	snare.collision_mask = 2
	snare.add_to_group("harmless", true)
	var shape = Painted.add(snare, CollisionShape2D.new(), "Shape")
	shape.shape = RectangleShape2D.new()
	shape.shape.size = Vector2(1, 40) * TILE
	says(command(["play", Orchard.save(root, scratch_file("snared.tscn"))]).text, "(7, 8)")


func test_check_takes_an_area_that_a_script_spawned_on_the_goal_for_the_goal():
	await open(adopted().path)
	var door = preload("res://art.gd").boxed(Area2D.new(), Vector2(8, 8), "").instantiate()
	door.name = "Spawned"
	door.collision_mask = 0xFFFF
	door.body_entered.connect(func(_body): pass)
	level.add_child(door)
	door.global_position = goal_feet() - Vector2(0, 4)
	var is_doubted = func():
		return "Spawned" in str(FootholdChecker.new().check_scene(level).doubts)
	check(not is_doubted.call(), "it is no doubt")
	door.owner = level
	check(is_doubted.call(), "one that was placed by hand is")
	await close()


func test_check_and_play_take_a_hand_made_level():
	var root = Orchard.level({goal = ""})
	root.set_script(null)
	for name in ["Snail", "Harvest"]:
		root.get_node(name).free()
	var feet = Orchard.CORNER + Painted.feet_of(Orchard.ROWS, "G")[0]
	Painted.add(root, Marker2D.new(), "Goal", feet)
	root.get_node("Spikes").add_to_group("hazards", true)
	var path = Orchard.save(root, scratch_file("plain.tscn"))
	says(succeeds(["check", path]), ": holds")
	says(succeeds(["play", path]), "1 of 1 finished")

	root = load(path).instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	for y in range(-8, 10):
		root.get_node("Ground").set_cell(Vector2i(30, y), 0, Vector2i(0, 1))
	var files = ["walled.tscn", "report.xml", "pictures"].map(scratch_file)
	Orchard.save(root, files[0])
	var options = ["--profile", "snappy", "--junit", files[1], "--pictures", files[2]]
	var result = command(["check", files[0]] + options)
	check(result.code == 1 and ": broken" in result.text, result.text)
	says(FileAccess.get_file_as_string(files[1]), 'failures="1"')
	same(DirAccess.get_files_at(files[2]).size(), 1, "the number of pictures")


func test_a_guess_is_corrected_by_an_argument():
	var out = scratch_file("more.tscn")
	var text = succeeds(["adopt", adopted().own, "--out", out, "--slot", "snail=left_out"])
	says(text, "Maps do without snail")
	var touch = ["adopt", adopted().own, "--out", out, "--overwrite", "--win-rule", "touch"]
	says(succeeds(touch), "Touching Gate wins")
	says(command(["adopt", adopted().own, "--out", out]).text, "is there already")
	var wrong = ["adopt", adopted().own, "--out", out, "--overwrite", "--slot", "slug=prop"]
	says(command(wrong).text, "names nothing in the level: use one of")


func test_what_cannot_be_adopted_gets_a_remedy_and_no_file():
	var lone = Orchard.level()
	lone.get_node("Picker").free()
	var levels = {
		"has no painted tiles": Orchard.save(Node2D.new(), scratch_file("empty.tscn")),
		"has no player: put the player": Orchard.save(lone, scratch_file("lone.tscn")),
		"can't be loaded as a scene": "missing.tscn",
		"is adopted already": adopted().path,
	}
	for remedy in levels:
		var out = scratch_file("more.tscn")
		var result = command(["adopt", levels[remedy], "--out", out])
		says(result.text, remedy)
		check(result.code == 1 and not FileAccess.file_exists(out), "it fails, and writes nothing")
	var over_itself = ["adopt", adopted().own, "--out", adopted().own, "--overwrite"]
	same(command(over_itself).code, 1, "the exit code of writing over the level")
