extends "res://dungeons.gd"
## The rules of the top-down example, and that the side-view one can be played.

const Health = preload("res://examples/top_down/health.gd")
const Shot = preload("res://examples/top_down/shot.gd")

var game
var dungeon
var hero


func test_damage_has_four_grades_and_takes_shields_first():
	var left = []
	for grade in Health.Grade.values():
		var health = Health.new()
		health.take(grade)
		left.append(health.halves)
	same(left, [8, 7, 6, 4], "the halves left of ten")
	var shielded = Health.new()
	shielded.add_shield(2)
	shielded.take(Health.Grade.MEDIUM)
	same([shielded.halves, shielded.shield], [9, 0], "halves and shield")


func test_a_heal_is_picked_up_only_if_all_of_it_fits():
	_begin()
	hero.health.halves = 9
	same(await _is_taken("heart"), false, "a heart with one half missing")
	hero.health.halves = 8
	await ticks(2)
	same([hero.health.halves, _lying("heart")], [10, 0], "halves and hearts on the floor")


func test_gold_keys_and_bombs_cap_at_99():
	_begin()
	dungeon.keys = 98
	hero.pockets.counts.merge({gold = 98, bomb = 98}, true)
	for item in ["gold", "key", "bomb"]:
		same([await _is_taken(item), await _is_taken(item)], [true, false], item)
	same([dungeon.keys, hero.pockets.counts.gold, hero.pockets.counts.bomb], [99, 99, 99])


func test_only_a_bomb_opens_a_secret_room():
	_begin()
	var secret = first_with(dungeon.get_map().get_rooms(), "kind", "secret")
	var door = dungeon.get_door(dungeon.get_door(secret.doors[0]).other)
	dungeon.clear_room(door.room)
	await stand_at(dungeon, door.arrival_position)
	hold([door.side])
	await ticks(60)
	same(door.node.state, FootholdDoor.STATE_HIDDEN, "the door after a push")
	var key = InputEventKey.new()
	key.physical_keycode = KEY_E
	key.pressed = true
	tree.root.push_input(key)
	check(await until(func(): return dungeon.get_current_room() == secret.index, 150), "it opens")
	same(hero.pockets.counts.bomb, 2, "the bombs left")


func test_an_obstacle_takes_five_of_the_heros_hits_whatever_their_damage():
	_begin()
	var obstacle = obstacles_in(dungeon, room_with_obstacles(dungeon).index)[0]
	var states = []
	for damage in [6, 100, 1, 3, 50, 1]:
		var shot = Shot.new()
		shot.prey = Shot.HERO if states.is_empty() else Shot.ENEMIES
		shot.damage = damage
		shot.velocity = Vector2(60, 0)
		shot.position = obstacle.global_position - Vector2(0, 4)
		add(shot)
		await ticks(2)
		states.append(obstacle.is_broken())
	same(states, [false, false, false, false, false, true], "after an enemy's shot and five more")


func test_drops_come_at_the_stated_rates():
	_begin({room_count = 150, cover_density = 1.0})
	var of_rooms = []
	var rooms = 0
	var obstacles = 0
	var of_obstacles = 0
	var drops = record(dungeon.dropped)
	for map_seed in 8:
		dungeon.seed = map_seed
		game.begin()
		for room in dungeon.get_map().get_rooms().filter(func(one): return one.kind == "combat"):
			drops.clear()
			dungeon.clear_room(room.index)
			of_rooms += drops.map(func(drop): return drop.item)
			rooms += 1
			drops.clear()
			for obstacle in obstacles_in(dungeon, room.index):
				obstacles += 1
				for _hit in 5:
					obstacle.hit()
			of_obstacles += drops.size()
	near(of_rooms.size() / float(rooms), 0.33, 0.04, "the share of rooms that drop")
	near(of_obstacles / float(obstacles), 0.03, 0.01, "the share of obstacles that drop")
	var shares = {heart = 0.3, skill_charge = 0.3, gold = 0.2, key = 0.12, bomb = 0.08}
	for item in shares:
		near(of_rooms.count(item) / float(of_rooms.size()), shares[item], 0.06, item)


func test_shots_clear_a_room_and_a_saved_game_comes_back():
	_begin()
	hero.health.halves = 1000
	var room = first_with(dungeon.get_map().get_rooms(), "kind", "combat")
	await enter(dungeon, room.index)
	check(dungeon.is_fighting(), "there is a fight")
	for _shot in 200:
		for enemy in dungeon.get_enemies().slice(0, 1):
			hero.shoot(-enemy.to_hero().normalized())
			await ticks(15)
	check(dungeon.get_room(room.index).is_cleared, "the room is cleared")
	hero.health.halves = 5
	game.save_path = scratch_file("saved.cfg")
	game.save_game()
	game.begin()
	game.load_game()
	same([hero.health.halves, dungeon.get_current_room()], [5, room.index], "health and room")
	check(dungeon.get_room(room.index).is_cleared, "it is still cleared")


func test_the_bot_finishes_the_side_view_example():
	var side = load("res://examples/side_dungeon/side_dungeon.tscn").instantiate()
	side.get_node("Dungeon").seed = 3
	var bot = add(side).get_node("Bot")
	bot.play()
	check(await bot.ended, bot.get_last_error())
	says(side.get_node("%Banner").text, "yours")


func _begin(settings = {}):
	game = load("res://examples/top_down/top_down.tscn").instantiate()
	dungeon = game.get_node("Dungeon")
	hero = game.get_node("Hero")
	dungeon.seed = 2
	for field in settings:
		dungeon.set(field, settings[field])
	add(game)


func _lying(item):
	return dungeon.get_drops().filter(func(drop): return drop.item == item).size()


func _is_taken(item):
	var before = _lying(item)
	dungeon.add_drop(item, hero.get_middle())
	await ticks(3)
	return _lying(item) == before
