extends "res://dungeons.gd"

const TOP_DOWN = {view = "top_down"}
const BY_HAND = {view = "top_down", clears_rooms = false, drop_table = {gem = 1}}


func test_it_works_with_nothing_assigned():
	var dungeon = add(FootholdDungeon.new())
	var maps = record(dungeon.generated)
	var map = dungeon.generate()
	same(maps, [map], "what was announced")
	same(map.get_rooms().size(), 12, "the number of rooms")
	same(FootholdDungeonBlueprint.from_json(map.to_json()).to_text(), map.to_text(), "the copy")
	same(dungeon.get_current_room(), -1, "the room without an applier")


func test_bad_settings_are_named_and_the_last_dungeon_stays():
	var dungeon = grown(1)
	var map = dungeon.get_map()
	var failures = record(dungeon.generation_failed)
	for fault in [["room_count", 2], ["view", "isometric"], ["difficulty", NAN]]:
		var before = dungeon.get(fault[0])
		dungeon.set(fault[0], fault[1])
		expect(fault[0])
		same(dungeon.generate(), null, fault[0])
		says(failures[-1], fault[0])
		dungeon.set(fault[0], before)
	same(dungeon.get_map(), map, "the built dungeon")
	expect("there is no room 99: use 0 to 11")
	same(dungeon.get_room(99), {}, "a room that is not there")


func test_the_built_collision_is_the_text_form():
	for view in ["side", "top_down"]:
		var dungeon = grown(3, {view = view, room_count = 8})
		var rows = dungeon.get_map().to_text().split("\n")
		var wrong = []
		for room in dungeon.get_map().get_rooms():
			var locks = Array(room.doors).map(dungeon.get_door).filter(
				func(d): return d.kind == "locked"
			)
			for index in room.rect.get_area():
				var cell = (
					room.rect.position
					+ Vector2i(index % room.rect.size.x, index / room.rect.size.x)
				)
				var is_locked = locks.any(func(door): return door.rect.has_point(cell))
				var blocks = rows[cell.y][cell.x] in "#%" or is_locked
				if bodies_at((Vector2(cell) + Vector2(0.5, 0.7)) * TILE, 1).is_empty() == blocks:
					wrong.append(cell)
		same(wrong, [], view + ": the cells that differ")
		var start = dungeon.get_map().get_start_cell()
		check(dungeon.applier.get_floor_layer().get_cell_source_id(start) >= 0, "there is a floor")
		dungeon.applier.free()


func test_the_walker_walks_and_the_camera_keeps_to_its_room():
	var dungeon = grown(2, TOP_DOWN)
	var entered = record(dungeon.room_entered)
	var camera = find_all(dungeon.applier, "Camera2D")[0]
	var door = dungeon.get_door(dungeon.get_room(0).doors[0])
	check(dungeon.applier.get_player() is FootholdWalker, "the player is a walker")
	same(_limits_of(camera), dungeon.get_room(0).camera_limits, "the first limits")
	await stand_at(dungeon, door.arrival_position)
	dungeon.open_door(door.index)
	hold([door.side])
	check(await until(func(): return not entered.is_empty(), 120), "it gets through the door")
	same(entered, [door.leads_to], "the rooms entered")
	same(_limits_of(camera), dungeon.get_room(door.leads_to).camera_limits, "the next limits")


func test_doors_shut_for_a_fight_and_a_clear_draws_once():
	var dungeon = grown(2, BY_HAND)
	var room = first_with(dungeon.get_map().get_rooms(), "kind", "combat")
	var door = first_with(Array(room.doors).map(dungeon.get_door), "kind", "plain")
	var fights = record(dungeon.fight_started)
	var drops = record(dungeon.dropped)
	check(bodies_at(door.bounds.get_center(), 1).is_empty(), "the door is open at first")
	await enter(dungeon, room.index)
	same(door.node.state, FootholdDoor.STATE_SHUT, "the door in a fight")
	same(bodies_at(door.bounds.get_center(), 1).size(), 1, "the bodies in the shut door")
	dungeon.clear_room(room.index)
	check(bodies_at(door.bounds.get_center(), 1).is_empty(), "the door is open again")
	await enter(dungeon, 0)
	await enter(dungeon, room.index)
	same(dungeon.load_state(dungeon.save_state()), OK, "load_state")
	await ticks(3)
	dungeon.clear_room(room.index)
	same(fights, [room.index], "the fights")
	same(drops.map(func(drop): return [drop.item, drop.room]), [["gem", room.index]], "the drops")


