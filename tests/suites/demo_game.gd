extends "res://suite.gd"
## The demo's game, from its title to its ending.

var _game


func _start(file):
	_game = load("res://demo/game/game.tscn").instantiate()
	_game.get_node("MapGenerator").progress_file = file
	_game.get_node("MapGenerator").run_name = "demo %d" % _game.get_instance_id()
	add(_game)
	await ticks(2)


func _heading():
	return _game.get_node("%Heading").text if _game.get_node("%Menu").visible else ""


func _button(text):
	var buttons = _game.get_node("%Choices").find_children("*", "Button", true, false)
	return buttons.filter(func(button): return button.text.begins_with(text)).front()


func _press(text):
	check(not _button(text).disabled, text + " is enabled")
	_button(text).pressed.emit()
	await ticks(3)


func test_the_bot_plays_it_to_the_end_and_its_progress_is_kept():
	var file = scratch_file("progress.json")
	await _start(file)
	same([_heading(), tree.paused], ["Foothold", true], "the title")
	await _press("New game")
	check(_button("1-2").disabled, "a later stage is shut")
	var saw_a_boss = []
	_game.get_node("%BossHealth").visibility_changed.connect(saw_a_boss.append.bind(true))
	for index in 9:
		await _press(_game.get_node("MapGenerator").campaign.get_label_of(index))
		if index == 0:
			_game.get_node("Screens").pause_pressed.emit()
			same([_heading(), tree.paused], ["Paused", true], "the pause")
			await _press("Go on")
		saw_a_boss.clear()
		var bot = add(FootholdBot.new())
		bot.applier = _game.get_node("MapApplier")
		bot.play()
		var is_clear = await until(func(): return _heading() == "Stage clear!", 30000)
		check(is_clear, "stage %d: %s" % [index, bot.get_last_error()])
		bot.free()
		if index % 3 == 2:
			check(saw_a_boss.size() > 1, "the boss has a health bar")
		await until(func(): return _heading() != "Stage clear!")
	same(_heading(), "The end", "the last screen")
	var coins = _game.get_node("MapGenerator").progress_data.values().reduce(
		func(a, b): return a + b
	)
	check(coins > 20, "coins are counted")
	_game.free()
	await _start(file)
	await _press("Continue")
	same(_game.get_node("%Text").text, "Coins: %d" % coins, "the coins after a new start")
	_game.free()
	same(tree.paused, false, "the pause after it")
