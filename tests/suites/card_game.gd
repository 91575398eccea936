extends "res://suite.gd"
## Plays the card example on its map, by the events that a mouse, a keyboard and a gamepad send.

const Autoplayer = preload("res://examples/card_battles/balance/autoplayer.gd")
const Library = preload("res://examples/card_battles/rules/library.gd")
const Stage = preload("res://examples/card_battles/world/stage.gd")

var game
var fight
var map


func test_a_fight_is_won_by_clicks_and_its_monsters_are_gone():
	await _begin()
	var arena = _arena_of(2)
	var bodies = arena.points.map(func(point): return point.get_enemies()[0])
	var ids = bodies.map(func(body): return body.get_meta("enemy_id"))
	var before = find_all(map, "FootholdEnemy").size()
	await _walk_into(arena)
	same(fight.battle.monsters.map(func(monster): return monster.id), ids, "the monsters")
	check(bodies[0].global_position.x < bodies[1].global_position.x, "they go from left to right")
	var watched = bodies + [map.get_player(), map.get_camera()]
	var places = watched.map(func(node): return node.global_position)
	hold(["left", "jump"])
	await ticks(30)
	hold([])
	same(watched.map(func(node): return node.global_position), places, "where all stand")
	await _click_at(bodies[1].get_global_transform_with_canvas() * Vector2(0, -4))
	same(fight.battle.target, 1, "the target after a click on its body")
	await _fight_by_clicks()
	check(fight.battle.is_won(), "the fight is won")
	same(find_all(map, "FootholdEnemy").size(), before - 2, "the monsters left on the map")
	check(not is_instance_valid(bodies[0]) and not is_instance_valid(bodies[1]), "both are gone")
	await _click(game.get_node("%Offers").get_child(1))
	check(game.run.gold > 0 and game.run.cards.size() == 11, "it gave gold and a card")
	hold(["right"])
	await ticks(30)
	check(map.get_camera().global_position.x > places[-2].x + TILE, "the walk goes on")
	check(not fight.visible, "the fight does not come again")


func test_the_keyboard_and_a_gamepad_pick_targets_and_play():
	await _begin()
	await _walk_into(_arena_of(3))
	var targets = []
	for press in [KEY_DOWN, KEY_TAB, KEY_UP, JOY_BUTTON_LEFT_SHOULDER, JOY_BUTTON_DPAD_UP]:
		await _press(press)
		targets.append(fight.battle.target)
	same(targets, [1, 2, 1, 0, 2], "the targets")
	await _press(KEY_SPACE)
	same(fight.battle.deck.hand.size(), 5, "the hand after the jump key")
	for presses in [[KEY_2, KEY_E], [KEY_ENTER, KEY_E], [JOY_BUTTON_A, JOY_BUTTON_Y]]:
		fight.battle.player.hp = 80
		await _press(presses[0])
		same(fight.battle.deck.hand.size(), 4, "the hand after %d" % presses[0])
		await _press(presses[1])
	same(fight.battle.turn, 4, "the turn")
	await ticks(40)
	same(map.get_player().modulate, Color.WHITE, "the player's tint after its hits")


func test_nothing_overlaps_in_any_arena():
	for run_seed in 4:
		await _begin(run_seed)
		for arena in map.arenas.duplicate():
			await _walk_into(arena)
			var shown = (
				game.get_node("%Plates").get_children() + game.get_node("%Hand").get_children()
			)
			shown += [game.get_node("%Energy"), game.get_node("%EndTurn"), game.get_node("%Status")]
			var rects = shown.map(func(control): return control.get_global_rect())
			for index in rects.size():
				var what = "seed %d, %s: %s" % [run_seed, arena.get_enemy_ids(), rects[index]]
				check(tree.root.get_visible_rect().encloses(rects[index]), what + " is in sight")
				check(not rects.slice(0, index).any(rects[index].intersects), what + " is clear")
			await _win_at_once()
		game.free()