func test_a_room_is_cleared_when_its_enemies_are_gone():
	var scene = PackedScene.new()
	scene.pack(add(Node2D.new()))
	var scenes = {melee = scene, ranged = scene, charge = scene, boss = scene}
	for settings in [{}, {view = "top_down", enemy_scenes = scenes}]:
		var dungeon = grown(4, settings, {spawn_enemies = true})
		var room = first_with(dungeon.get_map().get_rooms(), "kind", "boss")
		var cleared = record(dungeon.room_cleared)
		same(find_all(dungeon.applier, "FootholdEnemy"), [], "the enemies before a fight")
		await enter(dungeon, room.index)
		same(dungeon.get_enemies().size(), room.spawns.size(), "the enemies")
		check(dungeon.is_fighting() and dungeon.applier.get_goal().locked, "the goal is locked")
		for enemy in dungeon.get_enemies():
			enemy.queue_free()
		await ticks(2)
		same(cleared, [room.index], "the cleared rooms")
		check(not dungeon.applier.get_goal().locked, "the goal is open")
		dungeon.applier.free()


func test_what_is_dropped_at_an_actors_feet_is_picked_up():
	expect("drop_chance (33) is out of range")
	var dungeon = grown(2, {drop_chance = 33.0})
	var taken = record(dungeon.picked_up)
	dungeon.add_drop("gem", dungeon.applier.get_player().global_position)
	await ticks(3)
	same(taken, ["gem"], "what was taken")


func test_a_lock_takes_one_key():
	var dungeon = grown(2, TOP_DOWN)
	var door = dungeon.get_door(first_with(dungeon.get_map().get_doors(), "kind", "locked").index)
	await stand_at(dungeon, door.arrival_position)
	hold([door.side])
	await ticks(40)
	same(dungeon.get_current_room(), door.room, "the room without a key")
	hold([])
	await stand_at(dungeon, first_with(dungeon.get_drops(), "item", "key").position)
	same(dungeon.keys, 1, "the keys")
	await stand_at(dungeon, door.arrival_position)
	hold([door.side])
	check(await until(func(): return dungeon.get_current_room() == door.leads_to, 90), "it passes")
	same(dungeon.keys, 0, "the keys left")
	same(dungeon.get_door(door.other).state, FootholdDoor.STATE_OPEN, "the facing door")


func test_an_obstacle_breaks_from_a_physics_callback():
	var dungeon = grown(2, {view = "top_down", obstacle_hits = 1})
	var obstacle = obstacles_in(dungeon, room_with_obstacles(dungeon).index)[0]
	var broken = record(dungeon.obstacle_broken)
	var blast = Area2D.new()
	add(CollisionShape2D.new(), blast).shape = CircleShape2D.new()
	blast.position = obstacle.global_position - Vector2(0, 4)
	blast.body_entered.connect(func(body): body.call("hit" if body == obstacle else "get_name"))
	add(blast)
	await ticks(4)
	same(broken, [obstacle], "what broke")
	check(bodies_at(blast.position, 1).is_empty(), "it no longer blocks")


func test_a_reload_keeps_broken_obstacles_drops_and_the_explored_map():
	var settings = BY_HAND.merged({obstacle_hits = 2, obstacle_drop_chance = 1.0})
	var dungeon = grown(2, settings)
	var room = room_with_obstacles(dungeon, 2).index
	await enter(dungeon, room)
	dungeon.clear_room(room)
	for index in [0, 0, 1]:
		obstacles_in(dungeon, room)[index].hit()
	var before = [dungeon.get_drops(), _labels(dungeon)]
	same(before[0].filter(func(drop): return drop.item == "gem").size(), 2, "the gems")
	var saved = dungeon.save_state()
	dungeon.applier.free()

	var later = grown(9, settings.merged({view = "side"}, true))
	same(later.load_state(saved), OK, "load_state")
	await ticks(3)
	same([later.get_drops(), _labels(later)], before, "the drops and the map")
	same(later.get_room_at(later.applier.get_player().global_position), room, "the player's room")
	var obstacles = obstacles_in(later, room)
	same([obstacles[0].is_broken(), obstacles[1].is_broken()], [true, false], "what is broken")
	check(bodies_at(obstacles[0].global_position - Vector2(0, 4), 1).is_empty(), "it is gone")
	obstacles[1].hit()
	check(obstacles[1].is_broken(), "its first hit was kept")
	expect("format_version")
	var future = saved.replace('{"format_version":1,"room"', '{"format_version":9,"room"')
	same(later.load_state(future), ERR_INVALID_DATA, "a state from the future")
	check(obstacles[1].is_broken(), "nothing changed")


