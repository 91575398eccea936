@tool
extends RefCounted
## What every suite shares. Each `test_` method runs with a `world` of its own.

const TILE = 16.0
## The most ticks between two checks.
const PATIENCE = 30000
const ACTIONS = [
	"foothold_left",
	"foothold_right",
	"foothold_jump",
	"foothold_up",
	"foothold_down",
	"foothold_dash",
	"foothold_sprint"
]

var world
var tree
var _checks = 0


func cases():
	var found = {}
	for method in get_method_list():
		if method.name.begins_with("test_"):
			found[method.name.trim_prefix("test_")] = Callable(self, method.name)
	return found


func run_all(parent, suite_name, filter):
	var all = cases()
	# The runner sets it to find the test behind a leak.
	var only = OS.get_environment("FOOTHOLD_ONLY_TEST")
	for case in all:
		var name = "%s.%s" % [suite_name, case]
		if (filter.is_empty() or filter in name) and only in ["", name]:
			await run_case(parent, name, all[case])


func run_case(parent, name, case):
	print("TEST ", name)
	OS.set_environment("FOOTHOLD_TEST_SEED", str(name.hash()))
	seed(name.hash())
	tree = parent.get_tree()
	world = Node2D.new()
	parent.add_child(world)
	_checks = 0
	var ended = []
	var run = func():
		await case.call()
		ended.append(true)
	run.call()
	while ended.is_empty():
		var before = _checks
		if not await until(func(): return not ended.is_empty() or _checks > before, PATIENCE):
			print("FAIL the test waits for something that does not come")
			break
	if _checks == 0:
		print("FAIL the test checked nothing")
	hold([])
	world.queue_free()
	await tree.process_frame
	await tree.process_frame


func check(holds, what):
	_checks += 1
	if not holds:
		print("FAIL ", str(what).replace("\n", " / "))
	return holds


func same(actual, expected, what = ""):
	return check(actual == expected, "%s is %s, not %s" % [what, actual, expected])


func near(actual, expected, tolerance, what = ""):
	var message = "%s is %s, not within %s of %s" % [what, actual, tolerance, expected]
	return check(absf(actual - expected) <= tolerance, message)


func says(message, part):
	message = " ".join(message) if message is PackedStringArray else str(message)
	return check(part in message, "'%s' does not say '%s'" % [message, part])


## Announces an error or a warning that this test must cause.
func expect(text):
	_checks += 1
	print("EXPECT ", text)


func add(node, parent = world):
	parent.add_child(node)
	return node


func ticks(count):
	for _tick in count:
		await tree.physics_frame


## Waits for up to 5 seconds, so that whatever moves is anywhere in its round.
func wait_at_random(random_seed):
	await ticks(hash(random_seed) % (5 * Engine.physics_ticks_per_second))


## Waits until a condition holds, for at most `limit` ticks, and tells whether it does.
func until(condition, limit = 600):
	for _tick in limit:
		if condition.call():
			return true
		await tree.physics_frame
	return condition.call()


## Holds exactly these of "left", "right", "jump", "up" and "down".
func hold(buttons):
	for action in ACTIONS.filter(InputMap.has_action):
		if action.trim_prefix("foothold_") not in buttons:
			Input.action_release(action)
		elif not Input.is_action_pressed(action):
			Input.action_press(action)


## An array that gets the first argument of each emission, or true if there is none.
func record(emitted):
	var seen = []
	emitted.connect(func(first = true, _second = null): seen.append(first))
	return seen


func profile_with(preset, changes = {}):
	var profile = JumpProfile.preset(preset)
	for field in changes:
		profile.set(field, changes[field])
	return profile


func stage(map_seed, profile = JumpProfile.preset("snappy"), settings = {}):
	var generator = MapGenerator.new()
	generator.seed = map_seed
	generator.jump_profile = profile
	generator.config.fit_to(profile)
	for field in settings:
		generator.config.set(field, settings[field])
	var map = generator.generate()
	generator.free()
	return map


