extends "res://runs.gd"
## What a game may do at awkward times.

const OF_THE_APPLIER = [
	"applied",
	"clearing",
	"goal_reached",
	"collected",
	"checkpoint_reached",
	"fell",
	"hazard_touched",
	"boss_fight_started",
	"boss_defeated"
]
const OF_THE_PLAYER = ["jumped", "hurt", "died", "respawned"]
const OF_AN_ENEMY = ["touched", "stomped", "defeated"]

var _map


class Listener:
	extends Node

	var bot

	func _input(_event):
		bot.stop()


func cases():
	var all = super()
	var deeds = {
		generate = func(level): level.generator.generate(),
		apply = func(level): level.applier.apply(_map),
		clear = func(level): level.applier.clear(),
		free_the_level = func(level): level.root.queue_free(),
	}
	for deed in deeds:
		all["any_signal_may_" + deed] = _from_each_signal.bind(deeds[deed])
		all["a_physics_callback_may_" + deed] = _from_a_physics_callback.bind(deeds[deed])
	return all


func test_what_awaited_a_signal_may_free_its_sender_at_once():
	# Godot itself reports this, for its own nodes too. It must not crash.
	expect("was freed or unreferenced while a signal is being emitted")
	var level = _level()
	var bot = add(FootholdBot.new(), level.root)
	bot.applier = level.applier
	bot.time_limit = 0.1
	bot.play()
	await bot.ended
	level.root.free()
	for emitted in OF_THE_PLAYER + OF_AN_ENEMY + OF_THE_APPLIER.slice(2):
		await _cause(emitted, func(doomed): doomed.root.free())
	for emitted in ["segment_loaded", "stage_changed"]:
		var holder = add(Node2D.new())
		var streamer = add(streamer_with(), holder)
		streamer.target = add(FootholdPlayer.new(), holder)
		await Signal(streamer, emitted)
		holder.free()
		await ticks(2)
	for emitted in ["room_entered", "fight_started"]:
		var holder = add(Node2D.new())
		var dungeon = add(FootholdDungeon.new(), holder)
		dungeon.applier = add(MapApplier.new(), holder)
		dungeon.seed = 1
		var boss = dungeon.generate().get_rooms().filter(func(room): return room.kind == "boss")[0]
		dungeon.applier.get_player().position = dungeon.get_door(boss.doors[0]).arrival_position
		await Signal(dungeon, emitted)
		holder.free()
		await ticks(2)


func test_an_input_handler_may_stop_the_bot():
	var listener = add(Listener.new())
	listener.bot = add(FootholdBot.new())
	listener.bot.applier = _level().applier
	listener.bot.play()
	check(await until(func(): return not listener.bot.is_playing(), 60), "it stops")
	same(ACTIONS.filter(InputMap.has_action).filter(Input.is_action_pressed), [], "what is held")


func test_the_player_may_be_freed_in_the_boss_fight():
	var applier = _level().applier
	var arena = applier.get_boss_arena()
	applier.get_player().global_position = arena.global_position + Vector2(6.5 * TILE, 0)
	check(await until(arena.is_shut, 30), "the gate shuts")
	applier.get_player().queue_free()
	check(await until(func(): return not arena.is_shut(), 30), "it opens again")


func test_a_handler_of_a_node_that_is_hidden_may_ask_the_streamer_or_the_dungeon():
	var answers = []
	var streamer = add(streamer_with({position = Vector2(0, 5000)}))
	streamer.start()
	streamer.get_segment_node(0).hidden.connect(func(): answers.append(streamer.get_distance()))
	for _tick in 300:
		streamer.tick(Vector2(400 * TILE, 0))
		await ticks(1)
	var dungeon = add(FootholdDungeon.new())
	dungeon.applier = add(MapApplier.new())
	dungeon.seed = 2
	dungeon.obstacle_hits = 1
	dungeon.generate()
	var obstacle = find_all(dungeon.applier, "FootholdObstacle")[0]
	obstacle.hidden.connect(func(): answers.append(dungeon.get_current_room()))
	obstacle.hit()
	same(answers.size(), 2, "the number of answers")