func test_the_minimap_shows_what_is_known_in_true_shapes():
	var dungeon = grown(2, TOP_DOWN.merged({secrets_open_on_touch = false}))
	var map = _minimap_of(dungeon)
	var rooms = dungeon.get_map().get_rooms()
	var near_start = Array(rooms[0].doors).map(dungeon.get_door)
	near_start = near_start.filter(func(door): return door.kind != "secret")
	for room in rooms:
		var is_seen = near_start.any(func(door): return door.leads_to == room.index)
		var label = "S" if room.index == 0 else "?" if is_seen else ""
		same(map.get_room_label(room.index), label, "the label of room %d" % room.index)
		same(map.get_room_rect(room.index).has_area(), label != "", "whether it is drawn")
	map.reveals_all = true
	var secret = first_with(rooms, "kind", "secret")
	for room in rooms.filter(func(each): return each != secret):
		near(map.get_room_rect(room.index).size.aspect(), room.inner_rect.size.aspect(), 0.01)
	var door = dungeon.get_door(dungeon.get_door(secret.doors[0]).other)
	await stand_at(dungeon, door.arrival_position)
	hold([door.side])
	await ticks(40)
	check(not map.get_room_rect(secret.index).has_area(), "the secret room is hidden")
	same(dungeon.open_secrets_near(door.arrival_position, 3 * TILE), 1, "the secrets opened")
	same(map.get_room_label(secret.index), "?", "the found room")


func test_a_layout_is_validated_and_used():
	var dungeon = grown(1, {view = "top_down", use_stock_layouts = false})
	var layout = FootholdRoomLayout.new()
	layout.layout_name = "hall"
	layout.weight = 100
	layout.text = dungeon.get_layout_template("basic")
	layout.obstacles.assign([Rect2i(5, 4, 2, 2), Rect2i(6, 5, 2, 2)])
	same(dungeon.validate_layout(layout).cell, Vector2i(6, 5), "the cell of the fault")
	dungeon.layouts.append(layout)
	expect("overlap")
	says(dungeon.generate().get_warnings(), "hall")
	layout.obstacles.pop_back()
	same(dungeon.validate_layout(layout), {}, "the mended layout")
	same(first_with(dungeon.generate().get_rooms(), "layout", "hall").size, "basic", "its size")
	for stock in FootholdRoomLayout.get_preset_names():
		same(dungeon.validate_layout(FootholdRoomLayout.preset(stock)), {}, stock)


func test_any_signal_may_generate_again():
	for emitted in ["started", "room_entered", "fight_started", "room_cleared", "dropped"]:
		var dungeon = grown(2, {view = "top_down", room_count = 5, drop_table = {gem = 1}})
		var again = func(_first = null): dungeon.generate()
		dungeon.connect(emitted, again, CONNECT_ONE_SHOT)
		dungeon.generate()
		await enter(dungeon, first_with(dungeon.get_map().get_rooms(), "kind", "combat").index)
		check(not dungeon.is_connected(emitted, again), emitted + " came")
		same(dungeon.applier.get_child_count(), 1, "the number of maps")
		dungeon.applier.free()


func test_a_saved_scene_is_played():
	var dungeon = grown(2, {room_count = 6})
	for node in world.find_children("*", "", true, false):
		if node.get_parent() in [world, dungeon.applier] or node.owner == dungeon.applier:
			node.owner = world
	var copy = saved_and_loaded(world)
	dungeon.applier.free()
	add(copy)
	await ticks(2)
	var bot = add(FootholdBot.new())
	bot.dungeon = find_all(copy, "FootholdDungeon")[0]
	bot.play()
	check(await bot.ended, bot.get_last_error())


func _limits_of(camera):
	var corner = Vector2(camera.limit_left, camera.limit_top)
	return Rect2(corner, Vector2(camera.limit_right, camera.limit_bottom) - corner)


func _minimap_of(dungeon):
	var map = add(FootholdMinimap.new())
	map.dungeon = dungeon
	map.size = Vector2(200, 120)
	return map


func _labels(dungeon):
	var map = _minimap_of(dungeon)
	return range(12).map(func(room): return [map.get_room_label(room), map.get_room_rect(room)])