## A blueprint from rows of the text form.
func drawn(rows, preset = "snappy", changes = {}):
	var document = JSON.parse_string(stage(0, profile_with(preset, changes)).to_json())
	var keys = {seed = 0, rows = rows}
	for key in ["format_version", "jump_profile"]:
		keys[key] = document[key]
	return MapBlueprint.from_json(JSON.stringify(keys))


func built(map, enemies = false):
	var applier = add(MapApplier.new())
	applier.spawn_enemies = enemies
	same(applier.apply(map), OK, "apply")
	return applier


## The same as `dressed`, for the first seed whose map has what a test needs.
func dressed_where(has_it, settings, config = {}):
	for map_seed in range(1, 40):
		var applier = dressed(settings, map_seed, config)
		if has_it.call(applier.get_map()):
			return applier
		applier.free()
	check(false, "a map has what the test needs")
	return null


## An applier with these settings, which has built a stage that was generated for it.
func dressed(settings, map_seed = 1, config = {}, profile = JumpProfile.preset("snappy")):
	var generator = MapGenerator.new()
	generator.applier = add(MapApplier.new())
	generator.applier.spawn_enemies = false
	for field in settings:
		generator.applier.set(field, settings[field])
	generator.seed = map_seed
	generator.jump_profile = profile
	generator.config.fit_to(profile)
	for field in config:
		generator.config.set(field, config[field])
	check(generator.generate() != null, generator.get_last_error())
	var applier = generator.applier
	generator.free()
	return applier


## The cells that hold a character of the text form, sorted.
func cells_of(map, symbol):
	var cells = []
	var rows = map.to_text().split("\n", false)
	for x in rows[0].length():
		for y in rows.size():
			if rows[y][x] == symbol:
				cells.append(Vector2i(x, y))
	return cells


func sorted(cells):
	var copy = Array(cells)
	copy.sort()
	return copy


## The bodies at a point of the world.
func bodies_at(point, mask = 0xffffffff):
	var query = PhysicsPointQueryParameters2D.new()
	query.position = point
	query.collision_mask = mask
	return world.get_world_2d().direct_space_state.intersect_point(query)


func find_all(node, type):
	return node.find_children("*", type, true, false)


## Lets a bot play, and checks that it finishes without a slip.
func bot_finishes(applier, what = "", may_miss = false, actions = {}):
	var bot = add(FootholdBot.new())
	bot.applier = applier
	for action in actions:
		bot.set(action, actions[action])
	bot.play()
	var finished = check(await bot.ended, "%s: %s" % [what, bot.get_last_error()])
	same(bot.get_deaths(), 0, what + ": the number of deaths")
	if not may_miss:
		same(bot.get_missed_moves(), 0, what + ": the number of missed moves")
	bot.queue_free()
	return finished


## Godot leaks an object of its own if the result is fetched just as the loading thread ends.
## So this waits for the load, and then gives that thread time to end.
func loaded_on_a_thread(path, uses_sub_threads = false):
	ResourceLoader.load_threaded_request(path, "", uses_sub_threads)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		OS.delay_msec(1)
	OS.delay_msec(100)
	return ResourceLoader.load_threaded_get(path)


## A copy of a scene, by way of a file.
func saved_and_loaded(scene_root):
	var packed = PackedScene.new()
	same(packed.pack(scene_root), OK, "pack")
	var path = scratch_file("scene.tscn")
	same(ResourceSaver.save(packed, path), OK, "save")
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()


## Copies a folder of this project to the same place in another. Its large libraries are linked.
func copy_into(project, folder):
	var target = project.path_join(folder.trim_prefix("res://"))
	DirAccess.make_dir_recursive_absolute(target)
	var source = DirAccess.open(folder)
	for file in source.get_files():
		var original = ProjectSettings.globalize_path(folder.path_join(file))
		if file.get_extension() == "so":
			source.create_link(original, target.path_join(file))
		else:
			DirAccess.copy_absolute(original, target.path_join(file))
	for inner in source.get_directories():
		copy_into(project, folder.path_join(inner))


## A path that no other test uses.
func scratch_file(name):
	DirAccess.make_dir_recursive_absolute("res://.scratch")
	return "res://.scratch/%d_%d_%s" % [OS.get_process_id(), Time.get_ticks_usec(), name]