func test_a_scene_with_every_resource_loads_on_a_thread():
	var level = _level()
	level.applier.catalog = MapResourceCatalog.from_tile_set(load("res://fixtures/tiles.tres"))
	level.applier.catalog.add_scene("prop", load("res://fixtures/games/coin.tscn"))
	level.applier.theme = StageThemeProfile.preset("temple")
	level.generator.config.pieces.append(FootholdPiece.new())
	var streamer = add(streamer_with(), level.root)
	streamer.stages.append(FootholdRunStage.new())
	var dungeon = add(FootholdDungeon.new(), level.root)
	dungeon.set_meta("map", dungeon.generate())
	dungeon.layouts.append(FootholdRoomLayout.preset("keep"))
	for node in find_all(level.root, "").filter(func(each): return each.owner == level.applier):
		node.owner = level.root
	for node in level.root.get_children():
		node.owner = level.root
	var packed = PackedScene.new()
	packed.pack(level.root)
	level.root.free()
	for uses_sub_threads in [false, true]:
		var path = scratch_file("level.tscn")
		ResourceSaver.save(packed, path)
		var copy = loaded_on_a_thread(path, uses_sub_threads).instantiate()
		var applier = find_all(copy, "MapApplier")[0]
		same(applier.get_map().to_json(), _map.to_json(), "the map")
		same(applier.catalog.get_slot_entries("prop").size(), 1, "the props")
		same(find_all(copy, "FootholdDungeon")[0].get_meta("map").get_rooms().size(), 12, "rooms")
		copy.free()


func test_a_thousand_applies_leave_nothing_behind():
	var maps = range(4).map(
		func(map_seed):
			return stage(map_seed, profile_with("snappy"), {length_tiles = 40, spawn_density = 0.3})
	)
	var applier = built(maps[0], true)
	var counts = []
	for index in 1100:
		applier.apply(maps[index % 4])
		await tree.process_frame
		if index in [99, 1099]:
			await ticks(3)
			counts.append(_counts())
	same(counts[1].objects, counts[0].objects, "the objects, nodes and orphans")
	near(counts[1].godot, counts[0].godot, 50_000, "Godot's memory")
	near(counts[1].resident, counts[0].resident, 2_000_000, "the resident memory")


func test_all_is_built_in_a_paused_tree_and_nothing_moves():
	var level = _level()
	var applied = record(level.applier.applied)
	tree.paused = true
	var map = await level.generator.generate_async()
	same(applied, [map], "what was applied")
	var below = (Vector2(map.get_start_cell()) + Vector2(0.5, 1.5)) * TILE
	same(bodies_at(below, 1).size(), 1, "the ground under the start")
	var streamer = add(streamer_with({position = Vector2(0, 5000)}))
	streamer.start()
	same(streamer.get_loaded_segments().size(), 3, "the segments")
	var dungeon = add(FootholdDungeon.new())
	dungeon.applier = add(MapApplier.new())
	dungeon.applier.position.y = -9000
	dungeon.generate()
	same(dungeon.get_current_room(), 0, "the dungeon's room")
	var bodies = find_all(world, "CharacterBody2D")
	var places = bodies.map(func(body): return body.position)
	await ticks(30)
	same(bodies.map(func(body): return body.position), places, "where the bodies are")
	tree.paused = false
	for node in [dungeon.applier, streamer] + Array(level.applier.get_spawn_points()):
		node.queue_free()
	level.applier.get_boss_arena().finish()
	await bot_finishes(level.applier)


func _counts():
	var monitors = [
		Performance.OBJECT_COUNT,
		Performance.OBJECT_NODE_COUNT,
		Performance.OBJECT_ORPHAN_NODE_COUNT
	]
	var pages = FileAccess.open("/proc/self/statm", FileAccess.READ)
	return {
		objects = monitors.map(Performance.get_monitor),
		godot = OS.get_static_memory_usage(),
		resident = 4096 * int(pages.get_line().get_slice(" ", 1)) if pages else 0,
	}