func test_the_boss_leads_to_a_new_stage_and_defeat_to_a_restart():
	await _begin()
	var first = map.get_map().to_text()
	same(Array(map.arenas[-1].get_enemy_ids()), ["boss"], "the last arena")
	await _walk_into(map.arenas[-1])
	await _win_at_once()
	check(game.run.floor_number == 2 and map.get_map().to_text() != first, "it is a new stage")
	await _walk_into(map.arenas[-1])
	same(fight.battle.monsters[0].hp, 192, "the next boss's HP")
	for _turn in 5:
		await _press(KEY_E)
	says(game.get_node("%Epitaph").text, "You fell on floor 2")
	await _click(game.get_node("%Restart"))
	same([game.run.floor_number, game.run.player.hp, game.run.cards.size()], [1, 80, 10], "anew")
	check(map.get_map().to_text() == first, "the first stage is back")


func test_every_monster_of_a_map_is_in_one_arena():
	var built = add(Stage.new())
	var library = Library.new()
	var in_dens = {}
	for map_seed in 30:
		check(built.build(library, map_seed, 1 + map_seed), "it builds")
		var points = built.arenas.reduce(func(all, arena): return all + Array(arena.points), [])
		same(points, Array(built.get_spawn_points()), "the spawn points")
		same(built.arenas.map(func(arena): return arena.points.size()).max(), 4, "the largest")
		check(points.all(func(point): return point.enemy_id in library.enemies), "ids are known")
		for arena in built.arenas.filter(func(each): return each.points.size() > 1):
			for id in arena.get_enemy_ids():
				in_dens[id] = true
	same(sorted(in_dens.keys()), ["bat", "ghost", "spider", "wolf"], "what the dens hold")


func _begin(run_seed = 3):
	tree.root.size = Vector2i(1280, 720)
	game = load("res://examples/card_battles/card_battles.tscn").instantiate()
	game.run_seed = run_seed
	add(game)
	fight = game.get_node("%Fight")
	map = game.get_node("Stage")
	await ticks(3)


func _arena_of(size):
	return map.arenas.filter(func(arena): return arena.points.size() == size)[0]


## Lets the bot come from the last floor of the route before the arena.
func _walk_into(arena):
	var is_before = func(move): return move.takeoff.x * TILE < arena.get_bounds().position.x
	var moves = map.get_map().get_route().filter(is_before)
	if moves:
		map.get_player().global_position = moves[-1].takeoff * TILE
	var others = map.arenas.duplicate()
	map.arenas.assign([arena])
	var bot = add(FootholdBot.new())
	bot.applier = map
	await ticks(2)
	bot.play()
	check(await until(func(): return fight.visible, 1200), "a fight begins")
	bot.stop()
	bot.queue_free()
	map.arenas.assign(others)
	await ticks(60)


func _fight_by_clicks():
	for _click_count in 100:
		if not fight.visible:
			return
		var index = Autoplayer.choose_card(fight.battle)
		await _click(
			game.get_node("%Hand").get_child(index) if index >= 0 else game.get_node("%EndTurn")
		)


func _win_at_once():
	for monster in fight.battle.monsters:
		monster.hp = 0
	await _press(KEY_E)
	await _click(game.get_node("%Skip"))


func _click(control):
	await ticks(2)
	check(control.is_visible_in_tree(), "%s is shown" % control.name)
	await _click_at(control.get_global_rect().get_center())


func _click_at(place):
	var motion = InputEventMouseMotion.new()
	motion.position = place
	Input.parse_input_event(motion)
	var click = InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.position = place
	await _tap(click)


func _press(code):
	var event = InputEventJoypadButton.new() if code < KEY_SPACE else InputEventKey.new()
	event.set("button_index" if code < KEY_SPACE else "keycode", code)
	await _tap(event)


func _tap(event):
	for is_down in [true, false]:
		var copy = event.duplicate()
		copy.pressed = is_down
		Input.parse_input_event(copy)
		await ticks(2)