func _level():
	var level = {root = add(Node2D.new())}
	level.generator = add(MapGenerator.new(), level.root)
	level.applier = add(MapApplier.new(), level.root)
	level.generator.applier = level.applier
	level.generator.seed = 1
	level.generator.jump_profile = JumpProfile.preset("snappy")
	level.generator.config.gimmick_density = 1.0
	level.generator.config.include_boss_room = true
	_map = level.generator.generate()
	return level


func _from_each_signal(deed):
	for emitted in (
		["generated", "generation_finished"] + OF_THE_APPLIER + OF_THE_PLAYER + OF_AN_ENEMY
	):
		await _cause(emitted, deed)


func _from_a_physics_callback(deed):
	var level = _level()
	var area = Area2D.new()
	add(CollisionShape2D.new(), area).shape = CircleShape2D.new()
	area.collision_mask = 2
	area.position = level.applier.get_player().position
	area.body_entered.connect(func(_body): deed.call(level), CONNECT_ONE_SHOT)
	var entered = record(area.body_entered)
	add(area)
	await ticks(5)
	check(not entered.is_empty(), "the callback came")
	_is_sound(level)


## Brings a signal about in a new level, with `deed` as its handler.
func _cause(emitted, deed):
	var level = _level()
	await ticks(5)
	var player = level.applier.get_player()
	var is_a_wolf = func(point): return point.enemy_id == "wolf"
	var enemy = level.applier.get_spawn_points().filter(is_a_wolf)[0].get_enemies()[0]
	var senders = [level.generator, level.applier, player, enemy]
	var calls = []
	var handle = func(_first = null):
		calls.append(true)
		deed.call(level)
	(
		senders
		. filter(func(node): return node.has_signal(emitted))[0]
		. connect(emitted, handle, CONNECT_ONE_SHOT)
	)
	var place = _place_for(emitted, level.applier, enemy)
	if place != null:
		player.global_position = place
	elif emitted == "jumped":
		hold(["jump"])
	elif emitted == "boss_defeated":
		level.applier.get_spawn_points()[-1].get_enemies()[0].queue_free()
	else:
		level.generator.generate()
	check(await until(func(): return not calls.is_empty(), 60), emitted + " came")
	hold([])
	await ticks(3)
	_is_sound(level)


## Where the player sets a signal off, or null.
func _place_for(emitted, applier, enemy):
	var feet = func(cell): return (Vector2(cell) + Vector2(0.5, 1.0)) * TILE
	applier.get_goal().locked = false
	var places = {
		goal_reached = applier.get_goal().global_position,
		collected = feet.call(_map.get_markers("collectible")[0].cell),
		checkpoint_reached = feet.call(_map.get_markers("checkpoint")[0].cell),
		fell = Vector2(5, _map.get_size().y + 0.9) * TILE,
		hazard_touched = feet.call(cells_of(_map, "^")[0]),
		boss_fight_started = applier.get_boss_arena().global_position + Vector2(6.5 * TILE, 0),
	}
	for by_a_touch in ["hurt", "died", "respawned", "touched"]:
		places[by_a_touch] = enemy.global_position
	for by_a_stomp in ["stomped", "defeated"]:
		places[by_a_stomp] = enemy.global_position - Vector2(0, TILE)
	return places.get(emitted)


## There is one map or none, and it works.
func _is_sound(level):
	if is_instance_valid(level.root):
		var has_map = level.applier.get_map() != null
		same(level.applier.get_child_count(), int(has_map), "the number of maps")
		var below = (Vector2(_map.get_start_cell()) + Vector2(0.5, 1.5)) * TILE
		same(bodies_at(below, 1).size(), int(has_map), "the grounds under the start")
		level.root.free()
